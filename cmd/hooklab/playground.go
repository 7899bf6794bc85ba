package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"hooklab/tui/explore"
	"hooklab/tui/shared"
)

func init() { register(playgroundCommand) }

func playgroundCommand(a *app) *cobra.Command {
	var t target
	cmd := &cobra.Command{
		Use: "playground [DIR]", GroupID: exploring, Args: takes(0, 1),
		Short: "Open a project of your own in the app",
		RunE: func(cmd *cobra.Command, args []string) error {
			t.dir = cmp.Or(append(args, "")[0], t.dir)
			project, err := t.project(cmd.Context(), a)
			if err != nil {
				return err
			}
			return a.openApp(cmd.Context(), func(app *shared.App) { app.Push(explore.New(app, project, nil)) })
		},
	}
	t.bind(cmd, a)
	return cmd
}
