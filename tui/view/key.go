package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/grader/cohort"
	"hooklab/sessions/doc"
)

// Key is a lab's answer sheet. It is no wider than a printed page.
func Key(key cohort.Key, width int) string {
	width = min(width, 80)
	blocks := []string{Bold.Render(Line("Key to "+key.Lab+": "+key.Title, width)), keyHeading("Reference answer", width), Solution(key.Reference, width)}
	for _, other := range key.Others {
		blocks = append(blocks, Hang("Also right: ", unfolded(other), width))
	}
	for _, check := range key.Checks {
		blocks = append(blocks, keyCheck(check, width))
	}
	if key.Questions != nil {
		blocks = append(blocks, keyHeading("Questions", width))
	}
	for i, q := range key.Questions {
		ask := unfolded(q.Ask)
		if q.Choices != nil {
			ask += " (" + strings.Join(q.Choices, " / ") + ")"
		}
		blocks = append(blocks, Lines(Hang(Bold.Render(fmt.Sprintf("%2d. ", i+1)), ask, width), Hang("    → ", unfolded(q.Key), width)))
	}
	return Blocks(blocks...)
}

func keyHeading(title string, width int) string {
	return Heading.Render(ansi.Truncate("── "+Line(title, width)+" "+strings.Repeat("─", width), width, ""))
}

// unfolded undoes the line breaks of a lab's source.
func unfolded(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ") }

func keyCheck(check cohort.KeyCheck, width int) string {
	title, atStart := "Check "+check.ID, "It passes."
	if check.Extension {
		title += " (extension)"
	}
	if check.AtStart != "" {
		atStart = unfolded(check.AtStart)
	}
	expected, turns := []string{Bold.Render("Expected results")}, []string{}
	for _, test := range check.Tests {
		expected = append(expected, Hang("  ", strings.TrimSuffix(test.ID+": "+test.About, ": "), width), Hang("    → ", expectation(test.Expect), width))
	}
	for _, turn := range check.WrongTurns {
		var signs []string
		for _, sign := range [][2]string{{"fails ", strings.Join(turn.Fails, ", ")}, {"passes ", strings.Join(turn.Passes, ", ")}, {"the evidence matches ", turn.Shows}} {
			if sign[1] != "" {
				signs = append(signs, sign[0]+sign[1])
			}
		}
		turns = append(turns, Hang("  ", turn.ID+": "+strings.Join(signs, "; "), width), Hang("    → ", unfolded(turn.Say), width))
	}
	if len(turns) > 0 {
		turns = append([]string{Bold.Render("Wrong turns, and how to spot them")}, turns...)
	}
	return Blocks(keyHeading(title, width), Lines(Wrap(check.Title, width), Hang("At the start: ", atStart, width)), Lines(expected...), Lines(turns...))
}

// expectation writes expectations on one line, without JSON's quotes around keys.
func expectation(n *doc.Node) string {
	var parts []string
	for _, item := range n.Elements() {
		parts = append(parts, expectation(item))
	}
	for _, m := range n.Fields() {
		value := expectation(m.Value)
		if m.Value.Is(doc.Map) || m.Value.Is(doc.List) {
			value = "(" + value + ")"
		}
		parts = append(parts, m.Key+": "+value)
	}
	if parts == nil {
		return n.JSON()
	}
	if n.Is(doc.List) {
		return strings.Join(parts, "; ")
	}
	return strings.Join(parts, ", ")
}
