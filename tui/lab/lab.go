// Package lab is the screen on which a learner works through one lab.
package lab

import (
	"context"
	"fmt"
	"time"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Screen lists a lab's guide and checks beside the page of one. It grades the workspace after every change.
type Screen struct {
	app *shared.App
	ctx context.Context
	lab *labs.Lab

	workspace labs.Workspace
	ready     bool // the workspace exists
	record    progress.Lab
	report    *grader.Report
	problem   error // why there is no verdict

	pages     []page
	guidePage int // the page of the guide that was open last
	list      ui.List
	pane      ui.Pane

	grading      shared.Watcher[*grader.Report]
	build, clock ui.Job
	counted      time.Time // up to when the time spent has been saved
}

// New opens a lab, and builds its workspace if need be.
func New(app *shared.App, lab *labs.Lab) *Screen {
	s := &Screen{app: app, lab: lab, workspace: app.Home.Planned(lab), counted: time.Now()}
	s.pages = s.allPages()
	s.list.Moved, s.list.Entered = s.turned, s.enter
	// One seed for the sitting keeps the evidence the same from one save to the next.
	options := grader.Options{Seed: grader.NewSeed()}
	s.grading = shared.Watcher[*grader.Report]{App: app, Done: s.graded, Work: func() func(context.Context) (*grader.Report, error) {
		return func(ctx context.Context) (*grader.Report, error) {
			w, err := app.Home.Find(lab.ID)
			if err != nil {
				return nil, err
			}
			return grader.Grade(ctx, lab, w, options)
		}
	}}
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx = ctx
	s.Resume()
	s.list.Move(s.record.Page, 1+len(s.lab.Steps))
	s.prepare(func(ctx context.Context) (labs.Workspace, error) { return s.app.Home.Start(ctx, s.lab) }, func() {})
	s.tick()
}

// Resume reads the record again, since the screens above may have added to it.
func (s *Screen) Resume() {
	if all, err := s.app.Home.Progress().Load(); err == nil {
		s.record = all.Lab(s.lab.ID)
	}
	s.pane.Refresh()
}

// Close saves the learner's place.
func (s *Screen) Close() {
	if s.ready {
		_ = s.save(func(*progress.Lab) {}) // there is no screen left to report on
	}
}

func (s *Screen) tick() {
	ui.After(s.ctx, s.app.Window, &s.clock, time.Minute, func() {
		s.Close()
		s.tick()
	})
}

// save changes the record, and brings the place and the time spent up to date.
func (s *Screen) save(change func(*progress.Lab)) error {
	spent := time.Since(s.counted).Truncate(time.Second)
	record, err := s.app.Home.Progress().UpdateLab(s.lab.ID, func(record *progress.Lab) {
		record.Page, record.Seconds = s.guidePage, record.Seconds+int(spent.Seconds())
		change(record)
	})
	if err == nil {
		s.record, s.counted = record, s.counted.Add(spent)
	}
	s.pane.Refresh()
	return err
}

// prepare builds the workspace in some way, and then starts grading it.
func (s *Screen) prepare(build func(context.Context) (labs.Workspace, error), then func()) {
	s.grading.Stop()
	ui.Run(s.ctx, s.app.Window, &s.build, build, func(w labs.Workspace, err error) {
		s.problem, s.report = err, nil
		s.Resume()
		if err == nil {
			s.workspace, s.ready, s.grading.Root = w, true, &w.Root
			s.grading.Run(s.ctx)
			then()
		}
	})
}

func (s *Screen) graded(report *grader.Report, err error) {
	before := s.report
	s.report, s.problem = report, err
	s.pane.Refresh()
	if err != nil {
		return
	}
	s.app.Say(s.news(before, report))
	if err := s.save(report.Record); err != nil {
		s.app.Say("Not saved: " + err.Error())
	}
}

// news is what a verdict changes, in a sentence.
func (s *Screen) news(before, now *grader.Report) (news string) {
	switch {
	case now.Passed && s.record.Applied:
		return "The reference answer passes. Press r to try the lab yourself."
	case now.Passed && (before == nil || !before.Passed):
		return "Every check passes. Next: the questions, and the reference answer."
	case before == nil:
		return ""
	}
	news = "Checked again: no verdict has changed."
	for i, check := range now.Checks {
		if was := before.Checks[i].Passed; was && !check.Passed {
			return check.ID + " no longer passes."
		} else if !was && check.Passed {
			news = check.ID + " passes now."
		}
	}
	return news
}

func (s *Screen) project() playground.Project {
	return playground.OfWorkspace(s.lab.ID, s.workspace, s.lab.Agent)
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	switch {
	case s.build.Running():
		status = view.Muted.Render("building the workspace…")
	case s.grading.Running():
		status = view.Muted.Render("checking…")
	case s.report == nil:
		status = view.Bad.Render("✗ not checked")
	case s.report.Passed:
		status = view.Good.Render("✓ all checks pass")
	default:
		passed, required := s.report.Count()
		status = fmt.Sprintf("%d of %d checks pass", passed, required)
	}
	if s.grading.Paused {
		status = view.Warn.Render("paused") + " · " + status
	}
	return s.lab.ID, view.Muted.Render(s.lab.Agent.Profile().Name+" · ") + status
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	items := make([]ui.Item, len(s.pages))
	for i, p := range s.pages {
		items[i] = p.item()
	}
	left, right := r.Sidebar()
	return left.Beside(s.list.View(left, items), s.pane.View(right, func(width int) string {
		if s.problem != nil {
			advice := ui.Note("Press c to try again, or r to build the workspace afresh.")
			return view.Blocks(ui.Problem(s.problem)(width), advice(width), s.page().text(width))
		}
		return s.page().text(width)
	}))
}
