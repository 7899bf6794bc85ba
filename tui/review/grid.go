package review

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/grader/cohort"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// The widths of a grid's parts. A cell has room for the brackets that mark it.
const widestName, narrowestLab, widestLab, checkWidth, narrowestNote = 22, 7, 16, 4, 24

// grid is what stands beside the learners' names.
type grid struct {
	panel     ui.Panel
	heads     []string
	cellWidth int
	cell      func(l *cohort.Learner, column int) string
	note      func(l *cohort.Learner) string
	caption   string // about the chosen column
}

// rows counts the learners, and below them those who have not handed in.
func (s *Screen) rows() int { return len(s.class.Learners) + len(s.class.Missing) }

func (s *Screen) column() int {
	if s.byCheck {
		return s.check
	}
	return s.lab
}

func (s *Screen) chooseColumn(to int) {
	if s.byCheck {
		s.check = max(min(to, len(s.class.Labs[s.lab].Checks)-1), 0)
	} else {
		s.lab, s.check = max(min(to, len(s.class.Labs)-1), 0), 0
	}
	s.pane.Reset()
}

func (s *Screen) labsGrid(room int) grid {
	all := s.class.Labs
	g := grid{
		panel:     ui.Panel{Title: "Class", Note: view.Muted.Render(view.HandedIn(s.class))},
		cellWidth: narrowestLab, caption: all[s.lab].ID + ": " + all[s.lab].Title, note: view.Stuck,
		cell: func(l *cohort.Learner, i int) string { return view.WorkSign(l.WorkOn(all[i])) },
	}
	for _, lab := range all {
		g.heads, g.cellWidth = append(g.heads, lab.ID), max(g.cellWidth, min(len(lab.ID)+2, room/len(all), widestLab))
	}
	return g
}

func (s *Screen) checksGrid(room int) grid {
	lab := s.class.Labs[s.lab]
	g := grid{cellWidth: checkWidth, caption: fmt.Sprintf("%d  %s", s.check+1, lab.Checks[s.check].Title)}
	for i := range lab.Checks {
		g.heads = append(g.heads, fmt.Sprint(i+1))
	}
	g.cell = func(l *cohort.Learner, i int) string {
		if w := l.WorkOn(lab); w != nil && w.Report != nil {
			return view.Mark(w.Report.Checks[i].Passed)
		}
		return view.Muted.Render("·")
	}
	g.note = func(l *cohort.Learner) string {
		if w := l.WorkOn(lab); w != nil {
			return view.Effort(w)
		}
		return "not started"
	}
	started, passed := s.class.WorkOn(lab), 0
	for _, w := range started {
		if w.Status() == cohort.Passed {
			passed++
		}
	}
	g.panel = ui.Panel{Title: lab.Title, Note: view.Progress(passed, len(started), max(room/4, 1))}
	return g
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	if s.class == nil {
		return s.pane.View(r, ui.Panel{Title: "Class", Focused: true}, s.waitingText())
	}
	const margins = 2 // the head, and the caption
	upper, lower := r.Rows(min(s.rows()+margins+ui.BorderHeight, r.Height*2/3))
	stuck := ui.Panel{Title: "Where the class is stuck in " + s.class.Labs[s.lab].ID}
	return view.Lines(s.viewGrid(upper), s.pane.View(lower, stuck, s.stuck))
}

// waitingText is laid out anew each time, since it may hold a bar that moves.
func (s *Screen) waitingText() ui.Text {
	s.pane.Refresh()
	return s.waiting
}

func (s *Screen) viewGrid(r ui.Rect) string {
	var names []string
	for _, l := range s.class.Learners {
		names = append(names, l.Label)
	}
	names = append(names, s.class.Missing...)
	nameWidth, width := 0, r.Inside().Width
	for i, name := range names {
		names[i] = view.Line(name, min(widestName, width/4))
		nameWidth = max(nameWidth, ansi.StringWidth(names[i])+1)
	}
	room := width - nameWidth - min(narrowestNote, width/3)
	g := s.labsGrid(room)
	if s.byCheck {
		g = s.checksGrid(room)
	}
	columns := min(max(room/g.cellWidth, 1), len(g.heads))
	_, body := r.Inside().Rows(1)
	body.Height--
	s.top = ui.Follow(s.top, s.list.Cursor, len(names), body.Height)
	s.left = ui.Follow(s.left, s.column(), len(g.heads), columns)
	body.OnMouse(func(x, y int) {
		column := s.column()
		if at := (x - 1 - nameWidth) / g.cellWidth; x > nameWidth && at < columns {
			column = s.left + at
		}
		s.click(s.top+y, column)
	}, func(by int) { s.list.Move(s.list.Cursor+by, len(names)) })

	cells := func(cell func(column int) string) (line string) {
		for i := s.left; i < s.left+columns; i++ {
			line += view.Pad(cell(i), g.cellWidth)
		}
		return line
	}
	head := cells(func(i int) string { return " " + view.Line(g.heads[i], g.cellWidth-1) })
	lines := []string{view.Muted.Render(strings.Repeat(" ", 1+nameWidth) + head)}
	for row := s.top; row < min(s.top+body.Height, len(names)); row++ {
		rest := " " + view.Warn.Render("has not handed in")
		if row < len(s.class.Learners) {
			l := s.class.Learners[row]
			rest = cells(func(i int) string {
				if row == s.list.Cursor && i == s.column() {
					return "[" + g.cell(l, i) + "]"
				}
				return " " + g.cell(l, i)
			}) + " " + view.Muted.Render(view.Line(g.note(l), width))
		}
		lines = append(lines, ui.Row(view.Pad(names[row], nameWidth)+rest, row == s.list.Cursor, width))
	}
	place := ""
	if columns < len(g.heads) {
		place = view.Muted.Render(fmt.Sprintf("← %d of %d →", s.column()+1, len(g.heads)))
	}
	lines = append(lines, view.Spread(view.Accent.Render(view.Line(g.caption, width)), place, width))
	g.panel.Focused, g.panel.Foot = true, ui.Hidden(s.top, len(names)-s.top-body.Height)
	return g.panel.View(r, view.Lines(lines...))
}

func (s *Screen) click(row, column int) {
	if row == s.list.Cursor && column == s.column() {
		s.enter()
	}
	s.list.Move(row, s.rows())
	s.chooseColumn(column)
}

func (s *Screen) stuck(width int) string {
	problem := ""
	if s.problem != nil {
		problem = ui.Problem(s.problem)(width)
	}
	tallies := s.class.Statistics(s.class.Labs[s.lab])
	return cmp.Or(view.Blocks(problem, s.chosenFailure(width),
		view.Tallies("Checks most failed", tallies.Failed, len(tallies.Failed), width),
		view.Tallies("Wrong turns most taken", tallies.WrongTurns, len(tallies.WrongTurns), width),
		view.ClassNotes(s.class, width),
	), ui.Note("No check fails.")(width))
}

// chosenFailure is what the chosen learner's app tells them about the check that stops them, or the chosen one.
func (s *Screen) chosenFailure(width int) string {
	w := s.work()
	if w == nil || w.Report == nil {
		return ""
	}
	at := w.StuckOn()
	if s.byCheck {
		at = s.check
	}
	if at < 0 || w.Report.Checks[at].Passed {
		return ""
	}
	message := strings.ReplaceAll(w.Report.Checks[at].Message, "\n", " ")
	return view.Hang(view.Mark(false)+" ", view.Line(w.Learner.Label+": "+message, 2*width), width)
}
