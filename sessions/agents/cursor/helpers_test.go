package cursor_test

import (
	"strings"

	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"

	st "hooklab/sessions/sessiontest"
)

const (
	project = ".cursor/hooks.json" // both programs read it
	touch   = "steps: [{shell: touch made}]"
)

var both = []hooks.Agent{cursor.Cursor, cursor.CFactory}

// entry is a hook with a command and further keys and values.
func entry(command string, pairs ...any) *doc.Node {
	return doc.Object("command", command).With(pairs...)
}

// says is a command that prints an object.
func says(pairs ...any) string { return "printf %s " + shell.Quote(doc.Object(pairs...).JSON()) }

// config is a file with hooks for one event.
func config(event string, entries ...*doc.Node) string {
	return doc.Object("version", 1, "hooks", doc.Object(event, doc.Array(entries...))).Pretty()
}

func on(event, command string, pairs ...any) st.Files {
	return st.Files{project: config(event, entry(command, pairs...))}
}

func keys(n *doc.Node) string {
	var all []string
	for _, m := range n.Fields() {
		all = append(all, m.Key)
	}
	return strings.Join(all, " ")
}
