package explore

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// editor edits a payload in place.
type editor struct{ field *textarea.Model }

// newEditor puts the cursor inside the value that people come to change.
func newEditor(payload string) *editor {
	field, lines := ui.NewField(payload), strings.Split(payload, "\n")
	field.SetWidth(1 << 10) // no line folds, so that a line up is a line of the text
	target := slices.IndexFunc(lines, func(line string) bool {
		key, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		return slices.Contains([]string{`"command"`, `"file_path"`, `"prompt"`}, key)
	})
	for target >= 0 && field.Line() > target {
		field.CursorUp()
	}
	if target >= 0 {
		field.SetCursor(len([]rune(strings.TrimRight(lines[target], `,`))) - len(`"`))
	}
	return &editor{field}
}

func (e *editor) view(r ui.Rect) string {
	_, rest := r.Inside().Rows(2)
	state := view.Mark(true) + view.Muted.Render(" Valid JSON. {{project}} stands for the scratch copy's folder.")
	if _, err := doc.ParseJSON([]byte(e.field.Value()), doc.Strict); err != nil {
		state = view.Warn.Render(view.Line("! Not JSON, so it is sent as it is: "+err.Error(), r.Width))
	}
	return ui.Panel{Title: "The event's JSON", Focused: true}.View(r, state+"\n\n"+ui.ViewField(rest, e.field))
}

// Typing implements ui.Typist.
func (s *Screen) Typing() bool { return s.editing != nil }

// Type implements ui.Typist.
func (s *Screen) Type(key tea.KeyMsg) { *s.editing.field, _ = s.editing.field.Update(key) }

func (s *Screen) editingKeys() []ui.Key {
	keep := func() {
		if _, x := s.chosen(); s.editing.field.Value() != s.payloadOf(x) {
			x.shot.Stdin, x.trace = new(s.editing.field.Value()), nil
		}
		s.editing = nil
		s.turned()
	}
	return []ui.Key{
		ui.Bind("enter ctrl+s", "fire", "", func() {
			keep()
			s.fire()
		}),
		ui.Bind("ctrl+j alt+enter", "new line", "", func() { s.editing.field.InsertRune('\n') }),
		ui.Bind("esc", "done", "", keep),
	}
}

// onOneLine undoes the indenting of an edited payload, since agents send one line and some hooks read just one.
func onOneLine(shot sessions.Shot, profile hooks.Profile) sessions.Shot {
	if shot.Stdin == nil {
		return shot
	}
	if payload, err := doc.ParseJSON([]byte(*shot.Stdin), doc.Strict); err == nil {
		shot.Stdin = new(payload.JSON() + profile.LineEnd)
	}
	return shot
}
