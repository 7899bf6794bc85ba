package ui

import (
	"context"
	"slices"
)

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
	return slices.Concat(s.pane.ScrollKeys(), s.keys)
}

func (s *reader) View(r Rect) string {
	return s.pane.View(r, Panel{Title: s.title, Focused: true}, s.text)
}
