package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/tui/view"
)

func init() { register(briefingCommand) }

func briefingCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "briefing LAB", GroupID: learning, Args: takes(1, 1), ValidArgsFunction: a.completeLab,
		Short: "Read a lab's briefing and steps",
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.home.FindLab(cmd.Context(), a.library, args[0])
			if err != nil {
				return err
			}
			var guide strings.Builder
			fmt.Fprintf(&guide, "# %s\n\n%s\n", lab.Title, lab.Briefing)
			for i, step := range lab.Steps {
				fmt.Fprintf(&guide, "\n## Step %d: %s\n\n%s\n", i+1, step.Title, step.Text)
				if question, err := lab.Question(step.Question); err == nil {
					fmt.Fprintf(&guide, "\n**Predict:** %s\n", question.Ask)
				}
			}
			text := a.home.Planned(lab).Fill(guide.String())
			return a.report(map[string]string{"lab": lab.ID, "briefing": text}, func(width int) string { return view.Prose(text, width) })
		},
	}
}
