package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/tui/view"
)

func init() { register(hintCommand) }

type hinted struct {
	Check string      `json:"check"`
	Hints []labs.Hint `json:"hints"` // all that are revealed; the last is new
	Total int         `json:"total"`
}

func hintCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "hint LAB [CHECK]", GroupID: learning, Args: takes(1, 2), ValidArgsFunction: a.completeLab,
		Short: "Show the next hint for a check (default: the first that fails)",
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.runnableLab(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			id := append(args, "")[1]
			if id == "" {
				if id, err = a.firstFailing(cmd.Context(), lab); err != nil {
					return err
				} else if id == "" {
					return a.report(hinted{}, func(int) string {
						return "Every check passes, so there is nothing to hint at. Next: hooklab debrief " + lab.ID
					})
				}
			}
			check, err := lab.Check(id)
			if err != nil {
				return err
			}
			hints, err := a.home.NextHint(lab, check)
			if err != nil {
				return err
			}
			return a.report(hinted{check.ID, hints, len(check.Hints)}, func(width int) string {
				reading := "This check has no hints."
				if len(hints) > 0 {
					reading = fmt.Sprintf("Read more: hooklab journal %s '%s'", lab.ID, hints[len(hints)-1].Journal)
				}
				return view.Blocks(view.Heading.Render(view.Line(check.ID+": "+check.Title, width)), view.Hints(hints, len(check.Hints), width), view.Wrap(reading, width))
			})
		},
	}
}

func (a *app) firstFailing(ctx context.Context, lab *labs.Lab) (string, error) {
	w, err := a.home.Find(lab.ID)
	if errors.Is(err, labs.ErrNoWorkspace) {
		return lab.Checks[0].ID, nil
	} else if err != nil {
		return "", err
	}
	report, err := grader.Grade(ctx, lab, w, grader.Options{})
	if err != nil {
		return "", err
	}
	for _, check := range report.Checks {
		if !check.Passed {
			return check.ID, nil
		}
	}
	return "", nil
}
