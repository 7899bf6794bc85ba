package playground

import (
	"context"
	"errors"
	"sync"

	"hooklab/labs"
)

// Warm returns the project with one copy kept between runs, which then take turns. Each run still finds the
// project as it is at that moment, and nothing that the last run did. Call done at the end, to remove the copy;
// it waits for a run that is under way. The copy serves any Agent, so that field may be changed.
func (p Project) Warm() (warm Project, done func()) {
	w := &sharedCopy{turn: make(chan struct{}, 1)}
	if p.newReusable != nil {
		w.copy = p.newReusable()
	} else {
		w.copy = &smallCopy{newCopy: p.NewCopy}
	}
	w.life, w.end = context.WithCancel(context.Background())
	p.NewCopy = w.take
	return p, sync.OnceFunc(w.close)
}

type sharedCopy struct {
	copy reusable
	turn chan struct{} // full while the copy is in use
	life context.Context
	end  context.CancelFunc
}

func (w *sharedCopy) take(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-w.life.Done():
		return nil, errors.New("the project has been closed")
	}
	taken, err := w.copy.take(ctx, setting)
	if err != nil {
		<-w.turn
		return nil, err
	}
	taken.Close = sync.OnceFunc(func() { go w.undo(setting) })
	return taken, nil
}

// undo clears up after a run while the user reads its result, so that the next one need not wait for that.
func (w *sharedCopy) undo(setting labs.Setting) {
	defer func() { <-w.turn }()
	if w.life.Err() == nil {
		w.copy.prepare(w.life, setting)
	}
	w.copy.release()
}

func (w *sharedCopy) close() {
	w.end()
	w.turn <- struct{}{}
	w.copy.close()
}
