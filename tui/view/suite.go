package view

import (
	"fmt"
	"strings"

	"hooklab/grader"
	"hooklab/playground/suite"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// TestResult is a line on one test, and the evidence if it failed.
func TestResult(r suite.Result, width int) string {
	name := " " + Line(r.Name, width-2)
	below := func(text string) string { return Indent(Wrap(text, width-4), 4) }
	switch {
	case r.Skipped != "":
		return Lines(Muted.Render("○"+name), Paint(Muted, below("Skipped. "+r.Skipped)))
	case r.KnownFailure != "":
		return Lines(Warn.Render("!")+name, Paint(Muted, below("Known to fail. "+r.KnownFailure)))
	case r.Note != "":
		return Lines(Mark(r.Passed)+name, Paint(Warn, below(r.Note)))
	case r.Passed:
		return Mark(true) + name
	}
	e := r.Evidence
	e.About = "" // it is the name
	place := Hang(Muted.Render(Pad("Test", 10)), fmt.Sprintf("%s:%d", r.File, r.Line), width-4)
	return Lines(Mark(false)+name, Indent(Lines(Evidence(e, true, width-4), place), 4))
}

// Suite shows every test, and counts them. On all agents, those that simply pass are only counted.
func Suite(r *suite.Report, width int) string {
	var lines []string
	for _, result := range r.Tests {
		if r.Agents == nil || !result.Passed || result.Note != "" {
			lines = append(lines, TestResult(result, width))
		}
	}
	return Blocks(Lines(lines...), agentTotals(r.Agents, width), outsideHooks(r.OutsideHooks, width), suiteCoverage(r.Coverage, width),
		Mutants(r.Mutants), Warnings(append(r.Notes, r.Warnings...), width), suiteSummary(r, width))
}

func suiteSummary(r *suite.Report, width int) string {
	ran, mark := len(r.Tests)-r.Skipped, Mark(r.Passed)
	summary := Plural(ran-r.KnownFailures, "test") + " passed"
	if r.Failed > 0 {
		summary = fmt.Sprintf("%d of %s failed", r.Failed, Plural(ran, "test"))
	} else if ran == 0 {
		mark, summary = Warn.Render("!"), "No test ran"
	}
	if r.KnownFailures > 0 {
		summary += ", " + Plural(r.KnownFailures, "known failure")
	}
	if r.Skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", r.Skipped)
	}
	if r.Mutants != nil && len(r.Mutants.Missed) > 0 {
		summary += ", but they miss " + Plural(len(r.Mutants.Missed), "broken hook") + ". Add a test that each would fail"
	}
	return Hang(mark+" ", summary+".", width)
}

func agentTotals(totals []suite.AgentTotal, width int) string {
	var rows []string
	for _, t := range totals {
		outcome := Mark(true) + " " + Plural(t.Tests, "test")
		if t.Tests == 0 {
			outcome = Muted.Render("· not tested")
		} else if t.Failed > 0 {
			outcome = Mark(false) + fmt.Sprintf(" %d of %d failed", t.Failed, t.Tests)
		}
		rows = append(rows, agentRow(t.Agent, outcome, t.Why, width))
	}
	return Lines(rows...)
}

func hookLines(all []hooks.Hook, width int) string {
	var lines []string
	for _, h := range all {
		place := fmt.Sprintf("%s:%d", workspace.Shorten(h.File), h.Line)
		lines = append(lines, "  "+Line(place+"  "+strings.TrimSpace(h.Event+" "+h.Matcher)+"  "+h.Text(), width-2))
	}
	return Lines(lines...)
}

func outsideHooks(all []hooks.Hook, width int) string {
	if len(all) == 0 {
		return ""
	}
	const warning = "These hooks are not the project's, and took part in its tests, which may come out otherwise for " +
		"someone else. --project-only leaves them out."
	return Lines(Warnings([]string{warning}, width), hookLines(all, width))
}

func suiteCoverage(c *suite.Coverage, width int) string {
	if c == nil {
		return ""
	}
	lines := []string{Bold.Render("Coverage") + fmt.Sprintf("  %d of %s fired", c.Hooks-len(c.NeverFired), Plural(c.Hooks, "hook"))}
	if len(c.NeverFired) > 0 {
		lines = append(lines, Warn.Render("Never fired"), hookLines(c.NeverFired, width))
	}
	for _, file := range c.Files {
		text := fmt.Sprintf("%s: %d of %s ran", file.File, len(file.Lines), Plural(len(file.Lines)+len(file.NeverRan), "line"))
		mark := Mark(true)
		if len(file.NeverRan) > 0 {
			mark, text = Warn.Render("!"), text+"; never ran: "+lineRanges(file.NeverRan)
		}
		lines = append(lines, Hang(mark+" ", text, width))
	}
	return Lines(Lines(lines...), Warnings(c.NotTraced, width))
}

// lineRanges writes ascending numbers as "3, 7-9".
func lineRanges(lines []int) string {
	var parts []string
	for i := 0; i < len(lines); i++ {
		first := lines[i]
		for i+1 < len(lines) && lines[i+1] == lines[i]+1 {
			i++
		}
		if parts = append(parts, fmt.Sprint(first)); lines[i] > first {
			parts[len(parts)-1] += fmt.Sprint("-", lines[i])
		}
	}
	return strings.Join(parts, ", ")
}

// Mutants counts the broken hooks that some tests noticed, and lists the rest.
func Mutants(m *grader.Mutants) string {
	if m == nil {
		return ""
	}
	head := fmt.Sprintf("Mutants: %d caught, %d missed", m.Caught, len(m.Missed))
	if m.Equivalent > 0 {
		head = fmt.Sprintf("Mutants: %d caught, %d equivalent, %d missed", m.Caught, m.Equivalent, len(m.Missed))
	}
	lines := []string{head}
	for _, missed := range m.Missed {
		lines = append(lines, Safe(fmt.Sprintf("Missed %s:%d: %s", missed.File, missed.Line, missed.About)))
		if missed.Lab != "" { // a lab may list it by its id
			lines = append(lines, Safe("    "+missed.ID))
		}
	}
	for _, file := range m.NotExamined {
		lines = append(lines, Warn.Render(Safe("Not fully mutated: "+file.File+", since "+file.Reason)))
	}
	return Lines(lines...)
}
