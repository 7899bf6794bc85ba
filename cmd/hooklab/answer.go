package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(answerCommand) }

type replies struct {
	Questions []labs.Reply `json:"questions"`
}

func answerCommand(a *app) *cobra.Command {
	var model bool
	cmd := &cobra.Command{
		Use: "answer LAB [QUESTION [ANSWER]]", GroupID: learning, Args: takes(1, 3), ValidArgsFunction: a.completeLab,
		Short: "Show a lab's questions, answer one, or compare with its model answer",
		Long: `Show a lab's questions, answer one, or compare with its model answer.
A prediction is made once. A written answer can be changed until you read the model answer;
what you write after that is kept beside it, and a facilitator sees both.`,
		Example: `  hooklab answer first-hook
  hooklab answer first-hook where 3
  hooklab answer first-hook why-a-hook "It runs on every call." --model`,
		RunE: func(cmd *cobra.Command, args []string) error {
			lab, err := a.home.FindLab(cmd.Context(), a.library, args[0])
			if err != nil {
				return err
			}
			questions := lab.Questions
			if len(args) > 1 {
				question, err := lab.Question(args[1])
				if err != nil {
					return err
				}
				if err := a.answer(lab, question, args[2:], model); err != nil {
					return err
				}
				questions = []labs.Question{question}
			} else if model {
				return misuse(cmd, errors.New("--model needs a question"))
			}
			record, err := a.home.Progress().Load()
			if err != nil {
				return err
			}
			var result replies
			for _, q := range questions {
				result.Questions = append(result.Questions, q.Reply(record.Lab(lab.ID)))
			}
			return a.report(result, func(width int) string { return repliesText(lab.ID, result.Questions, width) })
		},
	}
	cmd.Flags().BoolVar(&model, "model", false, "show the model answer, once you have written yours")
	return cmd
}

// answer records an answer if one is given, and then that the model answer was read if that is asked for.
func (a *app) answer(lab *labs.Lab, q labs.Question, given []string, model bool) error {
	if len(given) == 0 && !model {
		return nil
	}
	var refused error
	_, err := a.home.Progress().UpdateLab(lab.ID, func(record *progress.Lab) {
		if len(given) > 0 {
			refused = q.Give(record, given[0])
		}
		if refused == nil && model {
			if refused = q.SeeModelAnswer(record); refused != nil {
				refused = fmt.Errorf(`%w: hooklab answer %s %s "YOUR ANSWER" --model`, refused, lab.ID, q.ID)
			}
		}
	})
	return errors.Join(err, refused)
}

func repliesText(labID string, all []labs.Reply, width int) string {
	if len(all) == 0 {
		return "This lab has no questions."
	}
	var blocks []string
	for _, r := range all {
		offer := ""
		switch command := fmt.Sprintf("hooklab answer %s %s", labID, r.ID); {
		case r.Answer == "" && len(r.Choices) > 0:
			offer = "To predict: " + command + " NUMBER"
		case r.Answer == "":
			offer = "To answer: " + command + ` "YOUR ANSWER"`
		case r.Key == "":
			offer = "To compare with the model answer: " + command + " --model"
		}
		if offer != "" {
			offer = view.Paint(view.Muted, view.Wrap(offer, width))
		}
		blocks = append(blocks, view.Lines(view.Heading.Render(view.Line(r.ID, width)), view.Reply(r, width), offer))
	}
	return view.Blocks(blocks...)
}
