package lab

import (
	"context"
	"maps"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/tui/explore"
	"hooklab/tui/journal"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
)

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	tab, pause := "checks", "Pause the checking after each change"
	if s.list.Cursor > len(s.lab.Steps) {
		tab = "guide"
	}
	if s.grading.Paused {
		pause = "Check after each change again"
	}
	_, hintable := s.failingCheck()
	return slices.Concat(s.list.Keys(len(s.pages)), []ui.Key{
		ui.Bind("tab shift+tab", tab, "Go between the guide and the checks", s.switchSection),
		ui.Bind("enter", "", "Answer a prediction, or open a failure in the stepper", s.enter),
	}, s.workKeys(), []ui.Key{
		ui.Bind("h", "hint", "Show the next hint for this check", s.hint).If(hintable),
		ui.Bind("f", "fire", "Fire an event at your hooks", s.fire).If(s.ready),
		ui.Bind("s", "session", "Step through a session with your hooks", s.session).If(s.ready && len(s.sessions()) > 0),
		ui.Bind("l", "journal", "Read the journal, at the section that the last hint or this step names", s.journal),
		ui.Bind("c", "check", "Check now", s.check),
		ui.Bind("p", "", pause, func() { s.grading.Pause(s.ctx, !s.grading.Paused) }).If(s.ready),
		ui.Bind("r", "reset", "Start again, keeping this attempt", func() { s.reset(false) }),
		s.app.SubmitKey(),
	}, s.pane.Keys("space", "b"))
}

// workKeys lead to the learner's own tools. The watcher sees what they change.
func (s *Screen) workKeys() []ui.Key {
	return []ui.Key{
		ui.Bind("e", "edit", "Open a file in your editor", func() { s.app.Edit(s.project(), s.workspace.Env(), s.pane.Refresh) }).If(s.ready),
		ui.Bind("o", "shell", "Open a shell in the workspace", func() { s.app.Shell(s.workspace.Project(), s.workspace.Env(), s.pane.Refresh) }).If(s.ready),
	}
}

func (s *Screen) check() {
	if s.ready {
		s.grading.Run(s.ctx)
	} else {
		s.prepare(func(ctx context.Context) (labs.Workspace, error) { return s.app.Home.Start(ctx, s.lab) }, func() {})
	}
}

func (s *Screen) switchSection() {
	if s.list.Cursor > len(s.lab.Steps) {
		s.list.Move(s.guidePage, len(s.pages))
	} else if check, ok := s.failingCheck(); ok {
		s.turnTo(check)
	} else {
		s.turnTo(s.lab.Checks[0])
	}
}

func (s *Screen) turnTo(check labs.Check) {
	first := 1 + len(s.lab.Steps)
	s.list.Move(first+slices.IndexFunc(s.pages[first:], func(p page) bool { return p.check == check.ID }), len(s.pages))
}

// failingCheck is this page's check if that fails, or else the first that fails in the order of the guide.
func (s *Screen) failingCheck() (labs.Check, bool) {
	for _, p := range append([]page{s.page()}, s.pages...) {
		check, err := s.lab.Check(p.check)
		if result, _ := s.result(p.check); err == nil && !result.Passed {
			return check, true
		}
	}
	return labs.Check{}, false
}

func (s *Screen) enter() {
	p := s.page()
	result, _ := s.result(p.check)
	if question, err := s.lab.Question(p.step.Question); err == nil && s.unanswered(p.step) {
		s.ask(question)
	} else if e, ok := result.Steppable(); ok {
		s.app.Push(stepper.OfTrace(s.app, p.check, e.Trace, e.Step))
	} else if p.open != nil && s.ready {
		p.open()
	} else {
		s.list.Move(s.list.Cursor+1, len(s.pages))
	}
}

func (s *Screen) hint() {
	check, _ := s.failingCheck()
	if s.page().check != check.ID || s.unanswered(s.page().step) {
		s.turnTo(check)
	}
	if s.record.Hints[check.ID] >= len(check.Hints) {
		s.app.Say("That was the last hint. The journal has a walk-through: press l.")
	}
	s.app.Failed(s.save(check.Reveal))
	s.pane.ToEnd()
}

func (s *Screen) journal() {
	section := ""
	if link := labs.Link.FindStringSubmatch(s.page().step.Text); link != nil {
		section = link[2]
	}
	if check, err := s.lab.Check(s.page().check); err == nil {
		if hints := check.Revealed(s.record, s.workspace); len(hints) > 0 {
			section = hints[len(hints)-1].Journal
		}
	}
	s.app.Push(journal.OfLab(s.app, s.lab, s.workspace, s.record, section))
}

// fire opens the playground with the guide's events, and fires this page's.
func (s *Screen) fire() {
	var shots []sessions.Shot
	for _, step := range append([]labs.Step{s.page().step}, s.lab.Steps...) {
		if step.Fire != nil {
			shots = append(shots, step.Fire.Shot())
		}
	}
	screen := explore.New(s.app, s.project(), new(s.workspace), shots...)
	screen.FireAtOnce = s.page().step.Fire != nil
	s.app.Push(screen)
}

// sessions are the names of those on offer: this page's, or else all the lab's.
func (s *Screen) sessions() []string {
	if name := s.page().step.Session; name != "" {
		return []string{name}
	}
	names := slices.Sorted(maps.Keys(s.lab.Sessions))
	if s.lab.Compare != "" {
		names = append(names, s.lab.Compare)
	}
	return names
}

func (s *Screen) session() {
	names := s.sessions()
	open := func(i int) {
		if names[i] == s.lab.Compare {
			s.compare()
		} else if session, err := s.lab.Session(names[i]); !s.app.Failed(err) {
			screen := stepper.OfSession(s.app, s.project(), session, playground.Conditions{}, new(s.workspace))
			screen.Extra = s.workKeys()
			s.app.Push(screen)
		}
	}
	if len(names) == 1 {
		open(0)
		return
	}
	var items []ui.Item
	for _, name := range names {
		session, _ := s.lab.Session(name) // the names are the lab's own
		items = append(items, ui.Item{Text: name + "  " + session.Title})
	}
	s.app.Choose("Step through which session?", "", items, open)
}
