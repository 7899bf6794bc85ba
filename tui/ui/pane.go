package ui

import (
	"slices"
	"strings"

	"hooklab/tui/view"
)

// Pane is text that scrolls. It lays the text out only when it or the width has changed.
type Pane struct {
	// MoreKey is the key that the pane names when there is more to read.
	MoreKey string

	lines              []string
	width, height, top int
	sought             []string
}

// Refresh has the text laid out again, and keeps the place in it.
func (p *Pane) Refresh() { p.lines = nil }

// Reset is Refresh for a new text, which starts at its top.
func (p *Pane) Reset() { p.lines, p.top = nil, 0 }

// ToEnd is Refresh with the end of the text in view.
func (p *Pane) ToEnd() { p.lines, p.top = nil, 1<<30 }

// Seek is Reset, starting at the first of these words that the text holds.
func (p *Pane) Seek(words ...string) { p.lines, p.top, p.sought = nil, 0, words }

// Keys page the pane down and up with those keys, and with the usual ones.
func (p *Pane) Keys(down, up string) []Key {
	p.MoreKey = down
	return []Key{
		Bind(down+" pgdown ctrl+d", "", "Read on in the text ("+up+" goes back)", func() { p.top += max(p.height-3, 1) }),
		Bind(up+" pgup ctrl+u", "", "", func() { p.top -= max(p.height-3, 1) }),
	}
}

// View draws the part of the text that is in view.
func (p *Pane) View(r Rect, text func(width int) string) string {
	if p.lines == nil || p.width != r.Width {
		p.lines, p.width = strings.Split(text(r.Width), "\n"), r.Width
	}
	for _, word := range slices.Backward(p.sought) {
		if i := slices.IndexFunc(p.lines, func(line string) bool { return strings.Contains(line, word) }); i >= 0 {
			p.top = i - 2 // the line before it, and one to say that there is more above
		}
	}
	p.sought = nil
	p.height, p.top = r.Height, max(min(p.top, len(p.lines)-r.Height), 0)
	r.OnMouse(nil, func(lines int) { p.top += 3 * lines })
	shown := append([]string{}, p.lines[p.top:min(p.top+r.Height, len(p.lines))]...)
	if below := len(p.lines) - p.top - r.Height; below > 0 && len(shown) > 1 {
		shown[len(shown)-1] = view.Muted.Render(view.Dots("↓ "+view.Plural(below+1, "more line"), p.MoreKey))
	}
	if p.top > 0 && len(shown) > 2 {
		shown[0] = view.Muted.Render("↑ " + view.Plural(p.top+1, "line") + " above")
	}
	return r.Fit(strings.Join(shown, "\n"))
}
