package live

import (
	"slices"
	"strings"
	"time"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

type startedHook struct {
	run *hooks.Run
	at  time.Time
}

// stretch is what the program did between two of the model's turns.
type stretch struct {
	witness claude.Witness
	events  []*hooks.Event // as reported: runs in the order of starting, with no file or line
	notices []string
	result  *doc.Node // the tool's
	denied  bool
	asked   bool
	ran     hooks.Call // the call as the hooks left it
	next    *request   // nil if the turn ended
	reason  string     // why it ended
}

func (s *session) note(seen *stretch, l line) {
	switch {
	case l.Subtype == "hook_started":
		name, subject, _ := strings.Cut(l.HookName, ":")
		if n := len(seen.events); n == 0 || seen.events[n-1].Name != name || repeats(seen.events[n-1]) {
			seen.events = append(seen.events, &hooks.Event{Name: name, Subject: subject})
		}
		run, event := &hooks.Run{Fired: true, Heard: hooks.Nobody}, seen.events[len(seen.events)-1]
		s.started[l.HookID], event.Runs = startedHook{run, time.Now()}, append(event.Runs, run)
	case l.Subtype == "hook_response" && s.started[l.HookID].run != nil:
		hook := s.started[l.HookID]
		hook.run.Record(proc.Result{
			Stdout: l.Stdout, Stderr: l.Stderr, Exit: l.ExitCode, TimedOut: l.Outcome == "cancelled",
			Finished: time.Now(), Duration: time.Since(hook.at),
		})
		s.finished = append(s.finished, hook.run)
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

// repeats reports whether a further run belongs to a new round of the event. Only a subagent can stop twice in a stretch.
func repeats(event *hooks.Event) bool {
	return event.Name == "SubagentStop" && slices.ContainsFunc(event.Runs, func(run *hooks.Run) bool { return !run.Process.Finished.IsZero() })
}

// outcome reports a stretch. The events that are due are listed even if no hook fired for them.
func (s *session) outcome(seen *stretch, call hooks.Call, due ...string) hooks.Outcome {
	out := hooks.Outcome{Notices: seen.notices}
	for _, name := range due {
		if !slices.ContainsFunc(seen.events, func(e *hooks.Event) bool { return e.Name == name }) {
			seen.events = append(seen.events, &hooks.Event{Name: name, Subject: call.Tool})
		}
	}
	slices.SortStableFunc(seen.events, func(a, b *hooks.Event) int { return rank(a) - rank(b) })
	for _, reported := range seen.events {
		if reported.Name == "SubagentStop" { // the stream leaves out what its matchers were tested against
			reported.Subject = call.Input.Get("subagent_type").Str()
		}
		var event *hooks.Event
		event, call = seen.witness.Annotate(reported.Name, reported.Subject, call, reported.Runs)
		out.Events = append(out.Events, event)
	}
	seen.ran = call
	s.hear(&out, seen)
	return out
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

func (s *session) toolOutcome(seen *stretch, call hooks.Call) hooks.Outcome {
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
	out := s.outcome(seen, call, due...)
	out.Told, out.IsError, out.Denied, out.Asked = told, failed, seen.denied, seen.asked
	if seen.next == nil {
		out.Ended, out.Asked = hooks.HookStopped, false // a hook's interrupt is reported as the user's, too
	}
	if ran {
		out.Ran = &seen.ran
	}
	return out
}
