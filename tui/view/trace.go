package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// VerdictWidth fits the longest verdict.
const VerdictWidth = 14

// Trace is a whole session. Unless all is set, it explains only the hooks that did something.
func Trace(trace *sessions.Trace, all bool, width int) string {
	var lines []string
	for i, f := range trace.Frames() {
		var details []string
		for _, run := range f.Runs() {
			if run.Effect != hooks.Skipped && run.Effect != hooks.Passed && len(details) < maxEvents {
				details = append(details, Run(run, width-5))
			}
		}
		detail := Lines(append(details, Consequences(f, width-5))...)
		if all && f.Reached {
			detail = Why(&sessions.Trace{}, f, width-5)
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

// Grid lays out a comparison's rows at a width.
type Grid struct {
	*playground.Comparison
	label, cell int
}

// NewGrid gives the verdicts what they need, and the steps the rest.
func NewGrid(c *playground.Comparison, width int) Grid {
	const widestLabel = 76
	cell := VerdictWidth
	if width < 100 && len(c.Columns) > 2 {
		cell = 12
	}
	return Grid{c, min(width-cell*len(c.Columns), widestLabel), cell}
}

// ColumnAt is the column under a cell of the line, or -1.
func (g Grid) ColumnAt(x int) int {
	if column := (x - g.label) / g.cell; x >= g.label && column < len(g.Columns) {
		return column
	}
	return -1
}

func (g Grid) line(label string, cell func(column int) string) string {
	line := Pad(label, g.label)
	for i := range g.Columns {
		line += Pad(" "+cell(i), g.cell)
	}
	return line
}

// Head names the columns, and brackets the chosen one, if any.
func (g Grid) Head(chosen int) string {
	return g.line("", func(i int) string {
		name := Line(g.Columns[i].Name, g.cell-1)
		if i == chosen {
			return Heading.Underline(true).Render("▾" + name)
		}
		return Bold.Render(name)
	})
}

// Row is one step under every configuration. One that is not revealed shows only what the model will try.
func (g Grid) Row(row int, revealed bool) string {
	r := g.Rows[row]
	if !revealed {
		return Muted.Render(ansi.Strip(StepLabel(r.Step, r.Number, g.label)))
	}
	return g.line(StepLabel(r.Step, r.Number, g.label), func(i int) string { return Verdict(r.Frames[i]) })
}

// Fates says for each watched path whether each configuration kept it unchanged.
func (g Grid) Fates() []string {
	var lines []string
	for _, path := range g.Watch {
		lines = append(lines, g.line(Bold.Render(fmt.Sprintf("   %s afterwards", Line(path, g.label))), func(i int) string {
			if g.Columns[i].Changed(path) {
				return Warn.Render("! changed")
			}
			return Good.Render("✓ intact")
		}))
	}
	return lines
}
