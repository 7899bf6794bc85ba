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
func (a *App) then(do func()) func() {
	return func() {
		a.Pop()
		do()
	}
}

// Tell shows a message until it is dismissed.
func (a *App) Tell(title, text string) {
	a.Push(&dialog{title: title, body: wrapped(text), keys: []Key{Bind("enter esc q", "close", "", a.Pop)}})
}

// Confirm asks a question, and calls yes only on y.
func (a *App) Confirm(question, detail string, yes func()) {
	a.ConfirmText(question, wrapped(detail), yes)
}

// ConfirmText is Confirm with a detail that lays itself out.
func (a *App) ConfirmText(question string, detail Text, yes func()) {
	a.Push(&dialog{title: question, body: detail, keys: []Key{Bind("y", "yes", "", a.then(yes)), Bind("n esc q", "no", "", a.Pop)}})
}

// Choose offers a list under some Markdown. The first nine items can be taken by number.
func (a *App) Choose(title, markdown string, items []Item, chosen func(index int)) {
	d := &dialog{title: title, items: slices.Clone(items), body: func(width int) string { return view.Prose(markdown, width) }}
	d.list.Entered = a.then(func() { chosen(d.list.Cursor) })
	d.keys = []Key{Bind("enter", "choose", "", d.list.Entered), Bind("esc q", "cancel", "", a.Pop)}
	for i := range d.items {
		d.items[i].Sign = " "
		if i < 9 {
			d.items[i].Sign = view.Muted.Render(fmt.Sprint(i + 1))
			d.keys = append(d.keys, Bind(fmt.Sprint(i+1), "", "", a.then(func() { chosen(i) })))
		}
	}
	a.Push(d)
}

// Ask takes some text, in a field that many lines high, under some Markdown.
func (a *App) Ask(title, markdown, text string, lines int, answered func(string)) {
	d := &dialog{title: title, lines: lines, field: NewField(text), body: func(width int) string { return view.Prose(markdown, width) }}
	d.keys = []Key{
		Bind("enter", "save", "", a.then(func() { answered(strings.TrimSpace(d.field.Value())) })),
		Bind("ctrl+j alt+enter", "new line", "", func() { d.field.InsertRune('\n') }).If(lines > 1),
		Bind("esc", "cancel", "", a.Pop),
	}
	a.Push(d)
}
