package live

import (
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// delegation is the call for which the script's subagent works.
type delegation struct {
	id       string
	call     hooks.Call   // as its hooks left it
	finished []*hooks.Run // whose words wait for the model's own turn
}

func (c *claudeCode) outcome(s step) (out hooks.Outcome) {
	if s.stage == hooks.BeforeCall {
		s.calls = []hooks.Call{s.call}
		return c.outcomes(s)[0]
	}
	if s.stage == hooks.SubagentStart {
		return c.startOutcome(s)
	}
	switch seen := c.take(s); s.stage {
	case hooks.Prompt:
		return c.promptOutcome(s, seen)
	case hooks.BeforeCompact:
		return c.compactOutcome(s, seen)
	case hooks.AfterJob:
		return c.handBackOutcome(s, seen)
	case hooks.Stop:
		return c.stopOutcome(s, seen)
	default:
		out = seen.outcome()
		c.annotate(s, &out, s.call)
		return out
	}
}

// take gives what was seen in a step, and begins the next. What follows a subagent's end is left for its delegation.
func (c *claudeCode) take(s step) (seen reported) {
	seen, c.seen = c.seen, reported{}
	if c.delegation == nil || s.next != nil || s.stage == hooks.AfterJob {
		return seen
	}
	end, known := seen.ended[c.delegation.id]
	if !known {
		end = len(seen.runs)
	}
	c.seen = reported{runs: seen.runs[end:], reason: seen.reason}
	for _, hook := range c.seen.runs {
		if i := slices.Index(c.finished, hook.Run); i >= 0 {
			c.finished, c.delegation.finished = slices.Delete(c.finished, i, i+1), append(c.delegation.finished, hook.Run)
		}
	}
	return reported{runs: seen.runs[:end], notices: seen.notices}
}

// outcome groups the runs into events.
func (r reported) outcome() hooks.Outcome {
	out := hooks.Outcome{Notices: r.notices}
	for _, hook := range r.runs {
		if hook.Status == standInStatus {
			continue
		}
		i := len(out.Events) - 1
		if hook.AsksModel() { // its request may have overtaken the lines
			i = slices.IndexFunc(out.Events, named(hook.event))
		}
		if i < 0 || out.Events[i].Name != hook.event || repeats(out.Events[i], hook) {
			i, out.Events = len(out.Events), append(out.Events, &hooks.Event{Name: hook.event})
		}
		event := out.Events[i]
		event.Subject, event.Runs = max(event.Subject, hook.subject), append(event.Runs, hook.Run)
	}
	return out
}

func named(name string) func(*hooks.Event) bool {
	return func(event *hooks.Event) bool { return event.Name == name }
}

// repeats reports whether a run belongs to a new round of the event. Only a subagent can stop twice in a step.
func repeats(event *hooks.Event, next *startedHook) bool {
	endedBefore := func(run *hooks.Run) bool {
		return !run.AsksModel() && !run.Process.Finished.IsZero() && run.Process.Finished.Before(next.at)
	}
	return event.Name == "SubagentStop" && slices.ContainsFunc(event.Runs, endedBefore)
}

// annotate has the rules explain an outcome's events. Those that are due are listed even if no hook fired.
// It returns the call as their hooks left it, and what the rules expect to come of them.
func (c *claudeCode) annotate(s step, out *hooks.Outcome, call hooks.Call, due ...string) (_ hooks.Call, expected hooks.Outcome) {
	for _, name := range due {
		if !slices.ContainsFunc(out.Events, named(name)) {
			out.Events = append(out.Events, &hooks.Event{Name: name})
		}
	}
	slices.SortStableFunc(out.Events, func(a, b *hooks.Event) int { return rank(a) - rank(b) })
	s.rules.MoveTo(c.cwd)
	for _, event := range out.Events {
		situation := c.situation
		if strings.HasPrefix(event.Name, "Subagent") && !situation.Compacting {
			if call.Input.Get("subagent_type") != nil {
				situation.Subagent = subagentOf(call)
			}
			if situation.Subagent != nil { // the stream leaves out what SubagentStop's matchers were tested against
				event.Subject = situation.Subagent.Type
			}
		} else if spec, _ := claudeProfile.Event(event.Name); spec.OnTool() && event.Subject == "" {
			event.Subject = call.Tool
		}
		s.rules.Follow(situation)
		call = s.rules.Predict(event, call, &expected)
	}
	return call, expected
}

func subagentOf(call hooks.Call) *hooks.ActiveSubagent {
	return &hooks.ActiveSubagent{Type: call.Input.Get("subagent_type").Str(), Number: 1}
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

func (c *claudeCode) promptOutcome(s step, seen reported) hooks.Outcome {
	c.situation.Prompt = s.text
	s.rules.Follow(c.situation)
	out := seen.outcome()
	switch command, _, _ := strings.Cut(strings.TrimSpace(s.text), " "); command {
	case claudeProfile.CompactCommand:
		out = c.compactOutcome(s, seen)
		out.Idle = true
	case claudeProfile.ClearCommand:
		c.annotate(s, &out, s.call)
		c.cwd, out.Idle = c.process.Dir, true
	default:
		c.annotate(s, &out, s.call, s.rules.PromptEvents()...)
		c.hear(&out, s.next)
	}
	return out
}

// compactOutcome takes the context from the rules if no request follows, as none does after a manual compaction.
func (c *claudeCode) compactOutcome(s step, seen reported) hooks.Outcome {
	out := seen.outcome()
	c.situation.Compacting = true
	_, expected := c.annotate(s, &out, s.call)
	c.situation.Compacting, out.Denied = false, !seen.compacted
	if out.Context = expected.Context; s.next == nil {
		c.messages(nil)
		c.foretold = slices.Clone(out.Context)
	} else { // the request repeats the last call's messages
		out.Context = slices.DeleteFunc(c.messages(s.next), func(m string) bool { return !strings.HasPrefix(m, "SessionStart") })
	}
	if credit(&out, c.finished); s.next != nil {
		c.forget()
	} else { // what a halted turn held back may yet come with the next prompt
		c.finished = slices.DeleteFunc(c.finished, func(run *hooks.Run) bool { return run.Heard == hooks.Model })
	}
	slices.SortStableFunc(out.Events, func(a, b *hooks.Event) int { return rank(b) - rank(a) }) // here SessionStart is last
	return out
}

func (c *claudeCode) stopOutcome(s step, seen reported) hooks.Outcome {
	out, event := seen.outcome(), "Stop"
	if c.situation.Subagent != nil {
		event = "SubagentStop"
	}
	c.annotate(s, &out, s.call, event)
	if c.hear(&out, s.next); hooks.Ending(seen.reason) == hooks.StopPrevented {
		out.Ended = hooks.StopPrevented
	}
	// The order of the two kinds of message depends on the model's name.
	feedback := func(message string) int { return hooks.Count(strings.HasPrefix(message, "Stop hook feedback:")) }
	slices.SortStableFunc(out.Context, func(a, b string) int { return feedback(a) - feedback(b) })
	out.Told, out.Context = strings.Join(out.Context, "\n"), nil
	return out
}

// startOutcome is a delegation up to the subagent's first turn. If there is none, all is left for handBackOutcome.
func (c *claudeCode) startOutcome(s step) (out hooks.Outcome) {
	d := &delegation{id: callID(s.turn, 0), call: s.call}
	if c.delegation = d; s.next == nil {
		return out
	}
	out = c.take(s).outcome()
	d.call, _ = c.annotate(s, &out, s.call, "PreToolUse", "SubagentStart")
	for _, run := range c.finished {
		if run.Event != "SubagentStart" {
			d.finished = append(d.finished, run)
		}
	}
	c.finished = slices.DeleteFunc(c.finished, func(run *hooks.Run) bool { return slices.Contains(d.finished, run) })
	var inner hooks.Outcome
	c.hear(&inner, s.next)
	out.SubagentContext, c.situation.Subagent = inner.Context, subagentOf(d.call)
	return out
}

// handBackOutcome is the rest of a delegation.
func (c *claudeCode) handBackOutcome(s step, seen reported) hooks.Outcome {
	d, out := c.delegation, seen.outcome()
	result := c.results[d.id]
	due := result.due()
	if c.situation.Subagent != nil {
		due = slices.DeleteFunc(due, func(event string) bool { return event == "PreToolUse" })
		c.forget() // the subagent has gone
	}
	c.delegation, c.situation.Subagent, c.finished = nil, nil, append(d.finished, c.finished...)
	call, _ := c.annotate(s, &out, d.call, due...)
	result.report(&out, call)
	c.hear(&out, s.next)
	return out
}
