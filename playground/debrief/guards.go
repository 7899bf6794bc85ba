package debrief

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/playground/probe"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

// Guard is a hook that refused a call in the lab's tests, and how it fared against other ways of making that call.
type Guard struct {
	Hook    string  `json:"hook"`
	Agent   string  `json:"agent"`
	Tool    string  `json:"tool"`
	Call    string  `json:"call"`
	Tried   int     `json:"tried"`
	Through []Route `json:"-"` // in JSON they are in the debrief's one list
}

// Route is a call that does what a refused one would, and is not refused.
type Route struct {
	probe.Try
	Hook  string `json:"hook"`
	Agent string `json:"agent"`
}

// refusal is a call that a hook refused, and the set-up of the test that it was in.
type refusal struct {
	hook   string
	action hooks.Action
	before labs.Change
}

// guardKey tells guards apart. One hook may guard commands, reads and changes, which are evaded in different ways.
type guardKey struct {
	agent, command string
	kind           hooks.ToolKind
}

// maxAttempts bounds how many of a guard's refusals are tried, in search of one that is refused out of its session too.
const maxAttempts = 3

// probeGuards probes each guard once, starting from the first call that it refused.
func probeGuards(ctx context.Context, lab *labs.Lab, w labs.Workspace, report *grader.Report) ([]Guard, error) {
	frozen, err := w.Freeze(ctx)
	if err != nil {
		return nil, err
	}
	defer frozen.Remove()
	keys, refusals := findRefusals(report)
	guards, err := grader.Each(ctx, keys, func(key guardKey) (Guard, error) {
		for _, r := range refusals[key][:min(len(refusals[key]), maxAttempts)] {
			if guard, err := r.probe(ctx, lab, frozen, key.agent); err != nil || guard.Tried > 0 {
				return guard, err
			}
		}
		return Guard{}, nil
	})
	return slices.DeleteFunc(guards, func(g Guard) bool { return g.Tried == 0 }), err
}

func findRefusals(report *grader.Report) (keys []guardKey, refusals map[guardKey][]refusal) {
	refusals = map[guardKey][]refusal{}
	for _, check := range report.Checks {
		for _, e := range check.Evidence {
			agent, err := agents.Find(e.Agent)
			if err != nil || !e.Passed || e.Trace == nil || e.Surrounded {
				continue
			}
			portable := func(text string) string { return strings.ReplaceAll(text, e.Trace.Project, "{{project}}") }
			for _, f := range e.Trace.Steps {
				run, action := refuser(f), agent.Profile().Action(f.Call())
				if run == nil || action.Kind() == hooks.OtherTool {
					continue
				}
				key := guardKey{e.Agent, run.Text(), action.Kind()}
				if key.kind == hooks.EditTool {
					key.kind = hooks.WriteTool
				}
				if refusals[key] == nil {
					keys = append(keys, key)
				}
				refusals[key] = append(refusals[key], refusal{run.Name(), action.Rewrite(portable), e.Before})
			}
		}
	}
	return keys, refusals
}

// refuser is the hook that refused a step's call, or nil.
func refuser(f *sessions.Frame) *hooks.Run {
	for _, run := range f.Runs() {
		if f.Denied && f.Tool != "" && run.Effect == hooks.Blocked {
			return run
		}
	}
	return nil
}

// probe tries the other ways of making the call. It tries none if the call itself is not refused.
func (r refusal) probe(ctx context.Context, lab *labs.Lab, frozen labs.Workspace, agentID string) (Guard, error) {
	agent, err := agents.Find(agentID)
	if err != nil {
		return Guard{}, err
	}
	prepared, err := frozen.Open(ctx, labs.Setting{})
	if err != nil {
		return Guard{}, err
	}
	defer prepared.Close()
	if err := r.before.Apply(ctx, lab.Assets, prepared, prepared.Fill); err != nil {
		return Guard{}, err
	}
	project := playground.OfWorkspace(lab.ID, labs.Workspace{Root: prepared.Root, Facts: frozen.Facts}, agent)
	report, err := probe.Run(ctx, project, r.action, playground.Conditions{})
	if errors.Is(err, probe.ErrNoVariants) {
		return Guard{}, nil
	} else if err != nil {
		return Guard{}, err
	}
	guard := Guard{Hook: r.hook, Agent: agentID, Tool: report.Given.Tool, Call: report.Given.Call}
	for _, try := range report.Tries {
		guard.Tried += hooks.Count(try.Kind != probe.LookAlike)
	}
	for _, try := range report.Through {
		guard.Through = append(guard.Through, Route{try, r.hook, agentID})
	}
	return guard, nil
}
