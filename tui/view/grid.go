package view

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Grid lays out a comparison's rows at a width.
type Grid struct {
	*playground.Comparison
	width, label, cell int
}

// NewGrid gives the verdicts what they need, and the steps the rest.
func NewGrid(c *playground.Comparison, width int) Grid {
	const widestLabel = 76
	cell := VerdictWidth
	if width < 100 && len(c.Columns) > 1 {
		cell = 13
	}
	return Grid{c, width, min(width-cell*len(c.Columns), widestLabel), cell}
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
		line += Pad(cell(i), g.cell)
	}
	return line
}

// Head names the columns, and marks the chosen one, if any.
func (g Grid) Head(chosen int) string {
	return g.line("", func(i int) string {
		name := Line(g.Columns[i].Name, g.cell-1)
		if i == chosen {
			return Heading.Render("▾" + name)
		}
		return " " + Bold.Render(name)
	})
}

// Row is one step under every configuration. One that is not revealed shows only what the model will try.
func (g Grid) Row(row int, revealed bool) string {
	r := g.Rows[row]
	if !revealed {
		return Muted.Render(ansi.Strip(StepLabel(r.Step, r.Number, g.label)))
	}
	return g.line(StepLabel(r.Step, r.Number, g.label), func(i int) string { return " " + g.verdict(row, i).String() })
}

// ChosenRow is Row as a bar, with a pointer before it. A verdict that has a colour keeps it, as its background.
func (g Grid) ChosenRow(row int) string {
	r := g.Rows[row]
	line := Selected.Render("▸" + ansi.Strip(StepLabel(r.Step, r.Number, g.label)))
	for i := range g.Columns {
		verdict, style := g.verdict(row, i), Selected
		if c := verdict.style.GetForeground(); c != Normal.GetForeground() && c != Muted.GetForeground() {
			style = style.Background(c)
		}
		line += style.Render(Pad(" "+verdict.text(), g.cell))
	}
	return line + Selected.Render(Pad("", g.width+1-lipgloss.Width(line)))
}

// verdict shows a change to a watched path as damage, unless it is the one that puts the path back.
func (g Grid) verdict(row, column int) badge {
	f := g.Rows[row].Frames[column]
	for _, pattern := range g.Watch {
		touches := func(r playground.Row) bool { return changes(r.Frames[column], pattern) }
		switch {
		case !changes(f, pattern):
		case g.Columns[column].Changed(pattern) || slices.ContainsFunc(g.Rows[row+1:], touches):
			return badge{"✗", Bad, "changed"}
		default:
			return badge{"✓", Good, "restored"}
		}
	}
	return verdictOf(f)
}

func changes(f *sessions.Frame, pattern string) bool {
	matches := func(change workspace.Change) bool { return tools.MatchPath(pattern, change.Path) }
	return f != nil && slices.ContainsFunc(f.Changes, matches)
}

// Outcomes is a line for each configuration: what changed, what was refused, and who was told.
func (g Grid) Outcomes() []string {
	nameWidth := 0
	for _, column := range g.Columns {
		nameWidth = max(nameWidth, lipgloss.Width(Line(column.Name, VerdictWidth)))
	}
	var lines []string
	for _, column := range g.Columns {
		name := Bold.Render(Pad(Line(column.Name, nameWidth), nameWidth)) + "  "
		line := name + g.outcome(column, true)
		if lipgloss.Width(line) > g.width {
			line = Clip(name+g.outcome(column, false), g.width)
		}
		lines = append(lines, line)
	}
	for _, caveat := range g.Caveats {
		lines = append(lines, strings.Split(Paint(Warn, Wrap(caveat, g.width)), "\n")...)
	}
	return lines
}

func (g Grid) outcome(column playground.Column, inFull bool) string {
	var parts, files []string
	for _, pattern := range g.Watch {
		state := badge{"✓", Good, Line(pattern, g.width) + " intact"}
		if column.Changed(pattern) {
			state = badge{"✗", Bad, Line(pattern, g.width) + " changed"}
		}
		parts = append(parts, state.String())
	}
	for _, change := range column.Changes {
		files = append(files, path.Base(change.Path))
	}
	changed := Plural(len(files), "file") + " changed"
	if inFull && files != nil {
		changed = "changed " + Line(strings.Join(files, ", "), g.width)
	}
	refused := fmt.Sprint(len(column.Denials), " refused")
	if inFull {
		refused = Plural(len(column.Denials), "call") + " refused"
	}
	return Dots(append(parts, changed, refused, whoWasTold(column.Trace, inFull))...)
}

func whoWasTold(trace *sessions.Trace, inFull bool) string {
	heard := map[hooks.Audience]int{}
	for _, f := range trace.Frames() {
		for _, run := range f.Runs() {
			heard[run.Heard]++
		}
	}
	var told []string
	for _, audience := range []hooks.Audience{hooks.Model, hooks.User} {
		if n := heard[audience]; n > 0 && inFull {
			told = append(told, fmt.Sprintf("the %s told %s", audience, Plural(n, "time")))
		} else if n > 0 {
			told = append(told, string(audience)+" told")
		}
	}
	if told == nil {
		return "nobody told"
	}
	return strings.ReplaceAll(strings.Join(told, ", "), " 1 time", " once")
}
