// Package agents lists the agents that hooklab knows.
package agents

import (
	"io/fs"
	"os"
	"slices"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/codex"
	"hooklab/sessions/agents/copilot"
	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/agents/gemini"
	"hooklab/sessions/agents/opencode"
	"hooklab/sessions/hooks"
)

// All has every agent. The first is the default.
var All = []hooks.Agent{
	claude.Agent{},
	droid.Agent{},
	cursor.Cursor,
	cursor.CFactory,
	codex.Agent{},
	gemini.Agent{},
	copilot.Agent{},
	opencode.Agent{},
}

// IDs are the names that --agent takes.
func IDs() []string {
	var ids []string
	for _, agent := range All {
		ids = append(ids, agent.Profile().ID)
	}
	return ids
}

// Find returns the agent with that id.
func Find(id string) (hooks.Agent, error) {
	if i := slices.Index(IDs(), id); i >= 0 {
		return All[i], nil
	}
	return nil, hooks.OneOf("agent", id, IDs()...)
}

// After is the agent that follows one in All, going round.
func After(agent hooks.Agent) hooks.Agent {
	return All[(slices.Index(IDs(), agent.Profile().ID)+1)%len(All)]
}

// Detect lists the agents that a project has files for, those with hook files first.
func Detect(project string) []hooks.Agent {
	exists := func(pattern string) bool {
		found, _ := fs.Glob(os.DirFS(project), pattern)
		return found != nil
	}
	var marked, housed []hooks.Agent
	for _, agent := range All {
		if p := agent.Profile(); slices.ContainsFunc(p.Markers, exists) {
			marked = append(marked, agent)
		} else if !p.SharesFolder && exists(p.Folder) {
			housed = append(housed, agent)
		}
	}
	return append(marked, housed...)
}
