package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

func init() { register(manCommand) }

func manCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use: "man DIR", Hidden: true, Args: takes(1, 1),
		Short: "Write the manual pages into a folder",
		RunE: func(cmd *cobra.Command, args []string) error {
			return doc.GenManTree(cmd.Root(), &doc.GenManHeader{Section: "1", Source: "hooklab"}, args[0])
		},
	}
}
