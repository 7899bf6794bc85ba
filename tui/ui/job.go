package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// finished is the rest of a job, to be run where the screens are.
type finished func()

// Job is slow work that a screen does one of at a time. Starting it again cancels the run before.
type Job struct {
	// Idle marks work that only waits, such as watching a folder. Nobody waits for it in turn.
	Idle   bool
	cancel context.CancelFunc
}

// Running reports whether a result is still to come.
func (j *Job) Running() bool { return j.cancel != nil }

// Cancel ends the work, and drops its result.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
}

// Run does work in the background, and then gives its result to then, unless it was cancelled.
// The work must not touch the screen's state; then may.
func Run[T any](ctx context.Context, w *Window, j *Job, work func(context.Context) (T, error), then func(T, error)) {
	j.Cancel()
	ctx, j.cancel = context.WithCancel(ctx)
	counted := !j.Idle
	if counted {
		w.busy++
	}
	done := make(chan tea.Msg, 1)
	w.workers.Go(func() {
		result, err := work(ctx)
		done <- finished(func() {
			if counted {
				w.busy--
			}
			if ctx.Err() == nil {
				j.Cancel()
				then(result, err)
			}
		})
	})
	w.queued = append(w.queued, func() tea.Msg { return <-done })
}

// CleanUp does some clearing up in the background. The app waits for it before it ends.
func (w *Window) CleanUp(work func()) { w.workers.Go(work) }

// After calls then once a while has passed, unless the job is cancelled first.
func After(ctx context.Context, w *Window, j *Job, wait time.Duration, then func()) {
	j.Idle = true
	Run(ctx, w, j, func(ctx context.Context) (time.Time, error) {
		select {
		case <-ctx.Done():
			return time.Time{}, ctx.Err()
		case now := <-time.After(wait):
			return now, nil
		}
	}, func(time.Time, error) { then() })
}
