package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// The sizes from which the parts are shown at once: the explanation above the rest, or beside it.
const (
	tallWidth, tallHeight = 72, 26
	wideWidth, wideHeight = 114, 12
	// smallestPanel has two lines inside it.
	smallestPanel = ui.BorderHeight + 2
)

// FitsAbove reports whether a rect holds every part, with the explanation above the rest.
func FitsAbove(r ui.Rect) bool { return r.Width >= tallWidth && r.Height >= tallHeight }

// View draws the step. The title, if any, says whose it is. With no step, it draws otherwise.
func (in *Inspector) View(r ui.Rect, title string, otherwise ui.Text) string {
	if in.frame == nil {
		return ui.Panel{Title: title}.View(r, otherwise(r.Inside().Width))
	}
	left, right := in.columns()
	explanation := in.panel(why)
	explanation.Title, explanation.Note = view.Dots(explanation.Title, title), view.Verdict(in.frame)
	switch {
	case !FitsAbove(r) && (r.Width < wideWidth || r.Height < wideHeight):
		return in.viewTabs(r, title)
	case left == nil && right == nil:
		return in.viewPart(r, explanation, why)
	case FitsAbove(r):
		above, below := r.Rows(min(max(in.height(r, why), r.Height/3), r.Height/2))
		return view.Lines(in.viewPart(above, explanation, why), in.viewColumns(below, left, right))
	}
	first, rest := r.Columns(r.Width * 37 / 100)
	return ui.Beside(in.viewPart(first, explanation, why), in.viewColumns(rest, left, right))
}

// ViewHook draws the script, beside its stdin and output if there is room. They have no numbers, and no keys.
func (in *Inspector) ViewHook(r ui.Rect) string {
	plain := func(p part) ui.Panel {
		panel := in.panel(p)
		panel.Sign, panel.Title = "", strings.TrimPrefix(panel.Title, partNames[script]+" · ")
		in.panes[p].MoreKey = "enter"
		return panel
	}
	if r.Width < tallWidth || r.Height < 2*smallestPanel {
		return in.script.view(r, plain(script))
	}
	left, right := r.Columns(r.Width * 56 / 100)
	rows := in.stack(right, []part{output, stdin})
	streams := view.Lines(in.viewPart(rows[0], plain(output), output), in.viewPart(rows[1], plain(stdin), stdin))
	return ui.Beside(in.script.view(left, plain(script)), streams)
}

// columns are the parts that have something to show, and the chosen one, in two columns.
func (in *Inspector) columns() (left, right []part) {
	f := in.frame
	has := [partCount]bool{
		script: in.HasHook(), stdin: in.event() != nil, output: in.HasHook() && in.hook().Fired, model: f.Heard() != "",
		diff: len(f.Changes) > 0 || f.Kind == sessions.EndFrame && len(in.trace.Changes) > 0,
	}
	keep := func(parts ...part) (kept []part) {
		for _, p := range parts {
			if has[p] || p == in.chosen {
				kept = append(kept, p)
			}
		}
		return kept
	}
	if left = keep(script, diff); left == nil {
		return keep(model), keep(stdin, output)
	}
	return left, keep(stdin, output, model)
}

func (in *Inspector) viewColumns(r ui.Rect, left, right []part) string {
	if left == nil || right == nil {
		return in.viewColumn(r, slices.Concat(left, right))
	}
	first, second := r.Columns(r.Width * 54 / 100)
	return ui.Beside(in.viewColumn(first, left), in.viewColumn(second, right))
}

func (in *Inspector) viewColumn(r ui.Rect, parts []part) string {
	var panels []string
	for i, row := range in.stack(r, parts) {
		panels = append(panels, in.viewPart(row, in.panel(parts[i]), parts[i]))
	}
	return view.Lines(panels...)
}

// stack shares out a column's height. The chosen part gets all that it can use, short of hiding the others.
func (in *Inspector) stack(r ui.Rect, parts []part) []ui.Rect {
	wanted := make([]int, len(parts))
	for i, p := range parts {
		wanted[i] = in.height(r, p)
	}
	if chosen := slices.Index(parts, in.chosen); chosen >= 0 {
		share := max((r.Height-wanted[chosen])/max(len(parts)-1, 1), smallestPanel)
		for i := range wanted {
			if i != chosen {
				wanted[i] = min(wanted[i], share)
			}
		}
	}
	return r.Stack(wanted...)
}

func (in *Inspector) height(r ui.Rect, p part) int {
	if p == script {
		return in.script.height(r)
	}
	return in.panes[p].Height(r, in.text(p, r.Inside().Height))
}

// panel has a part's number and name, and what is known of it at a glance.
func (in *Inspector) panel(p part) ui.Panel {
	panel := ui.Panel{Sign: view.Muted.Render(fmt.Sprint(int(p) + 1)), Title: view.Dots(partNames[p], in.gist(p))}
	if p == in.chosen {
		panel.Sign = view.Selected.Render(fmt.Sprintf("[%d]", int(p)+1))
	}
	if in.panes[p].MoreKey = fmt.Sprint(int(p) + 1); p == in.chosen {
		in.panes[p].MoreKey = ""
	}
	if p == script {
		panel.Note = in.count()
	}
	return panel
}

func (in *Inspector) count() string {
	if len(in.runs) < 2 {
		return ""
	}
	return view.Muted.Render(fmt.Sprintf("hook %d of %d", in.run+1, len(in.runs)))
}

func (in *Inspector) gist(p part) string {
	switch run := in.hook(); {
	case p == stdin && in.event() != nil:
		return in.event().Name
	case p == script && run != nil:
		return in.script.name()
	case p != output || run == nil || !run.Fired:
		return ""
	case run.Unfinished():
		return "had not ended"
	default:
		return fmt.Sprintf("%s · %.0f ms", view.RunStatus(run), run.Millis)
	}
}

func (in *Inspector) viewPart(r ui.Rect, panel ui.Panel, p part) string {
	r.OnMouse(func(int, int) { in.choose(p) }, nil)
	if p == script {
		return in.script.view(r, panel)
	}
	return in.panes[p].View(r, panel, in.text(p, r.Inside().Height))
}

// viewTabs draws the chosen part alone, with every part's name in the border.
func (in *Inspector) viewTabs(r ui.Rect, title string) string {
	const numbered = 72 // the width from which there is room for the tabs' numbers
	tabs, ends := "", []int{}
	for p, name := range partNames {
		if r.Width >= numbered {
			name = fmt.Sprint(p+1, " ", name)
		}
		if part(p) == in.chosen {
			tabs += view.Selected.Render("[" + name + "]")
		} else {
			tabs += view.Muted.Render(" " + name + " ")
		}
		ends = append(ends, lipgloss.Width(tabs))
	}
	in.panes[in.chosen].MoreKey = ""
	about := in.gist(in.chosen)
	if in.chosen == output && in.HasHook() {
		about = view.Dots(in.hook().Name(), about)
	}
	panel := ui.Panel{Title: title, Note: tabs}
	if about = view.Line(about, r.Width/2); about != "" {
		panel.Foot = view.Dots(view.Bold.Render(about), in.count())
	}
	drawn := in.viewPart(r, panel, in.chosen)
	border, _ := r.Rows(1)
	start := r.Width - ui.BorderWidth/2 - lipgloss.Width(tabs)
	border.OnMouse(func(x, _ int) {
		if p := slices.IndexFunc(ends, func(end int) bool { return x-start < end }); x >= start && p >= 0 {
			in.choose(part(p))
		}
	}, nil)
	return drawn
}
