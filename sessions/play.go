package sessions

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
)

// MaxRepeats is how often the scripted model repeats its last words to a Stop hook that sends it back.
const MaxRepeats = 30

// Play runs a script through hooklab's own engine. When it returns, every process it started has ended.
func Play(ctx context.Context, request Request) (*Trace, error) {
	r, err := Record(ctx, request)
	if err != nil {
		return nil, err
	}
	host := r.Host()
	defer host.Group.Close()
	conversation := engine.Start(ctx, r.Agent, host)
	defer conversation.Release()
	r.Drive(ctx, conversation)
	r.Trace.Config = conversation.Loaded(r.Trace.Config)
	return r.Finish(ctx)
}

// Drive takes an actor through the whole script, and records each step.
func (r *Recorder) Drive(ctx context.Context, actor hooks.Actor) {
	p := play{Recorder: r, agent: actor, walk: NewWalk(r.Script.Steps), lastSay: hooks.DefaultSay}
	p.run(ctx)
}

// Host is what the request runs on. Close its group afterwards.
func (r *Request) Host() *hooks.Host {
	return &hooks.Host{
		Site: r.Site, Options: r.Script.Options, Group: r.Site.NewGroup(), Cap: r.Cap, Only: r.Only,
		ProjectOnly: r.ProjectOnly, PreApproved: r.PreApproved, SkipTool: r.SkipTool, Instrument: r.Instrument, Prompt: r.Script.Prompt,
	}
}

type play struct {
	*Recorder
	agent   hooks.Actor
	walk    *Walk
	lastSay string
	repeats int // of the last say, after the script ran out
}

func (p *play) run(ctx context.Context) {
	t := p.Trace
	t.Start = &Frame{Place: Place{ID: "start"}, Kind: StartFrame, Text: cmp.Or(p.Script.Prompt, hooks.DefaultPrompt)}
	opening := p.agent.Open()
	if opening.Ended == "" {
		opening.Join(p.agent.Prompt(t.Start.Text))
	}
	p.Complete(ctx, t.Start, opening)

	var closing hooks.Outcome
	for working := opening.Ended == "" && !opening.Idle; ctx.Err() == nil; {
		if working && p.walk.AtTurnEnd() {
			closing.Join(p.runOut(ctx))
			working = false
		}
		if !working {
			for _, move := range p.walk.EndTurn() {
				p.skip(move)
			}
		}
		move, more := p.walk.Next()
		if !more {
			break
		}
		if closing.Ended == hooks.TurnLimit || opening.Ended == hooks.NotStarted {
			p.skip(move) // the run is over, so a further prompt is not reached
			continue
		}
		working = p.step(ctx, p.walk, move) && (working || move.Compact == "")
	}
	closing.Join(p.agent.Close())
	t.End = &Frame{Place: Place{ID: "end", Order: MaxSteps + 1}, Kind: EndFrame}
	if closing.StopBlocked {
		t.End.Text = fmt.Sprintf("The script has run out, so the model says its last words %d times", p.repeats)
	}
	p.Complete(ctx, t.End, closing)
}

// step plays one move, and reports whether the turn goes on.
func (p *play) step(ctx context.Context, walk *Walk, move Move) bool {
	if len(move.Parallel) > 0 {
		return p.parallel(ctx, walk, move)
	}
	f := p.Add(move)
	var out hooks.Outcome
	switch f.Kind {
	case ThinkFrame:
		out = p.agent.Think(f.Text)
	case SayFrame:
		if f.Within == "" {
			p.lastSay = f.Text
		}
		out = p.agent.Stop(f.Text)
	case PromptFrame:
		p.Trace.Ended = hooks.Completed
		out = p.agent.Prompt(f.Text)
	case SubagentFrame:
		out = p.delegate(ctx, f, move)
	case CompactFrame:
		out = p.agent.Compact(f.Text)
	default:
		out = p.agent.Use(f.Call())
	}
	p.Complete(ctx, f, out)
	walk.React(move, out)
	return out.Ended == "" && !out.Idle && (f.Kind != SayFrame || out.StopBlocked)
}

// skip records a move that is not reached, with the steps that are part of it.
func (p *play) skip(move Move) {
	if len(move.Parallel) == 0 {
		p.Add(move)
	}
	for _, inner := range append(move.calls(), move.delegated()...) {
		p.skip(inner)
	}
}

// parallel plays calls that the model makes in one turn. Each has a frame, and the step itself has none.
func (p *play) parallel(ctx context.Context, walk *Walk, move Move) bool {
	var frames []*Frame
	var calls []hooks.Call
	moves := move.calls()
	for i, call := range moves {
		frames = append(frames, p.Add(call))
		calls = append(calls, frames[i].Call())
	}
	outs := p.agent.UseAll(calls, func(i int) { p.noteChanges(ctx, frames[i]) })
	var all hooks.Outcome
	for i, out := range outs {
		p.Complete(ctx, frames[i], out)
		all.Join(out)
	}
	walk.React(move, all)
	for i, out := range slices.Backward(outs) { // the branch that is added last is played first
		walk.React(moves[i], out)
	}
	return all.Ended == ""
}

// delegate plays a subagent's steps, whose frames follow its own.
func (p *play) delegate(ctx context.Context, f *Frame, move Move) hooks.Outcome {
	walk := new(Walk).push(move.delegated())
	out := p.agent.Delegate(move.Subagent.Subagent, func() {
		if !walk.AtTurnEnd() {
			p.noteChanges(ctx, f)
		}
		for working := true; working && !walk.AtTurnEnd() && ctx.Err() == nil; {
			next, _ := walk.Next()
			working = p.step(ctx, walk, next)
		}
	})
	for _, unreached := range walk.EndTurn() {
		p.skip(unreached)
	}
	return out
}

// runOut ends a turn that the script has no more steps for: the model repeats its last words.
func (p *play) runOut(ctx context.Context) (all hooks.Outcome) {
	for turn := 1; ; turn++ {
		out := p.agent.Stop(p.lastSay)
		all.Join(out)
		p.repeats++
		if !out.StopBlocked || ctx.Err() != nil {
			return all
		}
		if turn == MaxRepeats {
			all.Ended = hooks.TurnLimit
			all.Note = fmt.Sprintf("hooklab ended the run after %d turns in which a Stop hook sent the model back.", MaxRepeats)
			if out.Endless {
				all.Note += " " + p.Agent.Profile().Name + " would go on for ever."
			}
			return all
		}
	}
}
