package engine

import (
	"cmp"

	"hooklab/sessions/hooks"
)

// MoveTo tells a conversation that only annotates where the real program's shell is.
func (c *Conversation) MoveTo(dir string) { c.session.Cwd = cmp.Or(dir, c.session.Cwd) }

// Annotate completes an event that a real program reported, whose runs are in the order in which they started.
// A program does not say which entry a run came from or what it made of the answer, so the rules supply that.
// They decide nothing. It returns the call as those hooks left it.
func (c *Conversation) Annotate(event *hooks.Event, call hooks.Call) hooks.Call {
	reported := event.Runs
	o := c.sample(event.Name, call)
	o.Given, o.Event = call, event
	o.Payload = c.rules.Payload(o)
	c.pair(event, c.admit(o), reported)
	var answers []hooks.Answer
	for _, run := range reported {
		if run.Event = event.Name; run.Async || run.Process.Finished.IsZero() {
			run.Explain(hooks.Ignored, o.Basis, hooks.NotAwaited)
		} else {
			answers = append(answers, c.rules.Decode(o, run))
		}
	}
	call = c.rules.Receive(call)
	call.Input = cmp.Or(c.combine(o, answers, new(hooks.Outcome)).Input, call.Input)
	return c.rules.Receive(call)
}

// pair puts the reported runs in the places of the hooks that should fire, if there are as many of each.
func (c *Conversation) pair(event *hooks.Event, due []*invocation, reported []*hooks.Run) {
	if len(due) != len(reported) {
		why := "hooklab expected it to fire, but cannot pair it with a run that " + c.profile.Name + " reported."
		for _, hook := range due {
			hook.run.Explain(hooks.Skipped, hooks.Assumed, why)
		}
		event.Runs = append(event.Runs, reported...)
		return
	}
	for i, entry := range event.Runs {
		if len(due) > 0 && entry == due[0].run {
			run := reported[len(reported)-len(due)]
			run.Hook, run.Script, run.ScriptText, run.Sockets = entry.Hook, entry.Script, entry.ScriptText, due[0].launch.Sockets
			event.Runs[i], due = run, due[1:]
		}
	}
}

// Delegation is the call by which the model hands on a task.
func (c *Conversation) Delegation(task hooks.Subagent) hooks.Call { return c.rules.Delegation(task) }
