package view

import (
	"cmp"
	"strings"

	"hooklab/grader/cohort"
)

// Feedback shows all that a facilitator has said to a learner.
func Feedback(f cohort.Feedback, width int) string {
	var blocks []string
	for _, lab := range f.Labs {
		blocks = append(blocks, Heading.Render(Line(Dots(lab.ID, lab.Drill.String()), width)), LabFeedback(lab, width))
	}
	return Blocks(blocks...)
}

// LabFeedback shows the verdict on one lab, and each answer with its mark.
func LabFeedback(lab cohort.LabFeedback, width int) string {
	lines := []string{Wrap("As you handed it in: "+statusWords(lab.Status)+".", width)}
	for _, check := range lab.Checks {
		title := check.Title
		if check.Extension {
			title += " (extension)"
		}
		lines = append(lines, Hang(Mark(check.Passed)+" ", title, width))
		if !check.Passed {
			lines = append(lines, Paint(Muted, Hang("  ", unfolded(check.Message), width)))
		}
	}
	blocks := []string{Lines(lines...)}
	for _, a := range lab.Answers {
		blocks = append(blocks, Lines(Prose(a.Ask, width), Labelled("You wrote", a.Text, width), Marked(a.Mark, width)))
	}
	return Blocks(blocks...)
}

// Marked is a mark and its comment.
func Marked(mark cohort.Mark, width int) string {
	words := strings.Replace(string(cmp.Or(mark.Credit, "not marked")), string(cohort.Partly), "partly right", 1)
	return Lines(Hang(Muted.Render(Pad("Mark", labelWidth))+Credit(mark.Credit)+" ", words, width), Labelled("Comment", mark.Comment, width))
}

// Credit is the sign of a mark.
func Credit(credit cohort.Credit) string {
	switch credit {
	case cohort.Right, cohort.Wrong:
		return Mark(credit == cohort.Right)
	case cohort.Partly:
		return Warn.Render("◐")
	default:
		return Accent.Render("●")
	}
}
