package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"hooklab/tui/view"
)

// dialog is a box with some text, and perhaps a list to choose from or a field to type in.
type dialog struct {
	title string
	body  func(width int) string
	keys  []Key

	pane  Pane
	list  List
	items []Item
	lines int // that the field would like
	field *textarea.Model
}

func (d *dialog) Open(context.Context) {}

func (d *dialog) Title() (name, status string) { return "", "" }

func (d *dialog) Keys() []Key {
	switch {
	case d.field != nil:
		return d.keys
	case d.items != nil:
		return slices.Concat(d.list.Keys(len(d.items)), d.keys)
	}
	return slices.Concat(d.keys, d.pane.Keys("space", "b"), []Key{
		Bind("down j", "", "", func() { d.pane.top++ }), Bind("up k", "", "", func() { d.pane.top-- }),
	})
}

func (d *dialog) Typing() bool { return d.field != nil }

func (d *dialog) Type(key tea.KeyMsg) { *d.field, _ = d.field.Update(key) }

func (d *dialog) View(r Rect) string {
	const widest, border = 84, 2
	inner := r
	inner.Width = min(r.Width, widest) - 2*border
	text := view.Blocks(view.Paint(view.Heading, view.Wrap(d.title, inner.Width)), d.body(inner.Width))
	wanted := len(d.items) + d.lines
	textHeight := min(lipgloss.Height(text)+min(wanted, 1), r.Height-border-min(wanted, 5))
	inner.Height = min(textHeight+wanted, r.Height-border)
	left, top := (r.Width-inner.Width)/2-border, (r.Height-inner.Height-border)/3
	inner.X, inner.Y = r.X+left+border, r.Y+top+1
	upper, lower := inner.Rows(textHeight)
	content := d.pane.View(upper, func(int) string { return text })
	if d.field != nil {
		content += "\n" + ViewField(lower, d.field)
	} else if d.items != nil {
		content += "\n" + d.list.View(lower, d.items)
	}
	box := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(view.Muted.GetForeground()).Padding(0, 1).Width(inner.Width + border)
	return strings.Repeat("\n", top) + view.Indent(box.Render(content), left)
}

func wrapped(text string) func(int) string {
	return func(width int) string { return view.Wrap(text, width) }
}

// then closes the dialog and acts.
func (w *Window) then(do func()) func() {
	return func() {
		w.Pop()
		do()
	}
}

// Tell shows a message until it is dismissed.
func (w *Window) Tell(title, text string) {
	w.Push(&dialog{title: title, body: wrapped(text), keys: []Key{Bind("enter esc q", "close", "", w.Pop)}})
}

// Confirm asks a question, and calls yes only on y.
func (w *Window) Confirm(question, detail string, yes func()) {
	w.ConfirmText(question, wrapped(detail), yes)
}

// ConfirmText is Confirm with a detail that lays itself out.
func (w *Window) ConfirmText(question string, detail Text, yes func()) {
	w.Push(&dialog{title: question, body: detail, keys: []Key{Bind("y", "yes", "", w.then(yes)), Bind("n esc q", "no", "", w.Pop)}})
}

// Choose offers a list under some Markdown. The first nine items can be taken by number.
func (w *Window) Choose(title, markdown string, items []Item, chosen func(index int)) {
	d := &dialog{title: title, items: slices.Clone(items), body: func(width int) string { return view.Prose(markdown, width) }}
	d.list.Entered = w.then(func() { chosen(d.list.Cursor) })
	d.keys = []Key{Bind("enter", "choose", "", d.list.Entered), Bind("esc q", "cancel", "", w.Pop)}
	for i := range d.items {
		d.items[i].Sign = " "
		if i < 9 {
			d.items[i].Sign = view.Muted.Render(fmt.Sprint(i + 1))
			d.keys = append(d.keys, Bind(fmt.Sprint(i+1), "", "", w.then(func() { chosen(i) })))
		}
	}
	w.Push(d)
}

// Ask takes some text, in a field that many lines high, under some Markdown.
func (w *Window) Ask(title, markdown, text string, lines int, answered func(string)) {
	d := &dialog{title: title, lines: lines, field: NewField(text), body: func(width int) string { return view.Prose(markdown, width) }}
	d.keys = []Key{
		Bind("enter", "save", "", w.then(func() { answered(strings.TrimSpace(d.field.Value())) })),
		Bind("ctrl+j alt+enter", "new line", "", func() { d.field.InsertRune('\n') }).If(lines > 1),
		Bind("esc", "cancel", "", w.Pop),
	}
	w.Push(d)
}
