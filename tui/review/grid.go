package review

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/grader/cohort"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const nameWidth, cellWidth = 22, 3

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	width := r.Inside().Width
	if s.class == nil {
		return ui.Panel{Title: "Class", Focused: true}.View(r, s.waiting(width))
	}
	lab := s.class.Labs[s.lab]
	head := strings.Repeat(" ", nameWidth)
	for i := range lab.Checks {
		head += fmt.Sprintf("%2d ", i+1)
	}
	const margins = 2 // the head, and the caption
	upper, lower := r.Rows(min(len(s.rows)+margins+ui.BorderHeight, r.Height*3/5))
	_, grid := upper.Inside().Rows(1)
	grid.Height--
	s.top = ui.Follow(s.top, s.list.Cursor, len(s.rows), grid.Height)
	grid.OnMouse(s.click, func(by int) { s.list.Move(s.list.Cursor+by, len(s.rows)) })
	lines, passed := []string{view.Muted.Render(head)}, 0
	for row, w := range s.rows {
		if chosen := row == s.list.Cursor; row >= s.top && row < s.top+grid.Height {
			lines = append(lines, ui.Row(s.row(w, chosen), chosen, width))
		}
		if w.Report != nil && w.Report.Passed {
			passed++
		}
	}
	lines = append(lines, view.Accent.Render(view.Line(fmt.Sprintf("%d  %s", s.column+1, lab.Checks[s.column].Title), width)))
	panel := ui.Panel{
		Title: lab.Title, Focused: true,
		Note: view.Progress(passed, len(s.rows), r.Width/8), Foot: ui.Hidden(s.top, len(s.rows)-s.top-grid.Height),
	}
	return view.Lines(panel.View(upper, view.Lines(lines...)), s.pane.View(lower, ui.Panel{Title: "Where the class is stuck"}, s.stuck))
}

func (s *Screen) stuck(width int) string {
	tallies := s.class.Statistics(s.class.Labs[s.lab])
	return cmp.Or(view.Blocks(
		view.Tallies("Checks most failed", tallies.Failed, len(tallies.Failed), width),
		view.Tallies("Wrong turns most taken", tallies.WrongTurns, len(tallies.WrongTurns), width),
		view.ClassNotes(s.class, width),
	), ui.Note("No check fails.")(width))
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
	line := view.Pad(view.Line(w.Learner.Label, nameWidth-2), nameWidth-1)
	for i := range w.Lab.Checks {
		cell := view.Muted.Render("·")
		if w.Report != nil {
			cell = view.Mark(w.Report.Checks[i].Passed)
		}
		if chosen && i == s.column {
			line += "[" + cell + "]"
		} else {
			line += " " + cell + " "
		}
	}
	return line + "  " + view.Muted.Render(view.Effort(w))
}
