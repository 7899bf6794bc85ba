package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

type sign struct {
	glyph string
	style lipgloss.Style
}

var verdictSigns = map[sessions.Verdict]sign{
	sessions.Blocked: {"✗", Bad}, sessions.SentBack: {"↩", Special}, sessions.Halted: {"■", Bad}, sessions.Failed: {"!", Warn},
	sessions.Pushed: {"↑", Warn}, sessions.Told: {"»", Special}, sessions.Changed: {"!", Warn}, sessions.Ran: {"✓", Good},
	sessions.NotBlocked: {"→", Normal}, sessions.Finished: {"✓", Good}, sessions.NotReached: {"·", Muted},
}

// Verdict is a frame's outcome as a sign and a word. A nil frame is a branch that was not taken.
func Verdict(f *sessions.Frame) string {
	if f == nil {
		return Muted.Render("·")
	}
	s := verdictSigns[f.Verdict()]
	return s.style.Render(strings.TrimSpace(s.glyph + " " + string(f.Verdict())))
}

// VerdictSign is Verdict without the word.
func VerdictSign(f *sessions.Frame) string {
	s := verdictSigns[f.Verdict()]
	return s.style.Render(s.glyph)
}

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
	if f.Depth > 0 {
		label = Muted.Render("↳ ") + label
	}
	head := Muted.Render(fmt.Sprintf("%2s ", count)) + Pad(label, max(lipgloss.Width(label), 9)) + " "
	return Pad(head+gist.Render(Line(f.Text, width-lipgloss.Width(head))), width)
}

var effectSigns = map[hooks.Effect]sign{
	hooks.Skipped: {"○", Muted}, hooks.NotRun: {"◌", Warn}, hooks.Passed: {"●", Good}, hooks.Allowed: {"●", Good},
	hooks.Blocked: {"✗", Bad}, hooks.Halted: {"■", Bad}, hooks.Failed: {"!", Warn}, hooks.Ignored: {"!", Warn},
}

var effectWords = map[hooks.Effect]string{
	hooks.Skipped: "did not fire", hooks.NotRun: "not run", hooks.Informed: "spoke", hooks.Ignored: "no effect", hooks.Failed: "failed open",
}

// RunHead is one line on a hook: its name, its place, and what came of it.
func RunHead(run *hooks.Run, width int) string {
	s, ok := effectSigns[run.Effect]
	if !ok {
		s = sign{"»", Special}
	}
	facts := s.style.Render(cmp.Or(effectWords[run.Effect], string(run.Effect)))
	if run.Unfinished() {
		facts += Muted.Render(" · had not ended")
	} else if run.Fired {
		facts += Muted.Render(fmt.Sprintf(" · exit %d · %.0f ms", run.Exit, run.Millis))
	}
	head := s.style.Render(s.glyph) + " " + Bold.Render(Line(run.Name(), max(width-lipgloss.Width(facts)-4, 12)))
	place := Muted.Render(Line(fmt.Sprintf("%s:%d", workspace.Shorten(run.File), run.Line), width))
	if whole := head + "  " + place + "  " + facts; lipgloss.Width(whole) <= width {
		return whole
	}
	return Clip(head+"  "+facts, width) + "\n  " + Clip(place, width-2)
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
	if !f.Reached {
		return Muted.Render("The run ended before this step.")
	}
	var lines, idle []string
	because := map[string]string{
		"if_blocked": "↳ The agent tries this because it was refused.", "if_told": "↳ The agent does this because of what a hook told it.",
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
		for _, run := range firedFirst(event.Runs) {
			lines = append(lines, Run(run, width))
		}
	}
	if lines == nil && idle != nil {
		lines = append(lines, Paint(Muted, Wrap("No hook is configured for this step. It raises "+strings.Join(slices.Compact(idle), ", then ")+".", width)))
	}
	if lines == nil && f.Kind == sessions.ThinkFrame {
		lines = append(lines, Wrap(f.Text, width))
	}
	if because != "" {
		because = Muted.Render(Line(because, width))
	}
	return Lines(because, Lines(lines...), Consequences(f, width), Dropped(trace.Config.Dropped, width))
}

func firedFirst(runs []*hooks.Run) []*hooks.Run {
	return slices.SortedStableFunc(slices.Values(runs), func(a, b *hooks.Run) int { return hooks.Count(b.Fired) - hooks.Count(a.Fired) })
}

// EventHead names an event, and what its matchers were tested against.
func EventHead(event *hooks.Event, width int) string {
	plugins := ""
	if event.PluginHooks != nil {
		plugins = Paint(Muted, Wrap("Plugins know this event as "+strings.Join(event.PluginHooks, " or ")+".", width))
	}
	return Lines(Accent.Render(Line(Dots(event.Name, event.Subject), width)), plugins)
}

// Consequences says who heard the hooks, and what changed in the work tree and on origin.
func Consequences(f *sessions.Frame, width int) string {
	var lines []string
	add := func(label, text string) { lines = append(lines, Labelled(label, text, width)) }
	add("Note", f.Note)
	if f.IsError && !f.Denied {
		add("Tool failed", brief(f.Told))
	}
	add("Model hears", brief(strings.Join(f.Feedback, "\n")))
	add("User sees", brief(strings.Join(f.Notices, "\n")))
	var changed []string
	for _, change := range f.Changes {
		changed = append(changed, change.Status+" "+change.Path)
	}
	add("Work tree", brief(strings.Join(changed, "\n")))
	for _, push := range f.Pushes {
		add("Origin", fmt.Sprintf("%s moved from %.7s to %.7s", strings.TrimPrefix(push.Ref, "refs/heads/"), cmp.Or(push.From, "nothing"), cmp.Or(push.To, "nothing")))
	}
	return Lines(lines...)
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
		lines = append(lines, Hang(Warn.Render(Pad("Not loaded", labelWidth)), fmt.Sprintf("%s:%d  %s", workspace.Shorten(d.File), d.Line, d.Reason), width))
	}
	return Lines(lines...)
}
