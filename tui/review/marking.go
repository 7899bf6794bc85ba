package review

import (
	"context"
	"slices"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// marking is the screen for marking written answers, a question at a time, with its key in view.
type marking struct {
	app     *shared.App
	class   *cohort.Class
	answers []cohort.Written

	list             ui.List
	question, answer ui.Pane
}

// mark opens the marking at the first answer that awaits a mark, from a lab on.
func mark(app *shared.App, class *cohort.Class, lab *labs.Lab) {
	marks, err := class.Marks()
	s := &marking{app: app, class: class, answers: class.Written(marks)}
	switch {
	case app.Failed(err):
	case s.answers == nil:
		app.Say("Nobody has handed in a written answer.")
	default:
		s.list.Moved = s.turned
		s.list.Cursor = max(slices.IndexFunc(s.answers, func(a cohort.Written) bool { return a.Work.Lab == lab }), 0)
		s.toUnmarked()
		app.Push(s)
	}
}

func (s *marking) Open(context.Context) {}

func (s *marking) turned() {
	s.question.Refresh()
	s.answer.Reset()
}

// toUnmarked goes to the next answer that awaits a mark, this one included, and reports whether there is one.
func (s *marking) toUnmarked() bool {
	for i := range s.answers {
		if at := (s.list.Cursor + i) % len(s.answers); s.answers[at].AwaitsMark() {
			s.list.Move(at, len(s.answers))
			return true
		}
	}
	return false
}

func (s *marking) saved(marks cohort.Marks, marked bool) {
	s.answers = s.class.Written(marks)
	s.answer.Refresh()
	if marked && !s.toUnmarked() {
		s.app.Say("Every answer is marked. Press esc, then x to write the feedback.")
	}
}

func section(a cohort.Written) string { return a.Work.ID + " › " + a.Question }

func (s *marking) nextQuestion() {
	now := section(s.answers[s.list.Cursor])
	if ahead := slices.IndexFunc(s.answers[s.list.Cursor:], func(a cohort.Written) bool { return section(a) != now }); ahead > 0 {
		s.list.Move(s.list.Cursor+ahead, len(s.answers))
	} else {
		s.list.Move(0, len(s.answers))
	}
}

func (s *marking) Title() (name, status string) {
	return "Marking", view.Muted.Render(section(s.answers[s.list.Cursor]))
}

func (s *marking) Keys() []ui.Key {
	a := s.answers[s.list.Cursor]
	scroll := func(pages int) {
		if pages > 0 && s.answer.AtEnd() || pages < 0 && !s.question.AtTop() {
			s.question.Page(pages)
		} else {
			s.answer.Page(pages)
		}
	}
	return slices.Concat(s.list.Keys(len(s.answers)), markKeys(s.app, s.class, a.Work, a.Answer, s.saved),
		[]ui.Key{ui.Bind("tab", "question", "Go to the next question", s.nextQuestion)}, ui.PageKeys(scroll))
}

func (s *marking) View(r ui.Rect) string {
	items, marked := make([]ui.Item, len(s.answers)), 0
	for i, a := range s.answers {
		items[i] = ui.Item{Section: section(a), Sign: answerSign(a.Answer), Text: a.Work.Learner.Label}
		if !a.AwaitsMark() {
			marked++
		}
	}
	a := s.answers[s.list.Cursor]
	question := func(width int) string { return view.Blocks(view.Prose(a.Ask, width), keyText(a.Answer, width)) }
	answer := func(width int) string {
		return view.Blocks(view.Wrap(a.Text, min(width, view.MaxProse)), markText(a.Answer, width))
	}
	left, right := r.Sidebar()
	rows := right.Stack(s.question.Height(right, question), s.answer.Height(right, answer))
	list := ui.Panel{Title: "Answers", Note: view.Progress(marked, len(items), left.Width/5), Focused: true}
	return ui.Beside(s.list.View(left, list, items), view.Lines(
		s.question.View(rows[0], ui.Panel{Title: "Question " + a.Question}, question),
		s.answer.View(rows[1], ui.Panel{Sign: answerSign(a.Answer), Title: a.Work.Learner.Label}, answer)))
}
