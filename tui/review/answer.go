package review

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

func (s *learner) answerPage(a cohort.Answer) page {
	p := page{
		Item: ui.Item{Section: "Answers", Sign: answerSign(a), Text: strings.NewReplacer("`", "", "\n", " ").Replace(a.Ask)},
		text: func(width int) string {
			return view.Blocks(view.Prose(a.Ask, width), view.Labelled("Answer", cmp.Or(a.Text, "(none)"), width),
				keyText(a, width), markText(a, width))
		},
	}
	if a.Open {
		p.keys = markKeys(s.app, s.class, s.work, a, func(marks cohort.Marks, _ bool) {
			s.marks = marks
			s.pane.Refresh()
		})
	}
	return p
}

func answerSign(a cohort.Answer) string {
	switch {
	case a.Text == "":
		return view.Muted.Render("·")
	case a.Stale:
		return view.Credit(cohort.Unmarked)
	}
	return view.Credit(a.Credit)
}

func keyText(a cohort.Answer, width int) string {
	return view.Lines(view.Muted.Render("Key"), view.Prose(a.Key, width))
}

// markText is what follows an answer: what the learner added after reading the key, and the mark.
func markText(a cohort.Answer, width int) string {
	stale := ""
	if a.Stale {
		stale = view.Hang(view.Warn.Render("! "), "That was for an earlier answer, so it does not count.", width)
	}
	return view.Blocks(view.Labelled("Then wrote", a.Revision, width), view.Lines(view.Marked(a.Mark, width), stale))
}

// markKeys mark a written answer or comment on it. saved is told whether the key gave a mark.
func markKeys(app *shared.App, class *cohort.Class, w *cohort.Work, a cohort.Answer, saved func(cohort.Marks, bool)) []ui.Key {
	save := func(mark cohort.Mark, marked bool) error {
		marks, err := class.SetMark(w, a.Question, mark)
		if err == nil {
			saved(marks, marked)
		}
		return err
	}
	give := func(credit cohort.Credit) func() {
		return func() { app.Failed(save(cohort.Mark{Credit: credit, Comment: a.Comment}, credit != cohort.Unmarked)) }
	}
	comment := func() {
		credit := a.Credit
		if a.Stale {
			credit = cohort.Unmarked // a comment must not carry an old mark over to a new answer
		}
		about := fmt.Sprintf("On the answer of %s to %s, in %s.", w.Learner.Label, a.Question, w.ID)
		app.Ask(ui.Question{Title: "Your comment", About: about, Text: a.Comment, Lines: 4}, func(text string) error {
			return save(cohort.Mark{Credit: credit, Comment: text}, false)
		})
	}
	return []ui.Key{
		ui.Bind("1", "right", "Mark this answer right", give(cohort.Right)),
		ui.Bind("2", "partly", "Mark it partly right", give(cohort.Partly)),
		ui.Bind("3", "wrong", "Mark it wrong", give(cohort.Wrong)),
		ui.Bind("c", "comment", "Comment on it", comment),
		ui.Bind("0", "", "Take its mark away", give(cohort.Unmarked)),
	}
}
