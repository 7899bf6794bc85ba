package claude_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/sessiontest"
)

// tour is the session in which the payloads in testdata were captured from the real program.
const tour = `
allowed_tools: [Read, Write, Edit, "Bash(exit *)", mcp__lab__ping]
steps:
  - {tool: Bash, input: {command: echo hello, description: Say hello}}
  - write: {path: a.txt, content: "one\n"}
  - read: a.txt
  - edit: {path: a.txt, old: one, new: two}
  - write: {path: a.txt, content: "three\n"}
  - shell: echo out; echo err >&2; exit 3
  - read: none.txt
  - mcp: {server: lab, tool: ping}
  - shell: touch ask.txt
  - shell: cd sub
  - say: Done.
  - say: Done again.
`

const pingServer = `#!/bin/sh
exec jq -c --unbuffered 'select(has("id")) | {jsonrpc, id, result: ({
  initialize: {protocolVersion: .params.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "lab", version: "1"}},
  "tools/list": {tools: [{name: "ping", inputSchema: {type: "object"}}]},
  "tools/call": {content: [{type: "text", text: "pong"}]}}[.method] // {})}'
`

func play(t *testing.T, files sessiontest.Files, script string) *sessions.Trace {
	t.Helper()
	request := sessions.Request{Agent: claude.Agent{}, Site: sessiontest.Project(t, files).Sealed()}
	sessiontest.Must(t, doc.Decode("script.yaml", []byte(script), &request.Script))
	trace, err := sessions.Play(t.Context(), request)
	sessiontest.Must(t, err)
	return trace
}

var varying = regexp.MustCompile(`"(session_id|transcript_path|prompt_id|tool_use_id|duration_ms)":("[^"]+"|\d+)`)

func TestPayloadsAreTheRealOnesKeyForKey(t *testing.T) {
	t.Parallel()
	trace := play(t, sessiontest.Files{
		"sub/.keep": "", "server.sh": pingServer, ".mcp.json": `{"mcpServers": {"lab": {"command": "sh", "args": ["server.sh"]}}}`,
		".claude/settings.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "grep -q again || exit 2"}]}]}}`,
	}, tour)
	sent := map[string][]string{}
	for _, frame := range trace.Frames() {
		for _, event := range frame.Events {
			sent[event.Name] = append(sent[event.Name], varying.ReplaceAllString(strings.ReplaceAll(event.Stdin, trace.Project, "{{project}}"), "$1"))
		}
	}
	paths, _ := filepath.Glob("testdata/payloads/*.json")
	if len(paths) == 0 {
		t.Fatal("there are no payloads to compare")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		sessiontest.Must(t, err)
		payload, err := doc.ParseJSON(data, doc.Strict)
		sessiontest.Must(t, err)
		want, got := varying.ReplaceAllString(payload.JSON(), "$1")+"\n", sent[payload.Get("hook_event_name").Str()]
		if !slices.Contains(got, want) {
			t.Errorf("%s was never sent\nwant %s got %s", path, want, strings.Join(got, "     "))
		}
	}
}
