package engine

import (
	"slices"
	"sync"

	"hooklab/sessions/hooks"
)

// maxOverlap is how many calls run together.
const maxOverlap = 10

// Use implements hooks.Actor.
func (c *Conversation) Use(given hooks.Call) hooks.Outcome {
	return c.UseAll([]hooks.Call{given}, func(int) {})[0]
}

// UseAll implements hooks.Actor.
func (c *Conversation) UseAll(given []hooks.Call, ended func(int)) []hooks.Outcome {
	var calls []*call
	for _, next := range given {
		calls = append(calls, &call{Conversation: c, given: next})
	}
	return c.batch(calls, ended)
}

// batch plays the calls of one turn of the model's.
func (c *Conversation) batch(calls []*call, ended func(int)) (outs []hooks.Outcome) {
	for _, next := range calls {
		c.calls++
		next.number = c.calls
	}
	defer func() { c.session.Calls = c.calls }()
	c.session.Calls, c.inARow = calls[0].number, 0
	c.session.Messages += 1 + len(calls)
	c.turns += hooks.Count(c.subagent == nil)
	first := &calls[0].out
	c.reload(first)
	if c.raise(hooks.Occurrence{Stage: hooks.Requested}, first); first.Ended != "" {
		if c.subagent != nil {
			c.subagent.halt(first)
		}
		return []hooks.Outcome{*first}
	}
	cutsShort := func(next *call) bool { return next.out.Interrupted || next.out.Aborted }
	played := 0
	for played < len(calls) && !slices.ContainsFunc(calls[:played], cutsShort) {
		group := c.overlapping(calls[played:])
		c.together(group)
		played += len(group)
		ended(played - 1)
	}
	c.endBatch(calls[:played])
	for _, next := range calls[:played] {
		outs = append(outs, next.out)
	}
	return outs
}

// overlapping is the first call, and those after it that run beside it.
func (c *Conversation) overlapping(calls []*call) []*call {
	rules, can := c.rules.(hooks.Overlapper)
	n := 0
	for can && len(calls) > 1 && n < min(len(calls), maxOverlap) && rules.Overlaps(calls[n].given) {
		n++
	}
	return calls[:max(n, 1)]
}

// together plays calls side by side. Only their hooks run at once: the engine and the rules attend to one call at
// a time, which holds the lock.
func (c *Conversation) together(calls []*call) {
	if len(calls) == 1 {
		calls[0].play()
		return
	}
	lock := new(sync.Mutex)
	c.overlap = lock
	var all sync.WaitGroup
	for _, next := range calls {
		lock.Lock() // here, so that they begin in order
		all.Go(func() {
			defer lock.Unlock()
			next.play()
		})
	}
	all.Wait()
	c.overlap = nil
}

// waiting lets the other calls go on while this one waits for its hooks.
func (c *Conversation) waiting(wait func()) {
	lock, number := c.overlap, c.session.Calls
	if lock == nil {
		wait()
		return
	}
	lock.Unlock()
	wait()
	lock.Lock()
	c.session.Calls = number
}

// endBatch raises the stage after a turn's calls, as part of the last one's outcome.
func (c *Conversation) endBatch(calls []*call) {
	halted := func(next *call) bool { return next.out.Ended != "" }
	last := calls[len(calls)-1]
	if !slices.ContainsFunc(calls, halted) {
		for _, next := range calls {
			last.o.Batch = append(last.o.Batch, hooks.BatchCall{Call: next.received, Number: next.number, Report: next.o.Report})
		}
		c.session.Calls = last.number
		last.reach(hooks.AfterBatch)
	}
	if !slices.ContainsFunc(calls, halted) {
		c.collect(&last.out)
		return
	}
	for _, next := range calls {
		if c.holdBack(&next.out); c.subagent != nil {
			c.subagent.halt(&next.out)
		}
	}
}
