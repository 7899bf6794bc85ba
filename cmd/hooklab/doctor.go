package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/playground/doctor"
	"hooklab/playground/findings"
	"hooklab/playground/inventory"
	"hooklab/sessions/workspace"
	"hooklab/tui/view"
)

func init() { register(doctorCommand) }

// maxRounds bounds the rounds of --fix. One repair can uncover another, as when a file starts to load.
const maxRounds = 8

type diagnosis struct {
	Findings []doctor.Finding `json:"findings"` // those that are left
	Fixed    []doctor.Finding `json:"fixed,omitempty"`
	Diff     string           `json:"diff,omitempty"`
	inventory.Coverage
	*findings.Report

	policy policy
}

func (d *diagnosis) examine(found *inventory.Inventory) {
	d.Report = d.policy.sift(found.Site.Project, found.Examine())
	d.Findings, d.Coverage = doctor.Group(d.Left), found.Coverage
}

func doctorCommand(a *app) *cobra.Command {
	var (
		t   target
		fix bool
		d   diagnosis
	)
	cmd := &cobra.Command{
		Use: "doctor", GroupID: exploring, Args: takes(0, 0),
		Short: "Say why hooks will fail, without running any",
		Long: `Say why hooks will fail, without running any. An error or a warning exits 1; a note does not.
With no --agent, it covers every agent that the project has files for.`,
		Example: `  hooklab doctor
  hooklab doctor --fix
  hooklab doctor --baseline hooklab.baseline.json --sarif hooks.sarif
  hooklab doctor --dir ../api --agent droid --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			take, err := t.inventory(cmd.Context(), a)
			if err != nil {
				return err
			}
			found := take()
			if err := d.policy.load(found.Site.Project); err != nil {
				return err
			}
			d.examine(found)
			if fix {
				if err := a.fixAll(cmd.Context(), &d, found.Site, take); err != nil {
					return err
				}
			}
			if err := d.policy.write(d.Report, d.NotExamined); err != nil {
				return err
			}
			if d.Findings = doctor.Group(d.Left); len(d.Findings)+d.Examined+len(d.NotExamined) == 0 {
				tell("No hooks are configured for %s.", found.Site.Project)
			}
			passed := !d.policy.Fails(d.Findings)
			return a.verdict(passed, d, func(width int) string {
				report := view.Diagnosis(d.Findings, d.Coverage, passed, width) + view.SetAside(d.Report)
				if fix {
					return view.Blocks("Fixed "+view.Plural(len(d.Fixed), "finding")+".", report)
				}
				return report
			})
		},
	}
	t.bind(cmd, a)
	d.policy.bind(cmd)
	cmd.Flags().BoolVar(&fix, "fix", false, "show the mechanical repairs as a diff, and make them (on a terminal, it asks first)")
	return cmd
}

// fixAll shows and makes repairs until none is left. With no terminal to ask on, --fix itself is the consent.
func (a *app) fixAll(ctx context.Context, d *diagnosis, site workspace.Site, take func() *inventory.Inventory) error {
	for range maxRounds {
		repair, err := doctor.Plan(site, d.Findings)
		if err != nil || len(repair.Changes) == 0 {
			return err
		}
		shown := os.Stdout
		if a.json {
			shown = os.Stderr
		}
		fmt.Fprintln(shown, view.Code(strings.TrimSuffix(repair.Diff(), "\n"), "diff", unfolded)+"\n")
		if isTerminal(os.Stdin) {
			if err := a.confirm(ctx, "Make these changes?"); err != nil {
				return ctx.Err() // a no leaves the findings to be reported
			}
		}
		if err := repair.Apply(); err != nil {
			return err
		}
		d.examine(take())
		d.Fixed, d.Diff = append(d.Fixed, repair.Mended...), d.Diff+repair.Diff()
	}
	return nil
}

// unfolded is a width at which a diff's lines stay whole.
const unfolded = 1 << 16
