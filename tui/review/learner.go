package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/sessions/workspace"
	"hooklab/tui/shared"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// learner is the screen for one learner's work on one lab.
type learner struct {
	app   *shared.App
	ctx   context.Context
	class *cohort.Class
	work  *cohort.Work

	report   *grader.Report
	marks    cohort.Marks
	problem  error
	diffs    *cohort.Diffs
	diffNote ui.Text

	list               ui.List
	pane               ui.Pane
	comparing, playing ui.Job
}

// page is one line of the list, what it shows, and its own keys.
type page struct {
	ui.Item
	text ui.Text
	keys []ui.Key
}

func newLearner(app *shared.App, class *cohort.Class, work *cohort.Work, check int) *learner {
	s := &learner{app: app, class: class, work: work, diffNote: ui.Note("Comparing…")}
	s.list.Moved = s.pane.Reset
	if work.Report != nil {
		s.list.Cursor = check
	}
	return s
}

func (s *learner) Open(ctx context.Context) {
	s.ctx = ctx
	var marksErr error
	if s.marks, marksErr = s.class.Marks(); s.work.Report == nil {
		s.problem = errors.New("not graded: " + s.work.Problem)
	} else {
		s.report, s.problem = s.work.Evidence()
	}
	s.problem = errors.Join(s.problem, marksErr)
	compare := func(ctx context.Context) (cohort.Diffs, error) { return s.class.Diffs(ctx, s.work) }
	ui.Run(ctx, s.app.Window, &s.comparing, compare, func(diffs cohort.Diffs, err error) {
		if s.diffs = &diffs; err != nil {
			s.diffs, s.diffNote = nil, ui.Problem(err)
		}
		s.pane.Refresh()
	})
}

func (s *learner) Title() (name, status string) {
	if s.playing.Running() {
		return s.work.Learner.Label, view.Muted.Render("playing it again…")
	}
	return s.work.Learner.Label, view.Muted.Render(view.Dots(s.work.ID, view.Effort(s.work)))
}

func (s *learner) pages() (pages []page) {
	if s.report != nil {
		for _, check := range s.report.Checks {
			pages = append(pages, s.checkPage(check))
		}
	}
	pages = append(pages,
		s.diffPage("From the starter", func(d cohort.Diffs) []workspace.Change { return d.Starter }),
		s.diffPage("From the reference", func(d cohort.Diffs) []workspace.Change { return d.Reference }))
	for _, answer := range s.work.Answers(s.marks) {
		pages = append(pages, s.answerPage(answer))
	}
	return pages
}

func (s *learner) checkPage(check grader.Result) page {
	replay := ui.Bind("enter", "replay", "Open the failing session in the stepper", func() { s.replay(check.ID) })
	return page{
		Item: ui.Item{Section: "Checks", Sign: view.Mark(check.Passed), Text: check.Title},
		text: func(width int) string {
			return cmp.Or(view.Failure(check, 3, true, width), view.Good.Render("It passes."))
		},
		keys: []ui.Key{replay.If(!check.Passed)},
	}
}

func (s *learner) replay(id string) {
	replay := func(ctx context.Context) (grader.Result, error) { return s.class.Replay(ctx, s.work, id) }
	ui.Run(s.ctx, s.app.Window, &s.playing, replay, func(result grader.Result, err error) {
		if e, ok := result.Steppable(); ok {
			s.app.Push(stepper.OfEvidence(s.app, result.Title, e))
		} else if !s.app.Failed(err) {
			s.app.Say("This failure is about files, so there is no session to step.")
		}
	})
}

func (s *learner) diffPage(name string, pick func(cohort.Diffs) []workspace.Change) page {
	return page{Item: ui.Item{Section: "Changes", Sign: " ", Text: name}, text: func(width int) string {
		if s.diffs == nil {
			return s.diffNote(width)
		} else if changes := pick(*s.diffs); len(changes) > 0 {
			return view.Blocks(ui.Note("Lines with + are the learner's.")(width), view.Diffs(changes, width))
		}
		return ui.Note("The files are the same.")(width)
	}}
}

func (s *learner) Keys() []ui.Key {
	pages := s.pages()
	return slices.Concat(s.list.Keys(len(pages)), pages[s.list.Cursor].keys, s.pane.Keys())
}

func (s *learner) View(r ui.Rect) string {
	pages := s.pages()
	items := make([]ui.Item, len(pages))
	for i, p := range pages {
		items[i] = p.Item
	}
	left, right := r.Sidebar()
	chosen := items[s.list.Cursor]
	list, page := ui.Panel{Title: s.work.Lab.Title, Focused: true}, ui.Panel{Sign: chosen.Sign, Title: chosen.Text}
	return ui.Beside(s.list.View(left, list, items), s.pane.View(right, page, func(width int) string {
		if s.problem != nil {
			return view.Blocks(ui.Problem(s.problem)(width), pages[s.list.Cursor].text(width))
		}
		return pages[s.list.Cursor].text(width)
	}))
}
