// Package stepper is the Session and Compare screens: one script, a step at a
// time, under one hook configuration or several side by side.
package stepper

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/tui/inspect"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const playPace = 1200 * time.Millisecond

// stepper is what the two screens share: the steps, and one of them in detail.
type stepper struct {
	app     *shared.App
	ctx     context.Context
	watcher shared.Watcher[*playground.Comparison]

	comparison  *playground.Comparison
	waiting     ui.Text // shown while there is none
	row, column int
	seen        int // the furthest row reached; in a single session, verdicts beyond it are kept back
	top         int
	toLast      bool // choose the last column when the next result comes
	inspector   inspect.Inspector
	// askToTrace stands before a traced run, in a project whose commands need consent.
	askToTrace func(then func())
	playing    ui.Job
}

func (s *stepper) Open(ctx context.Context) {
	s.ctx, s.waiting = ctx, ui.Note("Playing the session in a scratch copy…")
	s.inspector.Open(ctx, s.app, s.askToTrace)
	s.watcher.App, s.watcher.Done = s.app, s.show
	s.watcher.Run(ctx)
}

func (s *stepper) show(c *playground.Comparison, err error) {
	if err != nil {
		s.comparison, s.waiting = nil, ui.Problem(err)
		return
	}
	// A new run may take other branches, so keep to the same step and not the same row.
	if old := s.comparison; old != nil {
		nearest := func(row int) int {
			byOrder := func(r playground.Row, order int) int { return r.Step.Order - order }
			i, _ := slices.BinarySearchFunc(c.Rows, old.Rows[row].Step.Order, byOrder)
			return i
		}
		s.row, s.seen = nearest(s.row), nearest(s.seen)
	}
	if len(c.Columns) > 1 {
		if s.seen = len(c.Rows); s.comparison == nil {
			s.row = firstDifference(c)
		}
	}
	s.comparison = c
	if s.toLast || s.column >= len(c.Columns) {
		s.column, s.toLast = len(c.Columns)-1, false
	}
	s.move(s.row)
}

// firstDifference is the first row at which the configurations part ways.
func firstDifference(c *playground.Comparison) int {
	return max(slices.IndexFunc(c.Rows, func(r playground.Row) bool {
		return slices.ContainsFunc(r.Frames, func(f *sessions.Frame) bool { return f == nil || f.Verdict() != r.Step.Verdict() })
	}), 0)
}

func (s *stepper) rows() int {
	if s.comparison == nil {
		return 0
	}
	return len(s.comparison.Rows)
}

func (s *stepper) move(row int) {
	if s.comparison == nil {
		s.row = max(row, 0) // a key that is pressed while the session is being played still counts
		return
	}
	s.row = max(min(row, s.rows()-1), 0)
	s.seen = max(min(s.seen, s.rows()-1), s.row)
}

func (s *stepper) goTo(row int) {
	s.playing.Cancel()
	s.move(row)
}

func (s *stepper) play() {
	if s.move(s.row + 1); s.row < s.rows()-1 {
		ui.After(s.ctx, s.app.Window, &s.playing, playPace, s.play)
	}
}

func (s *stepper) playOrPause() {
	if s.playing.Running() {
		s.playing.Cancel()
		return
	}
	if s.row == s.rows()-1 {
		s.row = -1
	}
	s.play()
}

func (s *stepper) keys() []ui.Key {
	label := "play"
	if s.playing.Running() {
		label = "pause"
	}
	return slices.Concat(s.inspector.FocusKeys(), []ui.Key{
		ui.Bind("right down j enter", "step", "Step back and forward (or ↑↓, or k and j)", func() { s.goTo(s.row + 1) }).As("←→"),
		ui.Bind("left up k", "", "", func() { s.goTo(s.row - 1) }),
		ui.Bind("space", label, "Play the steps by themselves, or pause", s.playOrPause),
		ui.Bind("G end", "", "Go to the end (g goes to the start)", func() { s.goTo(s.rows()) }),
		ui.Bind("g home", "", "", func() { s.goTo(0) }),
	})
}

// status is the agent, and the place in the session.
func (s *stepper) status(agent string) string {
	place := ""
	if s.watcher.Running() {
		place = "playing…"
	} else if rows := s.rows(); rows > 0 {
		row := s.comparison.Rows[s.row]
		steps := max(s.comparison.Rows[max(rows-2, 0)].Number, row.Number)
		if place = fmt.Sprintf("step %d of %d", row.Number, steps); row.Number == 0 {
			place = string(row.Step.Kind)
		}
	}
	return view.Muted.Render(view.Dots(agent, place))
}

func (s *stepper) View(r ui.Rect) string {
	if s.comparison == nil {
		return ui.Panel{Title: "Steps", Focused: true}.View(r, s.waiting(r.Inside().Width))
	}
	const fewestRows = 3
	frame := ui.BorderHeight + s.margins()
	upper, lower := r.Rows(min(s.rows()+frame, max(r.Height*3/5, fewestRows+frame)))
	left, right := r.Columns(r.Width * 3 / 8)
	if len(s.comparison.Columns) == 1 && !inspect.FitsAbove(lower) && inspect.FitsAbove(right) {
		return ui.Beside(s.viewSteps(left), s.viewStep(right, true))
	}
	return view.Lines(s.viewSteps(upper), s.viewStep(lower, false))
}

// margins is how many lines a comparison's head and outcomes take.
func (s *stepper) margins() int {
	if columns := len(s.comparison.Columns); columns > 1 {
		return 1 + 1 + columns
	}
	return 0
}

func (s *stepper) viewSteps(r ui.Rect) string {
	inside := r.Inside()
	grid := view.NewGrid(s.comparison, inside.Width-1)
	var lines, foot []string
	if len(grid.Columns) > 1 {
		lines, foot = []string{" " + grid.Head(s.column)}, []string{ui.Rule(inside.Width)}
		for _, outcome := range grid.Outcomes() {
			foot = append(foot, " "+outcome)
		}
	}
	head, height := len(lines), max(min(s.rows(), inside.Height-len(lines)-len(foot)), 1)
	s.top = ui.Follow(s.top, s.row, s.rows(), height)
	inside.OnMouse(func(x, y int) {
		if y -= head; y > height {
			s.column = min(y-height-1, len(grid.Columns)-1)
		} else if column := grid.ColumnAt(x - 1); column >= 0 {
			s.column = column
		}
		if y >= 0 && y < height {
			s.goTo(s.top + y)
		}
	}, func(lines int) { s.goTo(s.row + lines) })
	for row := s.top; row < s.top+height; row++ {
		if row == s.row {
			lines = append(lines, grid.ChosenRow(row))
		} else {
			lines = append(lines, " "+grid.Row(row, row <= s.seen))
		}
	}
	panel := ui.Panel{Title: "Steps", Foot: ui.Hidden(s.top, s.rows()-s.top-height), Focused: !s.inspector.Focused()}
	return panel.View(r, view.Lines(append(lines, foot...)...))
}

// viewStep inspects the chosen step. With withCall it begins with the call, which a narrow list will have cut.
func (s *stepper) viewStep(r ui.Rect, withCall bool) string {
	column, title := s.comparison.Columns[s.column], ""
	f := s.comparison.Rows[s.row].Frames[s.column]
	if len(s.comparison.Columns) > 1 {
		title = column.Name
	}
	s.inspector.Show(column.Trace, f)
	s.inspector.Preface = func(width int) string {
		switch {
		case f.Kind == sessions.EndFrame:
			return view.Summary(column.Trace, width)
		case f.Kind == sessions.StartFrame:
			return view.Lines(view.Labelled("Prompt", f.Text, width), view.Labelled("Hooks", column.About, width))
		case withCall && f.Kind != sessions.ThinkFrame:
			return view.Hang(view.Bold.Render(view.Line(f.Label(), width/3))+"  ", view.Line(f.Text, 2*width), width)
		}
		return ""
	}
	notTaken := ui.Note("Under " + column.Name + " the agent never takes this step. Press tab to see another configuration.")
	return s.inspector.View(r, title, notTaken)
}
