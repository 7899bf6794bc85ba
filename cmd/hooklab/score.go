package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/tui/view"
)

func init() { register(scoreCommand) }

func scoreCommand(a *app) *cobra.Command {
	var (
		labID   string
		options grader.Options
		verbose bool
	)
	cmd := &cobra.Command{
		Use: "score", GroupID: learning, Args: takes(0, 0),
		Short: "Measure your committed hooks on a lab's scoreboard",
		Long: `Measure your committed hooks on a lab's scoreboard. Each scripted take of each task
plays in a fresh checkout of HEAD. The exit status is 1 unless every take passes.`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			id, err := a.scoredLab(labID)
			if err != nil {
				return err
			}
			lab, err := a.runnableLab(cmd.Context(), id)
			if err != nil {
				return err
			}
			w, err := a.home.Find(lab.ID)
			if err := cmp.Or(lab.Scorable(), err); err != nil {
				return err
			}
			card, err := grader.Score(cmd.Context(), lab, w, options)
			if err != nil {
				return err
			}
			return a.verdict(card.Passed, card, func(width int) string {
				return view.Blocks(view.Heading.Render(view.Line(view.Dots("Scoreboard", lab.ID), width)), view.Scorecard(card, verbose, width))
			})
		},
	}
	cmd.Flags().StringVar(&labID, "lab", "", "score this `lab`'s workspace (default: the first lab that has a scoreboard)")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "explain what each hook did in a failure")
	cmd.Flags().Uint32Var(&options.Seed, "seed", 0, "draw the takes' names from this `number`, to repeat a run")
	_ = cmd.RegisterFlagCompletionFunc("lab", func(cmd *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
		return a.completeLab(cmd, nil, word)
	})
	return cmd
}

// scoredLab is the id that was given, or else that of the first lab with a scoreboard.
func (a *app) scoredLab(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	scored, err := a.library.Scored()
	if err != nil {
		return "", err
	} else if len(scored) == 0 {
		return "", errors.New("no lab has a scoreboard; add a folder of labs with --labs")
	}
	return scored[0].ID, nil
}
