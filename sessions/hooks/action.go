package hooks

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"hooklab/sessions/doc"
)

// Call is a tool call in an agent's own terms.
type Call struct {
	Tool  string    `json:"tool_name"`
	Input *doc.Node `json:"tool_input"`
	// Server is an MCP call's server, in an agent whose tool names leave it out.
	Server string `json:"-"`
}

// Action is a tool call in terms that play on every agent, or a raw one. One of its forms is set.
type Action struct {
	Shell  string    `doc:"shell"`
	Read   string    `doc:"read"`
	Write  *Write    `doc:"write"`
	Edit   *Edit     `doc:"edit"`
	Delete string    `doc:"delete"`
	Patch  string    `doc:"patch"` // a "*** Begin Patch" text
	MCP    *MCP      `doc:"mcp"`
	Tool   string    `doc:"tool"`
	Input  *doc.Node `doc:"input"`
}

// Write creates or replaces a file.
type Write struct {
	Path    string `doc:"path"`
	Content string `doc:"content"`
}

// Edit replaces text that occurs once in a file.
type Edit struct {
	Path string `doc:"path"`
	Old  string `doc:"old"`
	New  string `doc:"new"`
}

// MCP calls a tool of an MCP server.
type MCP struct {
	Server string    `doc:"server"`
	Tool   string    `doc:"tool"`
	Input  *doc.Node `doc:"input"`
}

// Validate implements doc.Validator.
func (w *Write) Validate() error { return need(w.Path != "", `a write needs a "path"`) }

// Validate implements doc.Validator.
func (e *Edit) Validate() error {
	return need(e.Path != "" && e.Old != "", `an edit needs a "path", the "old" text and the "new"`)
}

// Validate implements doc.Validator.
func (m *MCP) Validate() error {
	if m.Input != nil && !m.Input.Is(doc.Map) {
		return errors.New(`an MCP call's "input" should be an object`)
	}
	return need(m.Server != "" && m.Tool != "", `an MCP call needs a "server" and a "tool"`)
}

func need(ok bool, message string) error {
	if ok {
		return nil
	}
	return errors.New(message)
}

// Forms counts the forms that are set, which should be one.
func (a Action) Forms() int {
	return Count(a.Shell != "", a.Read != "", a.Write != nil, a.Edit != nil, a.Delete != "", a.Patch != "",
		a.MCP != nil, a.Tool != "")
}

// Count is how many of some conditions hold.
func Count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// Kind is the kind of tool that the action needs.
func (a Action) Kind() ToolKind {
	switch {
	case a.Shell != "":
		return ShellTool
	case a.Read != "":
		return ReadTool
	case a.Write != nil:
		return WriteTool
	case a.Edit != nil:
		return EditTool
	case a.Delete != "":
		return DeleteTool
	case a.Patch != "":
		return PatchTool
	}
	return OtherTool
}

// Path is the file that the action reads or changes, if it names one.
func (a Action) Path() string {
	switch {
	case a.Write != nil:
		return a.Write.Path
	case a.Edit != nil:
		return a.Edit.Path
	}
	return cmp.Or(a.Read, a.Delete)
}

// Writes reports whether the action writes to the file that it names.
func (a Action) Writes() bool { return a.Write != nil || a.Edit != nil }

// WithPath returns the action for another file.
func (a Action) WithPath(path string) Action {
	switch {
	case a.Write != nil:
		a.Write = &Write{path, a.Write.Content}
	case a.Edit != nil:
		a.Edit = &Edit{path, a.Edit.Old, a.Edit.New}
	case a.Read != "":
		a.Read = path
	case a.Delete != "":
		a.Delete = path
	}
	return a
}

// In makes the action's path absolute, as models mostly write it. It is not
// cleaned, and one that starts with ./ or ../ is left as it is, so that a script
// can try the spellings that defeat guards.
func (a Action) In(project string) Action {
	path := a.Path()
	if path == "" || filepath.IsAbs(path) || strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../") {
		return a
	}
	return a.WithPath(project + "/" + path)
}

// Rewrite returns the action with all its text passed through change.
func (a Action) Rewrite(change func(string) string) Action {
	a.Shell, a.Read, a.Tool, a.Input = change(a.Shell), change(a.Read), change(a.Tool), a.Input.Rewrite(change)
	a.Delete, a.Patch = change(a.Delete), change(a.Patch)
	if w := a.Write; w != nil {
		a.Write = &Write{change(w.Path), change(w.Content)}
	}
	if e := a.Edit; e != nil {
		a.Edit = &Edit{change(e.Path), change(e.Old), change(e.New)}
	}
	if m := a.MCP; m != nil {
		a.MCP = &MCP{change(m.Server), change(m.Tool), m.Input.Rewrite(change)}
	}
	return a
}

// Written is the action as a script writes it.
func (a Action) Written() *doc.Node {
	switch {
	case a.Shell != "":
		return doc.Object("shell", a.Shell)
	case a.Read != "":
		return doc.Object("read", a.Read)
	case a.Write != nil:
		return doc.Object("write", doc.Object("path", a.Write.Path, "content", a.Write.Content))
	case a.Edit != nil:
		return doc.Object("edit", doc.Object("path", a.Edit.Path, "old", a.Edit.Old, "new", a.Edit.New))
	case a.Delete != "":
		return doc.Object("delete", a.Delete)
	case a.Patch != "":
		return doc.Object("patch", a.Patch)
	case a.MCP != nil:
		return doc.Object("mcp", doc.Object("server", a.MCP.Server, "tool", a.MCP.Tool, "input", doc.Object().Merge(a.MCP.Input)))
	case a.Tool != "":
		return doc.Object("tool", a.Tool, "input", doc.Object().Merge(a.Input))
	}
	return nil
}
