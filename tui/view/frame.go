package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// maxNesting bounds the indent of a subagent's steps, so that their text keeps some room.
const maxNesting = 3

// StepLabel is a frame's number, tool and gist, in a column of that width.
func StepLabel(f *sessions.Frame, number, width int) string {
	count := ""
	if number > 0 {
		count = fmt.Sprint(number)
	}
	label, gist := Line(f.Label(), 24), Normal
	if f.Kind != sessions.ToolFrame && f.Kind != sessions.EventFrame {
		label, gist = Muted.Render(label), Muted
	}
	if f.Batch != "" {
		label = Muted.Render("∥ ") + label
	}
	if f.Branch != "" {
		label = Muted.Render("↳ ") + label
	}
	nesting := strings.Repeat("│ ", min(f.Subagents(), maxNesting))
	head := Muted.Render(fmt.Sprintf("%2s %s", count, nesting)) + Pad(label, max(lipgloss.Width(label), 9)) + " "
	return Pad(head+gist.Render(Line(f.Text, width-lipgloss.Width(head))), width)
}

// RunHead is one line on a hook: its name, its place, and what came of it.
func RunHead(run *hooks.Run, width int) string {
	const timeWidth = len(" - 1000 ms") // kept free whatever the time, so that the layout is the same in every run
	s, took := effectOf(run), ""
	facts := s.style.Render(s.words)
	if run.Unfinished() {
		facts += Muted.Render(" · had not ended")
	} else if run.Fired {
		facts += Muted.Render(" · " + RunStatus(run))
		took = Muted.Render(fmt.Sprintf(" · %.0f ms", run.Millis))
	}
	factsWidth := lipgloss.Width(facts) + hooks.Count(took != "")*timeWidth
	head := s.style.Render(s.glyph) + " " + Bold.Render(Line(run.Name(), max(width-factsWidth-4, 24)))
	place := Muted.Render(Line(fmt.Sprintf("%s:%d", workspace.Shorten(run.File), run.Line), width))
	switch room := width - factsWidth - lipgloss.Width(head+"  "); {
	case room >= lipgloss.Width(place+"  "):
		return head + "  " + place + "  " + facts + took
	case room >= 0:
		facts += took
	}
	return Clip(head+"  "+facts, width) + "\n  " + Clip(place, width-2)
}

// RunStatus is how a hook that fired ended.
func RunStatus(run *hooks.Run) string {
	switch call := run.PluginCall; {
	case call != nil && call.Fate != "":
		return string(call.Fate)
	case run.Type == hooks.PluginType && run.Exit != 0:
		return "threw"
	case run.Type == hooks.PluginType:
		return "returned"
	case run.Status != 0:
		return fmt.Sprintf("HTTP %d", run.Status)
	case run.Type == hooks.HTTPType:
		return "no response"
	case run.AsksModel() && run.Exit == 0:
		return "answered"
	}
	return fmt.Sprintf("exit %d", run.Exit)
}

// Run is RunHead and the explanation.
func Run(run *hooks.Run, width int) string {
	state := ""
	if run.State != "" {
		state = "logged as hooks.run " + run.State
	}
	return Lines(RunHead(run, width), Indent(Wrap(run.Why+" ["+Dots(string(run.Basis), state)+"]", width-2), 2))
}

// maxEvents bounds the events shown of one frame: a Stop loop has dozens.
const maxEvents = 12

// Why explains a frame: each hook, what the agent made of it, who heard what, and what changed.
func Why(trace *sessions.Trace, f *sessions.Frame, width int) string {
	if !f.Reached && f.Within != "" {
		return Muted.Render("The subagent never came to this step.")
	} else if !f.Reached {
		return Muted.Render("The run ended before this step.")
	}
	var lines, idle []string
	because := map[string]string{
		"if_blocked": "↳ The agent tries this because it was refused.",
		"if_told":    "↳ The agent does this because of what a hook told it.",
	}[f.Branch]
	for i, event := range f.Events {
		if len(event.Runs) == 0 {
			idle = append(idle, event.Name)
			continue
		}
		if i >= maxEvents && i < len(f.Events)-2 {
			continue
		}
		lines = append(lines, EventHead(event, width))
		for _, run := range MostTellingFirst(event.Runs) {
			lines = append(lines, Run(run, width))
		}
	}
	if lines == nil && idle != nil {
		raised := strings.Join(slices.Compact(idle), ", then ")
		none := "No hook is configured for this step."
		if f.Dropped() != nil {
			none = "No hook runs at this step, and the settings have changed since the session began."
		}
		lines = append(lines, Paint(Muted, Wrap(none+" It raises "+raised+".", width)))
	}
	if lines == nil && f.Kind == sessions.ThinkFrame {
		lines = append(lines, Wrap(f.Text, width))
	}
	if because == "" && f.Batch != "" {
		because = "∥ This is one of several calls made in one turn."
	} else if because == "" && f.Within != "" {
		because = "│ The subagent takes this step, and it alone hears the hooks."
	}
	if because != "" {
		because = Muted.Render(Line(because, width))
	}
	return Lines(because, Lines(lines...), Consequences(f, width), Dropped(slices.Concat(f.Dropped(), trace.Config.Dropped), width))
}

// EventHead names an event, and what its matchers were tested against.
func EventHead(event *hooks.Event, width int) string {
	plugins := ""
	if event.PluginHooks != nil {
		plugins = Paint(Muted, Wrap("Plugins know this event as "+strings.Join(event.PluginHooks, " or ")+".", width))
	}
	return Lines(Accent.Render(Line(Dots(event.Name, event.Subject), width)), plugins)
}

// Consequences says how the call was rewritten, who heard the hooks, and what changed in the work tree and on origin.
func Consequences(f *sessions.Frame, width int) string {
	var lines []string
	add := func(label, text string) { lines = append(lines, Labelled(label, ShortPaths(text), width)) }
	add("Note", f.Note)
	if f.Rewritten != nil && !f.Denied {
		add("New input", inputChanges(f.Input, f.Rewritten))
	}
	if f.IsError && !f.Denied {
		add("Tool failed", brief(f.Told))
	}
	listener := "Model hears"
	if f.Within != "" {
		listener = "It hears"
	}
	add("It hears", brief(strings.Join(f.SubagentContext, "\n")))
	add(listener, brief(strings.Join(f.Feedback, "\n")))
	add("User sees", brief(strings.Join(f.Notices, "\n")))
	var changed []string
	for _, change := range f.Changes {
		changed = append(changed, change.Status+" "+change.Path)
	}
	add("Work tree", brief(strings.Join(changed, "\n")))
	for _, push := range f.Pushes {
		branch := strings.TrimPrefix(push.Ref, "refs/heads/")
		add("Origin", fmt.Sprintf("%s moved from %.7s to %.7s", branch, cmp.Or(push.From, "nothing"), cmp.Or(push.To, "nothing")))
	}
	return Lines(lines...)
}

// inputChanges has a line for each field of a call that a rewrite sets or leaves out.
func inputChanges(given, rewritten *doc.Node) string {
	var lines []string
	for _, m := range rewritten.Fields() {
		if m.Value.JSON() != given.Get(m.Key).JSON() {
			lines = append(lines, m.Key+": "+brief(cmp.Or(m.Value.Str(), m.Value.JSON())))
		}
	}
	for _, m := range given.Fields() {
		if rewritten.Get(m.Key) == nil {
			lines = append(lines, m.Key+" is left out")
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "The same as the old.")
}

// brief is the first few lines of a text.
func brief(text string) string {
	const mostLines, mostBytes = 8, 1000
	lines := strings.SplitN(text[:min(len(text), mostBytes)], "\n", mostLines+1)
	if len(lines) > mostLines || len(text) > mostBytes {
		return strings.Join(lines[:min(len(lines), mostLines)], "\n") + " …"
	}
	return text
}

// Dropped lists what did not load, and why. The fix is the doctor's to give, since in a lab it is the answer.
func Dropped(dropped []hooks.Dropped, width int) string {
	var lines []string
	for _, d := range dropped {
		reason := fmt.Sprintf("%s:%d  %s", workspace.Shorten(d.File), d.Line, d.Reason)
		lines = append(lines, Hang(Warn.Render(Pad("Not loaded", labelWidth)), reason, width))
	}
	return Lines(lines...)
}
