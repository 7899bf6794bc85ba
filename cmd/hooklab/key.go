package main

import (
	"github.com/spf13/cobra"

	"hooklab/grader/cohort"
	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(keyCommand) }

func keyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "key LAB", GroupID: facilitating, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Print a lab's answers, and how to spot each wrong turn",
		Long: `Print a lab's reference answer, expected results, answers to the questions, and how to spot each
wrong turn. If you have started the lab and not passed it, this counts as seeing the reference.`,
		Example: "  hooklab key billing > billing-key.txt",
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			key, err := cohort.KeyTo(cmd.Context(), lab)
			if err != nil {
				return err
			}
			if record, _ := a.home.Progress().Load(); record.Lab(lab.ID).Status() == progress.InProgress {
				if _, err := a.home.Progress().UpdateLab(lab.ID, (*progress.Lab).SeeReference); err != nil {
					return err
				}
			}
			return a.report(key, func(width int) string { return view.Key(key, width) })
		},
	}
}
