package suite

import (
	"errors"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// AgentTotal is how the tests came out on one of all the agents.
type AgentTotal struct {
	Agent  string `json:"agent"`
	Tests  int    `json:"tests"` // that ran
	Failed int    `json:"failed"`
	// Why explains the first failure, or that no test ran.
	Why string `json:"why,omitempty"`
}

func (t *AgentTotal) add(r Result) {
	if r.Agent != t.Agent || r.Skipped != "" {
		return
	}
	if t.Tests++; t.Tests == 1 {
		t.Why = ""
	}
	if t.Failed += hooks.Count(r.Fails()); r.Fails() && t.Failed == 1 {
		t.Why = r.Summary()
	}
}

// onAllAgents repeats each job for every agent that the project has hooks for, in that agent's terms.
func onAllAgents(p playground.Project, options Options, given []*job) (jobs []*job, totals []AgentTotal, err error) {
	for _, agent := range agents.All {
		id := agent.Profile().ID
		total := AgentTotal{Agent: id, Why: p.CannotWire(agent, options.Script)}
		if options.Script == "" && !hasHooks(p.For(agent)) {
			total.Why = "The project has no hooks for it."
		}
		if total.Why == "" {
			total.Why = "No test applies to it."
			for _, j := range given {
				if j.Agents != nil && !slices.Contains(j.Agents, id) {
					continue
				}
				carried := *j
				if err := carried.carryTo(agent); err != nil {
					return nil, nil, j.file.At(j.Test, err)
				}
				jobs = append(jobs, &carried)
			}
		}
		totals = append(totals, total)
	}
	if jobs == nil {
		return nil, nil, errors.New("no agent loads a hook from this project, so nothing was tested; see `hooklab hooks`")
	}
	return jobs, totals, nil
}

// hasHooks counts hooks that are lost as they load too, since that is what the tests should find.
func hasHooks(p playground.Project) bool {
	if p.Site.Project == "" {
		return true // a built-in configuration is written for each agent
	}
	config := (&hooks.Host{Site: p.Site, ProjectOnly: true}).Load(p.Agent)
	return len(config.Hooks)+len(config.Dropped) > 0
}

// carryTo puts a job's calls and events into another agent's terms. It is skipped if the agent has no such event.
func (j *job) carryTo(to hooks.Agent) error {
	node, p := j.Node.Without("agents"), j.project
	j.project = p.For(to)
	if j.Tool != "" {
		node = node.Without("tool").Without("input").Merge(playground.Neutral(j.Action, p.Speaker("", j.Tool)).Written())
	}
	if j.Fire != nil {
		from := p.Speaker(j.Fire.Event, j.Fire.Tool)
		if _, err := sessions.FindEvent(from.Profile(), j.Fire.Event); err != nil {
			return err
		}
		shot := playground.Carry(j.Fire.Shot(), from, to)
		if _, err := sessions.FindEvent(to.Profile(), shot.Event); err != nil {
			j.Skip = labs.Excuse(to.Profile().Name + " has no event like " + j.Fire.Event + ".")
		} else if shot.Stdin != j.Fire.Stdin {
			j.Skip = labs.Excuse("Its stdin is in the terms of " + from.Profile().Name + ".")
		}
		node = node.With("fire", fireNode(shot))
	}
	var expects []*doc.Node
	for _, e := range j.Expect {
		expect := e.Node
		if spec, err := sessions.FindEvent(to.Profile(), playground.CarryEvent(e.Event, p.Speaker(e.Event, ""), to)); err == nil {
			expect = expect.With("event", spec.Name)
		}
		expects = append(expects, expect)
	}
	return j.Revise(node.With("expect", doc.Array(expects...)))
}
