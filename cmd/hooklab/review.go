package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"hooklab/grader/cohort"
	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions/proc/confine"
	"hooklab/tui/review"
	"hooklab/tui/shared"
	"hooklab/tui/view"
)

func init() { register(reviewCommand) }

func reviewCommand(a *app) *cobra.Command {
	var (
		options             cohort.Options
		inbox               cohort.Inbox
		csv, html, feedback string
		open                bool
	)
	cmd := &cobra.Command{
		Use: "review PATH...", GroupID: facilitating, Args: takes(1, math.MaxInt),
		Short: "Grade a class's submissions again, and see who is stuck on what",
		Long: `Grade submissions, or folders of them, again from your own copy of the labs. No score in a file
is believed. Learners' code runs confined, and results are kept, so a second run grades only what is new.`,
		Example: `  hooklab review inbox
  hooklab review inbox --roster class.csv --open
  hooklab review inbox --feedback outbox
  hooklab review inbox --csv gradebook.csv --html class.html`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if options.Timeout <= 0 {
				return misuse(cmd, errors.New("--timeout should be more than zero, such as 2m"))
			}
			inbox.Paths = paths
			if open {
				return a.openApp(cmd.Context(), func(app *shared.App) { app.Push(review.New(app, options, inbox)) })
			}
			inputs := append([]string{inbox.Roster}, paths...)
			if err := errors.Join(cohort.CSV.Check(csv, inputs...), cohort.HTML.Check(html, inputs...)); err != nil {
				return err
			}
			class, err := a.review(cmd.Context(), inbox, options)
			if err != nil {
				return err
			}
			if a.json {
				err = class.WriteJSON(os.Stdout)
			} else {
				_, err = fmt.Println(view.Class(class, width()))
			}
			err = errors.Join(err, export(cohort.CSV, csv, class.WriteCSV), export(cohort.HTML, html, class.WriteHTML),
				writeFeedback(class, feedback))
			if err != nil || class.Passed() {
				return err
			}
			return errFailed
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&open, "open", false, "browse the class in the app, and mark written answers")
	flags.StringVar(&inbox.Roster, "roster", "", "say who has not handed in, from this CSV `file` with a name column")
	flags.StringVar(&feedback, "feedback", "", "write a file of results, marks and comments for each learner in this `folder`")
	flags.StringVar(&csv, "csv", "", "write a gradebook to this `file`")
	flags.StringVar(&html, "html", "", "write a self-contained page to this `file`")
	flags.BoolVar(&options.Trust, "trust", false, "if this machine cannot confine learners' code, run it all the same")
	flags.BoolVar(&options.Fresh, "fresh", false, "grade everything again, whatever results are kept")
	flags.DurationVar(&options.Timeout, "timeout", cohort.DefaultTimeout, "give up on one lab of one learner's after this `time`")
	flags.Uint32Var(&options.Seed, "seed", 0, "draw the probes' names from this `number`, to repeat a run")
	cmd.MarkFlagsMutuallyExclusive("open", "csv")
	cmd.MarkFlagsMutuallyExclusive("open", "html")
	cmd.MarkFlagsMutuallyExclusive("open", "feedback")
	return cmd
}

func (a *app) review(ctx context.Context, inbox cohort.Inbox, options cohort.Options) (*cohort.Class, error) {
	for _, broken := range a.library.Broken {
		tell("Left out: %v", broken)
	}
	class, err := cohort.Gather(ctx, a.home, a.library, inbox)
	if err != nil {
		return nil, err
	}
	for _, lab := range class.Labs {
		if err := a.consent(ctx, playground.DiscloseLab(lab)); err != nil {
			return nil, err
		}
	}
	tell("Reviewing %s…", view.Plural(len(class.Learners), "learner"))
	kept := 0
	options.Progress = func(p cohort.Progress) {
		if p.Kept {
			kept++
		} else {
			tell("%d/%d %s, %s: %s", p.Done, p.Total, p.Work.Learner.Label, p.Work.ID, p.Work.Status())
		}
	}
	err = class.Grade(ctx, options)
	if _, lacking := errors.AsType[*confine.Unavailable](err); lacking {
		return nil, fmt.Errorf("nothing was graded, since submissions cannot be confined: %w. Review on a Linux machine that allows it, or pass --trust to run learners' code with your rights", err)
	}
	if class.Unconfined != "" {
		tell("Not confined, as --trust allows: %s.", class.Unconfined)
	}
	if kept > 0 {
		tell("Kept %s from an earlier review.", view.Plural(kept, "result"))
	}
	return class, err
}

func export(kind store.Export, file string, write func(io.Writer) error) error {
	if file == "" {
		return nil
	}
	err := kind.Write(file, write)
	if err == nil {
		tell("Wrote %s.", file)
	}
	return err
}

func writeFeedback(class *cohort.Class, dir string) error {
	if dir == "" {
		return nil
	}
	written, err := class.WriteFeedback(dir)
	if written == 0 {
		return err
	}
	tell("Wrote feedback for %s in %s. Each takes in their own file with `hooklab feedback FILE`.", view.Plural(written, "learner"), dir)
	marks, _ := class.Marks() // it has just been read
	if left := slices.DeleteFunc(class.Written(marks), func(a cohort.Written) bool { return !a.AwaitsMark() }); len(left) > 0 {
		tell("Not marked yet: %s. To mark, pass --open and press m.", view.Plural(len(left), "written answer"))
	}
	return err
}
