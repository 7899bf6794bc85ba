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
		Short: "Print a page to teach a lab from: timings, wrong turns and answers",
		Long: `Print a plan with timings, what each check tries, what each wrong turn looks like and what to say
about it, the hints, the answers to the questions, and the reference answer.
If you have started the lab and not passed it, this counts as seeing the reference.`,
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
