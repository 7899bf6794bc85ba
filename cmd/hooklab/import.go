package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs/store"
	"hooklab/playground/transcript"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/tui/view"
)

func init() { register(importCommand) }

// importedScript replaces only an earlier import, since any other YAML file is someone's work.
var importedScript = store.Export{Name: "an imported script", Example: "session.yaml", Opening: transcript.Opening}

type imported struct {
	transcript.Report
	File   string `json:"file,omitempty"`
	Script string `json:"script,omitempty"` // if there is no file
}

func importCommand(a *app) *cobra.Command {
	var out, turns string
	cmd := &cobra.Command{
		Use: "import TRANSCRIPT", GroupID: exploring, Args: takes(1, 1),
		Short: "Turn a real agent's transcript into a session script",
		Long: "Turn a transcript of " + strings.Join(transcript.Readable(), " or ") + ` into a session script.
"hooklab run SCRIPT --hooks-only" then shows what today's hooks would have done on that day.
The script holds the session's prompts, commands and edits, so it may hold secrets.`,
		Example: `  hooklab import ~/.claude/projects/-home-me-shop/SESSION.jsonl --out day.yaml
  hooklab import rollout.jsonl --turns 3-7`,
		RunE: func(cmd *cobra.Command, args []string) error {
			wanted, err := parseTurns(turns)
			if err != nil {
				return misuse(cmd, err)
			}
			result, script := imported{File: out}, &strings.Builder{}
			write := func(w io.Writer) (err error) {
				result.Report, err = transcript.Import(args[0], wanted, w)
				return err
			}
			switch {
			case out != "":
				err = importedScript.Write(out, write)
			case a.json:
				err = write(script)
			default:
				stdout := bufio.NewWriter(os.Stdout)
				err = cmp.Or(write(stdout), stdout.Flush())
			}
			if err != nil {
				return err
			}
			tellImported(result.Report)
			if result.Script = script.String(); a.json {
				return doc.Encode(os.Stdout, result)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the script to this `file`, and not to stdout")
	cmd.Flags().StringVar(&turns, "turns", "", "keep only this `range` of the user's prompts, such as 3-7, 3- or 3")
	return cmd
}

var turnRange = regexp.MustCompile(`^(\d{0,9})(-?)(\d{0,9})$`)

func parseTurns(text string) (turns transcript.Turns, err error) {
	parts := turnRange.FindStringSubmatch(text)
	if parts == nil {
		return turns, fmt.Errorf("--turns takes a range such as 3-7, and not %q", text)
	}
	turns.From, _ = strconv.Atoi(parts[1]) // an empty end is open
	if turns.To, _ = strconv.Atoi(parts[3]); parts[2] == "" {
		turns.To = turns.From
	}
	if turns.To != 0 && turns.To < turns.From {
		return turns, errors.New("--turns ends before it starts; give the lower number first")
	}
	return turns, nil
}

func tellImported(r transcript.Report) {
	tell("Imported %s from a session of %s. Skipped %s and %s.", view.Plural(r.Steps, "step"), view.Plural(max(r.Turns, 1), "turn"),
		view.Plural(r.Unknown, "unknown line"), view.Plural(r.Damaged, "damaged line"))
	if r.MissingSubagents > 0 {
		tell("The steps of %s are missing. They are in the folder that is named like the transcript; keep it beside the file.",
			view.Plural(r.MissingSubagents, "subagent"))
	}
	if r.TooLong() {
		tell("The script is too long to play, as the limit is %d steps and %d MiB. Import a part of it with --turns.",
			sessions.MaxSteps, doc.MaxSize>>20)
	}
}
