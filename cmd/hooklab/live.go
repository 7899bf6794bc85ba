package main

import (
	"github.com/spf13/cobra"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/live"
)

// liveFlag is --live, which plays sessions through the real agent.
type liveFlag bool

func (l *liveFlag) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar((*bool)(l), "live", false, "play through the installed agent itself, against a scripted model")
}

func (l liveFlag) player() sessions.Player {
	if l {
		return live.Play
	}
	return sessions.Play
}

// agentID chooses among the agents that suit a project, when none is named: the first, or in live mode the first that
// can be driven. Failing that, it is the default agent.
func (l liveFlag) agentID(suited ...hooks.Agent) string {
	for _, agent := range suited {
		if !bool(l) || live.Drives(agent) {
			return agent.Profile().ID
		}
	}
	return agents.All[0].Profile().ID
}
