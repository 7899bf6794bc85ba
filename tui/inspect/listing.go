package inspect

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/sessions/coverage"
	"hooklab/tui/view"
)

// mark is what is known of one line of a script.
type mark int

const (
	unknown mark = iota
	notRun
	ran
	decided
	broke
	stepped
)

// listing is a script with its lines numbered, coloured and folded. It does that only when the text or the width changes.
type listing struct {
	text          string
	width, digits int
	laidOut       []row
}

// row is one line of the panel. A long line of the script takes several.
type row struct {
	line  int
	first bool
	code  string // styled
}

func (l *listing) rows(file coverage.File, width int) []row {
	if l.laidOut != nil && l.text == file.Text && l.width == width {
		return l.laidOut
	}
	lines := view.Highlight(file.Text, string(file.Language))
	l.text, l.width, l.digits, l.laidOut = file.Text, width, len(fmt.Sprint(len(lines))), nil
	for i, line := range lines {
		for n, code := range strings.Split(view.FoldWords(line, width-l.digits-len("*  ")), "\n") {
			l.laidOut = append(l.laidOut, row{line: i + 1, first: n == 0, code: code})
		}
	}
	return l.laidOut
}

func (l *listing) draw(r row, m mark) string {
	glyph, number := " ", strings.Repeat(" ", l.digits)
	if r.first {
		glyph = [...]string{unknown: " ", notRun: " ", ran: "●", decided: "▶", broke: "✗", stepped: "▶"}[m]
		number = fmt.Sprintf("%*d", l.digits, r.line)
	}
	whole := view.Pad(glyph+" "+number+" "+ansi.Strip(r.code), l.width)
	switch m {
	case notRun:
		return view.Muted.Render(whole)
	case decided:
		return view.Selected.Background(view.Special.GetForeground()).Render(whole)
	case broke:
		return view.Selected.Background(view.Bad.GetForeground()).Render(whole)
	case stepped:
		return view.Selected.Render(whole)
	default:
		return view.Accent.Render(glyph) + " " + view.Muted.Render(number) + " " + r.code
	}
}
