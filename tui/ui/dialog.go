package ui

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"hooklab/tui/view"
)

// dialog is a panel over the screen, with some text, and perhaps a list to choose from or a field to type in.
type dialog struct {
	sign, title string
	body        Text
	keys        []Key

	ctx   context.Context
	pane  Pane
	list  List
	items []Item
	lines int // that the field would like
	field *textarea.Model
	job   Job
}

func isDialog(screen Screen) bool {
	_, is := screen.(*dialog)
	return is
}

func (d *dialog) Open(ctx context.Context) { d.ctx = ctx }

func (d *dialog) Title() (name, status string) { return "", "" }

func (d *dialog) Keys() []Key {
	switch {
	case d.field != nil:
		return append(slices.Clip(d.keys),
			Bind("pgdown", "", "", func() { d.pane.Page(1) }), Bind("pgup", "", "", func() { d.pane.Page(-1) }))
	case d.items != nil:
		return slices.Concat(d.list.Keys(len(d.items)), d.keys, d.pane.Keys())
	}
	return slices.Concat(d.keys, d.pane.ScrollKeys())
}

func (d *dialog) Typing() bool { return d.field != nil }

func (d *dialog) Type(key tea.KeyMsg) {
	if !d.job.Running() {
		*d.field, _ = d.field.Update(key)
	}
}

// controls is how many lines the list or the field would like in a box.
func (d *dialog) controls(box Rect) int {
	box.Height = math.MaxInt32
	rows, _ := d.list.layOut(d.items, box.Inside())
	return len(rows) + d.lines
}

// textHeight is how many lines the text would like in a box, with the gap below it.
func (d *dialog) textHeight(box Rect) int {
	height := d.pane.Height(box, d.body) - BorderHeight
	if height == 1 && d.pane.lines[0] == "" {
		return 0
	}
	return height + min(d.controls(box), 1)
}

// place is the part of the screen that the dialog covers.
func (d *dialog) place(r Rect) Rect {
	const widest, margin = 84, 2
	box := r
	box.Width = min(r.Width-2*margin, widest)
	box.Height = min(d.textHeight(box)+d.controls(box)+BorderHeight, r.Height)
	box.X, box.Y = r.X+(r.Width-box.Width)/2, r.Y+(r.Height-box.Height)/3
	return box
}

func (d *dialog) View(box Rect) string {
	const fewestControls = 5
	inside := box.Inside()
	upper, lower := inside.Rows(min(d.textHeight(box), inside.Height-min(d.controls(box), fewestControls)))
	lines := upper.fit(d.pane.visible(upper, d.body))
	panel := Panel{Sign: d.sign, Title: d.title, Foot: d.pane.more(), Focused: true}
	if d.field != nil {
		lines = append(lines, ViewField(lower, d.field))
	} else if d.items != nil {
		shown, hidden := d.list.visible(lower, d.items)
		lines, panel.Foot = append(lines, shown), view.Dots(panel.Foot, hidden)
	}
	if d.job.Running() {
		panel.Note = view.Muted.Render("working…")
	}
	return panel.View(box, view.Lines(lines...))
}

func wrapped(text string) Text {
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
func (w *Window) Tell(title, text string) { w.tell("", title, text) }

func (w *Window) tell(sign, title, text string) {
	w.Push(&dialog{sign: sign, title: title, body: wrapped(text), keys: []Key{Bind("enter esc q", "close", "", w.Pop)}})
}

// Confirm asks a question, and calls yes only on y.
func (w *Window) Confirm(question, detail string, yes func()) {
	w.ConfirmText(question, wrapped(detail), yes)
}

// ConfirmText is Confirm with a detail that lays itself out.
func (w *Window) ConfirmText(question string, detail Text, yes func()) {
	keys := []Key{Bind("y", "yes", "", w.then(yes)), Bind("n esc q", "no", "", w.Pop)}
	w.Push(&dialog{title: question, body: detail, keys: keys})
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
