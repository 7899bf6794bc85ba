package main

import "github.com/spf13/cobra"

func (a *app) openApp(cmd *cobra.Command) error { return cmd.Help() }
