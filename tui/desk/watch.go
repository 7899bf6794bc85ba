package desk

import (
	"context"

	"hooklab/grader"
	"hooklab/sessions/workspace"
	"hooklab/tui/ui"
)

// maxEchoes is how many runs in a row may see the workspace change before the runs themselves are suspected.
const maxEchoes = 3

// Watcher repeats some work whenever a workspace changes.
type Watcher[T any] struct {
	Desk *Desk
	Root *workspace.Root // nil if there is nothing to watch
	// Work returns the work to do. It is called where the screens are; the work is not.
	Work   func() func(context.Context) (T, error)
	Done   func(T, error)
	Paused bool

	stamp, work, watch ui.Job
	echoes             int
}

// Running reports whether the work is under way.
func (w *Watcher[T]) Running() bool { return w.stamp.Running() || w.work.Running() }

// Pause stops or resumes the watching.
func (w *Watcher[T]) Pause(ctx context.Context, paused bool) {
	if w.Paused = paused; paused {
		w.watch.Cancel()
	} else {
		w.Run(ctx)
	}
}

// Stop cancels the work and the watching, until the next Run.
func (w *Watcher[T]) Stop() {
	w.stamp.Cancel()
	w.work.Cancel()
	w.watch.Cancel()
}

// Run does the work now, in place of any that is under way.
func (w *Watcher[T]) Run(ctx context.Context) {
	w.Stop()
	if w.Root == nil {
		ui.Run(ctx, w.Desk.App, &w.work, w.Work(), w.Done)
		return
	}
	root := *w.Root
	ui.Run(ctx, w.Desk.App, &w.stamp, func(context.Context) (workspace.Stamp, error) { return root.Stamp(), nil }, func(before workspace.Stamp, _ error) {
		w.runFrom(ctx, root, before)
	})
}

func (w *Watcher[T]) runFrom(ctx context.Context, root workspace.Root, before workspace.Stamp) {
	// A hook that writes into the workspace would set off run after run. Once that
	// is suspected, what changes during a run is put down to the run.
	echoing, work := w.echoes >= maxEchoes, w.Work()
	if !echoing {
		w.await(ctx, root, before)
	}
	var after workspace.Stamp
	ui.Run(ctx, w.Desk.App, &w.work, func(ctx context.Context) (T, error) {
		defer func() { after = root.Stamp() }()
		return work(ctx)
	}, func(result T, err error) {
		if w.echoes++; after == before {
			w.echoes = 0
		}
		w.Done(result, err)
		if echoing {
			w.await(ctx, root, after)
		}
		if echoing && after != before {
			w.Desk.Say("The workspace changed during this run. Does a hook write into it?")
		}
	})
}

func (w *Watcher[T]) await(ctx context.Context, root workspace.Root, seen workspace.Stamp) {
	if w.Paused {
		return
	}
	w.watch.Idle = true
	ui.Run(ctx, w.Desk.App, &w.watch, func(ctx context.Context) (workspace.Stamp, error) {
		return grader.AwaitChange(ctx, root, seen)
	}, func(now workspace.Stamp, _ error) {
		if w.work.Running() {
			w.echoes++
		}
		w.runFrom(ctx, root, now)
	})
}
