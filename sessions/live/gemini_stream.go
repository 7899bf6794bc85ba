package live

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// The exit statuses with which Gemini CLI refuses to start.
const geminiBadSettings, geminiUntrusted = 52, 55

var (
	hookContext    = regexp.MustCompile(`(?s)(?:\n\n)?<hook_context>(.*?)</hook_context>`)
	geminiRefusal  = regexp.MustCompile(`^Tool execution (blocked: |denied by policy)`)
	geminiInvalid  = regexp.MustCompile(`^(Tool ".*" not found|params[ /]|Command cannot be empty|Path not in workspace|File path .* is ignored)`)
	sessionContext = regexp.MustCompile(`(?s)^<session_context>.*?</session_context>`) // sent anew when a hook clears the context
	processGroup   = regexp.MustCompile(`\nProcess Group PGID: \d+`)
)

// read implements adapter. The observer logs a hook before the program goes on, so a request ends a step at once.
func (g *geminiCLI) read(line []byte, waiting *request) (over bool, err error) {
	switch l, _ := doc.ParseJSON(line, doc.Strict); l.Get("type").Str() {
	case "result":
		if l.Get("status").Str() == "error" {
			return true, errors.New(cmp.Or(l.Get("error", "message").Str(), l.JSON()))
		}
	case "exit":
		if g.exit = int(l.Get("code").Float()); !slices.Contains([]int{0, geminiBadSettings, geminiUntrusted}, g.exit) {
			return true, fmt.Errorf("exit status %d", g.exit)
		}
		return true, nil
	}
	return waiting != nil, nil
}

// observedHook is a line of the observer's log.
type observedHook struct {
	Order, Exit                    int
	Command, Stdin, Stdout, Stderr string
	TimedOut, Signalled            bool
	Millis                         float64
}

// events lists those that the observer has logged since the last step. SessionEnd is kept for the last.
func (g *geminiCLI) events(stage hooks.Stage) (events []*hooks.Event) {
	data, _ := os.ReadFile(g.log) // there is none until a hook has run
	var seen []observedHook
	for line := range bytes.Lines(data) {
		var hook observedHook
		if json.Unmarshal(line, &hook) == nil {
			seen = append(seen, hook)
		}
	}
	seen = seen[g.logged:]
	slices.SortFunc(seen, func(a, b observedHook) int { return a.Order - b.Order })
	var last string
	for _, hook := range seen {
		payload, _ := doc.ParseJSON([]byte(hook.Stdin), doc.Strict)
		spec, _ := geminiProfile.Event(payload.Get("hook_event_name").Str())
		if spec.Moment == hooks.AtEnd && stage != hooks.End {
			break
		}
		g.logged++
		if id := spec.Name + payload.Get("timestamp").Str(); id != last {
			last = id
			events = append(events, &hooks.Event{Name: spec.Name, Subject: payload.Get(spec.Subject).Str(), Stdin: hook.Stdin})
		}
		if event := events[len(events)-1]; hook.Command != geminiMarker {
			run := &hooks.Run{Heard: hooks.Nobody}
			run.Record(proc.Result{
				Exit: hook.Exit, Stdout: hook.Stdout, Stderr: hook.Stderr, TimedOut: hook.TimedOut, Signalled: hook.Signalled,
				Duration: time.Duration(hook.Millis * float64(time.Millisecond)), Finished: time.Now(),
			})
			event.Runs = append(event.Runs, run)
		}
	}
	return events
}

func (g *geminiCLI) outcome(s step) hooks.Outcome {
	if g.rules = cmp.Or(g.rules, s.rules); g.exit != 0 && s.stage != hooks.End {
		return hooks.Outcome{Ended: hooks.NotStarted, Note: fmt.Sprintf("Gemini CLI refused to start (status %d).", g.exit)}
	}
	out := hooks.Outcome{Events: g.events(s.stage)}
	for _, event := range out.Events {
		payload, _ := doc.ParseJSON([]byte(event.Stdin), doc.Strict)
		call := s.call
		if tool := payload.Get("tool_name").Str(); tool != "" {
			call = hooks.Call{Tool: tool, Input: payload.Get("tool_input")}
		}
		if g.rules.Annotate(event, call); event.Name == "AfterTool" && call.Tool == s.call.Tool {
			out.Ran = &call
		}
		if event.Name == "Notification" {
			out.Asked, out.Denied, out.IsError = true, true, true
			out.Note = "A hook asked the user. Headless, Gemini CLI would wait for ever, so hooklab ended it."
		}
	}
	if s.next != nil {
		g.hear(&out, s)
	}
	var endedAt hooks.Moment
	for event, run := range out.Runs() {
		if spec, _ := geminiProfile.Event(event.Name); s.next == nil && (run.Effect == hooks.Halted || run.Effect == hooks.Blocked) {
			endedAt = cmp.Or(endedAt, spec.Moment) // AfterAgent still fires once the model has been refused
		}
	}
	confirmHearing(&out, out.Heard(), strings.Contains)
	switch {
	case endedAt != "" && s.stage == hooks.Stop:
		out.Halt(hooks.AtStop)
	case endedAt != "":
		out.Halt(endedAt)
	}
	if out.Denied && s.stage == hooks.BeforeCall {
		g.denied = append(g.denied, s.call)
	}
	return out
}

// hear fills in what the model was sent, from its next request.
func (g *geminiCLI) hear(out *hooks.Outcome, s step) {
	sent := sessionContext.ReplaceAllString(strings.Join(s.next.texts, "\n"), "")
	if s.stage == hooks.BeforeCall {
		sent, out.IsError = processGroup.ReplaceAllString(g.home.Replace(s.next.result), ""), s.next.failed
		out.Denied = out.IsError && out.Ran == nil && geminiRefusal.MatchString(sent)
		// With hooks switched off there is no AfterTool to say that a call ran.
		if !out.IsError || g.logged == 0 && !out.Denied && !geminiInvalid.MatchString(sent) {
			out.Ran = cmp.Or(out.Ran, &s.call)
		}
	}
	for _, match := range hookContext.FindAllStringSubmatch(sent, -1) {
		out.Context = append(out.Context, match[1])
	}
	if s.stage != hooks.Prompt {
		out.Told = strings.TrimSpace(hookContext.ReplaceAllString(sent, ""))
	}
}
