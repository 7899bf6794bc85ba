package main

import (
	"github.com/spf13/cobra"

	"hooklab/grader/cohort/submission"
	"hooklab/tui/view"
)

func init() { register(submitCommand) }

func submitCommand(a *app) *cobra.Command {
	var name, out string
	cmd := &cobra.Command{
		Use: "submit", GroupID: learning, Args: takes(0, 0),
		Short: "Pack your labs into one file, to hand in",
		Long: `Pack your labs into one file, to hand in. For each lab that you have started it holds the
project, its history, its origin and the lab's home folder, with your hints, answers and time,
and whether you saw the reference. Nothing is sent anywhere.`,
		Example: `  hooklab submit --name "Your Name" --out work.hooklab`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			receipt, err := submission.Write(cmd.Context(), a.home, name, out)
			if err != nil {
				return err
			}
			return a.report(receipt, func(width int) string { return view.Receipt(receipt, width) })
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "your `name`, as the facilitator knows it; it is remembered")
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write (default: NAME.hooklab, here)")
	return cmd
}
