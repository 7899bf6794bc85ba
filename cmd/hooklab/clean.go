package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/sessions/workspace"
	"hooklab/tui/view"
)

func init() { register(cleanCommand) }

func cleanCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "clean", GroupID: exploring, Args: takes(0, 0),
		Short: "Remove the cached mirrors of large projects",
		RunE: func(*cobra.Command, []string) error {
			var result struct {
				Removed int `json:"removed"`
				InUse   int `json:"in_use"`
			}
			result.Removed, result.InUse = workspace.RemoveMirrors(playground.Mirrors(a.home))
			return a.report(result, func(int) string {
				text := "Removed " + view.Plural(result.Removed, "mirror") + "."
				if result.InUse > 0 {
					text += fmt.Sprintf(" Kept %d that another hooklab is using.", result.InUse)
				}
				return text
			})
		},
	}
}
