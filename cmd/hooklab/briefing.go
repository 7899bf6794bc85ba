package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/sessions/shell"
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
			pages := guide(lab, a.home.Planned(lab).Fill)
			var text strings.Builder
			for _, page := range pages {
				text.WriteString(page.prose)
				if page.commands != nil {
					fmt.Fprintf(&text, "\n```sh\n%s\n```\n", strings.Join(page.commands, "\n"))
				}
			}
			return a.report(map[string]string{"lab": lab.ID, "briefing": text.String()}, func(width int) string {
				var blocks []string
				for _, page := range pages {
					blocks = append(blocks, view.Prose(page.prose, width))
					if page.commands != nil { // never folded, so that they can be copied
						blocks = append(blocks, view.Indent(view.Lines(view.Highlight(strings.Join(page.commands, "\n"), "sh")...), 2))
					}
				}
				return view.Blocks(blocks...)
			})
		},
	}
}

// guidePage is the briefing or a step: Markdown, and the commands for what it offers to try.
type guidePage struct {
	prose    string
	commands []string
}

func guide(lab *labs.Lab, fill func(string) string) []guidePage {
	pages := []guidePage{{prose: fill(fmt.Sprintf("# %s\n\n%s\n", lab.Title, lab.Briefing))}}
	for i, step := range lab.Steps {
		prose := fmt.Sprintf("\n## Step %d: %s\n\n%s\n", i+1, step.Title, step.Text)
		if question, err := lab.Question(step.Question); err == nil {
			prose += fmt.Sprintf("\n**Predict:** %s\n", question.Ask)
		}
		pages = append(pages, guidePage{fill(prose), stepCommands(lab, step, fill)})
	}
	return pages
}

// stepCommands do what the app's keys do on a step.
func stepCommands(lab *labs.Lab, step labs.Step, fill func(string) string) (commands []string) {
	line := func(words ...string) string {
		for i, word := range words {
			words[i] = shell.Quote(fill(word))
		}
		return strings.Join(words, " ")
	}
	if step.Question != "" {
		commands = append(commands, line("hooklab", "answer", lab.ID, step.Question))
	}
	if fire := step.Fire; fire != nil {
		words, feed := append([]string{"hooklab", "fire", fire.Event}, callArguments(lab.Agent, fire.Action)...), ""
		if fire.Stdin != nil {
			words, feed = append(words, "--payload", "-"), line("printf", "%s", *fire.Stdin)+" | "
		} else if fire.With != nil {
			words = append(words, "--with", fire.With.JSON())
		}
		commands = append(commands, feed+line(append(words, "--lab", lab.ID)...))
	}
	if step.Session != "" {
		commands = append(commands, line("hooklab", "run", step.Session, "--lab", lab.ID, "-v"))
	}
	if step.Check != "" {
		commands = append(commands, line("hooklab", "check", lab.ID)+"  # for "+step.Check)
	}
	return commands
}
