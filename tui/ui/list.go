package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/tui/view"
)

// Item is one line of a list.
type Item struct {
	Section     string // a heading is drawn where this changes
	SectionNote string // styled, at the right of that heading
	Sign        string // styled, one cell wide
	Text        string // plain
	Note        string // styled, at the right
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
		Bind("down j", "move", "Move through the list (or j and k)", func() { l.Move(l.Cursor+1, count) }).As("↑↓").Minor(),
		Bind("up k", "", "", func() { l.Move(l.Cursor-1, count) }),
		Bind("home g", "", "", func() { l.Move(0, count) }),
		Bind("end G", "", "", func() { l.Move(count, count) }),
	}
}

// row is one line of a list's panel: a line of an item, the heading above it, or a blank.
type row struct {
	item    int // -1 for a blank
	heading bool
	text    string // the item's, or a part of it
	first   bool
}

// layOut gives the rows, and the first of the chosen item's. As far as there is room, long items are folded and not
// cut, and sections stand apart.
func (l *List) layOut(items []Item, r Rect) (rows []row, chosen int) {
	starts := func(i int) bool { return i == 0 || items[i].Section != items[i-1].Section }
	texts, headings, folds := make([][]string, len(items)), 0, 0
	for i, item := range items {
		texts[i] = []string{view.Line(item.Text, 3*r.Width)}
		if starts(i) && item.Section != "" {
			headings++
		}
		if room := item.room(r.Width); len(items) < r.Height && ansi.StringWidth(texts[i][0]) > room {
			texts[i] = strings.Split(view.Wrap(texts[i][0], room), "\n")
			folds += len(texts[i]) - 1
		}
	}
	spare := r.Height - len(items) - headings
	folded := folds <= spare
	if folded {
		spare -= folds
	}
	for i, item := range items {
		if starts(i) && i > 0 && headings <= spare {
			rows = append(rows, row{item: -1})
		}
		if starts(i) && item.Section != "" {
			rows = append(rows, row{item: i, heading: true})
		}
		if i == l.Cursor {
			chosen = len(rows)
		}
		if !folded {
			texts[i] = []string{strings.Join(texts[i], " ")}
		}
		for n, text := range texts[i] {
			rows = append(rows, row{item: i, text: text, first: n == 0})
		}
	}
	return rows, chosen
}

// View draws a panel with the items around the chosen one.
func (l *List) View(r Rect, panel Panel, items []Item) string {
	shown, hidden := l.visible(r.Inside(), items)
	panel.Foot = view.Dots(panel.Foot, hidden)
	return panel.View(r, shown)
}

func (l *List) visible(r Rect, items []Item) (shown, hidden string) {
	rows, chosen := l.layOut(items, r)
	l.top = Follow(l.top, chosen, len(rows), r.Height)
	r.OnMouse(func(_, y int) {
		switch at := l.top + y; {
		case at >= len(rows) || rows[at].item < 0 || rows[at].heading:
		case rows[at].item == l.Cursor && l.Entered != nil:
			l.Entered()
		default:
			l.Move(rows[at].item, len(items))
		}
	}, func(lines int) { l.Move(l.Cursor+lines, len(items)) })
	var lines []string
	for _, row := range rows[l.top:min(l.top+r.Height, len(rows))] {
		switch {
		case row.item < 0:
			lines = append(lines, "")
		case row.heading:
			item := items[row.item]
			lines = append(lines, view.Spread(view.Bold.Render(view.Line(item.Section, r.Width)), item.SectionNote, r.Width))
		default:
			lines = append(lines, items[row.item].line(row, row.item == l.Cursor, r.Width))
		}
	}
	return strings.Join(lines, "\n"), Hidden(l.top, len(rows)-l.top-r.Height)
}

// Follow is the first row to show, so that the chosen one and its neighbours are in view.
func Follow(top, chosen, rows, height int) int {
	margin := max(min(1, (height-1)/2), 0)
	return max(min(max(top, chosen+margin+1-height), chosen-margin, rows-height), 0)
}

// Row is a styled line of a list or a table, one cell in from the left. The chosen one is a bar of that width,
// with a pointer for terminals that have no colour.
func Row(styled string, chosen bool, width int) string {
	if chosen {
		return view.Selected.Render(view.Pad("▸"+ansi.Strip(styled), width))
	}
	return view.Pad(" "+styled, width)
}

// margin is what stands before the item's text.
func (item Item) margin() string {
	if item.Sign == "" {
		return ""
	}
	return item.Sign + " "
}

// room is how many cells the item's text has, in a list of that width.
func (item Item) room(width int) int {
	if item.Note != "" {
		width -= ansi.StringWidth(item.Note) + 2
	}
	return width - 1 - ansi.StringWidth(item.margin())
}

func (item Item) line(r row, chosen bool, width int) string {
	if r.first {
		return Row(view.Spread(item.margin()+r.text, item.Note, width-1), chosen, width)
	}
	line := view.Pad(view.Indent(r.text, 1+ansi.StringWidth(item.margin())), width)
	if chosen {
		return view.Selected.Render(line)
	}
	return line
}
