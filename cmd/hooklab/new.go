package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"hooklab/labs/scaffold"
	"hooklab/tui/view"
)

func newCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "new DIR", Args: takes(1, 1),
		Short: "Make a small lab that works, to turn into your own",
		RunE: func(_ *cobra.Command, args []string) error {
			made, err := scaffold.New(args[0])
			if err != nil {
				return err
			}
			dir, _ := syntax.Quote(made.Dir, syntax.LangBash) // it refuses only a NUL, which no path holds
			return a.report(made, func(int) string {
				return view.Safe(fmt.Sprintf("Made the lab %s:\n  %s\n\nProve it sound: hooklab lab verify %s\nTry it:         hooklab --labs %[3]s start %[1]s",
					made.ID, strings.Join(made.Files, "\n  "), dir))
			})
		},
	}
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Args: takes(0, 0),
		Short: "Print the JSON Schema of lab.yaml, for editors",
		RunE: func(*cobra.Command, []string) error {
			schema, err := scaffold.Schema()
			if err == nil {
				_, err = os.Stdout.Write(schema)
			}
			return err
		},
	}
}
