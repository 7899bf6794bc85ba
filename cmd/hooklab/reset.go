package main

import (
	"context"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/tui/view"
)

func init() { register(resetCommand) }

func resetCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "reset LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Start a lab again, keeping the old attempt",
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if err := a.confirm(cmd.Context(), "Start "+lab.ID+" again? Your attempt will be kept in another folder."); err != nil {
				return err
			}
			return a.reset(cmd.Context(), lab, false)
		},
	}
}

func (a *app) reset(ctx context.Context, lab *labs.Lab, withReference bool) error {
	w, kept, err := a.home.Reset(ctx, lab, withReference)
	if tellKept(kept); err != nil {
		return err
	}
	return a.report(map[string]string{"lab": lab.ID, "project": w.Project(), "kept": kept}, func(int) string { return view.Safe(w.Project()) })
}

func tellKept(kept string) {
	if kept != "" {
		tell("Your old attempt is in %s.\nA shell or editor that was open in it has moved with it: go to this folder again.", kept)
	}
}
