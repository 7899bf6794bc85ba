package live

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/agents/copilot"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// copilotStep is what the program's output has said in the present step.
type copilotStep struct {
	turnBegun bool
	result    *doc.Node // of the call
	warnings  []string
	briefing  string // what a subagent was first sent
}

var (
	copilotProfile  = copilot.Agent{}.Profile()
	currentDatetime = regexp.MustCompile(`^<current_datetime>.*</current_datetime>\n\n`)
)

// read implements adapter. A request can overtake the lines before it, so the step lasts until that turn is announced.
func (c *copilotCLI) read(line []byte, waiting *request) (over bool, err error) {
	l, _ := doc.ParseJSON(line, doc.Strict)
	switch kind := l.Get("type").Str(); {
	case kind == "session.error":
		return true, errors.New(l.Get("data", "message").Str())
	case kind == "session.warning":
		c.seen.warnings = append(c.seen.warnings, l.Get("data", "message").Str())
	case kind == "result":
		return true, nil
	case l.Get("agentId") != nil: // a subagent's
	case kind == "assistant.turn_start":
		c.seen.turnBegun = true
	case kind == "tool.execution_complete":
		c.seen.result = l.Get("data")
	}
	return waiting != nil && c.seen.turnBegun, nil
}

// observed reads the observer's files for one hook. A hook that left no status was ended by the program.
func (c *copilotCLI) observed(id string) (stdin string, run *hooks.Run) {
	part := func(name string) (text string, written time.Time) {
		path := filepath.Join(c.runs, id+"."+name)
		info, err := os.Stat(path)
		if err != nil {
			return "", time.Now()
		}
		data, _ := doc.ReadFile(path) // one that is too large shows as empty
		return string(data), info.ModTime()
	}
	stdin, began := part("stdin")
	status, ended := part("exit")
	result := proc.Result{TimedOut: status == "", Duration: ended.Sub(began), Finished: ended}
	result.Exit, _ = strconv.Atoi(status)
	result.Stdout, _ = part("stdout")
	result.Stderr, _ = part("stderr")
	run = &hooks.Run{Heard: hooks.Nobody}
	run.Command, _ = part("command")
	run.Record(result)
	return stdin, run
}

// events lists those whose hooks have run since the last step. The session's end is kept for the last.
func (c *copilotCLI) events(stage hooks.Stage) (events []*hooks.Event) {
	order, _ := os.ReadFile(filepath.Join(c.runs, "order")) // there is none until a hook has run
	for _, id := range strings.Fields(string(order))[c.logged:] {
		stdin, run := c.observed(id)
		payload, _ := doc.ParseJSON([]byte(stdin), doc.Strict)
		spec := copilotEvent(payload)
		if spec.Moment == hooks.AtEnd && stage != hooks.End {
			break
		}
		if c.logged++; spec.Name == "Notification" && run.TimedOut { // nothing waits for it, so it is still running
			run.Record(proc.Result{})
		}
		if spec.Name == "Notification" || spec.Name == "permissionRequest" {
			spec = c.nameOf(spec, run)
		}
		i := slices.IndexFunc(events, func(e *hooks.Event) bool {
			earlier, _ := doc.ParseJSON([]byte(e.Stdin), doc.Strict)
			return e.Name == spec.Name && (spec.OnTool() || earlier.Get("timestamp").JSON() == payload.Get("timestamp").JSON())
		})
		if i < 0 {
			i, events = len(events), append(events, &hooks.Event{Name: spec.Name, Subject: payload.Get(spec.Subject).Str(), Stdin: stdin})
		}
		events[i].Runs = append(events[i].Runs, run)
	}
	return events
}

// nameOf settles which of an event's two names a hook has, where both send the same payload.
func (c *copilotCLI) nameOf(spec hooks.EventSpec, run *hooks.Run) hooks.EventSpec {
	for _, alias := range copilotProfile.Aliases(spec) {
		if slices.ContainsFunc(c.hooks, func(h hooks.Hook) bool { return h.Event == alias.Name && h.Command == run.Command }) {
			return alias
		}
	}
	return spec
}

// copilotEvent tells an event by its payload. Most camelCase ones have no name, so the first key that fits decides.
func copilotEvent(payload *doc.Node) hooks.EventSpec {
	name := cmp.Or(payload.Get("hook_event_name"), payload.Get("hookName")).Str()
	for _, sign := range []struct{ key, event string }{
		{"toolResult", "postToolUse"}, {"errorContext", "errorOccurred"}, {"error", "postToolUseFailure"},
		{"serverName", "preMcpToolCall"}, {"toolArgs", "preToolUse"}, {"source", "sessionStart"},
		{"transformedPrompt", "userPromptTransformed"}, {"prompt", "userPromptSubmitted"}, {"response", "subagentStop"},
		{"agent_id", "SubagentStart"}, {"agentName", "subagentStart"}, {"stopReason", "agentStop"},
		{"trigger", "preCompact"}, {"reason", "sessionEnd"},
	} {
		if payload.Get(sign.key) != nil {
			name = cmp.Or(name, sign.event)
		}
	}
	spec, _ := copilotProfile.Event(name)
	return spec
}

func (c *copilotCLI) outcome(s step) hooks.Outcome {
	seen, ran := c.seen, s.call
	c.seen = copilotStep{}
	out := hooks.Outcome{Events: c.events(s.stage), Notices: seen.warnings}
	for _, event := range out.Events {
		ran = s.rules.Annotate(event, ran)
	}
	if seen.result != nil {
		code := seen.result.Get("error", "code").Str()
		out.IsError, out.Denied = !seen.result.Get("success").True(), code == "denied" || code == "rejected"
		out.Told = seen.result.Get("error", "message").Str()
		if !out.Denied || strings.HasPrefix(out.Told, "Tool result blocked: ") {
			out.Ran = &ran
		}
	}
	if text := currentDatetime.ReplaceAllString(seen.briefing, ""); text != "" && text != s.call.Input.Get("prompt").Str() {
		out.SubagentContext = []string{text}
	}
	if out.Denied {
		c.denied = append(c.denied, s.call)
	}
	if s.next != nil {
		c.hear(&out, s)
	}
	confirmHearing(&out, out.Heard(), strings.Contains)
	for event, run := range out.Runs() {
		spec, _ := copilotProfile.Event(event.Name)
		if s.stage == hooks.Stop && spec.Moment == hooks.AtPrompt && run.Effect == hooks.Blocked {
			out.Halt(hooks.AtStop)
		}
	}
	return out
}

// hear fills in what the model was sent, from its next request.
func (*copilotCLI) hear(out *hooks.Outcome, s step) {
	out.Told = s.next.result
	for _, text := range s.next.texts {
		switch message := currentDatetime.ReplaceAllString(text, ""); {
		case s.stage == hooks.Stop && message != text:
			out.Told = message
		case s.stage != hooks.Prompt || message != s.text:
			out.Context = append(out.Context, message)
		}
	}
}
