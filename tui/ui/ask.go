package ui

import (
	"cmp"
	"context"
	"strings"

	"hooklab/tui/view"
)

// Question is a request for some typed text.
type Question struct {
	Title string
	About string // Markdown
	Text  string // what the field starts with
	Lines int    // the field's height, if more than one
	Verb  string // what enter does, if not "save"
}

// form is the dialog of a Question. It stays open, with its text, until the text has been used.
type form struct {
	*dialog
	window  *Window
	id      string
	problem error
}

// Ask takes some text and gives it to use. If that fails, the dialog stays, with the text and the error.
func (w *Window) Ask(q Question, use func(text string) error) {
	w.newForm(q, func(f *form, text string) {
		w.Pop() // first, since use may open a screen
		err := use(text)
		if f.record(err); err != nil {
			w.Push(f.dialog)
		}
	})
}

// AskSlow is Ask for work that is done in the background. Its result goes to then, once the dialog has closed.
func AskSlow[T any](w *Window, q Question, work func(ctx context.Context, text string) (T, error), then func(T)) {
	w.newForm(q, func(f *form, text string) {
		if f.job.Running() {
			return
		}
		Run(f.ctx, w, &f.job, func(ctx context.Context) (T, error) { return work(ctx, text) }, func(result T, err error) {
			if f.record(err); err == nil {
				w.Pop()
				then(result)
			}
		})
	})
}

func (w *Window) newForm(q Question, submit func(f *form, text string)) {
	f := &form{window: w, id: q.Title + "\n" + q.About}
	f.dialog = &dialog{title: q.Title, lines: max(q.Lines, 1), field: NewField(cmp.Or(w.unsaved[f.id], q.Text))}
	f.pane.MoreKey = "PgDn"
	f.body = func(width int) string {
		if f.problem == nil {
			return view.Prose(q.About, width)
		}
		advice := Note("What you typed is still here. Press enter to try again.")
		return view.Blocks(view.Lines(Problem(f.problem)(width), advice(width)), view.Prose(q.About, width))
	}
	f.keys = []Key{
		Bind("enter", cmp.Or(q.Verb, "save"), "", func() { submit(f, strings.TrimSpace(f.field.Value())) }),
		Bind("ctrl+j alt+enter", "new line", "", func() { f.field.InsertRune('\n') }).If(q.Lines > 1),
		Bind("esc", "cancel", "", func() {
			if f.problem != nil {
				w.unsaved[f.id] = f.field.Value()
			}
			w.Pop()
		}),
	}
	w.Push(f.dialog)
}

// record notes how a try went. Text that could not be used comes back when the question is next asked,
// so the user can leave to mend the cause.
func (f *form) record(err error) {
	delete(f.window.unsaved, f.id)
	if f.problem = err; err != nil {
		f.window.unsaved[f.id] = f.field.Value()
	}
	f.pane.Reset()
}
