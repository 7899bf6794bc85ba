package main

import (
	"github.com/spf13/cobra"

	"hooklab/sessions"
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

// agentID is the agent that live mode implies when none is named, or "".
func (l liveFlag) agentID() string {
	if l {
		return "claude"
	}
	return ""
}
