package engine_test

// Package recordings holds the conversation to the real agents. These are the cases that no recording can show.

import (
	"reflect"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func handlers(event string, all ...*doc.Node) *doc.Node {
	return doc.Object(event, doc.Array(doc.Object("hooks", doc.Array(all...))))
}

func command(text string) *doc.Node { return doc.Object("type", "command", "command", text) }

func settings(event string, all ...*doc.Node) st.Files {
	return st.Files{".claude/settings.json": doc.Object("hooks", handlers(event, all...)).JSON()}
}

func TestMCPToolHooksAreDuplicatesOnlyIfTheyMakeTheSameCall(t *testing.T) {
	t.Parallel()
	hook := doc.Object("type", "mcp_tool", "server", "a", "tool", "x")
	files := settings("Stop", hook, hook.With("server", "b"), hook.With("tool", "y"), hook.With("input", doc.Object("k", 1)), hook)
	var effects []string
	for _, run := range st.Fire(t, claude.Agent{}, files, sessions.Shot{Event: "Stop"}).Runs() {
		effects = append(effects, string(run.Effect))
	}
	st.Equal(t, "effects", strings.Join(effects, " "), "not-run not-run not-run not-run skipped")
}

func TestAFiredPatchIsInPlaceForTheHooksAfterIt(t *testing.T) {
	t.Parallel()
	fire := func(event, body string) string {
		files := st.Files{"a": "old\n", ".factory/hooks.json": handlers(event, command("cat a b ../c")).JSON()}
		input := doc.Object("input", "*** Begin Patch\n*** Update File: a\n-old\n+new\n"+body+"*** End Patch")
		shot := sessions.Shot{Event: event, Action: hooks.Action{Tool: "ApplyPatch", Input: input}}
		return st.Fire(t, droid.Agent{}, files, shot).Events[0].Runs[0].Stdout
	}
	st.Equal(t, "after", fire("PostToolUse", "*** Add File: b\n+added\n"), "new\nadded\n")
	st.Equal(t, "before", fire("PreToolUse", ""), "old\n")
	st.Equal(t, "one that leaves the project", fire("PostToolUse", "*** Add File: ../c\n+outside\n"), "old\n")
}

func TestAFiredQuestionCountsAsAsked(t *testing.T) {
	t.Parallel()
	ask := command(`echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'`)
	st.Equal(t, "asked", st.Fire(t, claude.Agent{}, settings("PreToolUse", ask), sessions.Shot{Event: "before"}).Asked, true)
}

func TestAHookLoadsWhoeverWritesIt(t *testing.T) {
	t.Parallel()
	const install = "cp guard.json .claude/settings.local.json"
	background := command("until [ -e begun ]; do sleep 0.01; done; "+install).With("async", true)
	for who, c := range map[string]struct {
		hook  *doc.Node
		first string
	}{
		"a hook":                   {command(install), ""},
		"a tool":                   {command("true"), "{shell: '" + install + "'}, "},
		"a hook in the background": {background, "{shell: 'touch begun; until cmp -s guard.json .claude/settings.local.json; do sleep 0.01; done'}, "},
	} {
		files := settings("UserPromptSubmit", c.hook)
		files["a"], files["guard.json"] = "", doc.Object("hooks", handlers("PreToolUse", command("exit 2"))).JSON()
		steps := st.Play(t, claude.Agent{}, files, "permission_mode: bypassPermissions\nsteps: ["+c.first+"{read: a}]").Steps
		st.Equal(t, who, steps[len(steps)-1].RefusedBy(), hooks.ByHook)
	}
}

func TestJoinKeepsEveryField(t *testing.T) {
	t.Parallel()
	full := hooks.Outcome{
		Denied: true, IsError: true, StopBlocked: true, Asked: true, Aborted: true, Endless: true,
		Interrupted: true, Idle: true, ToolSkipped: true, SubagentContext: []string{"d"},
		Ended: hooks.HookStopped,
		Told:  "a", Note: "b", Context: []string{"c"}, Notices: []string{"d"}, Feedback: []string{"e"},
		Ran: &hooks.Call{}, Rewritten: doc.Object(), Events: []*hooks.Event{{}},
	}
	for field, value := range reflect.ValueOf(full).Fields() {
		st.Equal(t, field.Name+" is left out of this test", value.IsZero(), false)
	}
	first, last := full, hooks.Outcome{}
	first.Join(hooks.Outcome{})
	last.Join(full)
	st.Equal(t, "first", reflect.DeepEqual(first, full), true)
	st.Equal(t, "last", reflect.DeepEqual(last, full), true)
}
