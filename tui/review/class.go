// Package review is the facilitator's screens: a class by labs or by checks, one learner's work, and the marking.
package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/proc/confine"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const progressPace = 200 * time.Millisecond

// Screen is a grid of learners by labs, or by one lab's checks, above where they are stuck. It follows the inbox.
type Screen struct {
	app     *shared.App
	ctx     context.Context
	inbox   cohort.Inbox
	options cohort.Options

	class   *cohort.Class // nil until it is graded; it stays in view while newer files are
	waiting ui.Text       // shown in place of a class
	problem error         // why the class may be out of date
	stamp   string        // of the inbox, when it was last read
	due     bool          // the inbox changed while another screen was in view

	job, watch, redraw ui.Job
	progress           atomic.Pointer[cohort.Progress]

	byCheck    bool
	lab, check int
	top, left  int // the first row and column in view
	list       ui.List
	pane       ui.Pane
}

// New reviews the submissions in an inbox.
func New(app *shared.App, options cohort.Options, inbox cohort.Inbox) *Screen {
	s := &Screen{app: app, inbox: inbox, options: options}
	s.options.Progress = func(p cohort.Progress) { s.progress.Store(&p) }
	s.list.Moved = s.pane.Reset
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx = ctx
	s.read()
}

// Resume catches up with the inbox.
func (s *Screen) Resume() {
	if s.due {
		s.read()
	}
}

func (s *Screen) read() {
	s.watch.Cancel()
	s.due, s.waiting = false, ui.Note("Reading the submissions…")
	var stamp string
	ui.Run(s.ctx, s.app.Window, &s.job, func(ctx context.Context) (*cohort.Class, error) {
		stamp = s.inbox.Stamp()
		return cohort.Gather(ctx, s.app.Home, s.app.Library, s.inbox)
	}, func(class *cohort.Class, err error) {
		switch s.stamp = stamp; {
		case err != nil:
			s.graded(nil, err)
		case s.class != nil && !s.app.Showing(s):
			s.due = true // a request for consent would take the keys that are meant for another screen
		default:
			s.waiting = ui.Note("Nothing is graded until you agree to run each lab's commands. Press r to be asked again.")
			s.consent(class, class.Labs)
		}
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
	switch s.problem = err; {
	case err != nil:
		s.waiting = ui.Problem(err)
	case len(class.Labs) == 0:
		s.class, s.waiting = nil, func(width int) string {
			return view.Blocks("There is no work to show yet.", view.ClassNotes(class, width))
		}
	default:
		s.options.Fresh = false // or each file that arrives would have all the others graded again
		s.show(class)
	}
	s.pane.Refresh()
	s.watch.Idle = true
	seen := s.stamp
	await := func(ctx context.Context) (string, error) { return s.inbox.AwaitChange(ctx, seen) }
	ui.Run(s.ctx, s.app.Window, &s.watch, await, func(string, error) { s.read() })
}

// show puts a class in view, and keeps the same learner and lab chosen.
func (s *Screen) show(class *cohort.Class) {
	row, lab := 0, 0
	if s.class != nil {
		if s.list.Cursor < len(s.class.Learners) {
			id := s.class.Learners[s.list.Cursor].ID
			row = slices.IndexFunc(class.Learners, func(l *cohort.Learner) bool { return l.ID == id })
		}
		lab = slices.IndexFunc(class.Labs, func(l *labs.Lab) bool { return l.ID == s.class.Labs[s.lab].ID })
	}
	s.class, s.list.Cursor, s.lab = class, max(row, 0), max(lab, 0)
	s.check = min(s.check, len(class.Labs[s.lab].Checks)-1)
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	switch {
	case s.class != nil && s.job.Running():
		status = view.Muted.Render("grading what is new…")
	case s.class != nil && (s.problem != nil || !s.watch.Running() && !s.due):
		status = view.Warn.Render("! out of date")
	case s.watch.Running():
		status = view.Muted.Render("watching for files")
	}
	if s.class != nil && s.class.Unconfined != "" {
		status = view.Warn.Render("! not confined") + "  " + status
	}
	return "Review", status
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	again := ui.Bind("r", "refresh", "Read the submissions again, and grade what is new", s.read).Minor()
	if s.class == nil {
		return []ui.Key{again}
	}
	column, other := "lab", "checks"
	if s.byCheck {
		column, other = "check", "labs"
	}
	turn := func() {
		s.byCheck, s.check = !s.byCheck, 0
		s.pane.Reset()
	}
	return slices.Concat(s.list.Keys(s.rows()), []ui.Key{
		ui.Bind("right", column, "Choose a "+column, func() { s.chooseColumn(s.column() + 1) }).As("←→"),
		ui.Bind("left", "", "", func() { s.chooseColumn(s.column() - 1) }),
		ui.Bind("enter", "open", "Open this learner's work", s.enter).If(s.work() != nil),
		ui.Bind("tab shift+tab", other, "Go between all the labs and this lab's checks", turn),
		ui.Bind("m", "mark", "Mark the written answers, a question at a time", func() { mark(s.app, s.class, s.class.Labs[s.lab]) }),
		ui.Bind("x", "export", "Write feedback, a gradebook, JSON or a web page", s.export), again,
	}, s.pane.Keys())
}

// work is the chosen learner's work on the chosen lab, or nil.
func (s *Screen) work() *cohort.Work {
	if s.list.Cursor >= len(s.class.Learners) {
		return nil
	}
	return s.class.Learners[s.list.Cursor].WorkOn(s.class.Labs[s.lab])
}

func (s *Screen) enter() {
	if w := s.work(); w != nil && s.byCheck {
		s.app.Push(newLearner(s.app, s.class, w, s.check))
	} else if w != nil {
		s.app.Push(newLearner(s.app, s.class, w, max(w.StuckOn(), 0)))
	}
}
