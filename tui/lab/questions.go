package lab

import (
	"context"
	"fmt"
	"slices"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// questionText shows a question, and the learner's answer if there is one.
func questionText(q labs.Question, answer string, width int) string {
	kind := "Predict"
	if q.Open() {
		kind = "In your own words"
	}
	ask := view.Lines(view.Special.Render(kind), view.Prose(q.Ask, width))
	switch {
	case answer == "":
		return view.Lines(ask, view.Offer("enter", "Answer", width))
	case q.Open():
		return view.Blocks(ask, view.Hang(view.Muted.Render("│ "), answer, width))
	case q.Right(answer):
		return view.Lines(ask, view.Hang(view.Mark(true)+" ", answer, width), view.Prose(q.Key, width))
	}
	return view.Lines(ask, view.Hang(view.Mark(false)+" ", answer, width), view.Hang(view.Mark(true)+" ", q.Choices[q.Answer-1], width), view.Prose(q.Key, width))
}

// ask takes an answer. A prediction is made once; a written answer can be changed.
func (s *Screen) ask(q labs.Question) {
	keep := func(answer string) {
		s.app.Failed(s.save(func(record *progress.Lab) {
			if record.Answers[q.ID] = answer; answer == "" {
				delete(record.Answers, q.ID)
			}
		}))
	}
	if q.Open() {
		s.app.Ask("Your answer", q.Ask, s.record.Answers[q.ID], 6, keep)
		return
	}
	var items []ui.Item
	for _, choice := range q.Choices {
		items = append(items, ui.Item{Text: choice})
	}
	s.app.Choose("Predict", q.Ask, items, func(i int) { keep(q.Choices[i]) })
}

// questions is the screen that lists a lab's review questions.
type questions struct {
	of   *Screen
	list ui.List
	pane ui.Pane
}

func newQuestions(of *Screen) *questions {
	q := &questions{of: of}
	q.list.Moved = q.pane.Reset
	q.list.Cursor = max(slices.IndexFunc(of.lab.Questions, func(q labs.Question) bool { return of.record.Answers[q.ID] == "" }), 0)
	return q
}

func (q *questions) Open(context.Context) {}

func (q *questions) Resume() { q.pane.Refresh() }

func (q *questions) Title() (name, status string) {
	return "Questions", view.Muted.Render(fmt.Sprintf("%d of %d answered", len(q.of.record.Answers), len(q.of.lab.Questions)))
}

func (q *questions) Keys() []ui.Key {
	question := q.of.lab.Questions[q.list.Cursor]
	return slices.Concat(q.list.Keys(len(q.of.lab.Questions)), []ui.Key{
		ui.Bind("enter", "answer", "Answer this question", func() { q.of.ask(question) }).If(question.Open() || q.of.record.Answers[question.ID] == ""),
	}, q.pane.Keys("space", "b"))
}

func (q *questions) View(r ui.Rect) string {
	var items []ui.Item
	for _, question := range q.of.lab.Questions {
		item := ui.Item{Sign: view.Muted.Render("○"), Text: question.Ask}
		if answer := q.of.record.Answers[question.ID]; answer != "" && question.Open() {
			item.Sign = view.Accent.Render("●")
		} else if answer != "" {
			item.Sign = view.Mark(question.Right(answer))
		}
		items = append(items, item)
	}
	left, right := r.Sidebar()
	return left.Beside(q.list.View(left, items), q.pane.View(right, func(width int) string {
		question := q.of.lab.Questions[q.list.Cursor]
		return questionText(question, q.of.record.Answers[question.ID], width)
	}))
}
