// Package home is the first screen: the labs by track, and the way to the playground.
package home

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/journal"
	"hooklab/tui/lab"
	"hooklab/tui/review"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Screen lists what there is to do, beside a preview.
type Screen struct {
	app      *shared.App
	labs     []*labs.Lab
	progress progress.Progress
	problem  error // why the progress could not be read
	folder   string

	entries []entry
	list    ui.List
	pane    ui.Pane
}

// entry is one line of the list.
type entry struct {
	ui.Item
	preview ui.Text
	open    func()
}

// New lists the labs. The folder, if not "", is a project of the user's to offer.
func New(app *shared.App, all []*labs.Lab, folder string) *Screen {
	s := &Screen{app: app, labs: all, folder: folder}
	s.list.Moved, s.list.Entered = s.pane.Reset, s.enter
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(context.Context) { s.Resume() }

// Resume reads the progress again.
func (s *Screen) Resume() {
	s.progress, s.problem = s.app.Home.Progress().Load()
	s.entries = append([]entry{s.next()}, s.playgroundEntries()...)
	for _, l := range s.labs {
		s.entries = append(s.entries, s.labEntry(l))
	}
	s.entries = append(s.entries, link("Facilitators", "Review a class", aboutReview, s.review))
	s.pane.Refresh()
}

// link is an entry that leads to another screen.
func link(section, name, about string, open func()) entry {
	return entry{Item: ui.Item{Section: section, Sign: " ", Text: name}, open: open, preview: func(width int) string {
		return view.Blocks(view.Prose(about, width), view.Offer("enter", "Open it", width))
	}}
}

const aboutReview = `# Review a class

Learners press **u** to pack their work into a file. Put the files in one folder, and see here who is stuck on what.

Each is graded again, confined, from your own copy of the labs.`

func (s *Screen) review() {
	here, _ := filepath.Abs(".")
	s.app.Ask("Review a class", "The folder of submissions:", here, 1, func(folder string) { s.app.Push(review.New(s.app, cohort.Options{}, folder)) })
}

func (s *Screen) enter() { s.entries[s.list.Cursor].open() }

// next is the lab that was open last, or once that is done the next that is not.
func (s *Screen) next() entry {
	last := max(slices.IndexFunc(s.labs, func(l *labs.Lab) bool { return l.ID == s.progress.Last }), 0)
	onward := slices.Concat(s.labs[last:], s.labs[:last])
	chosen := onward[max(slices.IndexFunc(onward, func(l *labs.Lab) bool { return s.progress.Lab(l.ID).Status() != progress.Passed }), 0)]
	e := s.labEntry(chosen)
	e.Item = ui.Item{Sign: view.Accent.Render("→"), Text: "Continue: " + chosen.ID}
	if preview := e.preview; s.progress.Last == "" {
		e.Text, e.preview = "Start here", func(width int) string {
			return view.Blocks(view.Wrap(welcome, min(width, view.MaxProse)), preview(width))
		}
	}
	return e
}

const welcome = "Coding agents run hooks: small scripts that guard what they do. A broken hook fails in silence. Here you learn to write them, and to prove that they work."

func (s *Screen) labEntry(l *labs.Lab) entry {
	record := s.progress.Lab(l.ID)
	glyph, words := view.Status(l, record)
	if record.Status() != progress.InProgress {
		words = ""
	}
	return entry{
		Item:    ui.Item{Section: l.Track, Sign: glyph, Text: l.ID, Note: words},
		preview: func(width int) string { return preview(l, record, min(width, view.MaxProse)) },
		open: func() {
			if !s.app.Failed(l.Ready()) {
				s.app.WithConsent(playground.DiscloseLab(l), func() { s.app.Push(lab.New(s.app, l)) })
			}
		},
	}
}

func preview(l *labs.Lab, record progress.Lab, width int) string {
	var checks []string
	for _, check := range l.Checks {
		mark := view.Muted.Render("·")
		if passed, graded := record.Checks[check.ID]; graded {
			mark = view.Mark(passed)
		}
		checks = append(checks, view.Hang(mark+" ", check.Title, width))
	}
	facts, needs := view.Dots(l.Agent.Profile().Name, view.Plural(l.Minutes, "minute")), ""
	if missing := l.Missing(); len(missing) > 0 {
		needs = view.Hang(view.Warn.Render("! "), "It needs "+strings.Join(missing, " and ")+", which this machine lacks.", width)
	} else if l.Needs != nil {
		facts = view.Dots(facts, "needs "+strings.Join(l.Needs, " and "))
	}
	action := cmp.Or(map[progress.Status]string{progress.NotStarted: "Start it", progress.InProgress: "Go on with it"}[record.Status()], "Open it again")
	return view.Blocks(
		view.Lines(view.Paint(view.Heading, view.Wrap(l.Title, width)), view.Muted.Render(view.Line(facts, width))),
		view.Prose(l.Summary, width), view.Lines(checks...), needs, view.Offer("enter", action, width))
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	passed := 0
	for _, l := range s.labs {
		if s.progress.Lab(l.ID).Status() == progress.Passed {
			passed++
		}
	}
	return "", view.Muted.Render(fmt.Sprintf("%d of %s passed", passed, view.Plural(len(s.labs), "lab")))
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	return slices.Concat(s.list.Keys(len(s.entries)), []ui.Key{
		ui.Bind("enter", "open", "Open it", s.enter),
		ui.Bind("p", "playground", "Step a session under three hook configurations", s.compare),
		ui.Bind("f", "fire", "Fire sample events at hooks", s.fire),
		ui.Bind("l", "journal", "Read and search how hooks work", func() { s.app.Push(journal.OfTopics(s.app)) }),
		s.app.SubmitKey().If(s.progress.Last != ""),
	}, s.pane.Keys("space", "b"))
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	items := make([]ui.Item, len(s.entries))
	for i, e := range s.entries {
		items[i] = e.Item
	}
	left, right := r.Sidebar()
	return left.Beside(s.list.View(left, items), s.pane.View(right, func(width int) string {
		var blocks []string
		for _, err := range append([]error{s.problem}, s.app.Library.Broken...) {
			if err != nil {
				blocks = append(blocks, ui.Problem(err)(width))
			}
		}
		return view.Blocks(append(blocks, s.entries[s.list.Cursor].preview(width))...)
	}))
}
