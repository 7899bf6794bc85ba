package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

func orElse(text, otherwise string, width int) string {
	return cmp.Or(text, Paint(Muted, Wrap(otherwise, width)))
}

// Stdin shows the input of each event that has hooks, or of the first if none has.
func Stdin(f *sessions.Frame, width int) string {
	events := slices.DeleteFunc(slices.Clone(f.Events), func(e *hooks.Event) bool { return len(e.Runs) == 0 })
	if len(events) == 0 {
		events = f.Events[:min(len(f.Events), 1)]
	}
	var blocks []string
	for _, event := range events[:min(len(events), maxEvents)] {
		blocks = append(blocks, Lines(EventHead(event, width), JSON(event.Stdin, width)))
	}
	return orElse(Blocks(blocks...), "This step raises no event.", width)
}

// Output shows the exit status and streams of each hook that fired.
func Output(f *sessions.Frame, width int) string {
	var blocks []string
	for _, run := range f.Runs() {
		if run.Fired && len(blocks) < maxEvents {
			blocks = append(blocks, Lines(RunHead(run, width), stream("stdout", run.Stdout, width), stream("stderr", run.Stderr, width)))
		}
	}
	return orElse(Blocks(blocks...), "No hook fired at this step.", width)
}

func stream(name, text string, width int) string {
	const gap = 10
	body := orElse(Wrap(text, width-gap), "(empty)", width)
	if strings.HasPrefix(text, "{") {
		body = JSON(text, width-gap)
	}
	return Muted.Render(Pad("  "+name, gap)) + Indent(body, gap)[gap:]
}

// Heard shows all that the model was told, in the agent's own words.
func Heard(f *sessions.Frame, width int) string {
	var blocks []string
	if f.Told != "" {
		blocks = append(blocks, Lines(Accent.Render("As the result"), Wrap(f.Told, width)))
	}
	if len(f.Context) > 0 {
		blocks = append(blocks, Lines(Accent.Render("As added context"), Wrap(strings.Join(f.Context, "\n"), width)))
	}
	return orElse(Blocks(blocks...), "The model is told nothing at this step.", width)
}

// Scripts shows the script of each hook of a frame, or its command if it has none.
func Scripts(f *sessions.Frame, width int) string {
	var blocks, seen []string
	var runs []*hooks.Run
	for _, run := range f.Runs() {
		runs = append(runs, run)
	}
	for _, run := range firedFirst(runs) {
		name := cmp.Or(run.Script, fmt.Sprintf("%s:%d", run.File, run.Line))
		if !slices.Contains(seen, name) {
			seen = append(seen, name)
			blocks = append(blocks, Lines(Accent.Render(Line(workspace.Shorten(name), width)), Code(cmp.Or(run.ScriptText, run.Text()), Language(run.Script, run.ScriptText), width)))
		}
	}
	return orElse(Blocks(blocks...), "No hook is configured for this step.", width)
}

// Diff shows what a frame changed. The end shows what the whole session did.
func Diff(trace *sessions.Trace, f *sessions.Frame, width int) string {
	if f.Kind == sessions.EndFrame {
		return orElse(Diffs(trace.Changes, width), "The session changed no file.", width)
	}
	return orElse(Diffs(f.Changes, width), "This step changed no file.", width)
}
