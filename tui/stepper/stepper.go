// Package stepper is the Session and Compare screens: one script, a step at a
// time, under one hook configuration or several side by side.
package stepper

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const playPace = 1200 * time.Millisecond

// stepper is what the two screens share: the steps above, and one of them in detail below.
type stepper struct {
	app     *shared.App
	ctx     context.Context
	watcher shared.Watcher[*playground.Comparison]

	comparison  *playground.Comparison
	waiting     ui.Text // shown while there is none
	row, column int
	seen        int // the furthest row reached; verdicts beyond it are kept back
	top         int
	toLast      bool // choose the last column when the next result comes
	detail      Detail
	playing     ui.Job
}

func (s *stepper) Open(ctx context.Context) {
	s.ctx, s.waiting = ctx, ui.Note("Playing the session in a scratch copy…")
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
			i, _ := slices.BinarySearchFunc(c.Rows, old.Rows[row].Step.Order, func(r playground.Row, order int) int { return r.Step.Order - order })
			return i
		}
		s.row, s.seen = nearest(s.row), nearest(s.seen)
	}
	s.comparison = c
	if s.toLast || s.column >= len(c.Columns) {
		s.column, s.toLast = len(c.Columns)-1, false
	}
	s.move(s.row)
}

func (s *stepper) rows() int {
	if s.comparison == nil {
		return 0
	}
	return len(s.comparison.Rows)
}

func (s *stepper) move(row int) {
	s.row = max(min(row, s.rows()-1), 0)
	s.seen = max(min(s.seen, s.rows()-1), s.row)
	s.detail.Reset()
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
	return []ui.Key{
		ui.Bind("right down j enter", "step", "Step back and forward (or ↑↓, or k and j)", func() { s.goTo(s.row + 1) }).As("←→"),
		ui.Bind("left up k", "", "", func() { s.goTo(s.row - 1) }),
		ui.Bind("space", label, "Play the steps by themselves, or pause", s.playOrPause),
		ui.Bind("G end", "", "Go to the end (g goes to the start)", func() { s.goTo(s.rows()) }),
		ui.Bind("g home", "", "", func() { s.goTo(0) }),
	}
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
		return s.waiting(r.Width)
	}
	grid := view.NewGrid(s.comparison, r.Width-1)
	var head, foot []string
	if len(grid.Columns) > 1 {
		head = []string{" " + grid.Head(s.column)}
	}
	for _, fate := range grid.Fates() {
		if s.seen < s.rows()-1 {
			fate = ""
		}
		foot = append(foot, " "+fate)
	}
	height := min(s.rows(), max(r.Height*11/20-len(head)-len(foot), 3))
	upper, lower := r.Rows(len(head) + height + len(foot))
	s.top = ui.Follow(s.top, s.row, s.rows(), height)
	upper.OnMouse(func(x, y int) {
		if column := grid.ColumnAt(x - 1); column >= 0 {
			s.column = column
		}
		if y -= len(head); y < 0 || y >= height {
			y = s.row - s.top
		}
		s.goTo(s.top + y)
	}, func(lines int) { s.goTo(s.row + lines) })
	lines := head
	for row := s.top; row < s.top+height; row++ {
		lines = append(lines, ui.Pointer(row == s.row)+grid.Row(row, row <= s.seen))
	}
	return strings.Join(append(lines, foot...), "\n") + "\n" + s.viewDetail(lower)
}

func (s *stepper) viewDetail(r ui.Rect) string {
	column, title := s.comparison.Columns[s.column], ""
	f := s.comparison.Rows[s.row].Frames[s.column]
	if len(s.comparison.Columns) > 1 {
		title = view.Heading.Render(view.Line(column.Name, r.Width))
	}
	s.detail.Preface = nil
	if f != nil && f.Kind == sessions.EndFrame {
		s.detail.Preface = func(width int) string { return view.Summary(column.Trace, width) }
	} else if f != nil && f.Kind == sessions.StartFrame {
		s.detail.Preface = func(width int) string {
			return view.Lines(view.Labelled("Prompt", f.Text, width), view.Labelled("Hooks", column.About, width))
		}
	}
	return s.detail.View(r, title, column.Trace, f, ui.Note("Under "+column.Name+" the agent never takes this step. Press tab to see another configuration."))
}
