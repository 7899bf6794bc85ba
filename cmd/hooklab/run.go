package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/tui/view"
)

func init() { register(runCommand) }

func runCommand(a *app) *cobra.Command {
	var (
		t          target
		conditions playground.Conditions
		verbose    bool
		traced     traceFlag
		stdin      stdinFlag
	)
	cmd := &cobra.Command{
		Use: "run SESSION", GroupID: exploring, Args: takes(1, 1),
		Short: "Play a built-in session, a lab's session or a script file",
		Example: `  hooklab run t2 --config file-guard
  hooklab run t2 --config full --without stop-check
  hooklab run nightly --lab billing
  hooklab run my-session.yaml --dir ~/code/shop --json
  hooklab run imported.yaml --hooks-only`,
		RunE: func(cmd *cobra.Command, args []string) error {
			session, err := a.findSession(cmd.Context(), args[0], t.lab)
			if err != nil {
				return err
			}
			if unset := t.dir+t.lab+t.config == ""; unset && session.scene != nil {
				t.config = session.scene.Configs[len(session.scene.Configs)-1].Name
			} else if unset && session.lab != nil {
				t.lab = session.lab.ID
			}
			conditions.Player = t.live.player()
			project, err := t.runnable(cmd.Context(), a, conditions.Intent(session.Session))
			if err != nil {
				return err
			}
			trace, err := project.Play(cmd.Context(), session.Session, conditions)
			if err != nil {
				return err
			}
			traced.cover(cmd.Context(), trace)
			return a.report(trace, func(width int) string {
				title := view.Dots(cmp.Or(trace.Title, args[0]), project.Agent.Profile().Title(), project.Name)
				if conditions.HooksOnly {
					title = view.Dots(title, "no tool was run")
				}
				return view.Blocks(view.Heading.Render(view.Line(title, width)), view.Trace(trace, verbose, width),
					stdin.show(trace, width), view.CoveredSession(trace, width))
			})
		},
	}
	t.bindRunning(cmd, a)
	t.live.bind(cmd)
	traced.bind(cmd)
	stdin.bind(cmd)
	bindConditions(cmd, &conditions)
	cmd.Flags().StringArrayVar(&conditions.Without, "without", nil, "leave out the hooks whose command holds this `text`")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "explain every hook, even those that did not fire, and show each tool's result")
	cmd.Flags().BoolVar(&conditions.HooksOnly, "hooks-only", false, "send each step's events to the hooks, and run no tool")
	cmd.MarkFlagsMutuallyExclusive("without", "live")
	cmd.MarkFlagsMutuallyExclusive("hooks-only", "live")
	return cmd
}
