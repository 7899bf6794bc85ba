package lab

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/tui/explore"
	"hooklab/tui/journal"
	"hooklab/tui/shared"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	tab, pause := "checks", "Pause the checking after each change"
	if s.page().section != guide {
		tab = "guide"
	}
	if s.grading.Paused {
		pause = "Check after each change again"
	}
	check, hintable := s.failingCheck()
	hint := fmt.Sprintf("hint %d/%d", s.record.Hints[check.ID], len(check.Hints))
	action, _ := s.action()
	keys := slices.Concat(s.inspector.FocusKeys(), s.list.Keys(len(s.pages)), []ui.Key{
		ui.Bind("enter", action, "Answer a prediction, or step through the session behind a verdict", s.enter),
	}, s.editKeys(s.inspector.Place()), []ui.Key{
		ui.Bind("h", hint, "Show the next hint for this check", s.hint).If(hintable),
		ui.Bind("tab shift+tab", tab, "Go between the guide and the checks", s.switchSection),
		s.shellKey(),
	}, s.inspector.HookKeys(), []ui.Key{
		ui.Bind("f", "fire", "Fire an event at your hooks", s.fire).If(s.ready),
		ui.Bind("s", "session", "Step through a session with your hooks", s.session).If(s.ready && len(s.sessions()) > 0),
		ui.Bind("l", "journal", "Read the journal, at the section that the last hint or this step names", s.journal),
		ui.Bind("c", "check", "Check now", s.check),
		ui.Bind("p", "", pause, func() { s.grading.Pause(s.ctx, !s.grading.Paused) }).If(s.ready),
		ui.Bind("r", "reset", "Start again, keeping this attempt", func() { s.reset(false) }),
		s.app.SubmitKey(),
	}, ui.PageKeys(s.scroll))
	for i, key := range keys {
		if len(key.Names) > 0 && s.callsFor(key.Names[0]) {
			keys[i] = key.Needed()
		}
	}
	return keys
}

// shellWork finds the places where a lab's text sends the learner to a shell.
var shellWork = regexp.MustCompile("(?m)^```(ba)?sh$|`(git|hooklab) |\\b([Oo]pen|[Ii]n|[Ff]rom)\\sa\\sshell\\b")

// callsFor reports whether the page tells the learner to use a key. A step names one in bold.
func (s *Screen) callsFor(key string) bool {
	text := s.page().step.Text
	check, _ := s.shownCheck()
	result, _ := s.result(check.ID)
	needsGit := func(e grader.Evidence) bool { return e.Uncommitted != "" || e.StateOnly }
	switch {
	case key == "o" && (shellWork.MatchString(text) || slices.ContainsFunc(result.Failures(), needsGit)):
		return true
	case crashed(result) && key != "o":
		return key == "e" // the crash is to be mended before anything that the step says
	}
	return strings.Contains(text, "**"+key+"**")
}

// editKeys and shellKey lead to the learner's own tools. The watcher sees what they change.
func (s *Screen) editKeys(at shared.Place) []ui.Key {
	if !s.ready {
		return nil
	}
	return s.app.EditKeys(s.project(), s.workspace.Env(), at, s.refresh)
}

func (s *Screen) shellKey() ui.Key {
	open := func() { s.app.Shell(s.workspace.Project(), s.workspace.Env(), s.refresh) }
	return ui.Bind("o", "shell", "Open a shell in the workspace", open).If(s.ready)
}

// stepThrough opens a session that has been played. An edit outdates it, so that leads back to the new verdict.
func (s *Screen) stepThrough(title string, e grader.Evidence) {
	screen := stepper.OfEvidence(s.app, title, e)
	screen.Extra = func(at shared.Place) []ui.Key { return s.app.EditKeys(s.project(), s.workspace.Env(), at, s.app.Pop) }
	s.app.Push(screen)
}

func (s *Screen) check() {
	if s.ready {
		s.grading.Run(s.ctx)
	} else {
		s.prepare(func(ctx context.Context) (labs.Workspace, error) { return s.app.Home.Start(ctx, s.lab) }, func() {})
	}
}

func (s *Screen) switchSection() {
	if s.page().section != guide {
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

// failingCheck is the check in view if that fails, or else this page's, or else the first in the order of the guide.
func (s *Screen) failingCheck() (labs.Check, bool) {
	shown, _ := s.shownCheck()
	for _, p := range append([]page{{check: shown.ID}, s.page()}, s.pages...) {
		check, err := s.lab.Check(p.check)
		if result, _ := s.result(p.check); err == nil && !result.Passed {
			return check, true
		}
	}
	return labs.Check{}, false
}

// action is what enter does on this page, and its name.
func (s *Screen) action() (name string, do func()) {
	p := s.page()
	if question, err := s.lab.Question(p.step.Question); err == nil && s.unanswered(p.step) {
		return "answer", func() { s.ask(question) }
	}
	if e, ok := s.evidence(); ok && (!e.Passed || p.section != guide) {
		check, _ := s.shownCheck()
		return "replay", func() { s.stepThrough(check.Title, e) }
	}
	if p.open != nil && s.ready {
		return "open", p.open
	}
	return "next", func() { s.list.Move(s.list.Cursor+1, len(s.pages)) }
}

func (s *Screen) enter() {
	_, do := s.action()
	do()
}

func (s *Screen) hint() {
	check, _ := s.failingCheck()
	if shown, _ := s.shownCheck(); shown.ID != check.ID {
		s.turnTo(check)
	}
	if s.record.Hints[check.ID] >= len(check.Hints) {
		s.app.Say("That was the last hint. The journal has a walk-through: press l.")
	}
	s.app.Failed(s.save(check.Reveal))
	s.showHints()
}

func (s *Screen) journal() {
	section := ""
	if link := labs.Link.FindStringSubmatch(s.page().step.Text); link != nil {
		section = link[2]
	}
	if check, ok := s.shownCheck(); ok {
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
	s.markTried()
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
		s.markTried()
		if names[i] == s.lab.Compare {
			s.compare()
		} else if session, err := s.lab.Session(names[i]); !s.app.Failed(err) {
			screen := stepper.OfSession(s.app, s.project(), session, playground.Conditions{}, new(s.workspace))
			screen.Extra = func(at shared.Place) []ui.Key { return append(s.editKeys(at), s.shellKey()) }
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
		items = append(items, ui.Item{Text: cmp.Or(session.Title, name), Note: view.Muted.Render(view.Line(name, 20))})
	}
	s.app.Choose("Step through which session?", "", items, open)
}
