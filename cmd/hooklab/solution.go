package main

import (
	"github.com/spf13/cobra"

	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(solutionCommand) }

func solutionCommand(a *app) *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use: "solution LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Show the reference answer, or apply it to catch up",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			lab, err := a.runnableLab(ctx, args[0])
			if err != nil {
				return err
			}
			if apply {
				if err := a.confirm(ctx, "Apply the reference answer? Your attempt is kept, and the lab is recorded as caught up, not passed."); err != nil {
					return err
				}
				return a.reset(ctx, lab, true)
			}
			if err := a.confirm(ctx, "Show the reference answer? If you have not passed yet, that is recorded."); err != nil {
				return err
			}
			if _, err := a.home.Progress().UpdateLab(lab.ID, (*progress.Lab).SeeReference); err != nil {
				return err
			}
			solution, err := lab.Solution(ctx, nil)
			if err != nil {
				return err
			}
			return a.report(solution, func(width int) string { return view.Solution(solution, width) })
		},
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "put it in the workspace")
	return cmd
}
