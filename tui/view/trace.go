package view

import (
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// VerdictWidth fits the longest verdict.
const VerdictWidth = 16

// Trace is a whole session. Unless all is set, it explains only the hooks that did something.
func Trace(trace *sessions.Trace, all bool, width int) string {
	var lines []string
	var said []hooks.Dropped
	for i, f := range trace.Frames() {
		var details []string
		for _, run := range f.Runs() {
			unsure := run.PluginCall != nil && len(run.PluginCall.Unsupplied) > 0
			if run.Effect != hooks.Skipped && (run.Effect != hooks.Passed || unsure) && len(details) < maxEvents {
				details = append(details, Run(run, width-5))
			}
		}
		news := slices.DeleteFunc(slices.Clone(f.Dropped()), func(d hooks.Dropped) bool { return slices.Contains(said, d) })
		said = append(said, news...)
		detail := Lines(append(details, Consequences(f, width-5), Dropped(news, width-5))...)
		if all && f.Reached {
			detail = Lines(Why(&sessions.Trace{}, f, width-5), toolResult(f, width-5))
		}
		if f.Kind == sessions.EndFrame && detail == "" {
			continue
		} else if f.Kind == sessions.EndFrame {
			i = 0
		}
		lines = append(lines, strings.TrimRight(StepLabel(f, i, width-VerdictWidth-1)+" "+Verdict(f), " "))
		if detail != "" {
			lines = append(lines, Indent(detail, 5))
		}
	}
	return Blocks(Dropped(trace.Config.Dropped, width), Lines(lines...), Warnings(trace.Warnings, width), Summary(trace, width))
}

// toolResult is the start of what a tool returned. A failure or a refusal is among the Consequences.
func toolResult(f *sessions.Frame, width int) string {
	if f.Ran == nil || f.IsError || f.Denied {
		return ""
	}
	return Labelled("Result", brief(ShortPaths(f.Told)), width)
}

// Summary is what a session came to.
func Summary(trace *sessions.Trace, width int) string {
	var changed []string
	for _, change := range trace.Changes {
		changed = append(changed, change.Path)
	}
	files := "no file changed"
	if changed != nil {
		files = "changed " + brief(strings.Join(changed, ", "))
	}
	return Labelled("In all", Dots(Plural(len(trace.Denials), "call")+" refused", files), width)
}
