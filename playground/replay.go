package playground

import (
	"context"

	"hooklab/sessions"
)

// useTwice is use for a trace that can be replayed. A replay is always in a copy, even if the first run was in place.
func (p Project) useTwice(
	ctx context.Context, script sessions.Script, c Conditions, first, again sessions.Player,
) (*sessions.Trace, error) {
	trace, err := p.use(ctx, script, c, func(request sessions.Request) (*sessions.Trace, error) { return first(ctx, request) })
	if err != nil {
		return trace, err
	}
	if p.inPlace {
		p.NewCopy = p.aside
	}
	trace.Replay = func(ctx context.Context, adjust func(*sessions.Request)) (*sessions.Trace, error) {
		return p.use(ctx, script, c, func(request sessions.Request) (*sessions.Trace, error) {
			adjust(&request)
			return again(ctx, request)
		})
	}
	return trace, nil
}
