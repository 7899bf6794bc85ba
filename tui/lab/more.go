package lab

import (
	"context"
	"fmt"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/hooks"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// morePages are the ways on from the guide and the checks.
func (s *Screen) morePages() []page {
	link := func(name, markdown string, open func()) page {
		return page{section: more, title: name, open: open, text: func(width int) string {
			return view.Blocks(s.prose(markdown, width), view.Offer("enter", "Open", width))
		}}
	}
	var pages []page
	if s.feedback.ID != "" {
		text := func(width int) string { return view.LabFeedback(s.feedback, min(width, view.MaxProse)) }
		pages = append(pages, page{section: more, title: "Feedback", text: text})
	}
	if len(s.lab.Questions) > 0 {
		const about = "Predictions are marked at once. Your written answers are saved, and each then shows a model answer."
		questions := link("Questions", about, func() { s.app.Push(newQuestions(s)) })
		questions.note = func() string {
			return view.Muted.Render(fmt.Sprintf("%d/%d", len(s.record.Answers), len(s.lab.Questions)))
		}
		pages = append(pages, questions)
	}
	pages = append(pages, s.debriefPage(), page{section: more, title: "What loaded", text: s.loaded})
	if s.lab.Compare != "" {
		const about = "Step the session under the built-in configurations, with your hooks beside them."
		pages = append(pages, link("Compare", about, s.compare))
	}
	if s.lab.Scoreboard != nil {
		const about = "Play a set of scripted tasks against the hooks that you have committed."
		pages = append(pages, link("Scoreboard", about, func() { s.app.Push(&scoreboard{of: s}) }))
	}
	return append(pages, link("Reference answer", "One right answer, shown as a change to the starter or to your own work.", s.reference))
}

func (s *Screen) loaded(width int) string {
	site := s.workspace.Sealed()
	return view.Blocks(
		view.Lines(view.Labelled("Project", site.Project, width), view.Labelled("Lab's home", site.Home, width)),
		view.Loaded(s.lab.Agent.Profile(), s.lab.Agent.Load(site, site.Project, hooks.Options{}), width))
}

func (s *Screen) compare() {
	if scene, err := labs.FindScene(s.lab.Compare); !s.app.Failed(err) {
		s.app.Push(stepper.OfScene(s.app, scene, s.lab.Agent, new(s.workspace)))
	}
}

func (s *Screen) reference() {
	caution := ""
	if s.record.Status() != progress.Passed {
		caution = "You have not passed yet. Your record will say that you saw the reference."
	}
	choices := []ui.Item{
		{Text: "Compare it with my work"},
		{Text: "Show it as a change to the starter"},
		{Text: "Apply it, to catch up (that is not a pass)"},
	}
	s.app.Choose("The reference answer", caution, choices, func(choice int) {
		if choice == 2 {
			s.reset(true)
			return
		}
		if s.app.Failed(s.save((*progress.Lab).SeeReference)) {
			return
		}
		from, legend := new(s.workspace), "Lines with - are yours, and lines with + are the reference's."
		if choice == 1 {
			from, legend = nil, "Lines with - are the starter's, and lines with + are the reference's."
		}
		s.app.Read("Reference answer", func(ctx context.Context) (ui.Text, error) {
			solution, err := s.lab.Solution(ctx, from)
			return func(width int) string { return view.Blocks(ui.Note(legend)(width), view.Solution(solution, width)) }, err
		})
	})
}

func (s *Screen) reset(withReference bool) {
	question := "Start this lab again?"
	if withReference {
		question = "Put the reference answer in your workspace?"
	}
	s.app.Confirm(question, "Your present attempt is kept, in another folder.", func() {
		var kept string
		s.prepare(func(ctx context.Context) (w labs.Workspace, err error) {
			w, kept, err = s.app.Home.Reset(ctx, s.lab, withReference)
			return w, err
		}, func() {
			if kept != "" {
				s.app.Tell("The workspace is new", "Your old attempt is in "+kept+".\n\n"+
					"A shell or editor that was open in it has moved with it. The workspace is still "+s.workspace.Project()+".")
			}
		})
	})
}
