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

// Columns cuts the rect after its first n cells, leaving room between for the line that Beside draws.
func (r Rect) Columns(n int) (left, right Rect) {
	const gap = 3
	left, right = r, r
	left.Width = n
	right.X, right.Width = r.X+n+gap, r.Width-n-gap
	return left, right
}

// Sidebar cuts the rect into a list's column, which grows with the terminal, and the rest.
func (r Rect) Sidebar() (left, right Rect) { return r.Columns(min(max(r.Width*3/10+2, 16), 40)) }

// Fit cuts or fills styled text to the rect's size.
func (r Rect) Fit(styled string) string {
	lines := strings.Split(styled, "\n")
	lines = append(lines, make([]string, max(r.Height-len(lines), 0))...)[:r.Height]
	for i, line := range lines {
		lines[i] = view.Clip(line, r.Width)
	}
	return strings.Join(lines, "\n")
}

// Beside joins the text of a left rect to what stands on its right.
func (r Rect) Beside(left, right string) string {
	lefts, rights, bar := strings.Split(r.Fit(left), "\n"), strings.Split(right, "\n"), view.Muted.Render(" │ ")
	for i := range lefts {
		lefts[i] = view.Pad(lefts[i], r.Width) + bar
		if i < len(rights) {
			lefts[i] += rights[i]
		}
	}
	return strings.Join(lefts, "\n")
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
