package playground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

// AllAgents is the value of --agent that stands for every agent in turn.
const AllAgents = "all"

// For is the project as another agent sees it.
func (p Project) For(agent hooks.Agent) Project {
	if p.Agent = agent; p.copierFor != nil {
		p.NewCopy = p.copierFor(agent)
	}
	return p
}

// OnAllAgents repeats some intents for every agent, so that consent covers the hooks of each.
func OnAllAgents(intents ...Intent) (all []Intent) {
	for _, agent := range agents.All {
		for _, intent := range intents {
			intent.Agent = agent
			all = append(all, intent)
		}
	}
	return all
}

// Speaker is the agent in whose terms an event and a tool are named: the project's own, if it has them.
func (p Project) Speaker(event, tool string) hooks.Agent {
	best, bestScore := p.Agent, 0
	for _, agent := range append([]hooks.Agent{p.Agent}, agents.All...) {
		_, unknown := sessions.FindEvent(agent.Profile(), event)
		_, hasTool := agent.Profile().Tool(tool)
		if score := 2*hooks.Count(unknown == nil) + hooks.Count(hasTool); score > bestScore {
			best, bestScore = agent, score
		}
	}
	return best
}

// Carry is one agent's shot as another would have it: the same call, at the same moment.
func Carry(shot sessions.Shot, from, to hooks.Agent) sessions.Shot {
	if from.Profile().ID != to.Profile().ID {
		shot.Event, shot.Action = CarryEvent(shot.Event, from, to), Neutral(shot.Action, from)
		shot.Stdin = nil // it is in the first agent's terms
	}
	return shot
}

// CarryEvent is another agent's name for an event, or its moment. An event that has no counterpart keeps its name.
func CarryEvent(name string, from, to hooks.Agent) string {
	spec, known := from.Profile().Event(name)
	if _, shared := to.Profile().Event(name); shared || !known {
		return name
	}
	if spec == from.Profile().EventAt(spec.Moment) && spec.Moment != hooks.Aside || spec.Only != "" {
		return string(spec.Moment)
	}
	if same := to.Profile().EventsOn(spec.On, hooks.Call{}); same != nil {
		return same[0].Name
	}
	return name
}

// Neutral is a call of one agent's tool in terms that play on every agent, if it has such a form.
func Neutral(action hooks.Action, from hooks.Agent) hooks.Action {
	if action.Tool == "" {
		return action
	}
	profile := from.Profile()
	mcpName := regexp.MustCompile("^" + fmt.Sprintf(regexp.QuoteMeta(profile.MCPFormat), "(.+?)", "(.+)") + "$")
	if _, builtIn := profile.Tool(action.Tool); !builtIn {
		if name := mcpName.FindStringSubmatch(action.Tool); len(name) == 3 {
			return hooks.Action{MCP: &hooks.MCP{Server: name[1], Tool: name[2], Input: action.Input}}
		}
	}
	return profile.Action(hooks.Call{Tool: action.Tool, Input: action.Input})
}

// AgentResult is what one agent made of an event that was fired at them all.
type AgentResult struct {
	Agent   string           `json:"agent"`
	Verdict sessions.Verdict `json:"verdict"`
	Denied  bool             `json:"denied"`
	// Outcome is the verdict with what it would hide, such as a refusal that gives no reason.
	Outcome string `json:"outcome"`
	// Differs is set where the outcome is not that of most agents that have a hook for the event.
	Differs bool            `json:"differs"`
	Why     string          `json:"why"`
	Trace   *sessions.Trace `json:"trace,omitempty"` // nil if the event could not be put to this agent
}

// The outcomes that say nothing about a guard.
const (
	NotTried = "not tried"
	NoHook   = "no hook"
)

// FireOnAll is Fire for each agent in turn. The shot is in the terms of the project's agent.
func (p Project) FireOnAll(ctx context.Context, shot sessions.Shot, script string, c Conditions) ([]AgentResult, error) {
	if _, err := sessions.FindEvent(p.Agent.Profile(), shot.Event); err != nil {
		return nil, err
	}
	if shot.Stdin != nil {
		return nil, errors.New("a payload is in one agent's terms, so it cannot be sent to all; give the call with --shell or --path")
	}
	var results []AgentResult
	for _, agent := range agents.All {
		carried, result := Carry(shot, p.Agent, agent), AgentResult{Agent: agent.Profile().ID, Outcome: NotTried}
		if result.Why = cmp.Or(lacks(agent, p.Agent, carried), p.CannotWire(agent, script)); result.Why == "" {
			trace, err := p.For(agent).Fire(ctx, carried, script, c)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", agent.Profile().Name, err)
			}
			result = resultOf(trace)
		}
		results = append(results, result)
	}
	markDifferences(results)
	return results, nil
}

// lacks says why an agent could never raise a shot, or is "".
func lacks(agent, from hooks.Agent, shot sessions.Shot) string {
	profile := agent.Profile()
	if _, err := sessions.FindEvent(profile, shot.Event); err != nil {
		return fmt.Sprintf("%s has no event like that.", profile.Name)
	}
	_, theirs := from.Profile().Tool(shot.Action.Tool)
	if _, has := profile.Tool(shot.Action.Tool); theirs && !has {
		return fmt.Sprintf("%s has no tool like %s.", profile.Name, shot.Action.Tool)
	}
	return ""
}

func resultOf(trace *sessions.Trace) AgentResult {
	f := trace.Steps[0]
	result := AgentResult{Agent: trace.Agent, Verdict: f.Verdict(), Denied: f.Denied, Outcome: string(f.Verdict()), Trace: trace}
	var telling, others []string
	for _, run := range f.Runs() {
		if why := fmt.Sprintf("%s [%s]", run.Why, run.Basis); run.Effect == hooks.Passed || run.Effect == hooks.Skipped {
			others = append(others, why)
		} else {
			telling = append(telling, why)
		}
	}
	if telling == nil {
		for _, dropped := range trace.Config.Dropped {
			others = append(others, fmt.Sprintf("%s:%d did not load: %s", dropped.File, dropped.Line, dropped.Reason))
		}
		telling = others
	}
	switch result.Why = strings.Join(slices.Compact(telling), " "); {
	case result.Why == "":
		result.Outcome, result.Why = NoHook, "No hook is configured for this event."
	case f.Asked:
		result.Outcome = "asks the user"
	case (f.Denied || f.StopBlocked) && len(f.Feedback) == 0:
		result.Outcome += ", no reason"
	}
	return result
}

func markDifferences(results []AgentResult) {
	counts, usual := map[string]int{}, ""
	for _, r := range results {
		if r.Outcome != NotTried && r.Outcome != NoHook {
			counts[r.Outcome]++
		}
	}
	for _, r := range results {
		if counts[r.Outcome] > counts[usual] {
			usual = r.Outcome
		}
	}
	for i, r := range results {
		results[i].Differs = usual != "" && r.Outcome != usual && r.Outcome != NotTried
	}
}
