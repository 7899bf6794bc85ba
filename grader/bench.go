package grader

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// HookLimit bounds any one hook while grading.
const HookLimit = 30 * time.Second

// slots bounds the probes in flight in this process. They mostly wait for
// other processes, so there are more slots than cores.
var slots = make(chan struct{}, 2*runtime.GOMAXPROCS(0))

// Bench runs probes against one project, each in a fresh copy.
type Bench struct {
	Stage  labs.Stage
	Agent  hooks.Agent
	Assets labs.Assets
	// Session finds a session that a probe names.
	Session func(name string) (labs.Session, error)
	Options
}

// Each calls do for all items at once, and returns the results in order.
func Each[T, R any](ctx context.Context, items []T, do func(T) (R, error)) ([]R, error) {
	results, errs := make([]R, len(items)), make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { results[i], errs[i] = do(item) })
	}
	running.Wait()
	return results, cmp.Or(append([]error{ctx.Err()}, errs...)...)
}

// trial is one probe, for one of its items and one of its agents.
type trial struct {
	labs.Probe
	agent hooks.Agent
}

// Try runs probes and returns the evidence, one piece for each item and agent of each.
// An error means that hooklab could not do the job, not that a probe failed.
func (b Bench) Try(ctx context.Context, probes ...labs.Probe) ([]Evidence, error) {
	var trials []trial
	for _, probe := range probes {
		more, err := b.expand(probe)
		if err != nil {
			return nil, err
		}
		trials = append(trials, more...)
	}
	return Each(ctx, trials, func(t trial) (Evidence, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		if ctx.Err() != nil {
			return Evidence{}, ctx.Err()
		}
		return b.run(ctx, t)
	})
}

func (b Bench) expand(probe labs.Probe) (trials []trial, err error) {
	players := []hooks.Agent{b.Agent}
	if probe.Agents != nil {
		players = make([]hooks.Agent, len(probe.Agents))
		for i, id := range probe.Agents {
			if players[i], err = agents.Find(id); err != nil {
				return nil, doc.Errorf(probe.Line(), "%v", err)
			}
		}
	}
	items := probe.Each
	if items == nil {
		items = []*doc.Node{nil}
	}
	for _, item := range items {
		filled, err := probe.Fill(variables(b.Seed, probe.ID, item))
		if err != nil {
			return nil, err
		}
		for _, agent := range players {
			trials = append(trials, trial{filled, agent})
		}
	}
	return trials, nil
}

func (b Bench) run(ctx context.Context, t trial) (e Evidence, err error) {
	e = Evidence{Probe: t.ID, About: t.About, Agent: t.agent.Profile().ID, Line: t.Line()}
	session, err := b.script(t.Probe)
	if err != nil {
		return e, err
	}
	set, err := b.Stage(ctx, labs.Setting{From: cmp.Or(t.From, session.From), Folder: cmp.Or(t.Folder, session.Folder)})
	if err == nil {
		defer set.Close()
		// Hooks fail in their own ways on a full disk, so look before this copy frees its share.
		defer func() { err = cmp.Or(workspace.CheckRoom(nil), err) }()
		err = t.Before.Apply(ctx, b.Assets, set, set.Fill)
	}
	if err != nil {
		// The learner's files can be the cause, so this is a verdict, unless the disk is full.
		e.Expected, e.Happened = "a project that the probe can be set up in", err.Error()
		return e, workspace.CheckRoom(err)
	}
	request := sessions.Request{Agent: t.agent, Site: set.Site, Script: session.Script, Cap: HookLimit}
	switch {
	case t.Fire != nil:
		e.Trace, err = sessions.Fire(ctx, request, t.Fire.Shot())
	case t.Plays() && b.Player != nil:
		e.Trace, err = b.Player(ctx, request)
	case t.Plays():
		e.Trace, err = sessions.Play(ctx, request)
	}
	if err != nil {
		return e, err
	}
	filled, err := t.Fill(func(text string) string {
		return strings.ReplaceAll(set.Fill(text), "{{session_id}}", sessionID(e.Trace))
	})
	if err == nil {
		e.weigh(ctx, set, trial{filled, t.agent})
	}
	return e, err
}

// script is what the probe plays. Its options are the probe's own, unless it names a session.
func (b Bench) script(p labs.Probe) (labs.Session, error) {
	if p.Session != "" && b.Session == nil {
		return labs.Session{}, errors.New("no sessions can be named here")
	} else if p.Session != "" {
		return b.Session(p.Session)
	}
	script := sessions.Script{Title: p.About, Prompt: p.Prompt, Steps: p.Steps, Options: p.Options}
	if p.Forms() > 0 {
		script.Steps = []sessions.Step{{Action: p.Action}}
	}
	return labs.Session{Script: script}, nil
}

// sessionID is the id that the hooks were given.
func sessionID(trace *sessions.Trace) string {
	if trace == nil {
		return ""
	}
	for _, frame := range slices.Backward(trace.Frames()) {
		for _, event := range frame.Events {
			payload, _ := doc.ParseJSON([]byte(event.Stdin), doc.Strict)
			if id := payload.Get("session_id").Str(); id != "" {
				return id
			}
		}
	}
	return ""
}
