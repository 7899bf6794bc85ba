package shared

import (
	"context"

	"hooklab/grader"
	"hooklab/sessions/workspace"
	"hooklab/tui/ui"
)

// maxSelfTriggered is how many runs in a row may see the workspace change before the runs themselves are suspected.
const maxSelfTriggered = 3

// Watcher repeats some work whenever a workspace changes.
type Watcher[T any] struct {
	App  *App
	Root *workspace.Root // nil if there is nothing to watch
	// Work returns the work to do. It is called where the screens are; the work is not.
	Work   func() func(context.Context) (T, error)
	Done   func(T, error)
	Paused bool

	stamp, work, watch ui.Job
	selfTriggered      int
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
		ui.Run(ctx, w.App.Window, &w.work, w.Work(), w.Done)
		return
	}
	root := *w.Root
	stamp := func(context.Context) (workspace.Stamp, error) { return root.Stamp(), nil }
	ui.Run(ctx, w.App.Window, &w.stamp, stamp, func(before workspace.Stamp, _ error) {
		w.runFrom(ctx, root, before)
	})
}

func (w *Watcher[T]) runFrom(ctx context.Context, root workspace.Root, before workspace.Stamp) {
	// A hook that writes into the workspace would set off run after run. Once that
	// is suspected, what changes during a run is put down to the run.
	looping, work := w.selfTriggered >= maxSelfTriggered, w.Work()
	if !looping {
		w.await(ctx, root, before)
	}
	var after workspace.Stamp
	ui.Run(ctx, w.App.Window, &w.work, func(ctx context.Context) (T, error) {
		defer func() { after = root.Stamp() }()
		return work(ctx)
	}, func(result T, err error) {
		if w.selfTriggered++; after == before {
			w.selfTriggered = 0
		}
		w.Done(result, err)
		if looping {
			w.await(ctx, root, after)
		}
		if looping && after != before {
			w.App.Say("The workspace changed during this run. Does a hook write into it?")
		}
	})
}

func (w *Watcher[T]) await(ctx context.Context, root workspace.Root, seen workspace.Stamp) {
	if w.Paused {
		return
	}
	w.watch.Idle = true
	ui.Run(ctx, w.App.Window, &w.watch, func(ctx context.Context) (workspace.Stamp, error) {
		return grader.AwaitChange(ctx, root, seen)
	}, func(now workspace.Stamp, _ error) {
		if w.work.Running() {
			w.selfTriggered++
		}
		w.runFrom(ctx, root, now)
	})
}
