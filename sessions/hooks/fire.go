package hooks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
)

// Plan is an agent's decision on one hook: the process to start, or why it does not fire.
type Plan func(run *Run) (spec proc.Spec, skip string)

// grace is how long other hooks get once an answer has settled an event. It stands
// for the time that a real agent takes to move on, in which a quick hook finishes.
const grace = 500 * time.Millisecond

// Fire starts all of an event's hooks that the plan admits, and waits for them. It
// returns those with an answer to read, in configuration order, and those left running.
func (h *Host) Fire(ctx context.Context, event *Event, basis Basis, plan Plan) (answered []*Run, background []*Pending) {
	return h.FireUntil(ctx, event, basis, plan, func(*Run) bool { return false })
}

// FireUntil is Fire for an agent that stops waiting once one hook's answer settles the event.
func (h *Host) FireUntil(ctx context.Context, event *Event, basis Basis, plan Plan, settles func(*Run) bool) (answered []*Run, background []*Pending) {
	var awaited []*Pending
	ended := make(chan *Pending, len(event.Runs))
	for _, run := range event.Runs {
		spec, skip := plan(run)
		spec.Stdin = event.Stdin
		h.FindScript(run, spec)
		switch {
		case skip != "" && h.StandIn == nil:
			run.Explain(Skipped, basis, skip)
		case run.Type != CommandType:
			if h.supply(run) {
				answered = append(answered, run)
			}
		case run.Async:
			background = append(background, h.start(ctx, run, spec, nil))
		default:
			run.capped = h.caps(spec)
			awaited, answered = append(awaited, h.start(ctx, run, spec, ended)), append(answered, run)
		}
	}
	for _, late := range await(awaited, ended, settles) {
		answered, background = slices.DeleteFunc(answered, func(run *Run) bool { return run == late.Run }), append(background, late)
	}
	return answered, background
}

// start runs a hook in the background, and reports its end on a channel if there is one.
func (h *Host) start(ctx context.Context, run *Run, spec proc.Spec, ended chan<- *Pending) *Pending {
	run.Fired = true
	if h.Instrument != nil {
		spec = h.Instrument(run, spec)
	}
	pending := &Pending{Run: run, done: make(chan proc.Result, 1)}
	go func() {
		if pending.done <- h.Run(ctx, spec); ended != nil {
			ended <- pending
		}
	}()
	return pending
}

// await records hooks as they end, and returns those that outlast a settled event.
func await(running []*Pending, ended <-chan *Pending, settles func(*Run) bool) []*Pending {
	var movedOn <-chan time.Time
	for len(running) > 0 {
		select {
		case first := <-ended:
			first.Finished(0)
			running = slices.DeleteFunc(running, func(p *Pending) bool { return p == first })
			if movedOn == nil && settles(first.Run) {
				movedOn = time.After(grace)
			}
		case <-movedOn:
			return running
		}
	}
	return nil
}

// Record notes how the hook's process ended.
func (r *Run) Record(p proc.Result) {
	r.Fired, r.Process = true, p
	r.Stdout, r.Stderr, r.Exit, r.TimedOut = p.Stdout, p.Stderr, p.Exit, p.TimedOut
	r.Millis = float64(p.Duration.Microseconds()) / 1000
	if p.Err != nil {
		r.Stderr = p.Err.Error()
	}
}

// supply gives a hook that needs a model or a network the script's answer, if there is one.
func (h *Host) supply(run *Run) bool {
	answer, ok := find(h.Options.Answers, func(a Answer) bool {
		return (a.Event == "" || a.Event == run.Event) && strings.Contains(run.Command, a.Match)
	})
	if !ok {
		run.Explain(NotRun, Assumed, fmt.Sprintf(
			"It would fire, but a hook of type %s cannot be run offline. The script can supply its answer, under answers.", run.Type))
		return false
	}
	stdout := answer.Output.JSON()
	if answer.Output.Is(doc.String) {
		stdout = answer.Output.Text
	}
	run.Record(proc.Result{Stdout: stdout, Finished: time.Now()})
	return true
}

// Pending is a hook that runs in the background.
type Pending struct {
	Run  *Run
	done chan proc.Result
}

// Finished records the hook's result if it has one within the wait. Once it has said yes, do not ask again.
func (p *Pending) Finished(wait time.Duration) bool {
	if len(p.done) == 0 && wait == 0 {
		return false
	}
	var expired <-chan time.Time
	if len(p.done) == 0 {
		expired = time.After(wait)
	}
	select {
	case result := <-p.done:
		p.Run.Record(result)
		return true
	case <-expired:
		return false
	}
}
