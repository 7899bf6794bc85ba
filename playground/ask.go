package playground

import (
	"context"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Ask puts a call to the hooks of each event that would come before it, until one refuses. The call does not run.
// The trace has one frame. If prepare is not nil, it first readies the copy.
func (p Project) Ask(ctx context.Context, action hooks.Action, prepare func(workspace.Site) error, c Conditions) (*sessions.Trace, error) {
	return p.use(ctx, sessions.Script{}, c, func(request sessions.Request) (all *sessions.Trace, err error) {
		if prepare != nil {
			if err := prepare(request.Site); err != nil {
				return nil, err
			}
		}
		var out hooks.Outcome
		for _, shot := range gates(p.Agent, action.Rewrite(p.Portable)) {
			if all, err = sessions.Fire(ctx, request, shot); err != nil {
				return nil, err
			}
			f := all.Steps[0]
			out.Join(f.Outcome)
			out.Asked, out.IsError, out.Aborted = out.Asked || f.Asked, f.IsError, f.Aborted
			if f.Outcome = out; out.Denied || out.Ended != "" {
				break
			}
		}
		return all, nil
	})
}

// gates are the events that can stop a call, in the order that the agent raises them.
func gates(agent hooks.Agent, action hooks.Action) (shots []sessions.Shot) {
	profile := agent.Profile()
	general, neutral := profile.EventAt(hooks.BeforeTool), profile.Action(agent.Call(action))
	if profile.ReadsFirst && (neutral.Write != nil || neutral.Edit != nil) {
		shots = append(shots, sessions.Shot{Event: general.Name, Action: hooks.Action{Read: neutral.Path()}})
	}
	shots = append(shots, sessions.Shot{Event: general.Name, Action: action})
	// Of the events for one kind of tool, the first is the agent's; any others belong to its editor.
	own := slices.IndexFunc(profile.Events, func(e hooks.EventSpec) bool {
		return e.Moment == hooks.BeforeTool && e.Only == neutral.Kind() && neutral.Tool == ""
	})
	if own >= 0 {
		shots = append(shots, sessions.Shot{Event: profile.Events[own].Name, Action: action})
	}
	return shots
}
