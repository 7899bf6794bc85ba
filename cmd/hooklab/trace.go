package main

import (
	"context"

	"github.com/spf13/cobra"

	"hooklab/sessions"
)

// traceFlag is --trace, which shows the lines that each hook ran.
type traceFlag bool

func (t *traceFlag) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar((*bool)(t), "trace", false, "run the hooks a second time, in a copy, and show the lines that ran")
}

// cover adds the lines to a trace, if they were asked for. The result stands even if they cannot be had.
func (t traceFlag) cover(ctx context.Context, trace *sessions.Trace) {
	if !t {
		return
	}
	if err := trace.Cover(ctx); err != nil {
		tell("The result has no lines: %v.", err)
	}
}
