package home

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	left, right := r.Columns(min(r.Width*9/20, 48))
	items := make([]ui.Item, len(s.entries))
	for i, e := range s.entries {
		items[i] = e.Item
		if passed, total := s.passed(e.Section); e.Section != "" && total > 0 {
			items[i].SectionNote = view.Progress(passed, total, left.Width/4)
		}
	}
	list := s.list.View(left, ui.Panel{Title: "Labs", Note: s.FilterNote(), Focused: true}, items)
	if len(s.entries) == 0 {
		return ui.Beside(list, ui.Panel{}.View(right, ui.Note("No lab mentions "+s.Query+".")(right.Inside().Width)))
	}
	return ui.Beside(list, s.viewEntry(right, s.entries[s.list.Cursor]))
}

// viewEntry previews an entry. A lab's checks, guide and briefing follow, as far as there is room.
func (s *Screen) viewEntry(r ui.Rect, e entry) string {
	text := func(width int) string {
		var blocks []string
		for _, err := range append([]error{s.problem}, s.app.Library.Broken...) {
			if err != nil {
				blocks = append(blocks, ui.Problem(err)(width))
			}
		}
		return view.Blocks(append(blocks, e.preview(width))...)
	}
	if e.lab == nil {
		return s.pane.View(r, ui.Panel{Title: e.Text}, text)
	}
	const smallest, roomy = 5, 8
	panel := ui.Panel{Title: e.lab.Title, Note: view.Muted.Render(view.Line(e.lab.ID, r.Width/3))}
	upper, lower := r.Rows(s.pane.Height(r, text))
	if lower.Height < smallest {
		return s.pane.View(r, panel, text)
	}
	top := s.pane.View(upper, panel, text)
	contents, height := s.contents(lower, e.lab)
	middle, rest := lower.Rows(height)
	if rest.Height < roomy {
		return view.Lines(top, contents(lower))
	}
	briefing := func(width int) string { return view.Prose(s.app.Home.Planned(e.lab).Fill(e.lab.Briefing), width) }
	return view.Lines(top, contents(middle), s.briefing.View(rest, ui.Panel{Title: "Briefing"}, briefing))
}

// contents draws a lab's checks, beside its guide if a rect that wide holds both. It says how high they would be.
func (s *Screen) contents(r ui.Rect, l *labs.Lab) (draw func(ui.Rect) string, height int) {
	const wide = 80
	record, guideWidth := s.progress.Lab(l.ID), 0
	if r.Width >= wide && len(l.Steps) > 0 {
		guideWidth = r.Width * 2 / 5
	}
	var steps, checks []string
	for i, step := range l.Steps {
		steps = append(steps, view.Muted.Render(fmt.Sprint(i+1))+" "+view.Line(step.Title, r.Width))
	}
	for _, check := range l.Checks {
		mark := view.Muted.Render("·")
		if passed, graded := record.Checks[check.ID]; graded {
			mark = view.Mark(passed)
		}
		checks = append(checks, view.Hang(mark+" ", check.Title, r.Width-guideWidth-ui.BorderWidth))
	}
	height = lipgloss.Height(view.Lines(checks...))
	if guideWidth > 0 {
		height = max(height, len(steps))
	}
	return func(r ui.Rect) string {
		left, right := r.Columns(guideWidth)
		panel := ui.Panel{Title: "Checks", Foot: ui.Hidden(0, lipgloss.Height(view.Lines(checks...))-right.Inside().Height)}
		if guideWidth == 0 {
			return panel.View(r, view.Lines(checks...))
		}
		return ui.Beside(ui.Panel{Title: "Guide"}.View(left, view.Lines(steps...)), panel.View(right, view.Lines(checks...)))
	}, height + ui.BorderHeight
}

func preview(l *labs.Lab, record progress.Lab, width int) string {
	facts, needs := view.Dots(l.Agent.Profile().Name, view.Plural(l.Minutes, "minute")), ""
	if missing := l.Missing(); len(missing) > 0 {
		needs = view.Hang(view.Warn.Render("! "), "It needs "+strings.Join(missing, " and ")+", which this machine lacks.", width)
	} else if l.Needs != nil {
		facts = view.Dots(facts, "needs "+strings.Join(l.Needs, " and "))
	}
	actions := map[progress.Status]string{progress.NotStarted: "Start it", progress.InProgress: "Go on with it"}
	offer := view.Offer("enter", cmp.Or(actions[record.Status()], "Open it again"), width)
	return view.Blocks(view.Lines(view.Prose(l.Summary, width), view.Muted.Render(view.Line(facts, width))), needs, offer)
}
