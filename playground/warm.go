package playground

import (
	"context"
	"errors"
	"sync"

	"hooklab/labs"
)

// Warm returns the project with one copy kept between runs, which then take turns. Each run still finds the
// project as it is at that moment, and nothing that the last run did. Call cool at the end, to remove the copy;
// it waits for a run that is under way. The copy serves any Agent, so that field may be changed.
func (p Project) Warm() (warm Project, cool func()) {
	w := &warmth{turn: make(chan struct{}, 1)}
	if p.keep != nil {
		w.keeper = p.keep()
	} else {
		w.keeper = &restager{stage: p.NewCopy}
	}
	w.life, w.end = context.WithCancel(context.Background())
	p.NewCopy = w.stage
	return p, sync.OnceFunc(w.cool)
}

type warmth struct {
	keeper keeper
	turn   chan struct{} // full while the copy is in use
	life   context.Context
	end    context.CancelFunc
}

func (w *warmth) stage(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-w.life.Done():
		return nil, errors.New("the project has been closed")
	}
	set, err := w.keeper.take(ctx, setting)
	if err != nil {
		<-w.turn
		return nil, err
	}
	set.Close = sync.OnceFunc(func() { go w.tidy(setting) })
	return set, nil
}

// tidy undoes a run while the user reads its result, so that the next one need not wait for that.
func (w *warmth) tidy(setting labs.Setting) {
	defer func() { <-w.turn }()
	if w.life.Err() == nil {
		w.keeper.tidy(w.life, setting)
	}
	w.keeper.release()
}

func (w *warmth) cool() {
	w.end()
	w.turn <- struct{}{}
	w.keeper.close()
}
