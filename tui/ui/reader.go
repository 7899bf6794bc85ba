package ui

import (
	"context"
	"slices"

	"hooklab/tui/view"
)

// Text lays itself out at a width.
type Text func(width int) string

// reader is a screen of text that may take a while to make.
type reader struct {
	window *Window
	title  string
	load   func(context.Context) (Text, error)
	keys   []Key

	job  Job
	text Text
	pane Pane
}

// Read opens a screen for the text that load makes in the background.
func (w *Window) Read(title string, load func(context.Context) (Text, error), keys ...Key) {
	w.Push(&reader{window: w, title: title, load: load, keys: keys, text: Note("Working…")})
}

// Note is a quiet remark in place of content.
func Note(text string) Text {
	return func(width int) string { return view.Paint(view.Muted, view.Wrap(text, width)) }
}

// Problem is an error in place of content.
func Problem(err error) Text {
	return func(width int) string { return view.Hang(view.Bad.Render("✗ "), err.Error(), width) }
}

func (s *reader) Open(ctx context.Context) {
	Run(ctx, s.window, &s.job, s.load, func(text Text, err error) {
		if s.text = text; err != nil {
			s.text = Problem(err)
		}
		s.pane.Reset()
	})
}

func (s *reader) Title() (name, status string) { return s.title, "" }

func (s *reader) Keys() []Key {
	return slices.Concat([]Key{
		Bind("down j", "scroll", "Scroll (or j and k)", func() { s.pane.top++ }).As("↑↓"), Bind("up k", "", "", func() { s.pane.top-- }),
	}, s.keys, s.pane.Keys("space", "b"))
}

func (s *reader) View(r Rect) string { return s.pane.View(r, s.text) }
