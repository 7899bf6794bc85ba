package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"hooklab/tui/view"
)

const minWidth, minHeight = 40, 12

// View implements tea.Model.
func (w *Window) View() string { return w.drawn }

// draw is done in Update and not in View, so that a screen can start the work for just what it shows.
func (w *Window) draw() string {
	if len(w.stack) == 0 {
		return ""
	}
	w.zones = w.zones[:0]
	if w.width < minWidth || w.height < minHeight {
		return view.Wrap("This window is too small. hooklab is made for 80×24 and up.", w.width)
	}
	lines := w.body(Rect{Y: 1, Width: w.width, Height: w.height - 2, zones: &w.zones})
	if w.message != "" {
		// It stands in the bottom border, so that it moves nothing and hides no key.
		last := len(lines) - 1
		lines[last] = overlay(lines[last], view.Selected.Render(" "+view.Line(w.message, w.width-4)+" "), 1)
	}
	return strings.Join(slices.Concat([]string{" " + w.header(w.width-2)}, lines, []string{" " + w.footer(w.width-2)}), "\n")
}

// unfocus takes the marks of focus and selection from a screen that a dialog covers.
var unfocus = strings.NewReplacer("┏", "╭", "┓", "╮", "┗", "╰", "┛", "╯", "━", "─", "┃", "│", "▸", " ")

// body is the present screen, or a dialog over the dimmed screen that it belongs to.
func (w *Window) body(r Rect) []string {
	d, ok := w.top().(*dialog)
	if !ok {
		return r.fit(w.top().View(r))
	}
	lines := r.fit("")
	for _, below := range slices.Backward(w.stack) {
		if !isDialog(below.Screen) {
			lines = r.fit(view.Paint(view.Faint, unfocus.Replace(ansi.Strip(below.View(r)))))
			break
		}
	}
	w.zones = w.zones[:0] // the mouse cannot reach under a dialog
	box := d.place(r)
	for i, line := range strings.Split(d.View(box), "\n") {
		lines[box.Y-r.Y+i] = overlay(lines[box.Y-r.Y+i], line, box.X)
	}
	return lines
}

// overlay puts styled text over a styled line, from a cell on.
func overlay(line, text string, from int) string {
	width, to := lipgloss.Width(line), from+lipgloss.Width(text)
	// A wide character that is cut in two leaves a cell to fill.
	return view.Pad(view.Pad(ansi.Truncate(line, from, ""), from)+text+ansi.TruncateLeft(line, to, ""), width)
}

func (w *Window) header(width int) string {
	crumbs, status := []string{"hooklab"}, ""
	for _, screen := range w.stack {
		if !isDialog(screen.Screen) {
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
