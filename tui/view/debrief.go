package view

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/playground/debrief"
)

// routesShown is how many ways past one guard a short debrief lists.
const routesShown = 6

// Debrief shows all the parts of a debrief but the next lab. With all set, it lists every way past each guard.
func Debrief(d *debrief.Debrief, all bool, width int) string {
	if !d.Passed {
		return Holds(d, width)
	}
	return Blocks(
		DebriefSoFar(d, GetsThrough(d, all, width), width),
		headed("What the doctor finds", Findings(d.Findings, width)),
		headed("The reference, beside yours", Reference(*d.Reference, width)))
}

// DebriefSoFar is the start of a debrief, with some text for what gets through.
func DebriefSoFar(d *debrief.Debrief, through string, width int) string {
	return Blocks(headed("What your answer holds", Holds(d, width)), headed("What still gets through", through))
}

func headed(title, text string) string { return Lines(Heading.Render(title), text) }

// Holds lists the checks that pass, and then those that do not.
func Holds(d *debrief.Debrief, width int) string {
	var lines []string
	for i, check := range slices.Concat(d.Holds, d.Fails) {
		holds, note := i < len(d.Holds), ""
		switch {
		case holds:
			note = " (" + Plural(check.Tests, "test") + ")"
		case check.Extension:
			note = " (an extension, still to do)"
		}
		lines = append(lines, Hang(Mark(holds)+" ", check.Title+note, width))
	}
	return Lines(lines...)
}

// GetsThrough shows, for each guard, the other ways of doing what it refuses that it does not stop.
func GetsThrough(d *debrief.Debrief, all bool, width int) string {
	if len(d.Guards) == 0 {
		return Wrap("Nothing was probed: this lab's tests have no refused command or call on a file that can be tried by itself.", width)
	}
	manyAgents := slices.ContainsFunc(d.Guards, func(g debrief.Guard) bool { return g.Agent != d.Guards[0].Agent })
	var blocks []string
	if len(d.Through) > 0 {
		blocks = append(blocks, Wrap("This is expected, and the lab does not ask you to close these. A hook sees only the calls "+
			"that it matches, and only as text, so it stops accidents and not every way round. None of these was run.", width))
	}
	for _, guard := range d.Guards {
		blocks = append(blocks, guardRoutes(guard, manyAgents, all, width))
	}
	return Blocks(blocks...)
}

func guardRoutes(guard debrief.Guard, nameAgent, all bool, width int) string {
	who := guard.Hook
	if nameAgent {
		who += " on " + guard.Agent
	}
	ways := fmt.Sprintf("%d other ways to do what it refuses (%s)", guard.Tried, callLine(guard.Tool, guard.Call, 60))
	if len(guard.Through) == 0 {
		return Hang(Mark(true)+" ", fmt.Sprintf("Nothing gets past %s, of %s.", who, ways), width)
	}
	summary := fmt.Sprintf("These get past %s, %d of %s:", who, len(guard.Through), ways)
	lines, shown := []string{Hang(Warn.Render("! "), summary, width)}, guard.Through
	if !all && len(shown) > routesShown+1 {
		shown = shown[:routesShown]
	}
	about := 0
	for _, route := range shown {
		about = min(max(about, len(route.About)), width/2)
	}
	for _, route := range shown {
		lines = append(lines, "  "+Muted.Render(Pad(Line(route.About, about), about))+"  "+callLine(route.Tool, route.Call, width-about-4))
	}
	if more := len(guard.Through) - len(shown); more > 0 {
		lines = append(lines, Muted.Render(fmt.Sprintf("  … and %d more", more)))
	}
	return Lines(lines...)
}

// Reference shows how the reference answer differs from the learner's own.
func Reference(s labs.Solution, width int) string {
	if len(s.Changes) == 0 {
		return Blocks(Prose(s.About, width), Wrap("Your files are the same as the reference's.", width))
	}
	legend := Paint(Muted, Wrap("Lines with - are only in yours, and lines with + only in the reference.", width))
	return Blocks(Prose(s.About, width), Lines(legend, Diffs(s.Changes, width)))
}

// Reply shows a question, the learner's answer, and as much of its key as they may see.
func Reply(r labs.Reply, width int) string {
	lines := []string{Prose(r.Ask, width)}
	for i, choice := range r.Choices {
		sign := " "
		if choice == r.RightChoice || choice == r.Answer {
			sign = Mark(choice == r.RightChoice)
		}
		lines = append(lines, Hang(fmt.Sprintf("%s %d. ", sign, i+1), choice, width))
	}
	if len(r.Choices) > 0 {
		return strings.TrimSpace(Lines(append(lines, Prose(r.Key, width))...))
	}
	lines = append(lines, Labelled("You wrote", r.Answer, width))
	if r.Key != "" {
		key := strings.TrimLeft(Indent(Prose(r.Key, width-labelWidth), labelWidth), " ")
		lines = append(lines, Muted.Render(Pad("Model", labelWidth))+key)
	}
	return Lines(append(lines, Labelled("You added", r.Revision, width))...)
}
