package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs"
)

// The groups of commands in the help.
const (
	learning     = "Learn:"
	exploring    = "Explore hooks:"
	facilitating = "Teach:"
)

// app is what every command shares: the global flags, and what they lead to.
type app struct {
	json     bool
	yes      bool
	labsDirs []string

	home    labs.Home
	library *labs.Library
}

// commands has a constructor for each command. Each file adds its own.
var commands []func(*app) *cobra.Command

func register(constructors ...func(*app) *cobra.Command) {
	commands = append(commands, constructors...)
}

func rootCommand() *cobra.Command {
	a := &app{}
	root := &cobra.Command{
		Use:   "hooklab",
		Short: "Learn and test the hooks of coding agents",
		Long: `Learn and test the hooks of coding agents: Claude Code, Codex CLI, Gemini CLI, Copilot CLI,
Droid, OpenCode, Cursor and CFactory.
With no command, hooklab opens the app.

Exit status: 0 fine; 1 a check, test or finding failed; 2 hooklab could not do the job.`,
		Version:           version(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		DisableAutoGenTag: true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.open() },
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.openApp(cmd.Context(), nil) },
	}
	root.SetFlagErrorFunc(misuse)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "report as JSON")
	flags.BoolVarP(&a.yes, "yes", "y", false, "agree to whatever hooklab would ask")
	flags.StringArrayVar(&a.labsDirs, "labs", nil, "add a `folder` of labs (also $HOOKLAB_LABS)")
	for _, title := range []string{learning, exploring, facilitating} {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
	}
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	return root
}

func (a *app) open() (err error) {
	if a.home, err = labs.FindHome(); err != nil {
		return err
	}
	a.home.Tidy()
	if a.labsDirs == nil {
		a.labsDirs = filepath.SplitList(os.Getenv("HOOKLAB_LABS"))
	}
	a.library, err = labs.OpenLibrary(a.labsDirs...)
	return err
}

func misuse(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// takes checks the number of arguments, and shows the usage line if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return misuse(cmd, fmt.Errorf("usage: %s", strings.TrimSuffix(cmd.UseLine(), " [flags]")))
		}
		return nil
	}
}

// completeLab offers the labs' ids for a command's first argument.
func (a *app) completeLab(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 || a.open() != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return append(a.library.IDs(), labs.DrillID), cobra.ShellCompDirectiveNoFileComp
}
