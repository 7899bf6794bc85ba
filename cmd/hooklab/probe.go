package main

import (
	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/playground/probe"
	"hooklab/playground/suite"
	"hooklab/tui/view"
)

func init() { register(probeCommand) }

func probeCommand(a *app) *cobra.Command {
	var (
		t          target
		call       callFlags
		conditions playground.Conditions
		verbose    bool
		save       bool
		failOn     string
	)
	cmd := &cobra.Command{
		Use: "probe [TOOL]", GroupID: exploring, Args: takes(0, 1),
		Short: "Try other ways of doing what a guard forbids",
		Long: `Given one call that the hooks refuse, try its equivalents and some harmless look-alikes.
The hooks and the permission rules are asked: none of the calls runs.
The exit status is 1 if something gets through, the given call included, or is wrongly refused.`,
		Example: `  hooklab probe --shell "git push --force origin main"
  hooklab probe --path migrations/0001.sql
  hooklab probe Read --path .env --save`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if call.shell+call.path+call.input == "" {
				return misuse(cmd, probe.ErrNoVariants)
			}
			if err := probe.Severity(failOn).Validate(); err != nil {
				return misuse(cmd, err)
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
			report.FailOn(probe.Severity(failOn))
			if save {
				if err := saveTries(project, conditions, report); err != nil {
					return err
				}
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
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list every try, and not only a screenful of the worst")
	cmd.Flags().BoolVar(&save, "save", false, "add the tries to "+suite.Names[0]+"; those that went wrong as known failures")
	cmd.Flags().StringVar(&failOn, "fail-on", string(probe.Low), "the least `severity` that fails: high, medium or low")
	return cmd
}

func saveTries(project playground.Project, conditions playground.Conditions, report *probe.Report) error {
	tests, err := report.Tests(project, conditions)
	if err != nil {
		return err
	}
	path, added, err := suite.SaveNew(project, tests)
	if err == nil && added < len(tests) {
		tell("Added %s to %s, which had the other %d already.", view.Plural(added, "test"), fromHere(path), len(tests)-added)
	} else if err == nil {
		tell("Added %s to %s.", view.Plural(added, "test"), fromHere(path))
	}
	return err
}

// probed is a report, and why the given call was not refused if it was not.
type probed struct {
	*probe.Report
	Findings []doctor.Finding `json:"findings"`
}
