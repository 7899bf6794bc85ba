package sessiontest

import (
	"slices"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Folder is a sealed site with these files and no repository, which is quicker to make than a Project.
func Folder(t testing.TB, files Files) workspace.Site {
	t.Helper()
	root, err := workspace.NewScratch("project")
	Must(t, err)
	t.Cleanup(root.Remove)
	Write(t, root, files)
	return root.Sealed()
}

// Script reads a session script.
func Script(t testing.TB, text string) (script sessions.Script) {
	t.Helper()
	Must(t, doc.Decode("script", []byte(text), &script))
	return script
}

// Play plays a script in a Folder.
func Play(t testing.TB, agent hooks.Agent, files Files, script string) *sessions.Trace {
	t.Helper()
	trace, err := sessions.Play(t.Context(), sessions.Request{Agent: agent, Site: Folder(t, files), Script: Script(t, script)})
	Must(t, err)
	return explained(t, trace)
}

// Fire fires one event in a Folder.
func Fire(t testing.TB, agent hooks.Agent, files Files, shot sessions.Shot) *sessions.Frame {
	t.Helper()
	trace, err := sessions.Fire(t.Context(), sessions.Request{Agent: agent, Site: Folder(t, files)}, shot)
	Must(t, err)
	return explained(t, trace).Steps[0]
}

// explained holds every trace to the promise that each hook's run is explained, with a basis.
func explained(t testing.TB, trace *sessions.Trace) *sessions.Trace {
	t.Helper()
	for _, f := range trace.Frames() {
		for event, run := range f.Runs() {
			if run.Why == "" || run.Basis == "" {
				t.Errorf("%s: the hook at %s:%d is not explained", event.Name, run.File, run.Line)
			}
		}
	}
	return trace
}

// Event is a frame's last event of that name.
func Event(t testing.TB, f *sessions.Frame, name string) *hooks.Event {
	t.Helper()
	for _, event := range slices.Backward(f.Events) {
		if event.Name == name {
			return event
		}
	}
	t.Fatalf("step %s raised no %s, only: %s", f.ID, name, Events(f))
	return nil
}

// Events names a frame's events in order, with spaces between.
func Events(f *sessions.Frame) string {
	var names []string
	for _, event := range f.Events {
		names = append(names, event.Name)
	}
	return strings.Join(names, " ")
}

// Payload is what an event's hooks were sent.
func Payload(t testing.TB, f *sessions.Frame, event string) *doc.Node {
	t.Helper()
	payload, err := doc.ParseJSON([]byte(Event(t, f, event).Stdin), doc.Strict)
	Must(t, err)
	return payload
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// Contains fails the test unless the text has that part.
func Contains(t testing.TB, what, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s: %q lacks %q", what, text, part)
	}
}

// Server is a stdio MCP server in sh. Its tool greet answers with $GREETING and
// the name in its input, and its tool fail reports an error.
const Server = `#!/bin/sh
while read -r line; do
  case $line in *'"id":'*) ;; *) continue ;; esac
  id=${line#*'"id":'}; id=${id%%[,\}]*}
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"desk","version":"1"}}' ;;
    *'"tools/list"'*) result='{"tools":[{"name":"greet","inputSchema":{"type":"object"}},{"name":"fail","inputSchema":{"type":"object"}}]}' ;;
    *'"fail"'*) result='{"isError":true,"content":[{"type":"text","text":"no such ticket"}]}' ;;
    *) who=${line#*'"who":"'}; result='{"content":[{"type":"text","text":"'"${GREETING:-hello} ${who%%\"*}"'"}]}' ;;
  esac
  printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
`
