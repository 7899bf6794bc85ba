package main

import (
	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/playground/probe"
	"hooklab/tui/view"
)

func init() { register(probeCommand) }

func probeCommand(a *app) *cobra.Command {
	var (
		t          target
		call       callFlags
		conditions playground.Conditions
		verbose    bool
	)
	cmd := &cobra.Command{
		Use: "probe [TOOL]", GroupID: exploring, Args: takes(0, 1),
		Short: "Try other ways of doing what a guard forbids",
		Long: `Given one call that the hooks refuse, try its equivalents and some harmless look-alikes.
Only the hooks run: none of the calls does.
The exit status is 1 if something gets through, the given call included, or is wrongly refused.`,
		Example: `  hooklab probe --shell "git push --force origin main"
  hooklab probe --path migrations/0001.sql
  hooklab probe Read --path .env`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if call.shell+call.path+call.input == "" {
				return misuse(cmd, probe.ErrNoVariants)
			}
			project, err := t.runnable(cmd.Context(), a, playground.Intent{Conditions: conditions})
			if err != nil {
				return err
			}
			action, err := call.action(project.Agent, "{{project}}", append(args, "")[0])
			if err != nil {
				return err
			}
			report, err := probe.Run(cmd.Context(), project, action, conditions)
			if err != nil {
				return err
			}
			result := probed{Report: report}
			if !report.Given.Refused {
				result.Findings = project.Causes(report.Given.Trace, "")
			}
			return a.verdict(report.Passed, result, func(width int) string {
				return view.Blocks(view.Probe(report, verbose, width), causes(result.Findings, width))
			})
		},
	}
	t.bindRunning(cmd, a)
	call.bind(cmd)
	bindConditions(cmd, &conditions)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list the tries that the hooks got right too")
	return cmd
}

// probed is a report, and why the given call was not refused if it was not.
type probed struct {
	*probe.Report
	Findings []doctor.Finding `json:"findings"`
}
