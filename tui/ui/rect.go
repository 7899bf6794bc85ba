package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/tui/view"
)

// Rect is a part of the terminal to draw in.
type Rect struct {
	X, Y, Width, Height int
	zones               *[]zone
}

// zone is a rect that answers the mouse.
type zone struct {
	Rect
	click func(x, y int)
	wheel func(lines int)
}

// Rows cuts the rect below its first n lines.
func (r Rect) Rows(n int) (top, rest Rect) {
	top, rest = r, r
	top.Height = min(max(n, 0), r.Height)
	rest.Y, rest.Height = r.Y+top.Height, r.Height-top.Height
	return top, rest
}

// Columns cuts the rect after its first n cells.
func (r Rect) Columns(n int) (left, right Rect) {
	left, right = r, r
	left.Width = min(max(n, 0), r.Width)
	right.X, right.Width = r.X+left.Width, r.Width-left.Width
	return left, right
}

// Sidebar cuts the rect into a list's column, which grows with the terminal, and the rest.
func (r Rect) Sidebar() (left, right Rect) { return r.Columns(min(r.Width/4+9, r.Width*2/5, 46)) }

// Stack cuts the rect into one row for each wanted height. Where they do not all fit, the tallest give way.
// Any room that is left goes to the last.
func (r Rect) Stack(wanted ...int) []Rect {
	heights, left := make([]int, len(wanted)), r.Height
	for grown := true; grown; {
		grown = false
		for i := range heights {
			if left > 0 && heights[i] < wanted[i] {
				heights[i], left, grown = heights[i]+1, left-1, true
			}
		}
	}
	heights[len(heights)-1] += left
	rows := make([]Rect, len(heights))
	for i, height := range heights {
		rows[i], r = r.Rows(height)
	}
	return rows
}

// fit cuts or fills styled text to exactly the rect's size.
func (r Rect) fit(styled string) []string {
	lines := strings.Split(styled, "\n")
	lines = append(lines, make([]string, max(r.Height-len(lines), 0))...)[:r.Height]
	for i, line := range lines {
		lines[i] = view.Pad(line, r.Width)
	}
	return lines
}

// Beside joins panels of one height, from left to right.
func Beside(panels ...string) string {
	lines := strings.Split(panels[0], "\n")
	for _, panel := range panels[1:] {
		for i, line := range strings.SplitN(panel, "\n", len(lines)) {
			lines[i] += line
		}
	}
	return strings.Join(lines, "\n")
}

// OnMouse makes the rect answer clicks, in its own coordinates, and the wheel. Either may be nil.
func (r Rect) OnMouse(click func(x, y int), wheel func(lines int)) {
	*r.zones = append(*r.zones, zone{r, click, wheel})
}

func (w *Window) point(msg tea.MouseMsg) {
	if msg.Action != tea.MouseActionPress {
		return
	}
	for _, z := range slices.Backward(w.zones) {
		x, y := msg.X-z.X, msg.Y-z.Y
		switch {
		case x < 0 || y < 0 || x >= z.Width || y >= z.Height:
			continue
		case msg.Button == tea.MouseButtonLeft && z.click != nil:
			z.click(x, y)
		case msg.Button == tea.MouseButtonWheelUp && z.wheel != nil:
			z.wheel(-1)
		case msg.Button == tea.MouseButtonWheelDown && z.wheel != nil:
			z.wheel(1)
		default:
			continue
		}
		return
	}
}
