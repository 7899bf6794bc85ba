package lab

import (
	"context"
	"slices"

	"hooklab/grader"
	"hooklab/tui/inspect"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// scoreboard is the screen that scores the committed harness, and again after each change.
type scoreboard struct {
	of        *Screen
	scoring   shared.Watcher[*grader.Scorecard]
	card      *grader.Scorecard
	waiting   ui.Text
	task      ui.List
	take, top int
	inspector inspect.Inspector
	pane      ui.Pane
}

func (b *scoreboard) Open(ctx context.Context) {
	b.inspector.Open(ctx, b.of.app, nil)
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
	workKeys := append(b.of.editKeys(b.inspector.Place()), b.of.shellKey())
	if b.card == nil {
		return workKeys
	}
	task, n := b.chosen()
	turn := func(by int) func() {
		return func() {
			b.take = (n + by + len(task.Takes)) % len(task.Takes)
			b.pane.Reset()
		}
	}
	return slices.Concat(b.inspector.FocusKeys(), b.task.Keys(len(b.card.Tasks)), []ui.Key{
		ui.Bind("right tab", "take", "Choose a take", turn(1)).As("←→"), ui.Bind("left shift+tab", "", "", turn(-1)),
		ui.Bind("enter", "replay", "Open this take in the stepper", func() {
			b.of.stepThrough(task.ID, task.Takes[n].Evidence)
		}).If(task.Takes[n].Trace != nil),
	}, workKeys, b.inspector.HookKeys(), b.pane.Keys())
}

func (b *scoreboard) View(r ui.Rect) string {
	panel, width := ui.Panel{Title: "Tasks", Focused: !b.inspector.Focused()}, r.Inside().Width
	if b.card == nil {
		return panel.View(r, b.waiting(width))
	}
	task, n := b.chosen()
	tasks := len(b.card.Tasks)
	table, rest := r.Rows(min(1+tasks+ui.BorderHeight, r.Height*3/5))
	_, body := table.Inside().Rows(1)
	b.top = ui.Follow(b.top, b.task.Cursor, tasks, body.Height)
	body.OnMouse(func(_, y int) { b.task.Move(b.top+y, tasks) }, func(by int) { b.task.Move(b.task.Cursor+by, tasks) })
	lines := []string{" " + view.ScoreHead(b.card, width-1)}
	for i := b.top; i < min(b.top+body.Height, tasks); i++ {
		take := -1
		if i == b.task.Cursor {
			take = n
		}
		lines = append(lines, ui.Row(view.ScoreRow(b.card, i, take, width-1), take >= 0, width))
	}
	panel.Note, panel.Foot = view.Progress(b.card.Passes, b.card.Total, r.Width/6), ui.Hidden(b.top, tasks-b.top-body.Height)
	return view.Lines(panel.View(table, view.Lines(lines...)), b.viewTake(rest, task, n))
}

// viewTake shows the totals and the chosen take, above the hook that decided it if there is room.
func (b *scoreboard) viewTake(r ui.Rect, task grader.TaskScore, n int) string {
	const hookHeight = 9
	panel, e := ui.Panel{Title: "Score"}, task.Takes[n].Evidence
	text := func(width int) string {
		return view.Blocks(view.ScoreTotals(b.card, width), view.ScoreWarning(b.card, width), view.Take(task, n, false, width))
	}
	b.inspector.ShowEvidence(e)
	upper, lower := r.Rows(b.pane.Height(r, text))
	if b.inspector.Focused() {
		return b.inspector.ViewHook(r)
	} else if !b.inspector.HasHook() || lower.Height < hookHeight {
		return b.pane.View(r, panel, text)
	}
	return view.Lines(b.pane.View(upper, panel, text), b.inspector.ViewHook(lower))
}
