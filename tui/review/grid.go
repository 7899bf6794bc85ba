package review

import (
	"fmt"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const nameWidth, cellWidth = 22, 3

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	if s.class == nil {
		return s.waiting(r.Width)
	}
	lab := s.class.Labs[s.lab]
	head := strings.Repeat(" ", nameWidth)
	for i := range lab.Checks {
		head += fmt.Sprintf("%2d ", i+1)
	}
	_, rest := r.Rows(1)
	grid, rest := rest.Rows(min(len(s.rows), r.Height/2))
	s.top = ui.Follow(s.top, s.list.Cursor, len(s.rows), grid.Height)
	grid.OnMouse(s.click, func(by int) { s.list.Move(s.list.Cursor+by, len(s.rows)) })
	lines := []string{view.Muted.Render(head)}
	for row := s.top; row < s.top+grid.Height; row++ {
		lines = append(lines, s.row(s.rows[row], row == s.list.Cursor))
	}
	check := lab.Checks[s.column]
	caption := view.Accent.Render(view.Line(fmt.Sprintf("%d %s: %s", s.column+1, check.ID, check.Title), r.Width))
	_, rest = rest.Rows(2)
	return view.Lines(append(lines, caption, ui.Rule(r.Width), s.pane.View(rest, func(width int) string {
		stuck := s.class.Statistics(lab)
		return view.Blocks(view.Tallies("Checks most failed", stuck.Failed, len(stuck.Failed), width),
			view.Tallies("Wrong turns most taken", stuck.WrongTurns, len(stuck.WrongTurns), width), view.ClassNotes(s.class, width))
	}))...)
}

func (s *Screen) click(x, y int) {
	row, column := s.top+y, s.column
	if at := (x - nameWidth) / cellWidth; x >= nameWidth && at < len(s.class.Labs[s.lab].Checks) {
		column = at
	}
	if row == s.list.Cursor && column == s.column {
		s.enter()
	}
	s.list.Cursor, s.column = row, column
}

func (s *Screen) row(w *cohort.Work, chosen bool) string {
	line := view.Pad(ui.Pointer(chosen)+" "+view.Line(w.Learner.Label, nameWidth-3), nameWidth)
	for i := range w.Lab.Checks {
		cell := view.Muted.Render("·")
		if w.Report != nil {
			cell = view.Mark(w.Report.Checks[i].Passed)
		}
		if chosen && i == s.column {
			line += view.Heading.Render("[") + cell + view.Heading.Render("]")
		} else {
			line += " " + cell + " "
		}
	}
	return line + "  " + view.Muted.Render(view.Effort(w))
}
