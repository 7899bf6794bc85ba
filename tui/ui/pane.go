package ui

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/tui/view"
)

// Text lays itself out at a width.
type Text func(width int) string

// Note is a quiet remark in place of content.
func Note(text string) Text {
	return func(width int) string { return view.Paint(view.Muted, view.Wrap(text, width)) }
}

// Problem is an error in place of content.
func Problem(err error) Text {
	return func(width int) string { return view.Hang(view.Bad.Render("✗ "), err.Error(), width) }
}

// Pane is text that scrolls. It lays the text out only when it or the width has changed.
type Pane struct {
	// MoreKey is the key that the pane names when there is more to read, if that is not J.
	MoreKey string

	lines              []string
	width, height, top int
	sought             []string
	above              int // lines to show above what is sought
}

// Refresh has the text laid out again, and keeps the place in it.
func (p *Pane) Refresh() { p.lines = nil }

// Reset is Refresh for a new text, which starts at its top.
func (p *Pane) Reset() { p.lines, p.top, p.sought = nil, 0, nil }

// Seek is Reset, starting that many lines above the first of these words that the text holds.
func (p *Pane) Seek(above int, words ...string) {
	p.lines, p.top, p.sought, p.above = nil, 0, words, above
}

// Page scrolls down by that many pages, or up.
func (p *Pane) Page(pages int) { p.top += pages * max(p.height-1, 1) }

// AtTop reports whether the first line is in view.
func (p *Pane) AtTop() bool { return p.top <= 0 }

// AtEnd reports whether the last line is in view.
func (p *Pane) AtEnd() bool { return p.top+p.height >= len(p.lines) }

// Keys page the pane.
func (p *Pane) Keys() []Key { return PageKeys(p.Page) }

// PageKeys are the keys that scroll text, on every screen.
func PageKeys(page func(pages int)) []Key {
	return []Key{
		Bind("J space pgdown ctrl+d", "", "Scroll the text down and up (or PgDn and PgUp)", func() { page(1) }).As("J K"),
		Bind("K b pgup ctrl+u", "", "", func() { page(-1) }),
	}
}

// ScrollKeys are Keys and the arrows, for a pane that has the focus.
func (p *Pane) ScrollKeys() []Key {
	return append([]Key{
		Bind("down j", "scroll", "Scroll by a line (or j and k)", func() { p.top++ }).As("↑↓").If(!p.AtTop() || !p.AtEnd()),
		Bind("up k", "", "", func() { p.top-- }),
	}, p.Keys()...)
}

func (p *Pane) layOut(width int, text Text) {
	if p.lines == nil || p.width != width {
		p.lines, p.width = strings.Split(text(width), "\n"), width
	}
}

// Height is how high a panel as wide as the rect must be to show all the text.
func (p *Pane) Height(r Rect, text Text) int {
	p.layOut(r.Inside().Width, text)
	return len(p.lines) + BorderHeight
}

// View draws a panel with the part of the text that is in view. Its foot says how much is not.
func (p *Pane) View(r Rect, panel Panel, text Text) string {
	shown := p.visible(r.Inside(), text)
	panel.Foot = view.Dots(panel.Foot, p.more())
	return panel.View(r, shown)
}

func (p *Pane) visible(r Rect, text Text) string {
	p.layOut(r.Width, text)
	for _, word := range slices.Backward(p.sought) {
		if i := slices.IndexFunc(p.lines, func(line string) bool { return strings.Contains(line, word) }); i >= 0 {
			p.top = i - min(p.above, r.Height-1)
		}
	}
	p.sought = nil
	p.height, p.top = r.Height, max(min(p.top, len(p.lines)-r.Height), 0)
	r.OnMouse(nil, func(lines int) { p.top += 3 * lines })
	return strings.Join(p.lines[p.top:min(p.top+r.Height, len(p.lines))], "\n")
}

func (p *Pane) more() string {
	below, key := len(p.lines)-p.top-p.height, p.MoreKey
	if key == "" {
		key = "J"
	}
	if below <= 0 {
		return Hidden(p.top, 0)
	}
	return Hidden(p.top, below) + " " + view.Heading.Render(key)
}

// Hidden says how many lines are out of view above and below, for the foot of a panel.
func Hidden(above, below int) string {
	var parts []string
	if above > 0 {
		parts = append(parts, fmt.Sprint("↑ ", above))
	}
	if below > 0 {
		parts = append(parts, fmt.Sprint("↓ ", below))
	}
	if parts == nil {
		return ""
	}
	return view.Muted.Render(strings.Join(parts, " ") + " more")
}
