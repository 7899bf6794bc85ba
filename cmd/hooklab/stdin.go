package main

import (
	"github.com/spf13/cobra"

	"hooklab/sessions"
	"hooklab/tui/view"
)

// stdinFlag is --show-stdin, which prints what the app has in its stdin view.
type stdinFlag bool

func (s *stdinFlag) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar((*bool)(s), "show-stdin", false, "show the payload that the hooks were given")
}

// show is empty unless the flag was given.
func (s stdinFlag) show(trace *sessions.Trace, width int) string {
	if !s {
		return ""
	}
	return view.Stdins(trace, width)
}
