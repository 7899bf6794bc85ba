package droid_test

import (
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/shell"
)

const (
	project  = ".factory/hooks.json"
	user     = "~/.factory/hooks.json"
	settings = ".factory/settings.json"
	managed  = "/etc/factory/settings.json"
	touch    = "steps: [{shell: touch made && printf ran}]"
	ran      = "ran\n\n[Process exited with code 0]"
)

// events is an object with one group of commands.
func events(event string, commands ...string) *doc.Node {
	var handlers []*doc.Node
	for _, command := range commands {
		handlers = append(handlers, doc.Object("type", "command", "command", command))
	}
	return doc.Object(event, doc.Array(doc.Object("hooks", doc.Array(handlers...))))
}

func on(event string, commands ...string) st.Files {
	return st.Files{project: events(event, commands...).Pretty()}
}

func wrapped(events *doc.Node) string { return doc.Object("hooks", events).Pretty() }

// says is a command that prints an object.
func says(pairs ...any) string { return "printf %s " + shell.Quote(doc.Object(pairs...).JSON()) }

func specific(pairs ...any) string { return says("hookSpecificOutput", doc.Object(pairs...)) }

func play(t *testing.T, files st.Files, script string) *sessions.Trace {
	t.Helper()
	return st.Play(t, droid.Agent{}, files, script)
}
