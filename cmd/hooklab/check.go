package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/view"
)

func init() { register(checkCommand) }

func checkCommand(a *app) *cobra.Command {
	var (
		options grader.Options
		live    liveFlag
		verbose bool
	)
	cmd := &cobra.Command{
		Use: "check LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Grade your work on a lab",
		Long:  "Grade your work on a lab. It runs in scratch copies, and changes nothing in the workspace or its origin.",
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			w, err := a.home.Find(lab.ID)
			if err != nil {
				return err
			}
			options.Player = live.player()
			report, err := playground.Grade(cmd.Context(), lab, w, options)
			if err != nil {
				return err
			}
			record, err := a.home.Progress().UpdateLab(lab.ID, report.Record)
			if err != nil {
				tell("The verdict is not saved: %v", err)
			}
			return a.verdict(report.Passed, report, func(width int) string {
				return view.Blocks(view.Report(report, verbose, width), view.Wrap(conclusion(report.Report, record), width))
			})
		},
	}
	live.bind(cmd)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "explain what each hook did in a failure")
	cmd.Flags().Uint32Var(&options.Seed, "seed", 0, "draw the probes' names from this `number`, to repeat a run")
	return cmd
}

func conclusion(report *grader.Report, record progress.Lab) string {
	passed, required := report.Count()
	count := fmt.Sprintf("%d of %d checks pass (seed %d).", passed, required, report.Seed)
	switch {
	case !report.Passed:
		return fmt.Sprintf("%s For a hint: hooklab hint %s", count, report.Lab)
	case record.Applied:
		return fmt.Sprintf("%s This is the reference answer, so it is not recorded as a pass. To try it yourself: hooklab reset %s", count, report.Lab)
	}
	return fmt.Sprintf("%s Lab passed. To see the reference answer: hooklab solution %s", count, report.Lab)
}
