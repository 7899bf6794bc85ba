package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// This file has what goes wrong when a hook that was written for one agent is run by another.

// withMisread adds what an agent would get wrong in the files of another, where a project uses both.
// It offers no edits, since the hooks are right for the agent whose files they are.
func withMisread(site workspace.Site, used []hooks.Agent, found []Finding) []Finding {
	for _, agent := range used {
		if known, ok := agent.(hooks.Known); !ok || !known.Facts().Rereads {
			continue
		}
		p, config := agent.Profile(), agent.Load(site, site.Project, hooks.Options{})
		config.Hooks = slices.DeleteFunc(config.Hooks, func(h hooks.Hook) bool { return !borrows(p, h.Place, used) })
		config.Dropped = slices.DeleteFunc(config.Dropped, func(d hooks.Dropped) bool { return !borrows(p, d.Place, used) })
		for _, f := range ExamineConfig(site, agent, config) {
			said := slices.ContainsFunc(found, func(own Finding) bool { return own.Rule == f.Rule && own.File == f.File && own.Line == f.Line })
			if !said && f.Severity != Note {
				f.Severity, f.Edits, f.Message = Warning, nil, p.Name+" loads these settings too, by its own rules. "+f.Message
				f.Fix += " Keep what is there too, for the agent whose settings they are."
				found = append(found, f)
			}
		}
	}
	return Merge(found)
}

// at is the configuration as the hooks of one event see it, in an agent where that depends on the event's name.
func (c *agentConfig) at(event string) *agentConfig {
	if _, aliased := c.agent.(hooks.Aliased); !aliased {
		return c
	}
	view := *c
	view.agent = hooks.AgentAt(c.agent, event)
	view.profile = view.agent.Profile()
	return &view
}

// madeExecutable reports whether the agent itself gives a script the mode that it lacks.
func (p *parsedHook) madeExecutable(s *source) bool {
	return p.facts.MakesExecutable != nil && p.facts.MakesExecutable(p.hook) && s == p.scripts()[0]
}

// lostStderr finds a guard that gives its reason on stderr, where the agent blocks the call and passes none of that on.
func lostStderr(p *parsedHook) {
	for s, exit := range each(p, exits) {
		toStderr := slices.ContainsFunc(s.Said(exit), func(out script.Print) bool { return out.Stderr })
		if exit.Status != 2 || !toStderr || p.event.On != hooks.BeforeCall {
			continue
		}
		alsoJSON := slices.ContainsFunc(p.sources, func(s *source) bool { return strings.Contains(s.Text, "DecisionReason") })
		if run := p.ask(proc.Result{Exit: 2, Stderr: "No."}); run.Effect == hooks.Blocked && run.Heard == hooks.Nobody && !alsoJSON {
			p.report(s, exit.Start, Warning, "The call is refused, but %s never passes on stderr, so the model is not told why.", p.profile.Name).
				fix("Before the exit, also print " + p.facts.Refusal + ".")
		}
	}
}

// lacksShortKey reports whether a tool's real key is the end of the one that the hook reads, as path is of file_path,
// and the hook never reads the real one. Looking for its name alone would find the longer key.
func (p *parsedHook) lacksShortKey(read, meant []string) bool {
	if len(meant) < 2 {
		return false
	}
	key := meant[len(meant)-1]
	return strings.HasSuffix(read[len(read)-1], "_"+key) &&
		!p.matches(regexp.MustCompile(`(?i)(input|args|\W)\.`+key+`\b|["']`+key+`["']`))
}
