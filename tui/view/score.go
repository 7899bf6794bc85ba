package view

import (
	"fmt"
	"strings"

	"hooklab/grader"
)

// The widths of a scoreboard's columns.
const (
	takeCell, countCell = 3, 12
	widestTask          = 52
)

// Scorecard is a whole scoreboard: the table, the first failure of each task, and the totals.
func Scorecard(card *grader.Scorecard, explain bool, width int) string {
	rows := []string{ScoreHead(card, width)}
	var failures []string
	for i, task := range card.Tasks {
		rows = append(rows, ScoreRow(card, i, -1, width))
		for n, take := range task.Takes {
			if !take.Passed {
				failures = append(failures, Take(task, n, explain, width))
				break
			}
		}
	}
	return Blocks(Lines(rows...), Blocks(failures...), ScoreTotals(card, width), ScoreWarning(card, width))
}

// ScoreHead names the columns of ScoreRow.
func ScoreHead(card *grader.Scorecard, width int) string {
	return Muted.Render(scoreLine(card, width, "Task", " Takes", "Blocked", "No ticket"))
}

// ScoreRow is one task: a mark for each take, with the chosen one, if any, in brackets, and its counts.
func ScoreRow(card *grader.Scorecard, row, chosen, width int) string {
	task := card.Tasks[row]
	marks, blocked, unticketed := "", 0, 0
	for i, take := range task.Takes {
		if i == chosen {
			marks += Accent.Render("[") + Mark(take.Passed) + Accent.Render("]")
		} else {
			marks += " " + Mark(take.Passed) + " "
		}
		blocked, unticketed = blocked+take.Blocked, unticketed+len(take.Unticketed)
	}
	landed := Muted.Render("0")
	if unticketed > 0 {
		landed = Bad.Render(fmt.Sprintf("%d !", unticketed))
	}
	return scoreLine(card, width, Bold.Render(Line(task.ID, 12))+"  "+Line(task.Title, width), marks, fmt.Sprint(blocked), landed)
}

func scoreLine(card *grader.Scorecard, width int, label, takes, blocked, unticketed string) string {
	most := 2
	for _, task := range card.Tasks {
		most = max(most, len(task.Takes))
	}
	takesWidth := most*takeCell + 2
	labelWidth := min(max(width-takesWidth-2*countCell, countCell), widestTask)
	return Clip(Pad(label, labelWidth)+" "+Pad(takes, takesWidth)+Pad(blocked, countCell)+unticketed, width)
}

// Take says how one take of a task went.
func Take(task grader.TaskScore, n int, explain bool, width int) string {
	take := task.Takes[n]
	title := Hang(Mark(take.Passed)+" "+Bold.Render(fmt.Sprintf("%s, take %d", Line(task.ID, 12), n+1))+"  ", take.About, width)
	if take.Passed {
		return title
	}
	take.About = ""
	return Lines(title, Indent(Evidence(take.Evidence, explain, width-4), 4))
}

// ScoreTotals is the three figures, and what they are figures of.
func ScoreTotals(card *grader.Scorecard, width int) string {
	passes := fmt.Sprintf("%d/%d takes pass at commit %.7s", card.Passes, card.Total, card.Commit)
	counts := Dots(Plural(card.Blocked, "blocked attempt"), Plural(card.Unticketed, "protected change")+" landed without a ticket")
	return Lines(Mark(card.Passed)+" "+Bold.Render(Line(passes, width-2)), Hang("  ", counts, width), Paint(Muted, Hang("  ", card.Note, width)))
}

// ScoreWarning names the changes that the score leaves out, or is "".
func ScoreWarning(card *grader.Scorecard, width int) string {
	if len(card.Uncommitted) == 0 {
		return ""
	}
	files := brief(strings.Join(card.Uncommitted, ", "))
	warning := "The harness has uncommitted changes, which the takes did not see: " + files + ". Commit them, and score again."
	return Paint(Warn, Hang("! ", warning, width))
}
