// Package transcript turns what a real agent saved of a session into a script. It streams, since a transcript can be huge.
package transcript

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Opening is how an imported script starts.
const Opening = "# Imported from a real session, so it may hold secrets."

const head = Opening + ` Read it before you share or commit it.
# "hooklab run FILE --hooks-only" shows what today's hooks make of it. Without that flag its commands really run.
`

// Turns is a range of the user's prompts, counted from 1. A zero leaves that end open.
type Turns struct{ From, To int }

// Report is what an import found.
type Report struct {
	Agent   string `json:"agent"`
	Project string `json:"project"`
	Turns   int    `json:"turns"` // in the whole transcript
	Steps   int    `json:"steps"`
	Bytes   int    `json:"bytes"`
	Unknown int    `json:"unknown_lines"`
	Damaged int    `json:"damaged_lines"`
	// MissingSubagents counts those whose own transcript was not found, so that they have no steps.
	MissingSubagents int `json:"missing_subagents"`
}

// TooLong reports whether the script is past what hooklab plays.
func (r Report) TooLong() bool { return r.Steps > sessions.MaxSteps || r.Bytes > doc.MaxSize }

type importer struct {
	Report
	path   string
	wanted Turns
	out    io.Writer
	err    error // the first from writing
	agent  hooks.Agent

	seen    map[string]bool // the ids of calls, which a resumed session repeats
	command string          // becomes a prompt if the model answers it
	say     string          // becomes a step if it turns out to be the turn's last words
	waiting []*step         // held back while a subagent among them may gain steps
}

type step struct {
	node *doc.Node
	call hooks.SavedCall
	open bool // it is a subagent that has not ended
	// inner are a subagent's steps.
	inner []*doc.Node
}

// Import writes a script for some turns of the transcript at a path. It writes nothing if there is nothing to play.
func Import(path string, wanted Turns, out io.Writer) (Report, error) {
	im := &importer{path: path, wanted: wanted, out: out, seen: map[string]bool{}}
	if err := im.readFile(path, im.add); err != nil {
		return im.Report, fmt.Errorf("cannot read the transcript: %w", err)
	}
	im.endTurn()
	switch {
	case im.agent == nil:
		return im.Report, fmt.Errorf("%s is not a transcript of %s; give one of the .jsonl files that they save",
			path, strings.Join(Readable(), " or "))
	case im.Bytes == 0 && im.Turns > 0:
		return im.Report, fmt.Errorf("the transcript has %d turns, and none is in the range; choose others with --turns", im.Turns)
	case im.Bytes == 0:
		return im.Report, fmt.Errorf("%s holds no prompt and no tool call; choose another session's transcript", path)
	case im.Steps == 0:
		im.say = hooks.DefaultSay // a script needs a step
		im.endTurn()
	}
	im.Agent = im.agent.Profile().ID
	return im.Report, im.err
}

func (im *importer) readFile(path string, use func(hooks.Saved)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return im.read(file, use)
}

func (im *importer) add(line hooks.Saved) {
	im.Project = cmp.Or(im.Project, line.Dir)
	if subagent := im.openSubagent(); line.InSubagent && subagent != nil {
		im.addInner(subagent, line)
		return
	}
	if line.Prompt != "" {
		im.prompt(line.Prompt)
	}
	if im.command = cmp.Or(line.Command, im.command); im.command != "" && (line.Say != "" || line.Calls != nil) {
		im.prompt(im.command)
	}
	im.say = cmp.Or(line.Say, im.say)
	for _, call := range im.unseen(line.Calls) {
		im.say = ""
		im.push(&step{call: call, open: call.Subagent != nil})
	}
	for _, result := range line.Results {
		im.endCall(result)
	}
	if line.Compact == "auto" || line.Compact == "manual" {
		im.push(&step{node: doc.Object("compact", line.Compact)})
	}
}

func (im *importer) unseen(calls []hooks.SavedCall) []hooks.SavedCall {
	return slices.DeleteFunc(calls, func(call hooks.SavedCall) bool {
		repeated := im.seen[call.ID]
		im.seen[call.ID] = call.ID != ""
		return repeated
	})
}

func (im *importer) openSubagent() *step {
	for _, s := range slices.Backward(im.waiting) {
		if s.open {
			return s
		}
	}
	return nil
}

func (im *importer) addInner(subagent *step, line hooks.Saved) {
	for _, call := range im.unseen(line.Calls) {
		subagent.inner = append(subagent.inner, im.node(&step{call: call}))
	}
	subagent.call.Subagent.Result = cmp.Or(line.Say, subagent.call.Subagent.Result)
}

func (im *importer) endCall(result hooks.SavedResult) {
	for _, s := range im.waiting {
		if !s.open || s.call.ID != result.ID {
			continue
		}
		if s.open = false; result.Transcript != "" && s.inner == nil {
			path := filepath.Join(strings.TrimSuffix(im.path, filepath.Ext(im.path)), result.Transcript)
			if im.readFile(path, func(line hooks.Saved) { im.addInner(s, line) }) != nil {
				im.MissingSubagents++
			}
		}
	}
	im.flush()
}

func (im *importer) prompt(text string) {
	im.endTurn()
	im.Turns, im.command = im.Turns+1, ""
	if im.Bytes == 0 && im.inRange() {
		im.begin(text)
	} else {
		im.push(&step{node: doc.Object("prompt", im.portable(text))})
	}
}

func (im *importer) endTurn() {
	for _, s := range im.waiting {
		s.open = false
	}
	if im.say != "" {
		im.push(&step{node: doc.Object("say", im.portable(im.say))})
	}
	im.say = ""
	im.flush()
}

func (im *importer) inRange() bool {
	return max(im.Turns, 1) >= im.wanted.From && (im.wanted.To == 0 || im.Turns <= im.wanted.To)
}

func (im *importer) push(s *step) {
	if im.inRange() {
		im.waiting = append(im.waiting, s)
		im.flush()
	}
}

func (im *importer) flush() {
	for len(im.waiting) > 0 && !im.waiting[0].open {
		s := im.waiting[0]
		im.waiting[0], im.waiting = nil, im.waiting[1:]
		if im.Bytes == 0 {
			im.begin(hooks.DefaultPrompt)
		}
		im.Steps += 1 + len(s.inner)
		im.write(im.node(s).YAMLItem("  - "))
	}
}

func (im *importer) begin(prompt string) {
	title := im.agent.Profile().Name + " session " + strings.TrimSuffix(filepath.Base(im.path), filepath.Ext(im.path))
	im.write(head + doc.Object("title", title, "prompt", im.portable(prompt)).YAMLItem("") + "steps:\n")
}

func (im *importer) write(text string) {
	if im.Bytes += len(text); im.err == nil {
		_, im.err = io.WriteString(im.out, text)
	}
}

func (im *importer) node(s *step) *doc.Node {
	task := s.call.Subagent
	switch {
	case s.node != nil:
		return s.node
	case task == nil:
		action := s.call.Action.Rewrite(im.portable)
		return action.WithPath(strings.TrimPrefix(action.Path(), "{{project}}/")).Written()
	}
	n := doc.Object("type", task.Type, "task", task.Task, "result", task.Result).Rewrite(im.portable)
	if s.inner != nil {
		n = n.With("steps", doc.Array(s.inner...))
	}
	return doc.Object("subagent", n)
}

func (im *importer) portable(text string) string {
	return workspace.ReplacePath(text, im.Project, "{{project}}")
}
