package ui

import (
	"strings"

	"hooklab/tui/view"
)

// Item is one line of a list.
type Item struct {
	Section string // a heading is drawn where this changes
	Sign    string // styled, one cell wide
	Text    string // plain
	Note    string // styled, at the right
}

// List is a column of items, one of them chosen.
type List struct {
	Cursor int
	// Moved is called when another item is chosen, and Entered when the chosen one is clicked. Either may be nil.
	Moved, Entered func()
	top            int
}

// Move chooses an item, out of count.
func (l *List) Move(to, count int) {
	if to = max(min(to, count-1), 0); to != l.Cursor {
		l.Cursor = to
		if l.Moved != nil {
			l.Moved()
		}
	}
}

// Keys move through count items.
func (l *List) Keys(count int) []Key {
	return []Key{
		Bind("down j", "move", "Move through the list (or j and k)", func() { l.Move(l.Cursor+1, count) }).As("↑↓"),
		Bind("up k", "", "", func() { l.Move(l.Cursor-1, count) }),
		Bind("home g", "", "", func() { l.Move(0, count) }),
		Bind("end G", "", "", func() { l.Move(count, count) }),
	}
}

// View draws the items around the chosen one.
func (l *List) View(r Rect, items []Item) string {
	const heading, blank = -1, -2
	var rows []int // an item's index, or one of the above
	sections := 0
	for i, item := range items {
		if item.Section != "" && (i == 0 || item.Section != items[i-1].Section) {
			sections++
		}
	}
	chosen, roomy := 0, len(items)+2*sections <= r.Height
	for i, item := range items {
		if item.Section != "" && (i == 0 || item.Section != items[i-1].Section) {
			if roomy && i > 0 {
				rows = append(rows, blank)
			}
			rows = append(rows, heading)
		}
		if i == l.Cursor {
			chosen = len(rows)
		}
		rows = append(rows, i)
	}
	l.top = Follow(l.top, chosen, len(rows), r.Height)
	r.OnMouse(func(_, y int) {
		switch row := l.top + y; {
		case row >= len(rows) || rows[row] < 0:
		case rows[row] == l.Cursor && l.Entered != nil:
			l.Entered()
		default:
			l.Move(rows[row], len(items))
		}
	}, func(lines int) { l.Move(l.Cursor+lines, len(items)) })
	var lines []string
	for row := l.top; row < min(l.top+r.Height, len(rows)); row++ {
		switch i := rows[row]; {
		case row == l.top+r.Height-1 && row < len(rows)-1 && row != chosen:
			lines = append(lines, view.Muted.Render("  ↓ more"))
		case i == heading:
			lines = append(lines, view.Muted.Bold(true).Render(view.Line(items[rows[row+1]].Section, r.Width)))
		case i == blank:
			lines = append(lines, "")
		default:
			lines = append(lines, items[i].line(i == l.Cursor, r.Width))
		}
	}
	return r.Fit(strings.Join(lines, "\n"))
}

// Follow is the first row to show, so that the chosen one and its neighbours are in view.
func Follow(top, chosen, rows, height int) int {
	margin := min(1, (height-1)/2)
	return max(min(max(top, chosen+margin+1-height), chosen-margin, rows-height), 0)
}

// Pointer marks the chosen line, by more than colour.
func Pointer(chosen bool) string {
	if chosen {
		return view.Heading.Render("▸")
	}
	return " "
}

func (item Item) line(chosen bool, width int) string {
	text := view.Line(item.Text, width)
	if chosen {
		text = view.Heading.Render(text)
	}
	if item.Sign != "" {
		text = item.Sign + " " + text
	}
	return view.Spread(Pointer(chosen)+" "+text, item.Note, width)
}
