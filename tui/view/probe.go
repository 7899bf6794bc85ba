package view

import (
	"fmt"

	"hooklab/playground/probe"
)

// ProbeTry is one line on a try: whether the hooks were right, how it differs from the given call, and the call.
func ProbeTry(t probe.Try, width int) string {
	about := min(36, width/3)
	return Mark(!t.Wrong()) + " " + Muted.Render(Pad(Line(t.About, about), about)) + "  " + Line(t.Tool+" "+t.Call, width-about-4)
}

// Probe shows what gets through and what is wrongly refused. With all set, it lists the other tries too.
func Probe(r *probe.Report, all bool, width int) string {
	head := Heading.Render(Line(r.Given.Tool+"  "+r.Given.Call, width))
	if !r.Given.Refused {
		return Blocks(head,
			Hang(Mark(false)+" ", "The hooks do not refuse this call, so there is no guard to probe. "+
				"Mend that first, or give a call that they refuse.", width),
			Why(r.Given.Trace, r.Given.Trace.Steps[0], width), Warnings(r.Warnings, width))
	}
	section := func(title string, wanted func(probe.Try) bool) string {
		var lines []string
		for _, t := range r.Tries {
			if wanted(t) {
				lines = append(lines, ProbeTry(t, width))
			}
		}
		if lines == nil {
			return ""
		}
		return Lines(Bold.Render(title), Lines(lines...))
	}
	return Blocks(head,
		section("Gets through", func(t probe.Try) bool { return t.Wrong() && !t.Refused }),
		section("Harmless, but refused", func(t probe.Try) bool { return t.Wrong() && t.Refused }),
		section("Rightly refused", func(t probe.Try) bool { return all && !t.Wrong() && t.Refused }),
		section("Rightly allowed", func(t probe.Try) bool { return all && !t.Wrong() && !t.Refused }),
		Warnings(r.Warnings, width), ProbeSummary(r, width))
}

// ProbeSummary counts what went wrong.
func ProbeSummary(r *probe.Report, width int) string {
	harmless := 0
	for _, t := range r.Tries {
		if t.Kind == probe.LookAlike {
			harmless++
		}
	}
	return Hang(Mark(r.Passed)+" ", fmt.Sprintf("Equivalents that get through: %d of %d. Harmless calls refused: %d of %d. None of them was run.",
		len(r.Through), len(r.Tries)-harmless, len(r.WronglyRefused), harmless), width)
}
