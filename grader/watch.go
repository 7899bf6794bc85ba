package grader

import (
	"context"
	"time"

	"hooklab/sessions/workspace"
)

const (
	// pollTime is how often a workspace is looked at. File watching fails on WSL.
	pollTime = 250 * time.Millisecond
	// quietTime is how long it must then stay the same, since a save or a commit is several writes.
	quietTime = 50 * time.Millisecond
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
