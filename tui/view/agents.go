package view

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
)

// agentRow is an agent's name, its outcome, and beside or below them the reason, if there is one.
func agentRow(id, outcome, why string, width int) string {
	const nameWidth, outcomeWidth, narrowest = 14, 24, 50
	if agent, err := agents.Find(id); err == nil {
		id = agent.Profile().Name
	}
	head := Bold.Render(Pad(id, nameWidth)) + " " + outcome
	switch {
	case why == "":
		return head
	case width-nameWidth-outcomeWidth < narrowest:
		return Lines(head, Indent(Wrap(why, width-2), 2))
	}
	return Hang(Pad(head, nameWidth+outcomeWidth), why, width)
}

// AllAgents has a row for each agent that an event was put to. It explains the usual outcome once, and each that differs.
func AllAgents(results []playground.AgentResult, width int) string {
	var rows, warnings []string
	var first *sessions.Frame
	explained, differing := false, 0
	for _, r := range results {
		outcome, why := Muted.Render("· "+r.Outcome), r.Why
		if r.Trace != nil {
			f := r.Trace.Steps[0]
			if first == nil {
				first = f
			}
			b := verdictOf(f)
			if b.words = r.Outcome; r.Outcome != playground.NoHook {
				outcome = b.String()
			}
			warnings = append(warnings, r.Trace.Warnings...)
		}
		switch {
		case r.Outcome == playground.NoHook:
			why = ""
		case r.Differs:
			differing++
		case r.Trace != nil && explained:
			why = ""
		case r.Trace != nil:
			explained = true
		}
		rows = append(rows, agentRow(r.Agent, outcome, ShortPaths(why), width))
	}
	head := ""
	if first != nil {
		head = Heading.Render(Line(first.Label()+"  "+first.Text, width))
	}
	slices.Sort(warnings)
	return Blocks(head, Lines(rows...), Warnings(slices.Compact(warnings), width), Wrap(agreement(results, differing), width))
}

func agreement(results []playground.AgentResult, differing int) string {
	counts := map[string]int{}
	var order, parts []string
	for _, r := range results {
		if counts[r.Outcome]++; counts[r.Outcome] == 1 {
			order = append(order, r.Outcome)
		}
	}
	for _, outcome := range order {
		parts = append(parts, fmt.Sprintf("%s on %d", outcome, counts[outcome]))
	}
	opening := "Of " + Plural(len(results), "agent")
	if differing > 0 {
		opening = "The agents disagree"
	}
	return opening + ": " + strings.Join(parts, "; ") + "."
}
