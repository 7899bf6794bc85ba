package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/grader/cohort"
	"hooklab/labs"
)

// Class shows a review: who is stuck, each lab's grid and tallies, then what was not graded.
func Class(c *cohort.Class, width int) string {
	blocks := []string{whoIsStuck(c, width)}
	for _, lab := range c.Labs {
		s := c.Statistics(lab)
		blocks = append(blocks, Heading.Render(Line(lab.ID+": "+lab.Title, width)), classGrid(lab, c.WorkOn(lab), width),
			Tallies("Checks most failed", s.Failed, 5, width), Tallies("Wrong turns most taken", s.WrongTurns, 5, width))
	}
	return Blocks(append(blocks, ClassNotes(c, width))...)
}

func whoIsStuck(c *cohort.Class, width int) string {
	lines := []string{Heading.Render(HandedIn(c))}
	for _, l := range c.Learners {
		if l.Stuck() != nil {
			lines = append(lines, "  "+Line(l.Label+" is at "+Stuck(l), width-2))
		}
	}
	return Lines(lines...)
}

// HandedIn counts the learners, and those of a roster who are missing.
func HandedIn(c *cohort.Class) string {
	if len(c.Missing) > 0 {
		return fmt.Sprintf("%d handed in · %d missing", len(c.Learners), len(c.Missing))
	}
	return fmt.Sprint(len(c.Learners), " handed in")
}

// Stuck names the lab, the check and any wrong turn that a learner is stuck on, or is "".
func Stuck(l *cohort.Learner) string {
	w := l.Stuck()
	if w == nil {
		return ""
	}
	check, hints := w.Report.Checks[w.StuckOn()], ""
	if n := w.Record.Hints[check.ID]; n > 0 {
		hints = Plural(n, "hint")
	}
	return Dots(w.ID+" › "+strings.TrimSuffix(check.ID+"/"+check.WrongTurn, "/"), hints)
}

// WorkSign sums up a piece of work, which may be nil, in a few cells.
func WorkSign(w *cohort.Work) string {
	if w == nil {
		return Muted.Render("·")
	}
	switch w.Status() {
	case cohort.Passed:
		return Mark(true)
	case cohort.Applied:
		return Special.Render("≈")
	case cohort.NotGraded:
		return Warn.Render("!")
	default:
		passed, required := w.Report.Count()
		return Bad.Render(fmt.Sprintf("%d/%d", passed, required))
	}
}

func statusWords(status cohort.Status) string { return strings.ReplaceAll(string(status), "-", " ") }

// ClassNotes says how the class differs from its roster, and which files were superseded, not graded or rejected.
func ClassNotes(c *cohort.Class, width int) string {
	var notes []string
	if len(c.Missing) > 0 {
		notes = append(notes, Hang(Warn.Render("! "), "Not handed in: "+strings.Join(c.Missing, "; "), width))
	}
	if len(c.Unlisted) > 0 {
		notes = append(notes, Hang(Warn.Render("! "), "Not on the roster: "+strings.Join(c.Unlisted, "; "), width))
	}
	for _, l := range c.Learners {
		if n := len(l.Superseded); n > 0 {
			notes = append(notes, Hang("  ", fmt.Sprintf("%s has %d submissions. The latest counts: %s", l.Label, n+1, l.File), width))
		}
		for _, w := range l.Work {
			if w.Report == nil {
				notes = append(notes, Hang(Warn.Render("! "), fmt.Sprintf("Not graded: %s of %s: %s", w.ID, l.Label, w.Problem), width))
			}
		}
	}
	for _, r := range c.Rejected {
		notes = append(notes, Hang(Mark(false)+" ", "Rejected "+r.File+": "+r.Reason, width))
	}
	return Lines(notes...)
}

// classGrid numbers its columns, since the checks' ids would not fit across a terminal.
func classGrid(lab *labs.Lab, rows []*cohort.Work, width int) string {
	names := 0
	for _, w := range rows {
		names = max(names, ansi.StringWidth(Line(w.Learner.Label, 28)))
	}
	head, legend := Pad("", names+2), []string{}
	for i, check := range lab.Checks {
		head += fmt.Sprintf("%3d", i+1)
		legend = append(legend, fmt.Sprintf("%d\u00a0%s", i+1, check.ID))
		if check.Extension {
			legend[i] += "\u00a0(extension)"
		}
	}
	lines := []string{Muted.Render(head)}
	for _, w := range rows {
		cells := strings.Repeat("  ·", len(lab.Checks))
		if w.Report != nil {
			cells = ""
			for _, check := range w.Report.Checks {
				cells += "  " + Mark(check.Passed)
			}
		}
		lines = append(lines, Clip("  "+Pad(Line(w.Learner.Label, names), names)+cells+"   "+Effort(w), width))
	}
	return Lines(append(lines, Paint(Muted, Hang("  ", Dots(legend...), width)))...)
}

// Effort is a piece of work's status, and the help and time that the learner says it took.
func Effort(w *cohort.Work) string {
	parts := []string{statusWords(w.Status())}
	if drill := w.Record.Drill; !drill.IsZero() {
		parts = append(parts, Safe("seed "+drill.String()))
	}
	if w.Hints() > 0 {
		parts = append(parts, Plural(w.Hints(), "hint"))
	}
	if w.Minutes() > 0 {
		parts = append(parts, fmt.Sprintf("%d min", w.Minutes()))
	}
	if w.Record.SawReference {
		parts = append(parts, "saw the reference")
	} else if w.Record.SawWalkThrough {
		parts = append(parts, "saw the walk-through")
	}
	return Dots(parts...)
}

// Tallies shows the first few failed checks or wrong turns under a title, or nothing if there are none.
func Tallies(title string, tallies []cohort.Tally, most, width int) string {
	if len(tallies) == 0 {
		return ""
	}
	lines := []string{"  " + Bold.Render(title)}
	for _, t := range tallies[:min(len(tallies), most)] {
		name := Line(strings.TrimSuffix(t.Check+"/"+t.WrongTurn, "/"), width)
		lines = append(lines, Clip(fmt.Sprintf("  %3d of %d  %s  %s", len(t.Learners), t.Of, name, Muted.Render(Line(t.About, width))), width))
	}
	return Lines(lines...)
}
