package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// predicted heads a prediction that has been made.
const predicted = "Your prediction"

// questionText shows a question, and what the learner has answered and may now read.
func questionText(q labs.Question, record progress.Lab, feedback cohort.LabFeedback, width int) string {
	reply, kind := q.Reply(record), predicted
	if q.Open() {
		kind = "In your own words"
	} else if reply.Answer == "" {
		kind = "Predict"
	}
	ask := view.Lines(view.Special.Render(kind), view.Prose(q.Ask, width))
	headed := func(heading, body string) string {
		if body == "" {
			return ""
		}
		return view.Lines(view.Special.Render(heading), body)
	}
	said := ""
	if marked, ok := feedback.Answer(q.ID); ok && q.Open() {
		if said = view.Marked(marked.Mark, width); marked.Text != reply.Answer {
			said = view.Lines(view.Labelled("Handed in", cmp.Or(marked.Text, "(no answer)"), width), said)
		}
		said = headed("Your facilitator says", said)
	}
	switch {
	case reply.Answer == "":
		return view.Blocks(view.Lines(ask, view.Offer("enter", "Answer", width)), said)
	case q.Open():
		return view.Blocks(ask, headed("You wrote", view.Wrap(reply.Answer, width)), said,
			headed("A model answer", view.Prose(reply.Key, width)), headed("You then wrote", view.Wrap(reply.Revision, width)))
	}
	marked := view.Hang(view.Mark(q.Right(reply.Answer))+" ", reply.Answer, width)
	if !q.Right(reply.Answer) {
		marked = view.Lines(marked, view.Hang(view.Mark(true)+" ", reply.RightChoice, width))
	}
	return view.Lines(ask, marked, view.Prose(reply.Key, width))
}

// ask takes an answer. A prediction is made once. A written answer opens the model answer, and can then be added to.
func (s *Screen) ask(q labs.Question) {
	keep := func(answer string) error {
		var refused error
		err := s.save(func(record *progress.Lab) {
			if refused = q.Give(record, answer); refused == nil && record.Answers[q.ID] != "" {
				refused = q.SeeModelAnswer(record)
			}
		})
		return cmp.Or(err, refused)
	}
	if reply := q.Reply(s.record); q.Open() {
		about := q.Ask + "\n\n*Saving it shows a model answer.*"
		if reply.Key != "" {
			about = q.Ask + "\n\n*This is kept beside your first answer.*"
		}
		s.app.Ask(ui.Question{Title: "Your answer", About: about, Text: cmp.Or(reply.Revision, reply.Answer), Lines: 6}, keep)
		return
	}
	var items []ui.Item
	for _, choice := range q.Choices {
		items = append(items, ui.Item{Text: choice})
	}
	s.app.Choose("Predict", q.Ask, items, func(i int) {
		s.app.Failed(keep(q.Choices[i]))
		s.text.Seek(0, predicted) // in a long step, its marking would be out of view
	})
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

func (q *questions) Open(context.Context) { q.of.readFeedback() }

func (q *questions) Resume() { q.pane.Refresh() }

func (q *questions) Title() (name, status string) {
	return "Questions", view.Muted.Render(fmt.Sprintf("%d of %d answered", len(q.of.record.Answers), len(q.of.lab.Questions)))
}

func (q *questions) Keys() []ui.Key {
	question := q.of.lab.Questions[q.list.Cursor]
	answerable := question.Open() || q.of.record.Answers[question.ID] == ""
	return slices.Concat(q.list.Keys(len(q.of.lab.Questions)), []ui.Key{
		ui.Bind("enter", "answer", "Answer this question", func() { q.of.ask(question) }).If(answerable),
	}, q.pane.Keys())
}

func (q *questions) View(r ui.Rect) string {
	var items []ui.Item
	for _, question := range q.of.lab.Questions {
		item := ui.Item{Sign: view.Muted.Render("○"), Text: strings.NewReplacer("`", "", "\n", " ").Replace(question.Ask)}
		if answer := q.of.record.Answers[question.ID]; answer != "" && question.Open() {
			item.Sign = view.Credit(cohort.Unmarked)
			if marked, _ := q.of.feedback.Answer(question.ID); marked.Text == answer {
				item.Sign = view.Credit(marked.Credit)
			}
		} else if answer != "" {
			item.Sign = view.Mark(question.Right(answer))
		}
		items = append(items, item)
	}
	left, right := r.Columns(r.Width * 2 / 5)
	asked := len(q.of.lab.Questions)
	list := ui.Panel{Title: "Questions", Note: view.Progress(len(q.of.record.Answers), asked, left.Width/5), Focused: true}
	page := ui.Panel{Title: fmt.Sprintf("Question %d of %d", q.list.Cursor+1, asked)}
	return ui.Beside(q.list.View(left, list, items), q.pane.View(right, page, func(width int) string {
		return questionText(q.of.lab.Questions[q.list.Cursor], q.of.record, q.of.feedback, min(width, view.MaxProse))
	}))
}
