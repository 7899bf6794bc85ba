package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/playground/debrief"
	"hooklab/tui/view"
)

func init() { register(debriefCommand) }

func debriefCommand(a *app) *cobra.Command {
	var verbose bool
	cmd := &cobra.Command{
		Use: "debrief LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "After a pass, see what your answer still lets through",
		Long: `After a pass, see what your answer holds, which other ways of doing a refused thing still get past it,
what the doctor finds, and how the reference differs from it.
The exit status is 1 if the lab does not pass as it stands. What gets through does not change it.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			verdict, _, err := a.grade(cmd.Context(), lab, grader.Options{})
			if err != nil {
				return err
			}
			d, err := debrief.Make(cmd.Context(), a.home, a.library, lab, verdict.Report)
			if err != nil {
				return err
			}
			return a.verdict(d.Passed, d, func(width int) string {
				return view.Blocks(view.Debrief(d, verbose, width), view.Wrap(whatNext(d), width))
			})
		},
	}
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list everything that gets through")
	return cmd
}

func whatNext(d *debrief.Debrief) string {
	if !d.Passed {
		return "The debrief comes after a pass. To see why a check fails: hooklab check " + d.Lab
	}
	questions, next := "", "There is no lab left to do. To try your own hooks: hooklab playground"
	if len(d.Unanswered) > 0 {
		questions = fmt.Sprintf("%s left: hooklab answer %s", view.Plural(len(d.Unanswered), "question"), d.Lab)
	}
	if d.Next != "" {
		next = fmt.Sprintf("Next is “%s”: hooklab start %s", d.NextTitle, d.Next)
	}
	return view.Lines(questions, next)
}
