package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"

	"hooklab/tui/view"
)

// NewField is a text field in the terminal's own colours. Its cursor does not blink, so an idle app stays idle.
func NewField(text string) *textarea.Model {
	field := textarea.New()
	field.ShowLineNumbers, field.CharLimit, field.MaxHeight, field.Prompt = false, 0, 0, "▎"
	field.FocusedStyle = textarea.Style{Prompt: view.Accent}
	field.Cursor.SetMode(cursor.CursorStatic)
	field.SetValue(text)
	field.Focus()
	return &field
}

// ViewField draws a field with its cursor in view.
func ViewField(r Rect, field *textarea.Model) string {
	field.SetWidth(r.Width)
	field.SetHeight(r.Height)
	// A field scrolls only in Update, and only through what it has drawn.
	field.View()
	*field, _ = field.Update(nil)
	return strings.Join(r.fit(field.View()), "\n")
}
