package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/tui/view"
)

const minWidth, minHeight = 40, 12

// View implements tea.Model.
func (w *Window) View() string {
	if len(w.stack) == 0 {
		return ""
	}
	w.zones = w.zones[:0]
	if w.width < minWidth || w.height < minHeight {
		return view.Wrap("This window is too small. hooklab is made for 80×24 and up.", w.width)
	}
	body := Rect{X: 1, Y: 2, Width: w.width - 2, Height: w.height - 4, zones: &w.zones}
	rule := Rule(body.Width)
	notice := rule
	if w.message != "" {
		notice = view.Clip(w.message+" "+Rule(body.Width-lipgloss.Width(w.message)-1), body.Width)
	}
	footer := w.footer(body.Width) // first, since a pane learns from its keys which one to name
	return view.Indent(strings.Join([]string{w.header(body.Width), rule, body.Fit(w.top().View(body)), notice, footer}, "\n"), 1)
}

func (w *Window) header(width int) string {
	crumbs, status := []string{"hooklab"}, ""
	for _, screen := range w.stack {
		if _, isDialog := screen.Screen.(*dialog); !isDialog {
			var name string
			if name, status = screen.Title(); name != "" {
				crumbs = append(crumbs, view.Line(name, width))
			}
		}
	}
	last := len(crumbs) - 1
	// Where the trail is too long, its start gives way.
	for last > 0 && lipgloss.Width(strings.Join(crumbs, " › ")+status)+2 > width {
		crumbs, last = crumbs[1:], last-1
	}
	trail := view.Muted.Render(strings.Join(append(crumbs[:last:last], ""), " › ")) + view.Heading.Render(crumbs[last])
	return view.Spread(trail, status, width)
}

// Rule is a horizontal line.
func Rule(width int) string { return view.Muted.Render(strings.Repeat("─", max(width, 0))) }
