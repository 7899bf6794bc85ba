package view

import (
	"fmt"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
)

// Evidence shows one failure: the call, what was expected, what happened, and, if explain is set, the
// hooks' part in it. That is often the answer, so a learner has to ask for it.
func Evidence(e grader.Evidence, explain bool, width int) string {
	var lines []string
	for _, row := range [][2]string{
		{"Probe", e.About}, {"Call", Line(e.Call, 4*width)}, {"Expected", e.Expected}, {"Happened", e.Happened},
	} {
		if row[1] != "" {
			lines = append(lines, Hang(Muted.Render(Pad(row[0], 10)), row[1], width))
		}
	}
	for i, hook := range e.Hooks {
		label := ""
		if i == 0 {
			label = "Hooks"
		}
		if explain {
			lines = append(lines, Hang(Muted.Render(Pad(label, 10)), hook, width))
		}
	}
	return Lines(lines...)
}

// Failure shows why a check fails: the wrong turn, if it is a known one, and the first few failures.
func Failure(check grader.Result, most int, explain bool, width int) string {
	var blocks []string
	if check.WrongTurn != "" {
		blocks = append(blocks, Prose(check.Message, width))
	}
	failures := check.Failures()
	for _, e := range failures[:min(len(failures), most)] {
		blocks = append(blocks, Evidence(e, explain, width))
	}
	if len(failures) > most {
		blocks = append(blocks, Muted.Render(fmt.Sprintf("%d of its %d probes fail.", len(failures), len(check.Evidence))))
	}
	return Blocks(blocks...)
}

// Report shows every check, the extensions apart.
func Report(report *grader.Report, explain bool, width int) string {
	var required, extensions []string
	for _, check := range report.Checks {
		text := Hang(Mark(check.Passed)+" "+Bold.Render(Line(check.ID, 40))+"  ", check.Title, width)
		if !check.Passed {
			text += "\n" + Indent(Failure(check, 1, explain, width-4), 4) + "\n"
		}
		if check.Extension {
			extensions = append(extensions, text)
		} else {
			required = append(required, text)
		}
	}
	if extensions != nil {
		extensions = append([]string{Muted.Render("Extensions, not needed for a pass")}, extensions...)
	}
	return Blocks(strings.TrimSpace(Lines(required...)), strings.TrimSpace(Lines(extensions...)))
}

// Hints shows the hints that are revealed, out of total.
func Hints(hints []labs.Hint, total, width int) string {
	var blocks []string
	for i, hint := range hints {
		blocks = append(blocks, Lines(Special.Render(fmt.Sprintf("Hint %d of %d", i+1, total)), Prose(hint.Text, width)))
	}
	return Blocks(blocks...)
}

// Solution shows the reference answer.
func Solution(s labs.Solution, width int) string {
	commands := ""
	if s.Commands != "" {
		commands = Lines(Bold.Render("It also runs"), Code(s.Commands, "bash", width))
	}
	return Blocks(Prose(s.About, width), orElse(Diffs(s.Changes, width), "The files are the same.", width), commands)
}

// Status is a lab's state, as a sign and words.
func Status(lab *labs.Lab, record progress.Lab) (glyph, words string) {
	switch record.Status() {
	case progress.Passed:
		return Good.Render("✓"), Good.Render("passed")
	case progress.Applied:
		return Special.Render("≈"), Special.Render("reference")
	case progress.InProgress:
		passed, required := 0, 0
		for _, check := range lab.Checks {
			if !check.Extension {
				required++
				if record.Checks[check.ID] {
					passed++
				}
			}
		}
		return Warn.Render("◐"), Warn.Render(fmt.Sprintf("%d of %d", passed, required))
	default:
		return Muted.Render("○"), Muted.Render(fmt.Sprintf("%d min", lab.Minutes))
	}
}
