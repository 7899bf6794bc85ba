// Package home is the first screen: the labs by track, and the way to the playground.
package home

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/journal"
	"hooklab/tui/lab"
	"hooklab/tui/review"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Screen lists what there is to do, beside a preview.
type Screen struct {
	ui.Filter
	app      *shared.App
	ctx      context.Context
	labs     []*labs.Lab
	progress progress.Progress
	problem  error // why the progress could not be read
	folder   string

	entries        []entry
	list           ui.List
	pane, briefing ui.Pane
}

// entry is one line of the list.
type entry struct {
	ui.Item
	preview ui.Text
	lab     *labs.Lab // if it is one
	open    func()
}

// New lists the labs. The folder, if not "", is a project of the user's to offer.
func New(app *shared.App, all []*labs.Lab, folder string) *Screen {
	s := &Screen{app: app, labs: all, folder: folder}
	s.list.Moved, s.list.Entered, s.Changed = s.turned, s.enter, s.filtered
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx = ctx
	s.Resume()
}

// Resume reads the progress again.
func (s *Screen) Resume() {
	s.progress, s.problem = s.app.Home.Progress().Load()
	s.listEntries()
	s.pane.Refresh()
	s.briefing.Refresh()
}

// listEntries lists everything, or only the labs that the filter leaves, with matches of the title first.
func (s *Screen) listEntries() {
	s.entries = nil
	distance := func(l *labs.Lab) int { return labs.Section{Title: l.Title}.Distance(s.Query) }
	for _, l := range slices.SortedStableFunc(slices.Values(s.labs), func(a, b *labs.Lab) int { return distance(a) - distance(b) }) {
		about := labs.Section{Title: l.Title, Text: view.Dots(l.ID, l.Track, l.Summary, l.Agent.Profile().Name)}
		if about.Mentions(s.Query) {
			s.entries = append(s.entries, s.labEntry(l))
		}
	}
	if s.Query == "" {
		facilitate := link("Facilitators", "Review a class", aboutReview, s.review)
		s.entries = slices.Concat([]entry{s.next()}, s.playgroundEntries(), s.entries, s.drillEntries(), []entry{facilitate})
	}
}

// filtered chooses the lab whose id was typed, or else the first that is left.
func (s *Screen) filtered() {
	s.listEntries()
	s.list.Cursor = max(slices.IndexFunc(s.entries, func(e entry) bool { return e.lab != nil && e.lab.ID == s.Query }), 0)
	s.turned()
}

func (s *Screen) turned() {
	s.pane.Reset()
	s.briefing.Reset()
}

// link is an entry that leads to another screen.
func link(section, name, about string, open func()) entry {
	return entry{Item: ui.Item{Section: section, Sign: " ", Text: name}, open: open, preview: func(width int) string {
		return view.Blocks(view.Prose(about, width), view.Offer("enter", "Open it", width))
	}}
}

const aboutReview = `Learners press **u** to pack their work into a file. Put the files in one folder, and see here who is stuck on what.

Each is graded again, confined, from your own copy of the labs.`

func (s *Screen) review() {
	here, _ := filepath.Abs(".")
	q := ui.Question{Title: "Review a class", About: "The folder of submissions:", Text: here, Verb: "open"}
	s.app.Ask(q, func(folder string) error {
		_, err := os.Stat(folder)
		if err == nil {
			s.app.Push(review.New(s.app, cohort.Options{}, cohort.Inbox{Paths: []string{folder}}))
		}
		return err
	})
}

func (s *Screen) enter() { s.entries[s.list.Cursor].open() }

// next is the lab that was open last, or once that is done the next that is not.
func (s *Screen) next() entry {
	last := max(slices.IndexFunc(s.labs, func(l *labs.Lab) bool { return l.ID == s.progress.Last }), 0)
	onward := slices.Concat(s.labs[last:], s.labs[:last])
	chosen := onward[max(slices.IndexFunc(onward, func(l *labs.Lab) bool { return s.progress.Lab(l.ID).Status() != progress.Passed }), 0)]
	e := s.labEntry(chosen)
	e.Item = ui.Item{Text: "Continue: " + chosen.Title}
	if preview := e.preview; s.progress.Last == "" {
		e.Text, e.preview = "Start here", func(width int) string {
			return view.Blocks(view.Wrap(welcome, min(width, view.MaxProse)), preview(width))
		}
	}
	return e
}

const welcome = "Coding agents run hooks: small scripts that guard what they do. A broken hook fails in silence. " +
	"Here you learn to write them, and to prove that they work."

func (s *Screen) labEntry(l *labs.Lab) entry {
	record := s.progress.Lab(l.ID)
	glyph, words := view.Status(l, record)
	if record.Status() != progress.InProgress {
		words = ""
	}
	return entry{
		Item:    ui.Item{Section: l.Track, Sign: glyph, Text: l.Title, Note: words},
		lab:     l,
		preview: func(width int) string { return preview(l, record, min(width, view.MaxProse)) },
		open:    func() { lab.Start(s.app, l) },
	}
}

// passed counts the labs of a track, or all of them, and those that are passed.
func (s *Screen) passed(track string) (passed, total int) {
	for _, l := range s.labs {
		if track == "" || l.Track == track {
			total++
			if s.progress.Lab(l.ID).Status() == progress.Passed {
				passed++
			}
		}
	}
	return passed, total
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	passed, total := s.passed("")
	return "", view.Muted.Render(fmt.Sprintf("%d of %s passed", passed, view.Plural(total, "lab")))
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	scrolled := &s.pane
	if s.pane.AtEnd() && s.pane.AtTop() {
		scrolled = &s.briefing
	}
	return s.FilterKeys("Filter the labs", &s.list, len(s.entries), append([]ui.Key{
		ui.Bind("enter", "open", "Open it", s.enter).If(len(s.entries) > 0),
		ui.Bind("p", "playground", "Step a session under three hook configurations", s.compare),
		ui.Bind("f", "fire", "Fire sample events at hooks", s.fire),
		journal.Key(s.app),
		s.app.SubmitKey().If(s.progress.Last != ""),
	}, scrolled.Keys()...)...)
}
