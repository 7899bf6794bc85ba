package lab

import (
	"context"
	"slices"

	"hooklab/grader"
	"hooklab/tui/shared"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// scoreboard is the screen that scores the committed harness, and again after each change.
type scoreboard struct {
	of      *Screen
	scoring shared.Watcher[*grader.Scorecard]
	card    *grader.Scorecard
	waiting ui.Text
	task    ui.List
	take    int
	pane    ui.Pane
}

func (b *scoreboard) Open(ctx context.Context) {
	lab, w := b.of.lab, b.of.workspace
	b.waiting, b.task.Moved = ui.Note("Playing every take in a fresh checkout of HEAD…"), b.pane.Reset
	b.scoring = shared.Watcher[*grader.Scorecard]{
		App: b.of.app, Root: &w.Root,
		Work: func() func(context.Context) (*grader.Scorecard, error) {
			return func(ctx context.Context) (*grader.Scorecard, error) {
				return grader.Score(ctx, lab, w, grader.Options{})
			}
		},
		Done: func(card *grader.Scorecard, err error) {
			if b.card = card; err != nil {
				b.waiting = ui.Problem(err)
			}
			b.pane.Refresh()
		},
	}
	b.scoring.Run(ctx)
}

func (b *scoreboard) Title() (name, status string) {
	if b.scoring.Running() {
		status = view.Muted.Render("scoring…")
	}
	return "Scoreboard", status
}

// chosen is the task under the cursor, and the index of its take.
func (b *scoreboard) chosen() (grader.TaskScore, int) {
	task := b.card.Tasks[b.task.Cursor]
	return task, min(b.take, len(task.Takes)-1)
}

func (b *scoreboard) Keys() []ui.Key {
	if b.card == nil {
		return b.of.workKeys()
	}
	task, n := b.chosen()
	turn := func(by int) func() {
		return func() {
			b.take = (n + by + len(task.Takes)) % len(task.Takes)
			b.pane.Reset()
		}
	}
	return slices.Concat(b.task.Keys(len(b.card.Tasks)), []ui.Key{
		ui.Bind("right tab", "take", "Choose a take", turn(1)).As("←→"), ui.Bind("left", "", "", turn(-1)),
		ui.Bind("enter", "step", "Open this take in the stepper", func() {
			b.of.app.Push(stepper.OfTrace(b.of.app, task.ID, task.Takes[n].Trace, task.Takes[n].Step))
		}).If(task.Takes[n].Trace != nil),
	}, b.of.workKeys(), b.pane.Keys("space", "b"))
}

func (b *scoreboard) View(r ui.Rect) string {
	if b.card == nil {
		return b.waiting(r.Width)
	}
	task, n := b.chosen()
	lines := []string{"  " + view.ScoreHead(b.card, r.Width-2)}
	for i := range b.card.Tasks {
		take := -1
		if i == b.task.Cursor {
			take = n
		}
		lines = append(lines, ui.Pointer(take >= 0)+" "+view.ScoreRow(b.card, i, take, r.Width-2))
	}
	table, rest := r.Rows(len(lines) + 1)
	table.OnMouse(func(_, y int) { b.task.Move(y-1, len(b.card.Tasks)) }, func(by int) { b.task.Move(b.task.Cursor+by, len(b.card.Tasks)) })
	return view.Lines(append(lines, ui.Rule(r.Width), b.pane.View(rest, func(width int) string {
		return view.Blocks(view.ScoreTotals(b.card, width), view.ScoreWarning(b.card, width), view.Take(task, n, false, width))
	}))...)
}
