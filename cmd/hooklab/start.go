package main

import (
	"github.com/spf13/cobra"

	"hooklab/tui/view"
)

func init() { register(startCommand) }

func startCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "start LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short:   "Build a lab's workspace, or find it, and print its path",
		Example: `  cd "$(hooklab start billing)"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			w, err := a.home.Start(cmd.Context(), lab)
			if err != nil {
				return err
			}
			tell("Read the briefing with `hooklab briefing %s`, and grade your work with `hooklab check %[1]s`.", lab.ID)
			return a.report(map[string]string{"lab": lab.ID, "project": w.Project(), "home": w.Home()}, func(int) string { return view.Safe(w.Project()) })
		},
	}
}
