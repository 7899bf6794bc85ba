package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"

	"github.com/google/uuid"
)

// startedHook is a run as the program reports it, with no file or line.
type startedHook struct {
	*hooks.Run
	event, subject string
	at             time.Time
	results        int // how many calls had ended before it
}

// toolResult is how a call ended.
type toolResult struct {
	order                 int // among the session's, from 1; zero if the call has none
	told                  string
	failed, denied, asked bool
	approved              bool // by the settings, so that no hook was asked to
	skipped               bool // since an earlier call of its turn was interrupted
}

// claudeLine is one event of the program's stream. Each kind fills in a few of the fields.
type claudeLine struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`

	Session  string    `json:"session_id"`
	CallID   string    `json:"tool_use_id"`
	Response *doc.Node `json:"response"` // to a marker

	HookID   string `json:"hook_id"`
	HookName string `json:"hook_name"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"`

	Content *doc.Node `json:"content"` // of a notice
	Event   *doc.Node `json:"event"`   // the model's own stream, echoed
	Message *doc.Node `json:"message"`
	Meta    []struct {
		NotRun     string                            `json:"non_execution_kind"`
		Stopped    string                            `json:"stop_kind"`
		Permission struct{ Decision, Source string } `json:"permission_decision"`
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
	runs      []*startedHook // in the order of starting
	notices   []string
	reason    string // why the turn ended
	compacted bool
	ended     map[string]int // how many runs had started when each call's subagent ended
}

// read implements adapter. A request can overtake the lines written before it,
// so a step is over only when the program echoes the start of the reply, or answers the marker.
func (c *claudeCode) read(text []byte, waiting *request) (over bool, err error) {
	var l claudeLine
	_ = json.Unmarshal(text, &l) // other kinds of event use these keys for other types
	if l.Type != "result" {
		c.note(l)
		echoed, marked := l.Event.Get("message", "id").Str(), l.Response.Get("request_id").Str()
		return waiting != nil && (echoed == messageID(waiting) || marked == waiting.id), nil
	}
	for _, denial := range l.Denials {
		result := c.results[denial.ID]
		result.denied = true
		c.denied, c.results[denial.ID] = append(c.denied, denial.Call), result
	}
	if c.seen.reason = l.Reason; l.IsError && l.Reason != "aborted_tools" { // that one is a hook's doing
		return true, errors.New(cmp.Or(l.Result, l.Subtype))
	}
	return true, nil
}

func (c *claudeCode) note(l claudeLine) {
	switch seen := &c.seen; {
	case l.Subtype == "init": // it comes again after each prompt, with another id if that was /clear
		c.situation.Session, _ = uuid.Parse(l.Session)
	case l.Subtype == "hook_started":
		event, subject, _ := strings.Cut(l.HookName, ":")
		c.started[l.HookID] = c.start(event, subject)
	case l.Subtype == "hook_response" && c.started[l.HookID] != nil:
		c.end(c.started[l.HookID], proc.Result{Stdout: l.Stdout, Stderr: l.Stderr, Exit: l.ExitCode, TimedOut: l.Outcome == "cancelled"})
	case l.Subtype == "informational":
		seen.notices = append(seen.notices, c.ownURLs.Replace(l.Content.Str()))
	case l.Subtype == "compact_boundary":
		seen.compacted = true
	case l.Subtype == "task_notification":
		if seen.ended == nil {
			seen.ended = map[string]int{}
		}
		seen.ended[l.CallID] = len(seen.runs)
	case l.Type == "user":
		c.noteResult(l)
	}
}

func (c *claudeCode) start(event, subject string) *startedHook {
	hook := &startedHook{&hooks.Run{Fired: true, Heard: hooks.Nobody}, event, subject, time.Now(), len(c.results)}
	c.seen.runs = append(c.seen.runs, hook)
	return hook
}

func (c *claudeCode) end(hook *startedHook, result proc.Result) {
	result.Finished, result.Duration = time.Now(), time.Since(hook.at)
	hook.Record(result)
	readRequest(hook, c.options)
	c.finished = append(c.finished, hook.Run)
}

var toolName = regexp.MustCompile(`"tool_name":"([^"]+)"`)

// noteQuestion records the run of a prompt hook, which the program's output leaves out.
func (c *claudeCode) noteQuestion(q *request) {
	event, text := question(q)
	hook := c.start(event, "")
	if spec, _ := claudeProfile.Event(event); spec.OnTool() && toolName.MatchString(text) {
		hook.subject = toolName.FindStringSubmatch(text)[1]
	}
	hook.Type, hook.Command = hooks.PromptType, text
	c.end(hook, proc.Result{Stdout: scriptedAnswer(c.options, q)})
}

func (c *claudeCode) noteResult(l claudeLine) {
	for _, block := range l.Message.Get("content").Elements() {
		if block.Get("type").Str() != "tool_result" {
			continue
		}
		result := toolResult{order: len(c.results) + 1, told: textOf(block.Get("content")), failed: block.Get("is_error").True()}
		for _, meta := range l.Meta {
			// With nobody to ask, a question counts as the user's no.
			result.denied = meta.Permission.Decision == "reject" || meta.Stopped == "user-rejected"
			result.asked, result.skipped = meta.NotRun == "user-rejected", cmp.Or(meta.Stopped, meta.NotRun) == "cancelled"
			result.approved = meta.Permission.Decision == "accept" && meta.Permission.Source == "config"
		}
		c.results[block.Get("tool_use_id").Str()] = result
	}
}
