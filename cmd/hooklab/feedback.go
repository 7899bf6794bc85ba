package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"hooklab/grader/cohort"
	"hooklab/tui/view"
)

func init() { register(feedbackCommand) }

func feedbackCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "feedback [FILE]", GroupID: learning, Args: takes(0, 1),
		Short: "Take in your facilitator's marks and comments, and read them",
		Long: `Take in the file that your facilitator sent you, and print it. From then on the app shows each mark
and comment beside your answer. With no file, print the feedback that you have taken in.`,
		Example: "  hooklab feedback your-name-ABC234.feedback.json",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			var feedback cohort.Feedback
			if len(args) == 0 {
				feedback, err = cohort.KeptFeedback(a.home)
			} else if feedback, err = cohort.TakeFeedback(a.home, args[0]); err == nil {
				defer tell("The app shows this too, in each lab's Feedback and Questions.")
			}
			if err != nil {
				return err
			}
			return a.report(feedback, func(width int) string {
				return cmp.Or(view.Feedback(feedback, width), "You have no feedback yet. `hooklab feedback FILE` takes in a facilitator's file.")
			})
		},
	}
}
