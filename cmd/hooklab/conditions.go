package main

import (
	"github.com/spf13/cobra"

	"hooklab/playground"
)

// bindConditions adds the flags that expose the two commonest path faults.
func bindConditions(cmd *cobra.Command, c *playground.Conditions) {
	cmd.Flags().StringVar(&c.Subfolder, "subfolder", "", "have the agent work in this `folder` of the project")
	cmd.Flags().BoolFunc("with-space", "put the project at a path with a space in it", func(string) error {
		c.Folder = playground.SpacedFolder
		return nil
	})
}
