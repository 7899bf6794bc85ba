package grader

import (
	"context"
	"time"

	"hooklab/sessions/workspace"
)

const (
	// pollTime is how often a workspace is looked at. File watching fails on WSL.
	pollTime = 100 * time.Millisecond
	// quietTime is how long it must then stay the same, since a save or a commit is several writes.
	quietTime = 25 * time.Millisecond
	// lockTime is how long a git lock is waited for. One that a crash left would stay for ever.
	lockTime = 5 * time.Second
)

// AwaitChange waits until a root differs from a stamp, is quiet and holds no git lock, and returns its new stamp.
func AwaitChange(ctx context.Context, root workspace.Root, seen workspace.Stamp) (workspace.Stamp, error) {
	last, since := seen, time.Now()
	for wait := pollTime; ; {
		select {
		case <-ctx.Done():
			return seen, ctx.Err()
		case <-time.After(wait):
		}
		switch now := root.Stamp(); {
		case now != last:
			last, since, wait = now, time.Now(), quietTime
		case now == seen:
			wait = pollTime
		case !now.Locked || time.Since(since) > lockTime:
			return now, nil
		}
	}
}

// maxRestarts is how many runs in a row a change may cut short, before the runs themselves are suspected of it.
const maxRestarts = 3

// Watch calls work now and after each change to a root, until the context ends or work fails.
// A change cancels the work that is under way, since its result would be stale.
func Watch(ctx context.Context, root workspace.Root, work func(context.Context) error) error {
	for seen, restarts := root.Stamp(), 0; ctx.Err() == nil; {
		if restarts == maxRestarts {
			// A hook that writes into the workspace would set off run after run, so what changes now is not watched.
			if err := work(ctx); err != nil {
				return err
			}
			seen, _ = AwaitChange(ctx, root, root.Stamp())
			restarts = 0
			continue
		}
		current, outdate := context.WithCancel(ctx)
		changed := make(chan workspace.Stamp)
		go func() {
			now, _ := AwaitChange(current, root, seen)
			outdate()
			changed <- now
		}()
		err := work(current)
		if restarts++; root.Stamp() == seen {
			restarts = 0
		}
		if err != nil {
			outdate()
		}
		if seen = <-changed; err != nil {
			return err
		}
	}
	return nil
}
