package review

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

func (s *learner) answerPage(a cohort.Answer) page {
	sign := view.Muted.Render("·")
	switch {
	case a.Text == "":
	case a.Credit == cohort.Unmarked || a.Stale:
		sign = view.Accent.Render("●")
	case a.Credit == cohort.Partly:
		sign = view.Warn.Render("◐")
	default:
		sign = view.Mark(a.Credit == cohort.Right)
	}
	mark := string(cmp.Or(a.Credit, "not marked"))
	if a.Stale {
		mark += ", but for an earlier answer"
	}
	return page{
		Item: ui.Item{Section: "Answers", Sign: sign, Text: strings.NewReplacer("`", "", "\n", " ").Replace(a.Ask)},
		text: func(width int) string {
			return view.Blocks(view.Prose(a.Ask, width), view.Labelled("Answer", cmp.Or(a.Text, "(none)"), width),
				view.Lines(view.Muted.Render("Key"), view.Prose(a.Key, width)),
				view.Labelled("Then wrote", a.Revision, width),
				view.Lines(view.Labelled("Mark", mark, width), view.Labelled("Comment", a.Comment, width)))
		},
		keys: []ui.Key{
			ui.Bind("m enter", "mark", "Mark this answer", func() { s.chooseMark(a) }).If(a.Open),
			ui.Bind("c", "comment", "Comment on this answer", func() {
				about := fmt.Sprintf("On the answer of %s to %s, in %s.", s.work.Learner.Label, a.Question, s.work.ID)
				s.app.Ask(ui.Question{Title: "Your comment", About: about, Text: a.Comment, Lines: 4}, func(comment string) error {
					return s.setMark(a, cohort.Mark{Credit: a.Credit, Comment: comment})
				})
			}).If(a.Open),
		},
	}
}

func (s *learner) chooseMark(a cohort.Answer) {
	credits := []cohort.Credit{cohort.Right, cohort.Partly, cohort.Wrong, cohort.Unmarked}
	items := []ui.Item{{Text: "Right"}, {Text: "Partly right"}, {Text: "Wrong"}, {Text: "No mark"}}
	s.app.Choose("Mark", "", items, func(i int) {
		s.app.Failed(s.setMark(a, cohort.Mark{Credit: credits[i], Comment: a.Comment}))
	})
}

func (s *learner) setMark(a cohort.Answer, mark cohort.Mark) error {
	marks, err := s.class.SetMark(s.work, a.Question, mark)
	if err == nil {
		s.marks = marks
		s.pane.Refresh()
	}
	return err
}
