package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/view"
)

func init() { register(checkCommand) }

func checkCommand(a *app) *cobra.Command {
	var (
		options        grader.Options
		live           liveFlag
		verbose, watch bool
	)
	cmd := &cobra.Command{
		Use: "check LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Grade your work on a lab",
		Long: `Grade your work on a lab. It runs in scratch copies, and changes nothing in the workspace or its origin.
With --watch it grades again after every change, until you press ctrl+c, and exits as the last verdict would.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			options.Player = live.player()
			if watch {
				return a.watch(cmd.Context(), lab, options, verbose)
			}
			verdict, record, err := a.grade(cmd.Context(), lab, options)
			if err != nil {
				return err
			}
			return a.verdict(verdict.Passed, verdict, func(width int) string {
				return view.Blocks(view.Report(verdict, verbose, width), view.Wrap(conclusion(verdict.Report, record), width))
			})
		},
	}
	live.bind(cmd)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "explain what each hook did in a failure, and give the doctor's fixes")
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "grade again whenever the workspace changes")
	cmd.Flags().Uint32Var(&options.Seed, "seed", 0, "draw the tests' names from this `number`, to repeat a run")
	return cmd
}

// grade checks the learner's workspace, and records the verdict.
func (a *app) grade(ctx context.Context, lab *labs.Lab, options grader.Options) (*playground.Verdict, progress.Lab, error) {
	w, err := a.home.Find(lab.ID)
	if err != nil {
		return nil, progress.Lab{}, err
	}
	verdict, err := playground.Grade(ctx, lab, w, options)
	if err != nil {
		return nil, progress.Lab{}, err
	}
	record, err := a.home.Progress().UpdateLab(lab.ID, verdict.Record)
	if err != nil {
		tell("The verdict is not saved: %v", err)
	}
	return verdict, record, nil
}

// watch grades now and after each change, until it is interrupted. On a terminal each verdict replaces the last.
func (a *app) watch(ctx context.Context, lab *labs.Lab, options grader.Options, verbose bool) error {
	w, err := a.home.Find(lab.ID)
	if err != nil {
		return err
	}
	// One seed keeps the evidence the same from one save to the next.
	options.Seed = cmp.Or(options.Seed, grader.NewSeed())
	last := context.Canceled // until there is a verdict
	err = grader.Watch(ctx, w.Root, func(ctx context.Context) error {
		verdict, record, err := a.grade(ctx, lab, options)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // a change or an interruption cut this run short, which is no failure
		}
		if !a.json && isTerminal(os.Stdout) {
			fmt.Print(ansi.EraseEntireScreen + ansi.CursorHomePosition)
		}
		if last = err; err != nil {
			tell("hooklab: %v", err) // the next save may well mend it
		} else if err := a.report(verdict, func(width int) string {
			return view.Blocks(view.FirstFailure(verdict, verbose, width), view.Wrap(conclusion(verdict.Report, record), width))
		}); err != nil {
			return err
		} else if !verdict.Passed {
			last = errFailed
		}
		tell("Checked at %s. Waiting for a change; ctrl+c stops.", time.Now().Format(time.TimeOnly))
		return nil
	})
	return cmp.Or(err, last)
}

func conclusion(report *grader.Report, record progress.Lab) string {
	passed, required := report.Count()
	count := fmt.Sprintf("%d of %d checks pass (seed %d).", passed, required, report.Seed)
	switch {
	case !report.Passed:
		return fmt.Sprintf("%s For a hint: hooklab hint %s", count, report.Lab)
	case record.Applied:
		return fmt.Sprintf("%s This is the reference answer, so it is not recorded as a pass. To try it yourself: hooklab reset %s", count, report.Lab)
	}
	return fmt.Sprintf("%s Lab passed.\nTo see what still gets through, and the reference answer: hooklab debrief %s", count, report.Lab)
}
