package grader

import (
	"context"

	"hooklab/labs"
	"hooklab/sessions"
)

// replay plays a trial again, with the same values filled in, and tests no expectation.
func (r Runner) replay(t trial, session labs.Session) sessions.Replay {
	if r.LaterCopy != nil {
		r.NewCopy = r.LaterCopy
	}
	return func(ctx context.Context, adjust func(*sessions.Request)) (*sessions.Trace, error) {
		set, err := r.open(ctx, t, session)
		if err != nil {
			return nil, err
		}
		defer set.Close()
		request, err := r.request(t, set, session)
		if err != nil {
			return nil, err
		}
		adjust(&request)
		if t.Fire != nil {
			return sessions.Fire(ctx, request, t.Fire.Shot())
		}
		return sessions.Play(ctx, request)
	}
}
