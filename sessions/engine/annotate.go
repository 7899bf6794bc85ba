package engine

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

// Situation is what a real program's events leave unsaid, though it decides which hooks fire.
type Situation struct {
	Session    uuid.UUID // zero if it is not known
	Prompt     string    // the latest
	Subagent   *hooks.ActiveSubagent
	Compacting bool
}

// Follow tells a conversation that only annotates what the real program is doing.
func (c *Conversation) Follow(s Situation) {
	c.situation, c.session.ID = s, cmp.Or(s.Session, c.session.ID)
}

// MoveTo tells a conversation that only annotates where the real program's shell is.
func (c *Conversation) MoveTo(dir string) { c.session.Cwd = cmp.Or(dir, c.session.Cwd) }

// Reload takes in the configuration as it is now, in an agent that would.
func (c *Conversation) Reload() {
	c.onDisk = nil
	c.reload(new(hooks.Outcome))
}

// PromptEvents names the events that the situation's prompt raises.
func (c *Conversation) PromptEvents() (names []string) {
	for _, spec := range c.rules.Events(hooks.Occurrence{Stage: hooks.Prompt, Text: c.situation.Prompt}, new(hooks.Outcome)) {
		names = append(names, spec.Name)
	}
	return names
}

// Expected lists the hooks that should fire on an event for a call.
func (c *Conversation) Expected(event string, call hooks.Call) (all []hooks.Hook) {
	o := c.reported(&hooks.Event{Name: event, Subject: c.rules.Receive(call).Tool}, call)
	for _, hook := range c.admit(o) {
		all = append(all, hook.run.Hook)
	}
	return all
}

// Annotate completes an event that a real program reported, whose runs are in the order in which they started,
// or else name their commands.
// A program does not say which entry a run came from or what it made of the answer, so the rules supply that.
// They decide nothing. It returns the call as those hooks left it.
func (c *Conversation) Annotate(event *hooks.Event, call hooks.Call) hooks.Call {
	return c.Predict(event, call, new(hooks.Outcome))
}

// Predict is Annotate, and also applies the event's answers to an outcome as the rules would.
func (c *Conversation) Predict(event *hooks.Event, call hooks.Call, out *hooks.Outcome) hooks.Call {
	reported := event.Runs
	o := c.reported(event, call)
	due := c.admit(o)
	reported = inOrderOf(due, reported)
	c.pair(event, seenToStart(due, reported), reported)
	var answers []hooks.Answer
	for _, run := range reported {
		switch run.Event = event.Name; {
		case run.Effect == hooks.NotRun:
		case run.Async || run.Process.Finished.IsZero():
			run.Explain(hooks.Ignored, o.Basis, hooks.NotAwaited)
		default:
			answers = append(answers, c.rules.Decode(o, run))
		}
	}
	call = c.rules.Receive(call)
	call.Input = cmp.Or(c.combine(o, answers, out).Input, call.Input)
	return c.rules.Receive(call)
}

// reported is the occurrence of a real program's event.
func (c *Conversation) reported(event *hooks.Event, call hooks.Call) hooks.Occurrence {
	o := c.sample(event.Name, call)
	o.Given, o.Event = call, event
	c.session.Subagent = cmp.Or(c.situation.Subagent, c.session.Subagent)
	switch {
	case o.Stage == hooks.Prompt:
		o.Text = cmp.Or(c.situation.Prompt, o.Text)
	case c.situation.Compacting && o.On&hooks.Summarised != 0:
		o.Stage, c.session.Subagent = hooks.Summarised, new(hooks.ActiveSubagent)
	}
	o.Payload = c.rules.Payload(o)
	return o
}

// inOrderOf sorts the runs that name their commands as the hooks that should fire are.
func inOrderOf(due []*invocation, reported []*hooks.Run) (sorted []*hooks.Run) {
	rest := slices.Clone(reported)
	for _, hook := range due {
		if i := slices.IndexFunc(rest, func(run *hooks.Run) bool { return run.Command == "" || run.Command == hook.run.Command }); i >= 0 {
			sorted = append(sorted, rest[i])
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return append(sorted, rest...)
}

// seenToStart leaves out the hooks that were not reported, where each report names its command.
func seenToStart(due []*invocation, reported []*hooks.Run) []*invocation {
	unnamed := func(run *hooks.Run) bool { return run.Command == "" || run.Type != "" }
	if len(reported) == 0 || len(reported) >= len(due) || slices.ContainsFunc(reported, unnamed) {
		return due
	}
	return slices.DeleteFunc(due, func(hook *invocation) bool {
		if len(reported) > 0 && reported[0].Command == hook.run.Command {
			reported = reported[1:]
			return false
		}
		hook.run.Explain(hooks.Skipped, hooks.Assumed,
			"It was not seen to start: an earlier answer was final, or it is not a shell command, which live mode cannot watch.")
		return true
	})
}

// pair puts the reported runs in the places of the hooks that should fire. Commands start ahead of other types.
func (c *Conversation) pair(event *hooks.Event, due []*invocation, reported []*hooks.Run) {
	alike := func(hook *hooks.Run, run *hooks.Run) bool {
		if hook.AsksModel() { // the run has all that the model was asked
			question, _, _ := strings.Cut(hook.Command, "$")
			return run.AsksModel() && strings.Contains(run.Command, strings.TrimSpace(question))
		}
		return run.Type == "" || run.Type == hook.Type
	}
	late := func(hook *invocation) int { return hooks.Count(hook.run.Type != hooks.CommandType) }
	slices.SortStableFunc(due, func(a, b *invocation) int { return late(a) - late(b) })
	left, places := slices.Clone(reported), map[*invocation]*hooks.Run{}
	for _, hook := range due {
		if i := slices.IndexFunc(left, func(run *hooks.Run) bool { return alike(hook.run, run) }); i >= 0 {
			places[hook] = left[i]
			left = slices.Delete(left, i, i+1)
		}
	}
	if len(due) != len(reported) || len(left) > 0 {
		why := "hooklab expected it to fire, but cannot pair it with a run that " + c.profile.Name + " reported."
		for _, hook := range due {
			hook.run.Explain(hooks.Skipped, hooks.Assumed, why)
		}
		event.Runs = append(event.Runs, reported...)
		return
	}
	for hook, run := range places {
		if hook.run.Type == hooks.HTTPType && run.Type == "" { // its status was reported as an exit status
			result := run.Process
			result.Status, result.Exit = result.Exit, hooks.Count(result.Exit/100 != 2)
			run.Record(result)
		}
		run.Hook, run.Script, run.ScriptText, run.Sockets = hook.run.Hook, hook.run.Script, hook.run.ScriptText, hook.launch.Sockets
		event.Runs[slices.Index(event.Runs, hook.run)] = run
	}
}

// Delegation is the call by which the model hands on a task.
func (c *Conversation) Delegation(task hooks.Subagent) hooks.Call { return c.rules.Delegation(task) }

// Receive is a call as hooks first see it.
func (c *Conversation) Receive(call hooks.Call) hooks.Call { return c.rules.Receive(call) }
