package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/tui/view"
)

func init() { register(fireCommand) }

func fireCommand(a *app) *cobra.Command {
	var (
		t               target
		call            callFlags
		conditions      playground.Conditions
		payload, script string
	)
	cmd := &cobra.Command{
		Use: "fire EVENT [TOOL]", GroupID: exploring, Args: takes(1, 2),
		Short: "Send one event to its hooks, and explain what they did",
		Long: `Send one event to its hooks, and explain what they did. The tool does not run.
For an event that comes after a tool, the sample's file is put in the copy first.
The exit status is 0 whatever the hooks decide; use "hooklab test" to hold them to a result.`,
		Example: `  hooklab fire PreToolUse --shell "git push"
  hooklab fire PreToolUse Edit --path .env
  hooklab fire PreToolUse --shell "git push" --script ./guard.sh
  hooklab fire Stop --payload stop.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := t.runnable(cmd.Context(), a)
			if err != nil {
				return err
			}
			shot := sessions.Shot{Event: args[0]}
			if shot.Action, err = call.action(project.Agent, "{{project}}", append(args, "")[1]); err != nil {
				return err
			}
			if payload != "" {
				if shot.Stdin, err = readPayload(payload); err != nil {
					return err
				}
			}
			trace, err := project.Fire(cmd.Context(), shot, script, conditions)
			if err != nil {
				return err
			}
			f := trace.Steps[0]
			return a.report(fired{trace, f.Outcome}, func(width int) string {
				head := view.Spread(view.Heading.Render(view.Line(f.Label()+"  "+f.Text, width)), view.Verdict(f), width)
				return view.Blocks(head, view.Why(trace, f, width), view.Output(f, width))
			})
		},
	}
	t.bindRunning(cmd, a)
	call.bind(cmd)
	bindConditions(cmd, &conditions)
	cmd.Flags().StringVar(&payload, "payload", "", "send this `file` (- for stdin) as it is, even if it is not JSON")
	cmd.Flags().StringVar(&script, "script", "", "run this `file` in place of the configured hooks")
	return cmd
}

// fired is a run's JSON with the outcome of its one step at the top too.
type fired struct {
	*sessions.Trace
	hooks.Outcome
}

func readPayload(path string) (*string, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(io.LimitReader(os.Stdin, doc.MaxSize))
	} else {
		data, err = doc.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the payload %s: %w", path, err)
	}
	return new(string(data)), nil
}
