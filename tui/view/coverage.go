package view

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/sessions/coverage"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	// wholeScript is the most lines that a script may have and be shown whole. A longer one is cut where nothing ran.
	wholeScript = 25
	// stepsPerLine is how many of a line's commands are shown under it.
	stepsPerLine = 3
)

var decisionWords = map[coverage.How]string{
	coverage.Exited:  "It exited at",
	coverage.Printed: "It printed its answer at",
	coverage.Crashed: "An error ended it at",
	coverage.Hung:    "Its time ran out at",
	coverage.Last:    "It ended after",
}

// Decided is a sentence on the line that decided, or "". It is not yet Safe.
func Decided(report *coverage.Report) string {
	d := report.Decided
	if d == nil {
		return ""
	}
	if slices.ContainsFunc(report.Commands, func(f coverage.File) bool { return f.Name == d.File }) {
		return fmt.Sprintf("%s line %d of its command.", decisionWords[d.How], d.Line)
	}
	return fmt.Sprintf("%s line %d of %s.", decisionWords[d.How], d.Line, workspace.Shorten(d.File))
}

// Covered shows the marked scripts of each hook of a frame that was traced.
func Covered(f *sessions.Frame, width int) string {
	var blocks []string
	for _, run := range f.Runs() {
		if run.Traced != nil && len(blocks) < maxEvents {
			blocks = append(blocks, coveredRun(run, width))
		}
	}
	if blocks == nil {
		return ""
	}
	return Lines(coverageKey(width), Blocks(blocks...))
}

// CoveredSession is Covered for a whole session. A hook that takes the same lines again is not shown again.
func CoveredSession(trace *sessions.Trace, width int) string {
	var blocks []string
	seen := map[string]bool{}
	for i, f := range trace.Frames() {
		if f.Kind == sessions.EndFrame {
			i = 0
		}
		label := strings.TrimRight(StepLabel(f, i, width), " ")
		for _, run := range f.Runs() {
			if run.Traced == nil {
				continue
			}
			if path := fmt.Sprint(run.Command, run.Coverage, run.Exit, run.Traced.Differs); !seen[path] {
				blocks, seen[path], label = append(blocks, Lines(label, Indent(coveredRun(run, width-5), 5))), true, ""
			}
		}
	}
	if blocks == nil {
		return ""
	}
	return Blocks(Lines(coverageKey(width), Paint(Muted, Wrap("Each way through a hook is shown once.", width))), Blocks(blocks...))
}

func coverageKey(width int) string {
	return Clip(Bold.Render("The lines that ran")+Muted.Render("  ● ran  ▶ decided  ↳ with its values"), width)
}

func coveredRun(run *hooks.Run, width int) string {
	report := run.Traced
	lines := []string{Hang(Bold.Render(Line(run.Name(), width/2))+"  ", Decided(report), width)}
	for _, note := range append([]string{report.Differs}, report.Notes...) {
		if note != "" {
			lines = append(lines, Paint(Warn, Wrap(note, width)))
		}
	}
	for _, command := range report.Commands {
		// A command that only starts a script has nothing to show.
		if len(report.Files) == 0 || report.Decided != nil && report.Decided.File == command.Name {
			lines = append(lines, MarkedScript(report, command, width))
		}
	}
	for _, file := range report.Files {
		lines = append(lines, Accent.Render(Line(workspace.Shorten(file.Name), width)), MarkedScript(report, file, width))
	}
	return Lines(lines...)
}

// MarkedScript shows one of a report's scripts, with the lines that ran marked, and shell commands as they ran.
func MarkedScript(report *coverage.Report, file coverage.File, width int) string {
	steps := map[int][]coverage.Step{}
	for _, step := range report.Steps {
		if step.File == file.Name && step.Command != "" {
			steps[step.Line] = append(steps[step.Line], step)
		}
	}
	source := strings.Split(strings.TrimSuffix(file.Text, "\n"), "\n")
	digits := len(strconv.Itoa(len(source)))
	var out []string
	skipping := false
	for i, text := range source {
		mark, style := lineMark(report, file, i+1)
		next, _ := slices.BinarySearch(file.Lines, i)
		nearRun := next < len(file.Lines) && file.Lines[next] <= i+2
		if mark == " " && !nearRun && len(source) > wholeScript {
			if !skipping {
				out = append(out, Muted.Render(fmt.Sprintf("  %*s", digits, "⋮")))
			}
			skipping = true
			continue
		}
		skipping = false
		shown := Clip(prepare(text), width-digits-3)
		out = append(out, strings.TrimRight(mark+Muted.Render(fmt.Sprintf(" %*d ", digits, i+1))+style.Render(shown), " "))
		if ran := commandsRun(steps[i+1], text, width-digits-5); ran != "" {
			out = append(out, Indent(ran, digits+5))
		}
	}
	return Lines(out...)
}

func lineMark(report *coverage.Report, file coverage.File, line int) (string, lipgloss.Style) {
	d := report.Decided
	switch _, ran := slices.BinarySearch(file.Lines, line); {
	case d != nil && d.File == file.Name && d.Line == line && (d.How == coverage.Crashed || d.How == coverage.Hung):
		return Bad.Render("▶"), Bold
	case d != nil && d.File == file.Name && d.Line == line:
		return Heading.Render("▶"), Bold
	case ran:
		return Accent.Render("●"), Normal
	}
	return " ", Muted
}

// scratchFolder matches the folder around a copy, which means nothing to a reader.
var scratchFolder = regexp.MustCompile(`(/[\w.-]+)*/hooklab-\d+-\d+/`)

// fitCommand cuts a command to one line. A payload in it loses its start first, which only names the session.
func fitCommand(command string, width int) string {
	if before, payload, found := strings.Cut(command, `{"`); found && lipgloss.Width(command) > width {
		for _, key := range append([]string{`"tool_input"`}, CallKeys...) {
			if at := strings.Index(payload, key+":"); at > 0 {
				return Line(before+"{…"+payload[at:], width)
			}
		}
	}
	return Line(command, width)
}

// commandsRun shows those of a line's commands that tell more than its text does.
func commandsRun(steps []coverage.Step, text string, width int) string {
	unquoted := strings.NewReplacer(`"`, "", "'", "").Replace
	var lines []string
	for _, step := range steps {
		status := ""
		if step.Status != nil && *step.Status != 0 && !strings.HasPrefix(step.Command, "exit") {
			status = fmt.Sprintf("  (status %d)", *step.Status)
		}
		if status != "" || strings.HasSuffix(step.Command, "''") || !strings.Contains(unquoted(text), unquoted(step.Command)) {
			command := fitCommand(scratchFolder.ReplaceAllString(step.Command, "…/"), width-2-len(status))
			lines = append(lines, Special.Render("↳ "+command)+Muted.Render(status))
		}
	}
	if more := len(lines) - stepsPerLine; more > 1 {
		// The last one is the likeliest to matter.
		lines = append(lines[:stepsPerLine-1:stepsPerLine-1], Muted.Render(fmt.Sprintf("  … %d more", more)), lines[len(lines)-1])
	}
	return Lines(lines...)
}
