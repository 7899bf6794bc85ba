package view

import (
	"fmt"
	"strings"

	"hooklab/grader/cohort/submission"
)

// Receipt lists what went into a submission.
func Receipt(r submission.Receipt, width int) string {
	const most = 40
	var blocks []string
	for _, lab := range r.Labs {
		hints := 0
		for _, n := range lab.Record.Hints {
			hints += n
		}
		facts := []string{Plural(hints, "hint"), Plural(len(lab.Record.Answers), "answer"), fmt.Sprintf("%d min", lab.Record.Seconds/60)}
		if lab.Record.SawReference {
			facts = append(facts, "saw the reference")
		}
		if lab.Record.SawWalkThrough {
			facts = append(facts, "saw the walk-through")
		}
		lines := []string{Hang(Bold.Render(Line(lab.ID, 40))+"  ", Dots(facts...), width)}
		for _, file := range lab.Files[:min(len(lab.Files), most)] {
			lines = append(lines, "  "+Line(file, width-2))
		}
		if more := len(lab.Files) - most; more > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more, which `hooklab submit --json` lists", more))
		}
		if lab.Was == "" {
			lines = append(lines, Hang(Warn.Render("  ! "), "Its workspace has been deleted, so it cannot be graded.", width))
		} else {
			lines = append(lines, fmt.Sprintf("  with git's history and origin: %d KiB in all", (lab.Size+1023)/1024))
		}
		if lab.LeftOut != nil {
			lines = append(lines, Hang(Warn.Render("  ! "), "Left out, as links that leave the workspace or special files: "+strings.Join(lab.LeftOut, ", "), width))
		}
		blocks = append(blocks, Lines(lines...))
	}
	return Blocks(append(blocks, Safe(fmt.Sprintf("Packed %s for %s. Hand in this file:\n%s", Plural(len(r.Labs), "lab"), r.Name, r.File)))...)
}
