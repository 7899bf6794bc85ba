package view

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

func orElse(text, otherwise string, width int) string {
	return cmp.Or(text, Paint(Muted, Wrap(otherwise, width)))
}

// routineKey matches a line of a payload that only names the session. It is long, and says nothing of the call.
var routineKey = regexp.MustCompile(`^  "(\w+_id|\w*transcript_path)": `)

// CallKeys are where the gist of a payload is, in the order to look for them.
var CallKeys = []string{`"command"`, `"file_path"`, `"tool_input"`, `"prompt"`, `"hook_event_name"`}

// ShortPaths cuts the folder of a scratch copy, which is long and never the same, to /…/.
func ShortPaths(text string) string {
	shown := min(len(text), maxShown)
	return scratchFolder.ReplaceAllString(text[:shown], "/…/") + text[shown:]
}

// Stdin shows an event's input.
func Stdin(event *hooks.Event, width int) string {
	var lines []string
	for line := range strings.SplitSeq(JSON(ShortPaths(event.Stdin), math.MaxInt32), "\n") {
		if plain := ansi.Strip(line); routineKey.MatchString(plain) {
			lines = append(lines, Muted.Render(Clip(plain, width)))
		} else {
			lines = append(lines, FoldWords(line, width))
		}
	}
	return strings.Join(lines, "\n")
}

// Stdins shows the input of a fired event, or of each event of a session that started a hook.
func Stdins(trace *sessions.Trace, width int) string {
	var blocks []string
	for _, f := range trace.Frames() {
		for _, event := range f.Events[:min(len(f.Events), maxEvents)] {
			if f.Kind == sessions.EventFrame || slices.ContainsFunc(event.Runs, func(run *hooks.Run) bool { return run.Fired }) {
				title := Line(Dots("The stdin of "+event.Name, f.Text), width)
				blocks = append(blocks, Lines(Bold.Render(title), Stdin(event, width)))
			}
		}
	}
	return Blocks(blocks...)
}

// Streams shows what one hook printed, and who heard it.
func Streams(run *hooks.Run, width int) string {
	if !run.Fired {
		return Paint(Muted, Wrap("This hook did not run.", width))
	}
	heard := ""
	switch {
	case run.Heard == hooks.Model:
		heard = Paint(Good, Wrap("The model hears this.", width))
	case run.Heard == hooks.User:
		heard = Paint(Warn, Wrap("The user is told. The model is not.", width))
	case strings.TrimSpace(run.Stdout+run.Stderr) != "" && run.Effect != hooks.Passed && run.Message == "":
		heard = Paint(Warn, Wrap("Nobody hears this.", width))
	}
	return Lines(stream("stdout", run.Stdout, width), stream("stderr", run.Stderr, width), heard)
}

// Output shows the exit status and streams of each hook that fired.
func Output(f *sessions.Frame, width int) string {
	var blocks []string
	for _, run := range f.Runs() {
		if run.Fired && len(blocks) < maxEvents {
			streams := Lines(stream("stdout", run.Stdout, width-2), stream("stderr", run.Stderr, width-2))
			blocks = append(blocks, Lines(RunHead(run, width), Indent(streams, 2)))
		}
	}
	return orElse(Blocks(blocks...), "No hook fired at this step.", width)
}

func stream(name, text string, width int) string {
	const gap = 8
	body := orElse(Wrap(ShortPaths(text), width-gap), "(empty)", width)
	if strings.HasPrefix(text, "{") {
		body = JSON(text, width-gap)
	}
	return Muted.Render(Pad(name, gap)) + Indent(body, gap)[gap:]
}

// Heard shows all that the model was told, in the agent's own words.
func Heard(f *sessions.Frame, width int) string {
	var blocks []string
	if f.Told != "" {
		blocks = append(blocks, Lines(Accent.Render("As the result"), Wrap(ShortPaths(f.Told), width)))
	}
	if len(f.Context) > 0 {
		blocks = append(blocks, Lines(Accent.Render("As added context"), Wrap(strings.Join(f.Context, "\n"), width)))
	}
	return orElse(Blocks(blocks...), "The model is told nothing at this step.", width)
}

// Diff shows what a frame changed. The end shows what the whole session did.
func Diff(trace *sessions.Trace, f *sessions.Frame, width int) string {
	if f.Kind == sessions.EndFrame {
		return orElse(Diffs(trace.Changes, width), "The session changed no file.", width)
	}
	return orElse(Diffs(f.Changes, width), "This step changed no file.", width)
}
