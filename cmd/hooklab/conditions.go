package main

import (
	"github.com/spf13/cobra"

	"hooklab/playground"
)

// bindConditions adds the flags that expose the commonest faults of a hook that works only for its author.
func bindConditions(cmd *cobra.Command, c *playground.Conditions) {
	cmd.Flags().StringVar(&c.Subfolder, "subfolder", "", "have the agent work in this `folder` of the project")
	cmd.Flags().StringArrayVar(&c.WithoutPrograms, "without-program", nil, "run as on a machine that lacks this `program` (repeatable)")
	cmd.Flags().BoolFunc("with-space", "put the project at a path with a space in it", func(string) error {
		c.Folder = playground.SpacedFolder
		return nil
	})
}
