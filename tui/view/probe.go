package view

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/playground/probe"
	"hooklab/sessions/hooks"
)

// The rows of each list that fit a screen of 24 lines together.
const (
	shownThrough = 10
	shownRefused = 3
)

// ProbeTry is one line on a try: whether the hooks were right, how it differs from the given call, and the call.
func ProbeTry(t probe.Try, width int) string {
	tag := ""
	if t.Wrong() && !t.Refused {
		tag = string(t.Severity)
	} else if t.RefusedBy == hooks.ByRule {
		tag = "rule"
	}
	about := min(34, width/3)
	return Mark(!t.Wrong()) + " " + Pad(tag, 7) + Muted.Render(Pad(Line(t.About, about), about)) + "  " + callLine(t.Tool, t.Call, width-about-11)
}

// callLine is a call on one line. Its tabs show, since they may be all that sets it apart from another.
func callLine(tool, call string, width int) string {
	return Line(tool+" "+strings.ReplaceAll(call, "\t", "⇥"), width)
}

// Probe shows the worst of what gets through and is wrongly refused. With all set, it lists every try.
func Probe(r *probe.Report, all bool, width int) string {
	head := Heading.Render(Line(r.Given.Tool+"  "+r.Given.Call, width))
	if !r.Given.Refused {
		return Blocks(head,
			Hang(Mark(false)+" ", "The hooks do not refuse this call, so there is no guard to probe. "+
				"Mend that first, or give a call that they refuse.", width),
			Why(r.Given.Trace, r.Given.Trace.Steps[0], width), Warnings(r.Warnings, width))
	}
	if r.Given.RefusedBy == hooks.ByRule {
		head = Lines(head, Wrap("No hook refuses this call. "+r.Given.Trace.Steps[0].Note, width))
	}
	section := func(title string, tries []probe.Try, most int) string {
		if all {
			most = len(tries)
		}
		if most = min(most, len(tries)); most == 0 {
			return ""
		}
		lines := []string{Bold.Render(title)}
		for _, t := range tries[:most] {
			lines = append(lines, ProbeTry(t, width))
		}
		if more := len(tries) - most; more > 0 {
			lines = append(lines, Muted.Render(fmt.Sprintf("  and %d more, which --verbose lists", more)))
		}
		return Lines(lines...)
	}
	right := func(refused bool) []probe.Try {
		return slices.DeleteFunc(slices.Clone(r.Tries), func(t probe.Try) bool { return t.Wrong() || t.Refused != refused })
	}
	return Blocks(head,
		section("Gets through, the worst first", r.Through, shownThrough),
		section("Harmless, but refused", r.WronglyRefused, shownRefused),
		section("Rightly refused", right(true), 0), section("Rightly allowed", right(false), 0),
		Warnings(r.Warnings, width), ProbeSummary(r, width))
}

// ProbeSummary counts what went wrong.
func ProbeSummary(r *probe.Report, width int) string {
	harmless, byRule := 0, 0
	for _, t := range r.Tries {
		harmless += hooks.Count(t.Kind == probe.LookAlike)
		byRule += hooks.Count(t.Kind != probe.LookAlike && t.RefusedBy == hooks.ByRule)
	}
	rules := ""
	if byRule > 0 {
		rules = fmt.Sprintf(" Permission rules stop %d that the hooks do not.", byRule)
	}
	return Hang(Mark(r.Passed)+" ", fmt.Sprintf("Equivalents that get through: %d of %d.%s Harmless calls refused: %d of %d. None of them was run.",
		len(r.Through), len(r.Tries)-harmless, rules, len(r.WronglyRefused), harmless), width)
}
