package main

import "github.com/spf13/cobra"

func init() { register(labCommand) }

func labCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "lab", GroupID: facilitating, Short: "Write labs, and prove them sound",
		Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCommand(a), verifyCommand(a), schemaCommand())
	return cmd
}
