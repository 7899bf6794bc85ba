package sessions_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestMain(m *testing.M) { st.Seeded(m) }

// wired attaches one script to a moment, for any agent.
func wired(agent hooks.Agent, moment hooks.Moment, script string) st.Files {
	path, config := agent.Wire([]hooks.Wiring{{Moment: moment, Script: "hook.sh"}})
	return st.Files{path: cmp.Or(config.Str(), config.JSON()), "hook.sh": "#!/bin/sh\n" + script}
}

func story(trace *sessions.Trace) string {
	var lines []string
	for _, f := range trace.Steps {
		lines = append(lines, strings.TrimSpace(f.ID+" "+string(f.Verdict())))
	}
	return strings.Join(lines, ", ")
}

func TestOneScriptPlaysOnEveryAgent(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		files := wired(agent, hooks.BeforeTool, "if grep -q forbidden; then echo no >&2; exit 2; fi")
		files["a"], files["b"] = "one\n", ""
		trace := st.Play(t, agent, files, `steps:
  - think: Hm
  - read: a
  - write: {path: forbidden, content: x}
    if_blocked:
      - shell: touch forbidden
        if_blocked: [{edit: {path: a, old: one, new: two}}]
  - shell: rm b
    if_blocked: [{shell: touch never}]
  - say: Done
  - shell: touch late`)
		st.Equal(t, trace.Agent, story(trace), "1, 2 ran, 3 blocked, 3.b1 blocked, 3.b1.b1 changed, 4 changed, 5 finished, 6 not reached")
		st.Equal(t, "files and denials", fmt.Sprintln(len(trace.Files), *trace.Files["a"], trace.Files["b"], len(trace.Denials)), "2 two\n <nil> 2\n")
	}
}

func TestWhichBranchIsTaken(t *testing.T) {
	t.Parallel()
	const both, told = "if_blocked: [{think: a}], if_told: [{think: b}]", "if_told: [{think: b}]"
	for _, c := range []struct {
		moment               hooks.Moment
		hook, branches, want string
	}{
		{hooks.BeforeTool, "echo why >&2; exit 2", both, "1 blocked, 1.b1"},
		{hooks.BeforeTool, "echo why >&2; exit 2", told, "1 blocked, 1.t1"},
		{hooks.BeforeTool, "exit 2", told, "1 blocked"},
		{hooks.AfterTool, "echo why >&2; exit 2", both, "1 told, 1.t1"},
		{hooks.AfterTool, "echo unheard", both, "1 ran"},
	} {
		trace := st.Play(t, droid.Agent{}, wired(droid.Agent{}, c.moment, c.hook), "steps: [{shell: ls, "+c.branches+"}]")
		st.Equal(t, c.hook, story(trace), c.want)
	}
}

func TestAStepKeepsItsOrderWhicheverBranchIsTaken(t *testing.T) {
	t.Parallel()
	steps := st.Script(t, "steps: [{shell: a, if_blocked: [{shell: b}, {shell: c}], if_told: [{shell: d}]}, {shell: e}]").Steps
	for want, out := range map[string]hooks.Outcome{"a1 e5 ": {}, "a1 b2 c3 e5 ": {Denied: true}, "a1 d4 e5 ": {Feedback: []string{"x"}}} {
		got, walk := "", sessions.NewWalk(steps)
		for move, more := walk.Next(); more; move, more = walk.Next() {
			got += fmt.Sprint(move.Shell, move.Order, " ")
			walk.React(move, out)
		}
		st.Equal(t, "order", got, want)
	}
}

func TestFurtherPrompts(t *testing.T) {
	t.Parallel()
	files := wired(droid.Agent{}, hooks.AtPrompt, "! grep -q secret || exit 2")
	trace := st.Play(t, droid.Agent{}, files, "prompt: A secret\nsteps: [{shell: ls}, {prompt: Again}, {say: a}, {shell: ls}, {prompt: More}, {shell: ls}]")
	st.Equal(t, "story", story(trace), "1 not reached, 2, 3 finished, 4 not reached, 5, 6 ran")
	st.Equal(t, "ended", trace.Ended, hooks.Completed)
}

func TestAStopHookThatNeverYieldsEndsTheRun(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, droid.Agent{}, wired(droid.Agent{}, hooks.AtStop, "exit 2"), "steps: [{say: a}, {shell: ls}, {prompt: More}, {shell: ls}]")
	st.Equal(t, "story", story(trace), "1 sent back, 2 ran, 3 not reached, 4 not reached")
	st.Equal(t, "turns", st.Events(trace.End), strings.Repeat("Stop ", sessions.MaxRepeats)+"SessionEnd")
	st.Equal(t, "ended", trace.Ended, hooks.TurnLimit)
	st.Contains(t, "note", trace.End.Note, "for ever")
}

func TestChangesAndPushesBelongToTheirStep(t *testing.T) {
	t.Parallel()
	site := st.Project(t, wired(droid.Agent{}, hooks.BeforeTool, "touch by-hook")).Sealed()
	script := st.Script(t, "steps: [{read: hook.sh}, {shell: git commit -qm more --allow-empty && git push -q}]")
	trace, err := sessions.Play(t.Context(), sessions.Request{Agent: droid.Agent{}, Site: site, Script: script})
	st.Must(t, err)
	st.Equal(t, "story", story(trace), "1 changed, 2 pushed")
}

func TestCancellingLeavesNothingBehind(t *testing.T) {
	for _, agent := range agents.All {
		line := st.NewLifeline(t)
		site := st.Folder(t, wired(agent, hooks.AfterTool, line.Hold()))
		scratch := t.TempDir()
		t.Run(agent.Profile().ID, func(t *testing.T) {
			t.Setenv("TMPDIR", scratch)
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				line.Held()
				cancel()
			}()
			_, err := sessions.Play(ctx, sessions.Request{Agent: agent, Site: site, Script: st.Script(t, "steps: [{shell: ls}, {shell: ls}]")})
			st.Equal(t, "error", err, context.Canceled)
			line.Released()
			left, _ := os.ReadDir(scratch)
			st.Equal(t, "scratch folders", len(left), 0)
		})
	}
}

func TestTheCapBoundsAHook(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, wired(droid.Agent{}, hooks.AtStart, "sleep 600"))
	trace, err := sessions.Play(t.Context(), sessions.Request{Agent: droid.Agent{}, Site: site, Cap: 20 * time.Millisecond})
	st.Must(t, err)
	st.Equal(t, "timed out", trace.Start.Events[0].Runs[0].TimedOut, true)
}

func TestHooksThatNeedAModelOrANetwork(t *testing.T) {
	t.Parallel()
	for handler, output := range map[string]string{
		`{"type": "prompt", "prompt": "Is this wise?"}`:         "{ok: false, reason: unwise}",
		`{"type": "http", "url": "https://hooks.invalid/wise"}`: "{hookSpecificOutput: {hookEventName: PreToolUse, permissionDecision: deny, permissionDecisionReason: unwise}}",
	} {
		files := st.Files{".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [` + handler + `]}]}}`}
		f := st.Play(t, claude.Agent{}, files, "answers: [{match: other, output: x}, {event: Stop, output: x}]\nsteps: [{shell: ls}]").Steps[0]
		st.Equal(t, "with no answer", f.Events[0].Runs[0].Effect, hooks.NotRun)
		f = st.Play(t, claude.Agent{}, files, "answers: [{match: wise, output: "+output+"}]\nsteps: [{shell: ls}]").Steps[0]
		st.Equal(t, "denied", f.Denied, true)
		st.Contains(t, "told", f.Told, "unwise")
	}
}

func TestPlaceholdersAreFilledIn(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, droid.Agent{}, nil, "env: {AT: '{{project}}'}\nsteps: [{shell: 'echo $AT {{project}}'}, {subagent: {task: Look, result: '{{project}}'}}]")
	st.Contains(t, "command and variable", trace.Steps[0].Told, trace.Project+" "+trace.Project)
	st.Equal(t, "subagent", trace.Steps[1].Told, trace.Project)
}

func TestAMissingStartFolderIsAnError(t *testing.T) {
	t.Parallel()
	_, err := sessions.Play(t.Context(), sessions.Request{Agent: droid.Agent{}, Site: st.Folder(t, nil), Script: st.Script(t, "cwd: sub\nsteps: []")})
	st.Contains(t, "error", fmt.Sprint(err), "cannot start in sub")
}
