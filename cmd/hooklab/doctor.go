package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/playground/findings"
	"hooklab/playground/inventory"
	"hooklab/sessions/hooks"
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
	Warnings []string         `json:"warnings,omitempty"` // on the view that hooks ran in
	inventory.Coverage
	*findings.Report

	policy policy
	found  *inventory.Inventory
	all    []doctor.Finding // before the policy has sifted them
}

func (d *diagnosis) examine(ctx context.Context, found *inventory.Inventory) {
	d.found, d.Coverage = found, found.Coverage
	d.sift(found.Examine(ctx))
}

func (d *diagnosis) sift(all []doctor.Finding) {
	d.all, d.Report = all, d.policy.sift(d.found.Site.Project, slices.Clone(all))
	d.Findings = doctor.Group(d.Left)
}

// runHooks adds to a diagnosis what running its hooks shows.
func (a *app) runHooks(ctx context.Context, t *target, d *diagnosis) error {
	subjects := d.found.Subjects()
	project, err := t.project(ctx, a)
	if err != nil || subjects == nil {
		return err
	}
	if err := a.allow(ctx, project, playground.TrialIntent(subjects)); err != nil {
		return err
	}
	tell("Running %s, each on several events…", view.Plural(len(subjects), "hook"))
	ran, gaps, err := project.RunHooks(ctx, subjects, func(done int, hook hooks.Hook) {
		tell("%d/%d %s, %s:%d", done, len(subjects), hook.Event, hook.File, hook.Line)
	})
	if err != nil {
		return err
	}
	d.Warnings, d.NotExamined = project.Warnings(ctx), append(d.NotExamined, gaps...)
	for _, warning := range d.Warnings {
		tell("%s", warning)
	}
	d.sift(doctor.Confirm(d.all, ran))
	return nil
}

// notRun ends the report of a doctor that has only read.
const notRun = "No hook was run. hooklab doctor --run sends each one events, in a private view of the project, " +
	"and finds crashes, swallowed errors, refusals that do not block and input that breaks a guard."

func doctorCommand(a *app) *cobra.Command {
	var (
		t        target
		fix, run bool
		d        diagnosis
	)
	cmd := &cobra.Command{
		Use: "doctor", GroupID: exploring, Args: takes(0, 0),
		Short: "Say why hooks will fail",
		Long: `Say why hooks will fail. It runs none of them unless you pass --run.
An error or a warning exits 1; a note does not.
With no --agent, it covers every agent that the project has files for.`,
		Example: `  hooklab doctor
  hooklab doctor --run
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
			d.examine(cmd.Context(), found)
			if fix {
				if err := a.fixAll(cmd.Context(), &d, found.Site, take); err != nil {
					return err
				}
			}
			if run {
				if err := a.runHooks(cmd.Context(), &t, &d); err != nil {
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
				report := view.Diagnosis(d.Findings, d.Coverage, d.SetAside, passed, width)
				if !run && d.Examined > 0 {
					report = view.Blocks(report, view.Paint(view.Muted, view.Wrap(notRun, width)))
				}
				if fix {
					return view.Blocks("Fixed "+view.Plural(len(d.Fixed), "finding")+".", report)
				}
				return report
			})
		},
	}
	t.bind(cmd, a)
	d.policy.bind(cmd)
	cmd.Flags().BoolVar(&run, "run", false, "also send each hook events, in a private view of the project (it asks first)")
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
		d.examine(ctx, take())
		d.Fixed, d.Diff = append(d.Fixed, repair.Mended...), d.Diff+repair.Diff()
	}
	return nil
}

// unfolded is a width at which a diff's lines stay whole.
const unfolded = 1 << 16
