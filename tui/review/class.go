// Package review is the facilitator's screen: a class by checks, and one learner's work.
package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions/proc/confine"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const progressPace = 200 * time.Millisecond

// Screen is a grid of learners by checks, a lab at a time, above where the class is stuck.
type Screen struct {
	app     *shared.App
	ctx     context.Context
	paths   []string
	options cohort.Options

	class    *cohort.Class // nil until it is graded
	waiting  ui.Text
	job      ui.Job
	redraw   ui.Job
	progress atomic.Pointer[cohort.Progress]

	lab, column int
	top         int
	rows        []*cohort.Work
	list        ui.List
	pane        ui.Pane
}

// New reviews submissions, or folders of them.
func New(app *shared.App, options cohort.Options, paths ...string) *Screen {
	s := &Screen{app: app, paths: paths, options: options}
	s.options.Progress = func(p cohort.Progress) { s.progress.Store(&p) }
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx, s.class, s.waiting = ctx, nil, ui.Note("Reading the submissions…")
	ui.Run(ctx, s.app.Window, &s.job, func(ctx context.Context) (*cohort.Class, error) {
		return cohort.Gather(ctx, s.app.Home, s.app.Library, s.paths...)
	}, func(class *cohort.Class, err error) {
		if err != nil {
			s.waiting = ui.Problem(err)
			return
		}
		s.waiting = ui.Note("Nothing is graded until you agree to run each lab's commands. Press r to be asked again.")
		s.consent(class, class.Labs)
	})
}

// consent asks about each lab in turn, and then grades.
func (s *Screen) consent(class *cohort.Class, left []*labs.Lab) {
	if len(left) > 0 {
		s.app.WithConsent(playground.DiscloseLab(left[0]), func() { s.consent(class, left[1:]) })
		return
	}
	s.progress.Store(&cohort.Progress{})
	s.waiting = func(width int) string {
		p := s.progress.Load()
		about := "Grading " + view.Plural(len(class.Learners), "learner") + " again, from your own copy of the labs…"
		return view.Blocks(ui.Note(about)(width), view.Progress(p.Done, max(p.Total, 1), width/2))
	}
	options := s.options
	grade := func(ctx context.Context) (*cohort.Class, error) { return class, class.Grade(ctx, options) }
	ui.Run(s.ctx, s.app.Window, &s.job, grade, s.graded)
	s.tick()
}

// tick has the progress drawn again while the grading goes on.
func (s *Screen) tick() {
	if s.job.Running() {
		ui.After(s.ctx, s.app.Window, &s.redraw, progressPace, s.tick)
	}
}

func (s *Screen) graded(class *cohort.Class, err error) {
	if _, lacking := errors.AsType[*confine.Unavailable](err); lacking {
		err = fmt.Errorf("nothing was graded, since submissions cannot be confined: %w. "+
			"To run learners' code with your rights, use `hooklab review --trust --open`", err)
	}
	switch {
	case err != nil:
		s.waiting = ui.Problem(err)
	case len(class.Labs) == 0:
		s.waiting = func(width int) string { return view.Blocks("There is no work to show.", view.ClassNotes(class, width)) }
	default:
		s.class = class
		s.turnTo(min(s.lab, len(class.Labs)-1))
	}
}

func (s *Screen) turnTo(lab int) {
	s.lab = (lab + len(s.class.Labs)) % len(s.class.Labs)
	s.rows = s.class.WorkOn(s.class.Labs[s.lab])
	s.list.Cursor, s.column = min(s.list.Cursor, len(s.rows)-1), 0
	s.pane.Reset()
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	if s.class == nil {
		return "Review", ""
	}
	status = view.Muted.Render(fmt.Sprintf("%s · lab %d of %d", s.class.Labs[s.lab].ID, s.lab+1, len(s.class.Labs)))
	if s.class.Unconfined != "" {
		status = view.Warn.Render("! not confined") + "  " + status
	}
	return "Review", status
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	again := ui.Bind("r", "refresh", "Read the submissions again, and grade what is new", func() { s.Open(s.ctx) })
	if s.class == nil {
		return []ui.Key{again}
	}
	checks := len(s.class.Labs[s.lab].Checks)
	return slices.Concat(s.list.Keys(len(s.rows)), []ui.Key{
		ui.Bind("right", "check", "Choose a check", func() { s.column = min(s.column+1, checks-1) }).As("←→"),
		ui.Bind("left", "", "", func() { s.column = max(s.column-1, 0) }),
		ui.Bind("enter", "learner", "Open this learner's work", s.enter),
		ui.Bind("tab", "lab", "Go to the next lab", func() { s.turnTo(s.lab + 1) }).If(len(s.class.Labs) > 1),
		ui.Bind("shift+tab", "", "", func() { s.turnTo(s.lab - 1) }),
		ui.Bind("x", "export", "Write a gradebook, JSON or a web page", s.export), again,
	}, s.pane.Keys())
}

func (s *Screen) enter() { s.app.Push(newLearner(s.app, s.class, s.rows[s.list.Cursor], s.column)) }

func (s *Screen) export() {
	class := s.class
	formats := []struct {
		about, file string
		kind        store.Export
		write       func(io.Writer) error
	}{
		{"A gradebook (CSV)", "gradebook.csv", cohort.CSV, class.WriteCSV},
		{"One web page (HTML)", "class.html", cohort.HTML, class.WriteHTML},
		{"Everything (JSON)", "class.json", cohort.JSON, class.WriteJSON},
	}
	var items []ui.Item
	for _, format := range formats {
		items = append(items, ui.Item{Text: format.about})
	}
	s.app.Choose("Export", "", items, func(i int) {
		suggested, _ := filepath.Abs(formats[i].file)
		q := ui.Question{Title: "Export to", About: "An earlier export there is replaced.", Text: suggested}
		write := func(_ context.Context, file string) (string, error) {
			return file, formats[i].kind.Write(file, formats[i].write)
		}
		ui.AskSlow(s.app.Window, q, write, func(file string) { s.app.Say("Wrote " + file) })
	})
}
