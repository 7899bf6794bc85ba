package cursor_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	st "hooklab/sessions/sessiontest"
)

func withServer(files st.Files) st.Files {
	files["desk.sh"] = st.Server
	files[".cursor/mcp.json"] = `{"mcpServers": {"desk": {"command": "sh", "args": ["desk.sh"]}}}`
	return files
}

const greet = "steps: [{mcp: {server: desk, tool: greet, input: {who: you}}}]"

func TestStepsRaiseAllEighteenEvents(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.CFactory, withServer(st.Files{"a": "x"}), `steps:
  - think: Hm
  - shell: ls
  - shell: exit 1
  - read: a
  - read: missing
  - edit: {path: a, old: x, new: y}
  - mcp: {server: desk, tool: greet}
  - {tool: "MCP:fail"}
  - subagent: Look
  - compact: manual
  - say: Done`)
	for i, want := range []string{
		"sessionStart beforeSubmitPrompt",
		"afterAgentThought",
		"preToolUse beforeShellExecution afterShellExecution postToolUse",
		"preToolUse beforeShellExecution afterShellExecution postToolUseFailure",
		"preToolUse beforeReadFile postToolUse",
		"preToolUse postToolUseFailure",
		"preToolUse afterFileEdit postToolUse",
		"preToolUse beforeMCPExecution afterMCPExecution postToolUse",
		"preToolUse beforeMCPExecution afterMCPExecution postToolUseFailure",
		"preToolUse subagentStart subagentStop postToolUse",
		"preCompact",
		"afterAgentResponse stop",
		"sessionEnd",
	} {
		st.Equal(t, "events", st.Events(trace.Frames()[i]), want)
	}
}

func TestShellPayloadHasTheCapturedShape(t *testing.T) {
	t.Parallel()
	payload := st.Payload(t, st.Play(t, cursor.Cursor, nil, "steps: [{shell: ls}]").Steps[0], "preToolUse")
	st.Equal(t, "keys", keys(payload), "conversation_id generation_id model tool_name tool_input tool_use_id cwd "+
		"session_id hook_event_name cursor_version workspace_roots user_email transcript_path")
	st.Equal(t, "input", payload.Get("tool_input").JSON(), `{"command":"ls","cwd":"","timeout":30000}`)
}

func TestAnEditIsAWriteOfTheWholeText(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.Cursor, st.Files{"a": "one two"}, "steps: [{edit: {path: ./a, old: one, new: one one}}]")
	f := trace.Steps[0]
	st.Equal(t, "first seen as", f.Events[0].Subject, "Read")
	for _, event := range []string{"preToolUse", "postToolUse"} {
		st.Equal(t, event, st.Payload(t, f, event).Get("tool_input").JSON(), doc.Object("file_path", trace.Project+"/a", "content", "one one two").JSON())
	}
	st.Equal(t, "edits", st.Payload(t, f, "afterFileEdit").Get("edits").JSON(), `[{"old_string":"one","new_string":"one one"}]`)
	st.Equal(t, "the file", *trace.Files["a"], "one one two")
}

func TestADeniedReadKeepsTheTextFromTheModel(t *testing.T) {
	t.Parallel()
	files := on("beforeReadFile", "grep -q secret && "+says("permission", "deny"))
	files[".env"] = "secret"
	st.Equal(t, "heard", st.Play(t, cursor.Cursor, files, "steps: [{read: .env}]").Steps[0].Heard(), "The call was blocked by a hook.")
}

func TestMCP(t *testing.T) {
	t.Parallel()
	f := st.Play(t, cursor.Cursor, withServer(st.Files{}), greet).Steps[0]
	st.Equal(t, "told", f.Told, "hello you")
	before := st.Payload(t, f, "beforeMCPExecution")
	for key, want := range map[string]string{"tool_name": "greet", "tool_input": `{"who":"you"}`, "mcp_server_name": "desk", "command": "sh desk.sh"} {
		st.Equal(t, key, before.Get(key).Str(), want)
	}
	fired := st.Fire(t, cursor.Cursor, withServer(st.Files{}), sessions.Shot{Event: "beforeMCPExecution", Action: hooks.Action{Tool: "MCP:greet"}})
	st.Equal(t, "a sample's server", st.Payload(t, fired, "beforeMCPExecution").Get("mcp_server_name").Str(), "desk")
	redact := withServer(on("postToolUse", says("updated_mcp_tool_output", "redacted")))
	st.Equal(t, "replaced", st.Play(t, cursor.Cursor, redact, greet).Steps[0].Told, "redacted")
	st.Equal(t, "not for the shell", st.Play(t, cursor.Cursor, redact, "steps: [{shell: printf x}]").Steps[0].Told, "x")
	st.Equal(t, "denied", st.Play(t, cursor.Cursor, withServer(on("beforeMCPExecution", "exit 2")), greet).Steps[0].Ran, nil)
	st.Contains(t, "no server", st.Play(t, cursor.Cursor, nil, greet).Steps[0].Told, ".cursor/mcp.json")
}

func TestCallsTurnBackIntoActions(t *testing.T) {
	t.Parallel()
	for _, action := range []hooks.Action{
		{Shell: "ls"},
		{Read: "a"},
		{Write: &hooks.Write{Path: "a"}},
		{Edit: &hooks.Edit{Path: "a", Old: "x"}},
		{MCP: &hooks.MCP{Server: "desk", Tool: "greet", Input: doc.Object("who", "you")}},
	} {
		if got := cursor.Cursor.Profile().Action(cursor.Cursor.Call(action)); !reflect.DeepEqual(got, action) {
			t.Errorf("%+v came back as %+v", action, got)
		}
	}
}

func TestEveryEventCanBeFired(t *testing.T) {
	t.Parallel()
	st.Equal(t, "CFactory's events", len(cursor.CFactory.Profile().Events), 18)
	for _, spec := range cursor.Cursor.Profile().Events {
		f := st.Fire(t, cursor.Cursor, on(spec.Name, "exit 2"), sessions.Shot{Event: spec.Name})
		st.Equal(t, "name", st.Payload(t, f, spec.Name).Get("hook_event_name").Str(), spec.Name)
		st.Equal(t, spec.Name+" is blocked by exit 2", f.Denied, spec.Blocks)
	}
}

func TestFiringARawPayload(t *testing.T) {
	t.Parallel()
	f := st.Fire(t, cursor.Cursor, on("beforeShellExecution", "exit 2", "matcher", "curl"), sessions.Shot{Event: "beforeShellExecution", Stdin: new(`{"command": "curl x"}`)})
	st.Equal(t, "shown as", f.Text, "curl x")
	st.Equal(t, "denied", f.Denied, true)

	site := st.Folder(t, st.Files{"a": "kept"})
	_, err := sessions.Fire(t.Context(), sessions.Request{Agent: cursor.Cursor, Site: site}, sessions.Shot{Event: "afterFileEdit", Stdin: new(`{"file_path": "{{project}}/a"}`)})
	st.Must(t, err)
	text, _ := os.ReadFile(filepath.Join(site.Project, "a"))
	st.Equal(t, "the file", string(text), "kept")
}
