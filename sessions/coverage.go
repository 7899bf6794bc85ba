package sessions

import "context"

// Replay plays a session or an event again in a fresh copy, with hooklab's own engine, after adjusting its request.
type Replay func(ctx context.Context, adjust func(*Request)) (*Trace, error)
