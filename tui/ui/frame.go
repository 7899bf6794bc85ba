package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/tui/view"
)

const minWidth, minHeight = 40, 12

// View implements tea.Model.
func (a *App) View() string {
	if len(a.stack) == 0 {
		return ""
	}
	a.zones = a.zones[:0]
	if a.width < minWidth || a.height < minHeight {
		return view.Wrap("This window is too small. hooklab is made for 80×24 and up.", a.width)
	}
	body := Rect{X: 1, Y: 2, Width: a.width - 2, Height: a.height - 4, zones: &a.zones}
	rule := Rule(body.Width)
	notice := rule
	if a.message != "" {
		notice = view.Clip(a.message+" "+Rule(body.Width-lipgloss.Width(a.message)-1), body.Width)
	}
	footer := a.footer(body.Width) // first, since a pane learns from its keys which one to name
	return view.Indent(strings.Join([]string{a.header(body.Width), rule, body.Fit(a.top().View(body)), notice, footer}, "\n"), 1)
}

func (a *App) header(width int) string {
	crumbs, status := []string{"hooklab"}, ""
	for _, screen := range a.stack {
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
