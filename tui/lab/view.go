package lab

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// roomyHeight is the height from which a verdict has its picture. Below that, the script needs the room.
const roomyHeight = 27

// block is one panel of text in the right-hand column.
type block struct {
	panel ui.Panel
	pane  *ui.Pane
	text  ui.Text
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	left, right := r.Sidebar()
	panel := ui.Panel{Title: s.lab.Title, Focused: !s.inspector.Focused()}
	return ui.Beside(s.list.View(left, panel, s.items(left.Width/4)), s.viewPage(right))
}

// viewPage stacks the page's text, a verdict, its hints and its hook. The hook is left out where room is short.
func (s *Screen) viewPage(r ui.Rect) string {
	const hookHeight, fairHeight = 8, 14
	blocks := s.blocks(r)
	e, _ := s.evidence()
	if e.Uncommitted != "" {
		e = grader.Evidence{} // its script and its line to edit are those of the last commit
	}
	s.inspector.ShowEvidence(e)
	var wanted []int
	needed, used := hookHeight, 0
	for _, b := range blocks {
		height := b.pane.Height(r, b.text)
		wanted, needed, used = append(wanted, height), needed+min(height, fairHeight), used+height
	}
	var below func(ui.Rect) string
	switch {
	case s.inspector.Focused() && (r.Height < roomyHeight || len(blocks) > 1):
		blocks, wanted, below = blocks[:1], []int{min(wanted[0], r.Height/3), r.Height}, s.inspector.ViewHook
	case s.inspector.HasHook() && needed <= r.Height:
		wanted, below = append(wanted, hookHeight), s.inspector.ViewHook
	case s.page().section == guide && len(blocks) == 1 && used+len(s.lab.Checks)+ui.BorderHeight <= r.Height:
		wanted, below = append(wanted, 0), s.viewGoals
	}
	rows := r.Stack(wanted...)
	var panels []string
	for i, b := range blocks {
		panels = append(panels, b.pane.View(rows[i], b.panel, b.text))
	}
	if below != nil {
		panels = append(panels, below(rows[len(blocks)]))
	}
	return view.Lines(panels...)
}

func (s *Screen) blocks(r ui.Rect) (blocks []block) {
	if s.problem != nil {
		advice := ui.Note("Press c to try again, or r to build the workspace afresh.")
		text := func(width int) string { return view.Blocks(ui.Problem(s.problem)(width), advice(width)) }
		blocks = append(blocks, block{ui.Panel{Title: "Not checked"}, new(ui.Pane), text})
	}
	if p := s.page(); p.text != nil {
		blocks = append(blocks, block{ui.Panel{Title: p.title, Foot: s.tickNote(p.step)}, &s.text, p.text})
	}
	check, ok := s.shownCheck()
	if !ok {
		return blocks
	}
	result, _ := s.result(check.ID)
	roomy := r.Height >= roomyHeight
	panel := ui.Panel{Sign: s.mark(check.ID), Title: check.Title}
	blocks = append(blocks, block{panel, &s.verdict, func(width int) string { return s.verdictText(check, roomy, width) }})
	if hints := check.Revealed(s.record, s.workspace); hints != nil && !result.Passed {
		panel := ui.Panel{Title: "Hints", Note: view.Heading.Render("l") + view.Muted.Render(" read more")}
		blocks = append(blocks, block{panel, &s.hints, func(width int) string { return view.Hints(hints, len(check.Hints), width) }})
	}
	return blocks
}

// shownCheck is the check whose verdict is on the page. In the guide, a hook that the learner has just broken
// comes before the step's own check, since nothing else can be mended until that is.
func (s *Screen) shownCheck() (labs.Check, bool) {
	p := s.page()
	id := p.check
	if s.unanswered(p.step) {
		id = "" // a verdict would give the prediction away
	}
	if own, graded := s.result(id); p.section == guide && s.report != nil && !crashed(own) {
		if i := slices.IndexFunc(s.report.Checks, crashed); i >= 0 && s.edited {
			id = s.report.Checks[i].ID
		} else if s.regressed != "" && (own.Passed || !graded) {
			id = s.regressed
		}
	}
	check, err := s.lab.Check(id)
	return check, err == nil
}

func crashed(check playground.Check) bool {
	return !check.Passed && len(check.Evidence) > 0 && check.Evidence[0].Crash() != nil && check.Evidence[0].Uncommitted == ""
}

// evidence is the try to look into for the verdict on the page: the first failure that has a trace, or else a pass.
func (s *Screen) evidence() (grader.Evidence, bool) {
	check, _ := s.shownCheck()
	result, _ := s.result(check.ID)
	if !result.Passed {
		return result.Steppable()
	}
	i := slices.IndexFunc(result.Evidence, func(e grader.Evidence) bool { return e.Trace != nil && e.Step != "" })
	if i < 0 {
		return grader.Evidence{}, false
	}
	return result.Evidence[i], true
}

func (s *Screen) verdictText(check labs.Check, withPicture bool, width int) string {
	result, graded := s.result(check.ID)
	picture := ""
	if withPicture {
		picture = s.inspector.Lifecycle(width)
	}
	switch {
	case !graded:
		return ui.Note("Not checked yet.")(width)
	case !result.Passed:
		failures := 1
		if !s.inspector.HasHook() && s.page().text == nil {
			failures = 4 // nothing else wants the room
		}
		return view.Blocks(view.Failure(result.Result, failures, false, width, result.Findings...), picture)
	}
	var tried []string
	for _, e := range result.Evidence {
		line := view.Hang(view.Mark(true)+" ", strings.ReplaceAll(e.About, "`", ""), width)
		if e.About != "" && !slices.Contains(tried, line) {
			tried = append(tried, line)
		}
	}
	if tried == nil {
		tried = []string{view.Good.Render("It passes.")}
	}
	return view.Blocks(view.Lines(tried...), picture)
}

// viewGoals fills the room below a short page with the checks, whose titles the list may have cut.
func (s *Screen) viewGoals(r ui.Rect) string {
	var lines []string
	for _, check := range s.lab.Checks {
		if !check.Extension {
			lines = append(lines, s.mark(check.ID)+" "+view.Line(check.Title, r.Inside().Width-2))
		}
	}
	return ui.Panel{Title: "To pass this lab"}.View(r, view.Lines(lines...))
}

// showHints brings the newest hint into view.
func (s *Screen) showHints() {
	check, _ := s.shownCheck()
	s.hints.Seek(0, fmt.Sprintf("Hint %d of", s.record.Hints[check.ID]))
}

// scroll pages through the column's panels as if they were one text.
func (s *Screen) scroll(pages int) {
	blocks := s.blocks(ui.Rect{})
	if pages < 0 {
		slices.Reverse(blocks)
	}
	for _, b := range blocks {
		if pages > 0 && !b.pane.AtEnd() || pages < 0 && !b.pane.AtTop() {
			b.pane.Page(pages)
			return
		}
	}
}

// refresh has every text laid out again.
func (s *Screen) refresh() {
	s.text.Refresh()
	s.verdict.Refresh()
	s.hints.Refresh()
}
