package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/playground/suite"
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
		with            string
		save            bool
		traced          traceFlag
		stdin           stdinFlag
	)
	cmd := &cobra.Command{
		Use: "fire EVENT [TOOL]", GroupID: exploring, Args: takes(1, 2),
		Short: "Send one event to its hooks, and explain what they did",
		Long: `Send one event to its hooks, and explain what they did. The tool does not run.
For an event that comes after a tool, the sample's file is put in the copy first.
The exit status is 0 whatever the hooks decide; use "hooklab test" to hold them to a result.`,
		Example: `  hooklab fire PreToolUse --shell "git push"
  hooklab fire PreToolUse Edit --path .env --show-stdin
  hooklab fire PreToolUse --shell "git push" --script ./guard.sh
  hooklab fire PreToolUse --shell "git push" --script ./guard.sh --agent all
  hooklab fire Stop --payload stop.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			all := t.takeAllAgents()
			if all && (save || bool(stdin) || cmd.Flags().Changed("trace")) {
				return errors.New("--show-stdin, --save and --trace are about one agent's run; name that agent with --agent")
			}
			project, err := t.placed(cmd.Context(), a)
			if err != nil {
				return err
			}
			shot, tool := sessions.Shot{Event: args[0]}, append(args, "")[1]
			if all {
				project = project.For(project.Speaker(shot.Event, tool))
			}
			if shot.Action, err = call.action(project.Agent, "{{project}}", tool); err != nil {
				return err
			}
			if shot.With, err = objectFlag("with", with, `{"prompt": "Hello"}`); err != nil {
				return err
			}
			if payload != "" {
				if shot.Stdin, err = readPayload(payload); err != nil {
					return err
				}
			}
			conditions.Subfolder = cmp.Or(conditions.Subfolder, project.SentFrom(shot))
			intent := playground.Intent{Conditions: conditions, Script: script}
			if all {
				return a.fireOnAll(cmd.Context(), project, shot, intent)
			}
			if err := a.allow(cmd.Context(), project, intent); err != nil {
				return err
			}
			trace, err := project.Fire(cmd.Context(), shot, script, conditions)
			if err != nil {
				return err
			}
			if save {
				path, line, err := suite.Save(project, shot, conditions, trace)
				if err != nil {
					return err
				}
				tell("Saved as a test, at %s:%d.", fromHere(path), line)
			}
			f, findings := trace.Steps[0], project.Causes(trace, script)
			traced.cover(cmd.Context(), trace)
			return a.report(fired{trace, f.Outcome, f.Verdict(), findings}, func(width int) string {
				return view.Blocks(headline(f, width), view.Why(trace, f, width), stdin.show(trace, width), view.Output(f, width),
					view.Covered(f, width), view.Warnings(trace.Warnings, width), causes(findings, width))
			})
		},
	}
	t.bindRunning(cmd, a)
	offerAllAgents(cmd)
	call.bind(cmd)
	traced.bind(cmd)
	stdin.bind(cmd)
	bindConditions(cmd, &conditions)
	cmd.Flags().StringVar(&payload, "payload", "", "send this `file` (- for stdin) as it is, even if it is not JSON")
	cmd.Flags().StringVar(&with, "with", "", "write the keys of this `JSON` object over the sample payload")
	cmd.Flags().StringVar(&script, "script", "", "run this `file` in place of the configured hooks")
	cmd.Flags().BoolVar(&save, "save", false, "add the call, and what came of it, to "+suite.Names[0])
	cmd.MarkFlagsMutuallyExclusive("save", "script")
	cmd.MarkFlagsMutuallyExclusive("with", "payload")
	return cmd
}

func (a *app) fireOnAll(ctx context.Context, project playground.Project, shot sessions.Shot, intent playground.Intent) error {
	if err := a.allow(ctx, project, playground.OnAllAgents(intent)...); err != nil {
		return err
	}
	project, cool := project.Warm()
	defer cool()
	var all struct {
		Agents []playground.AgentResult `json:"agents"`
	}
	var err error
	if all.Agents, err = project.FireOnAll(ctx, shot, intent.Script, intent.Conditions); err != nil {
		return err
	}
	return a.report(all, func(width int) string { return view.AllAgents(all.Agents, width) })
}

// headline is the call and its verdict.
func headline(f *sessions.Frame, width int) string {
	verdict := view.Verdict(f)
	if f.Verdict() == sessions.Blocked && !isTerminal(os.Stdout) {
		verdict = "✗ blocked" // scripts search this line for these words
	}
	return view.Spread(view.Heading.Render(view.Line(f.Label()+"  "+f.Text, width)), verdict, width)
}

// causes shows the doctor's findings on the hooks that a call met.
func causes(findings []doctor.Finding, width int) string {
	var blocks []string
	for _, finding := range findings {
		blocks = append(blocks, view.Finding(finding, width))
	}
	if blocks == nil {
		return ""
	}
	return view.Lines(view.Bold.Render("hooklab doctor finds"), view.Blocks(blocks...))
}

// fired is a run's JSON with the outcome of its one step at the top too.
type fired struct {
	*sessions.Trace
	hooks.Outcome
	Verdict  sessions.Verdict `json:"verdict"`
	Findings []doctor.Finding `json:"findings"`
}

func readPayload(path string) (*string, error) {
	var data []byte
	var err error
	if path == "-" {
		if data, err = io.ReadAll(io.LimitReader(os.Stdin, doc.MaxSize+1)); len(data) > doc.MaxSize {
			err = fmt.Errorf("it is larger than the limit of %d MiB", doc.MaxSize>>20)
		}
	} else {
		data, err = doc.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the payload %s: %w", path, err)
	}
	return playground.Payload(data), nil
}
