package cursor_test

import (
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	st "hooklab/sessions/sessiontest"
)

func TestResultsOfAPermissionHook(t *testing.T) {
	t.Parallel()
	// Each pair says whether it blocks without failClosed, and with it.
	never, closed, always := [2]bool{}, [2]bool{false, true}, [2]bool{true, true}
	for name, c := range map[string]struct {
		command          string
		cursor, cfactory [2]bool
	}{
		"allow":           {says("permission", "allow"), never, never},
		"deny":            {says("permission", "deny"), always, always},
		"empty object":    {says(), never, never},
		"no output":       {"true", closed, never},
		"plain text":      {"echo fine", always, closed},
		"null":            {"echo null", always, closed},
		"wrong word":      {says("permission", "block"), always, closed},
		"wrong type":      {says("permission", "allow", "user_message", 1), always, closed},
		"exit 2":          {"exit 2", always, always},
		"deny and exit 1": {says("permission", "deny") + "; exit 1", closed, closed},
		"missing":         {"./missing.sh", closed, closed},
		"crash":           {"kill -KILL $$", closed, closed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for agent, want := range map[hooks.Agent][2]bool{cursor.Cursor: c.cursor, cursor.CFactory: c.cfactory} {
				for i, failClosed := range []bool{false, true} {
					trace := st.Play(t, agent, on("beforeShellExecution", c.command, "failClosed", failClosed), touch)
					if f := trace.Steps[0]; f.Denied != want[i] || (trace.Files["made"] == nil) != want[i] {
						t.Errorf("%s, failClosed %t: denied is %t, files %v", trace.Agent, failClosed, f.Denied, trace.Files)
					}
				}
			}
		})
	}
}

func TestTimeoutBlocksOnlyWithFailClosed(t *testing.T) {
	t.Parallel()
	for _, failClosed := range []bool{false, true} {
		f := st.Play(t, cursor.Cursor, on("preToolUse", "sleep 600", "timeout", 0.05, "failClosed", failClosed), touch).Steps[0]
		st.Equal(t, "denied", f.Denied, failClosed)
		st.Contains(t, "why", st.Event(t, f, "preToolUse").Runs[0].Why, "timed out")
	}
}

func TestWhoHearsARefusal(t *testing.T) {
	t.Parallel()
	f := st.Play(t, cursor.Cursor, on("preToolUse", "echo not there >&2; exit 2"), touch).Steps[0]
	st.Contains(t, "told", f.Told, "Hook blocked with message: not there")
	st.Equal(t, "feedback", strings.Join(f.Feedback, "|"), "not there")
	st.Equal(t, "failure", st.Payload(t, f, "postToolUseFailure").Get("failure_type").Str(), "permission_denied")

	f = st.Play(t, cursor.Cursor, on("preToolUse", says("permission", "deny", "user_message", "for you")), touch).Steps[0]
	st.Equal(t, "notices", strings.Join(f.Notices, "|"), "for you")
	st.Equal(t, "told", f.Told, "for you")

	f = st.Play(t, cursor.CFactory, on("preToolUse", says("permission", "deny", "user_message", "for you")), touch).Steps[0]
	st.Equal(t, "heard", st.Event(t, f, "preToolUse").Runs[0].Heard, hooks.User)

	f = st.Play(t, cursor.Cursor, on("preToolUse", says("permission", "deny", "user_message", "for you", "agent_message", "for it")), touch).Steps[0]
	st.Equal(t, "told", f.Told, "for it")
	st.Equal(t, "heard", st.Event(t, f, "preToolUse").Runs[0].Heard, hooks.Model)
}

func TestAskDependsOnTheEvent(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		event, script string
		asked, denied bool
	}{
		{"beforeShellExecution", touch, true, true},
		{"beforeShellExecution", "approve: true\n" + touch, true, false},
		{"preToolUse", touch, false, false},
		{"subagentStart", "approve: true\nsteps: [{subagent: Look}]", false, true},
	} {
		f := st.Play(t, cursor.Cursor, on(c.event, says("permission", "ask")), c.script).Steps[0]
		st.Equal(t, c.event+" asked and denied", [2]bool{f.Asked, f.Denied}, [2]bool{c.asked, c.denied})
	}
}

func TestUpdatedInputReplacesTheCall(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.Cursor, on("preToolUse", says("updated_input", doc.Object("command", "touch other"))), touch)
	st.Equal(t, "what ran", [2]bool{trace.Files["made"] != nil, trace.Files["other"] != nil}, [2]bool{false, true})
	st.Equal(t, "later hooks see", st.Payload(t, trace.Steps[0], "beforeShellExecution").Get("command").Str(), "touch other")
}

func TestAfterEventsCannotBlock(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"echo no >&2; exit 2", says("permission", "deny", "additional_context", "no")} {
		trace := st.Play(t, cursor.Cursor, on("afterFileEdit", command, "failClosed", true), "steps: [{write: {path: a, content: x}}]")
		st.Equal(t, "verdict", trace.Steps[0].Verdict(), sessions.Changed)
	}
}

func TestAdditionalContextReachesTheModel(t *testing.T) {
	t.Parallel()
	note := says("additional_context", "note")
	st.Equal(t, "at the start", strings.Join(st.Play(t, cursor.Cursor, on("sessionStart", note), touch).StartContext, "|"), "note")
	for event, script := range map[string]string{"postToolUse": touch, "postToolUseFailure": "steps: [{shell: exit 1}]"} {
		f := st.Play(t, cursor.Cursor, on(event, note), script).Steps[0]
		st.Equal(t, event, strings.Join(append(f.Context, f.Feedback...), "|"), "note|note")
	}
}

func TestSessionStartEnvIsForLaterHooksAlone(t *testing.T) {
	t.Parallel()
	files := on("afterShellExecution", "printf %s $TEAM")
	files["~/.cursor/hooks.json"] = config("sessionStart", entry(says("env", doc.Object("TEAM", "pay"), "continue", false)))
	f := st.Play(t, cursor.Cursor, files, `steps: [{shell: 'printf "[%s]" "$TEAM"'}]`).Steps[0]
	st.Equal(t, "the hook", st.Event(t, f, "afterShellExecution").Runs[0].Stdout, "pay")
	st.Equal(t, "the command", f.Told, "[]")
}

func TestRejectingAPrompt(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]hooks.Ending{
		says("continue", false, "user_message", "no"): hooks.PromptRejected,
		"echo no >&2; exit 2":                         hooks.PromptRejected,
		says("continue", true, "user_message", "no"):  hooks.Completed,
	} {
		trace := st.Play(t, cursor.CFactory, on("beforeSubmitPrompt", command), touch)
		st.Equal(t, command, trace.Ended, want)
		st.Equal(t, "reached", trace.Steps[0].Reached, want == hooks.Completed)
		st.Contains(t, "notices", strings.Join(trace.Start.Notices, ""), "no")
	}
}

func TestPromptHookTakesTheScriptsAnswer(t *testing.T) {
	t.Parallel()
	files := st.Files{project: config("beforeShellExecution", doc.Object("type", "prompt", "prompt", "Is it safe?"))}
	f := st.Play(t, cursor.Cursor, files, touch).Steps[0]
	st.Equal(t, "with no answer", st.Event(t, f, "beforeShellExecution").Runs[0].Effect, hooks.NotRun)
	f = st.Play(t, cursor.Cursor, files, "answers: [{match: safe, output: {ok: false, reason: risky}}]\n"+touch).Steps[0]
	st.Equal(t, "refused with", f.Told, "risky")
	f = st.Play(t, cursor.Cursor, files, "answers: [{output: {ok: true}}]\n"+touch).Steps[0]
	st.Equal(t, "denied", f.Denied, false)
}

func TestMatchers(t *testing.T) {
	t.Parallel()
	push, env := hooks.Action{Shell: "git push"}, hooks.Action{Read: ".env"}
	for _, c := range []struct {
		event, matcher string
		action         hooks.Action
		fires          bool
	}{
		{"beforeShellExecution", "pus", push, true},
		{"beforeShellExecution", "*", push, true},
		{"beforeShellExecution", "Shell", push, false},
		{"beforeShellExecution", "(", push, false},
		{"preToolUse", "Shell", push, true},
		{"preToolUse", "Bash", push, false},
		{"preToolUse", "Edit", hooks.Action{Edit: &hooks.Edit{Path: "a", Old: "x"}}, false},
		{"preToolUse", "^MCP:greet$", hooks.Action{MCP: &hooks.MCP{Server: "desk", Tool: "greet"}}, true},
		{"beforeReadFile", `\.env`, env, false},
		{"beforeReadFile", "Read", env, true},
		{"afterFileEdit", "Write", env, true},
		{"subagentStart", "explore", hooks.Action{}, false},
		{"stop", "Stop", hooks.Action{}, true},
		{"sessionStart", "anything", hooks.Action{}, true},
	} {
		f := st.Fire(t, cursor.Cursor, on(c.event, "true", "matcher", c.matcher), sessions.Shot{Event: c.event, Action: c.action})
		st.Equal(t, c.event+" "+c.matcher, f.Events[0].Runs[0].Fired, c.fires)
	}
}
