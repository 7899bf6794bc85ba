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

func TestWhatTheSourcesDisputeIsMarkedAssumed(t *testing.T) {
	t.Parallel()
	refusal := says("permission", "deny", "user_message", "no", "agent_message", "no")
	for _, c := range []struct {
		event, command, why string
		basis               hooks.Basis
	}{
		{"preToolUse", refusal, "blocks the call", hooks.Documented},
		{"preToolUse", says("permission", "deny", "user_message", "no"), "give agent_message too", hooks.Assumed},
		{"beforeShellExecution", says("permission", "deny", "agent_message", "no"), "give both", hooks.Assumed},
		{"preToolUse", refusal + "; exit 2", "not read on exit 2", hooks.Assumed},
		{"subagentStart", "exit 2", "print mode", hooks.Assumed},
	} {
		run := st.Fire(t, cursor.Cursor, on(c.event, c.command), sessions.Shot{Event: c.event}).Events[0].Runs[0]
		st.Contains(t, c.command, run.Why, c.why)
		st.Equal(t, c.command, run.Basis, c.basis)
	}
}

func TestEveryContextIsPassedOn(t *testing.T) {
	t.Parallel()
	files := layered("postToolUse", says("additional_context", "high"), says("additional_context", "low"))
	for agent, want := range map[hooks.Agent]string{cursor.Cursor: "high low", cursor.CFactory: "high"} {
		st.Equal(t, agent.Profile().ID, strings.Join(st.Play(t, agent, files, touch).Steps[0].Context, " "), want)
	}
}

func TestAnAllowBeforeAToolCarriesNoMessage(t *testing.T) {
	t.Parallel()
	files := on("preToolUse", says("permission", "allow", "agent_message", "a", "user_message", "b"))
	f := st.Play(t, cursor.Cursor, files, touch).Steps[0]
	st.Equal(t, "words passed on", len(f.Context)+len(f.Notices), 0)
	st.Contains(t, "why", f.Events[0].Runs[0].Why, "agent_message is not passed on")
}

func TestClaudesBlockOfAStopMayBeNested(t *testing.T) {
	t.Parallel()
	files := on("stop", says("hookSpecificOutput", doc.Object("decision", "block", "reason", "Run the tests.")))
	st.Equal(t, "told", st.Fire(t, cursor.Cursor, files, sessions.Shot{Event: "stop"}).Told, "Run the tests.")
}

func TestToolOutputHasTheRecordedKeys(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.Cursor, st.Files{}, "steps: [{shell: echo hi}, {write: {path: a, content: abc}}, {read: a}]")
	for i, want := range []string{
		`{"output":"hi\n","exitCode":0}`, `{"file_path":"/a","success":true}`, `{"file_path":"/a","content_length":3}`,
	} {
		output := st.Payload(t, trace.Steps[i], "postToolUse").Get("tool_output").Str()
		st.Equal(t, "tool_output", strings.ReplaceAll(output, trace.Project, ""), want)
	}
}

func TestAMomentSendsEachOfItsEvents(t *testing.T) {
	t.Parallel()
	events := doc.Object("beforeShellExecution", doc.Array(entry("exit 2")))
	for name := range strings.FieldsSeq("beforeReadFile beforeMCPExecution afterShellExecution afterFileEdit") {
		events = events.With(name, doc.Array(entry("true")))
	}
	files := st.Files{project: doc.Object("version", 1, "hooks", events).JSON()}
	push, edit := hooks.Action{Shell: "git push"}, hooks.Action{Edit: &hooks.Edit{Path: "a", Old: "x", New: "y"}}
	for _, c := range []struct {
		moment string
		action hooks.Action
		want   string
	}{
		{"before", push, "preToolUse beforeShellExecution"},
		{"before", edit, "preToolUse preToolUse"},
		{"before", hooks.Action{Read: "a"}, "preToolUse beforeReadFile"},
		{"before", hooks.Action{Tool: "MCP:greet"}, "preToolUse beforeMCPExecution"},
		{"before", hooks.Action{Tool: "Grep"}, "preToolUse"},
		{"after", push, "afterShellExecution postToolUse"},
		{"after", edit, "afterFileEdit postToolUse"},
		{"preToolUse", push, "preToolUse"},
	} {
		f := st.Fire(t, cursor.Cursor, files, sessions.Shot{Event: c.moment, Action: c.action})
		st.Equal(t, c.moment, st.Events(f), c.want)
		st.Equal(t, c.want+" denies", f.Denied, strings.Contains(c.want, "beforeShell"))
	}
}
