package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/tui/view"
)

func init() { register(approveCommand) }

func approveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "approve LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Trust a lab's project and approve its hooks, in the lab's own home",
		Long: `Some agents run a hook only once you have approved it, and skip it again when its entry changes.
This stands in for that review in a lab. It writes to the lab's home folder, and never to yours.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			w, err := a.home.Find(lab.ID)
			if err != nil {
				return err
			}
			files, err := labs.Approve(w.Sealed())
			if err != nil {
				return err
			}
			return a.report(map[string][]string{"files": files}, func(width int) string {
				return view.Wrap(fmt.Sprintf("The project is trusted and its hooks are approved, in %s.", view.Safe(files[0])), width)
			})
		},
	}
}
