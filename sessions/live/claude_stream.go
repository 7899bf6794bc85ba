package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

type startedHook struct {
	run *hooks.Run
	at  time.Time
}

// claudeLine is one event of the program's stream. Each kind fills in a few of the fields.
type claudeLine struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`

	HookID   string `json:"hook_id"`
	HookName string `json:"hook_name"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"`

	Content *doc.Node `json:"content"` // of a notice
	Event   *doc.Node `json:"event"`   // the model's own stream, echoed
	Message *doc.Node `json:"message"`
	Parent  string    `json:"parent_tool_use_id"`
	Meta    []struct {
		NotRun     string                    `json:"non_execution_kind"`
		Permission struct{ Decision string } `json:"permission_decision"`
	} `json:"tool_result_meta"`

	IsError bool   `json:"is_error"`
	Result  string `json:"result"`
	Reason  string `json:"terminal_reason"`
	Denials []struct {
		hooks.Call
		ID string `json:"tool_use_id"`
	} `json:"permission_denials"`
}

// reported is what the program says that it did between two of the model's turns.
type reported struct {
	events        []*hooks.Event // with runs in the order of starting, and no file or line
	notices       []string
	result        *doc.Node // the tool's
	denied, asked bool
	reason        string // why the turn ended
}

// read implements adapter. A request can overtake the lines written before it,
// so a step is over only when the program echoes the start of the reply.
func (c *claudeCode) read(text []byte, waiting *request) (over bool, err error) {
	var l claudeLine
	_ = json.Unmarshal(text, &l) // other kinds of event use these keys for other types
	if l.Type != "result" {
		c.note(l)
		return waiting != nil && l.Event.Get("message", "id").Str() == messageID(waiting), nil
	}
	for _, denial := range l.Denials {
		c.denied = append(c.denied, denial.Call)
		c.seen.denied = c.seen.denied || denial.ID == c.seen.result.Get("tool_use_id").Str()
	}
	if c.seen.reason = l.Reason; l.IsError && l.Reason != "aborted_tools" { // that one is a hook's doing
		return true, errors.New(cmp.Or(l.Result, l.Subtype))
	}
	return true, nil
}

func (c *claudeCode) note(l claudeLine) {
	switch seen := &c.seen; {
	case l.Subtype == "hook_started":
		name, subject, _ := strings.Cut(l.HookName, ":")
		if n := len(seen.events); n == 0 || seen.events[n-1].Name != name || repeats(seen.events[n-1]) {
			seen.events = append(seen.events, &hooks.Event{Name: name, Subject: subject})
		}
		run, event := &hooks.Run{Fired: true, Heard: hooks.Nobody}, seen.events[len(seen.events)-1]
		c.started[l.HookID], event.Runs = startedHook{run, time.Now()}, append(event.Runs, run)
	case l.Subtype == "hook_response" && c.started[l.HookID].run != nil:
		hook := c.started[l.HookID]
		hook.run.Record(proc.Result{
			Stdout: l.Stdout, Stderr: l.Stderr, Exit: l.ExitCode, TimedOut: l.Outcome == "cancelled",
			Finished: time.Now(), Duration: time.Since(hook.at),
		})
		c.finished = append(c.finished, hook.run)
	case l.Subtype == "informational":
		seen.notices = append(seen.notices, l.Content.Str())
	case l.Type == "user" && l.Parent == "":
		for _, block := range l.Message.Get("content").Elements() {
			if block.Get("type").Str() == "tool_result" {
				seen.result = block
			}
		}
		for _, meta := range l.Meta {
			// With nobody to ask, a question counts as the user's no.
			seen.denied, seen.asked = meta.Permission.Decision == "reject", meta.NotRun == "user-rejected"
		}
	}
}

// repeats reports whether a further run belongs to a new round of the event. Only a subagent can stop twice in a step.
func repeats(event *hooks.Event) bool {
	ended := func(run *hooks.Run) bool { return !run.Process.Finished.IsZero() }
	return event.Name == "SubagentStop" && slices.ContainsFunc(event.Runs, ended)
}

func (c *claudeCode) outcome(s step) (out hooks.Outcome) {
	defer func() { c.seen = reported{} }()
	switch s.stage {
	case hooks.Prompt:
		out, _ = c.annotate(s, "UserPromptSubmit")
	case hooks.BeforeCall:
		out = c.callOutcome(s)
	case hooks.Stop:
		if out, _ = c.annotate(s, "Stop"); hooks.Ending(c.seen.reason) == hooks.StopPrevented {
			out.Ended = hooks.StopPrevented
		}
		// The order of the two kinds of message depends on the model's name.
		feedback := func(message string) int { return hooks.Count(strings.HasPrefix(message, "Stop hook feedback:")) }
		slices.SortStableFunc(out.Context, func(a, b string) int { return feedback(a) - feedback(b) })
		out.Told, out.Context = strings.Join(out.Context, "\n"), nil
	default:
		out, _ = c.annotate(s)
	}
	return out
}

func (c *claudeCode) callOutcome(s step) hooks.Outcome {
	seen := &c.seen
	told, failed := textOf(seen.result.Get("content")), seen.result.Get("is_error").True()
	invalid := failed && strings.HasPrefix(told, "<tool_use_error>")
	ran := seen.result != nil && !seen.denied && !invalid
	var due []string
	switch {
	case seen.denied:
		due = []string{"PreToolUse"}
	case ran && failed:
		due = []string{"PreToolUse", "PostToolUseFailure"}
	case ran:
		due = []string{"PreToolUse", "PostToolUse"}
	}
	out, call := c.annotate(s, due...)
	out.Told, out.IsError, out.Denied = told, failed, seen.denied
	out.Asked = seen.asked && s.next != nil // a hook's interrupt is reported as the user's, too
	if ran {
		out.Ran = &call
	}
	return out
}

// annotate gives a step's events, and the call as their hooks left it. Those that are due are listed even if no hook fired.
func (c *claudeCode) annotate(s step, due ...string) (hooks.Outcome, hooks.Call) {
	out, call := hooks.Outcome{Notices: c.seen.notices, Events: c.seen.events}, s.call
	for _, name := range due {
		if !slices.ContainsFunc(out.Events, func(e *hooks.Event) bool { return e.Name == name }) {
			out.Events = append(out.Events, &hooks.Event{Name: name, Subject: call.Tool})
		}
	}
	slices.SortStableFunc(out.Events, func(a, b *hooks.Event) int { return rank(a) - rank(b) })
	s.rules.MoveTo(c.cwd)
	for _, event := range out.Events {
		if event.Name == "SubagentStop" { // the stream leaves out what its matchers were tested against
			event.Subject = call.Input.Get("subagent_type").Str()
		}
		call = s.rules.Annotate(event, call)
	}
	c.hear(&out, s.next)
	return out, call
}

// rank puts an event for which nothing was reported in its place among the others.
func rank(event *hooks.Event) int {
	switch event.Name {
	case "SessionStart", "PreToolUse":
		return -1
	case "PostToolBatch":
		return 1
	}
	return 0
}
