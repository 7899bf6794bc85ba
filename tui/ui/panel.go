package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/tui/view"
)

// A panel's border and margin take this many lines, and this many cells of each line.
const (
	BorderHeight = 2
	BorderWidth  = 4
)

// Panel is a box with words in its border. Every screen is made of them.
type Panel struct {
	Sign  string // styled, before the title
	Title string // plain
	Note  string // styled, at the top right
	Foot  string // styled, at the bottom right
	// Focused marks the one panel that the arrow keys move in. Its border is heavy, so that it shows without colour.
	Focused bool
}

// Inside is the part of a panel's rect that its content gets.
func (r Rect) Inside() Rect {
	r.X, r.Width = r.X+BorderWidth/2, max(r.Width-BorderWidth, 0)
	r.Y, r.Height = r.Y+BorderHeight/2, max(r.Height-BorderHeight, 0)
	return r
}

// View draws the panel around styled content, at exactly the rect's size.
func (p Panel) View(r Rect, content string) string {
	if r.Height < BorderHeight {
		return strings.Join(r.fit(""), "\n")
	}
	border, edge, heading := lipgloss.RoundedBorder(), view.Muted, view.Bold
	if p.Focused {
		border, edge, heading = lipgloss.ThickBorder(), view.Accent, view.Heading
	}
	title := p.Sign
	if p.Title != "" {
		title = strings.TrimLeft(p.Sign+" "+heading.Render(view.Line(p.Title, r.Width)), " ")
	}
	rule := func(first, left, right, last string) string {
		room := r.Width - len("[]")
		right = spaced(right, room)
		left = spaced(left, room-lipgloss.Width(right))
		fill := strings.Repeat(border.Top, max(room-lipgloss.Width(left+right), 0))
		return edge.Render(first) + left + edge.Render(fill) + right + edge.Render(last)
	}
	lines, side := []string{rule(border.TopLeft, title, p.Note, border.TopRight)}, edge.Render(border.Left)
	for _, line := range r.Inside().fit(content) {
		lines = append(lines, side+" "+line+" "+side)
	}
	return strings.Join(append(lines, rule(border.BottomLeft, "", p.Foot, border.BottomRight)), "\n")
}

// spaced sets words apart from the border that they stand in, within a width.
func spaced(styled string, width int) string {
	if styled == "" || width < len(" … ") {
		return ""
	}
	return " " + view.Clip(styled, width-2) + " "
}

// Rule is a horizontal line.
func Rule(width int) string { return view.Muted.Render(strings.Repeat("─", max(width, 0))) }
