// Package lab is the screen on which a learner works through one lab.
package lab

import (
	"context"
	"fmt"
	"time"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/inspect"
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
	feedback  cohort.LabFeedback // empty until a facilitator has sent some
	report    *playground.Verdict
	problem   error // why there is no verdict

	pages      []page
	guidePage  int // the page of the guide that was open last
	list       ui.List
	tried      []string // the steps that were ticked in this sitting
	edited     bool     // the workspace may differ from the starter, so a crash in it gives nothing away
	regressed  string   // a check that the last change broke, until the page is turned
	debriefDue bool     // the lab was passed while another screen was in view

	text, verdict, hints ui.Pane
	inspector            inspect.Inspector

	grading      shared.Watcher[*playground.Verdict]
	build, clock ui.Job
	counted      time.Time // up to when the time spent has been saved
}

// Start opens a lab, if this machine can run it and the learner agrees to its commands.
func Start(app *shared.App, lab *labs.Lab) {
	if !app.Failed(lab.Ready()) {
		app.WithConsent(playground.DiscloseLab(lab), func() { app.Push(newScreen(app, lab)) })
	}
}

func newScreen(app *shared.App, lab *labs.Lab) *Screen {
	s := &Screen{app: app, lab: lab, workspace: app.Home.Planned(lab), counted: time.Now()}
	s.readFeedback()
	s.pages = s.allPages()
	s.list.Moved, s.list.Entered = s.turned, s.enter
	// One seed for the sitting keeps the evidence the same from one save to the next.
	options := grader.Options{Seed: grader.NewSeed()}
	grade := func(ctx context.Context) (*playground.Verdict, error) {
		w, err := app.Home.Find(lab.ID)
		if err != nil {
			return nil, err
		}
		return playground.Grade(ctx, lab, w, options)
	}
	s.grading.App, s.grading.Done = app, s.graded
	s.grading.Work = func() func(context.Context) (*playground.Verdict, error) { return grade }
	return s
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx = ctx
	s.inspector.Open(ctx, s.app, nil)
	s.Resume()
	s.edited = !s.record.Started.IsZero()
	s.list.Move(s.record.Page, 1+len(s.lab.Steps))
	s.prepare(func(ctx context.Context) (labs.Workspace, error) { return s.app.Home.Start(ctx, s.lab) }, func() {})
	s.tick()
}

// Resume reads the record again, since the screens above may have added to it.
func (s *Screen) Resume() {
	if all, err := s.app.Home.Progress().Load(); err == nil {
		s.record = all.Lab(s.lab.ID)
	}
	s.readFeedback()
	s.refresh()
	if s.debriefDue {
		s.openDebrief()
	}
}

func (s *Screen) readFeedback() {
	all, err := cohort.KeptFeedback(s.app.Home)
	if s.feedback = all.On(s.lab); err != nil {
		s.app.Say("No feedback is shown: " + err.Error())
	}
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
		s.saveTried(record)
		change(record)
	})
	if err == nil {
		s.record, s.counted = record, s.counted.Add(spent)
	}
	s.refresh()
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

func (s *Screen) graded(report *playground.Verdict, err error) {
	before := s.report
	s.report, s.problem, s.regressed = report, err, ""
	s.verdict.Reset()
	s.refresh()
	if err != nil {
		return
	}
	s.announce(before, report)
	if err := s.save(report.Record); err != nil {
		s.app.Say("Not saved: " + err.Error())
	}
	if s.debriefDue {
		s.openDebrief()
	}
}

// announce says what a verdict changes, and notes whether the learner has broken something.
func (s *Screen) announce(before, now *playground.Verdict) {
	news := ""
	for i := 0; before != nil && i < len(now.Checks); i++ {
		was, check := before.Checks[i], now.Checks[i]
		s.edited = s.edited || crashed(check) != crashed(was)
		switch {
		case was.Passed && !check.Passed && s.regressed == "":
			s.regressed, news = check.ID, "✗ Fails again: "+check.Title
		case !was.Passed && check.Passed && s.regressed == "":
			news = "✓ Passes now: " + check.Title
		case news == "":
			news = "Checked again."
		}
	}
	switch {
	case now.Passed && s.record.Applied:
		news = "The reference answer passes. Press r to try the lab yourself."
	case now.Passed && (s.record.Passed.IsZero() || before != nil && !before.Passed):
		if s.debriefDue = true; s.app.Showing(s) {
			return // the debrief says it
		}
		news = "✓ Every check passes."
	}
	s.app.Say(news)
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
