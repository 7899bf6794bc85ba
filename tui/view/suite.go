package view

import (
	"fmt"

	"hooklab/playground/suite"
)

// TestResult is a line on one test, and the evidence if it failed.
func TestResult(r suite.Result, width int) string {
	line := Mark(r.Passed) + " " + Line(r.Name, width-2)
	if r.Passed {
		return line
	}
	e := r.Evidence
	e.About = "" // it is the name
	place := Hang(Muted.Render(Pad("Test", 10)), fmt.Sprintf("%s:%d", r.File, r.Line), width-4)
	return Lines(line, Indent(Lines(Evidence(e, true, width-4), place), 4))
}

// Suite shows every test, and counts them.
func Suite(r *suite.Report, width int) string {
	var lines []string
	for _, result := range r.Tests {
		lines = append(lines, TestResult(result, width))
	}
	summary := Plural(len(r.Tests), "test") + " passed."
	if !r.Passed {
		summary = fmt.Sprintf("%d of %s failed.", r.Failed, Plural(len(r.Tests), "test"))
	}
	return Blocks(Lines(lines...), Warnings(r.Warnings, width), Mark(r.Passed)+" "+summary)
}
