package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Sample is a payload that the agent could send for an event. Only tool events use the call.
func (c *Conversation) Sample(event string, call hooks.Call) *doc.Node {
	return c.rules.Payload(c.sample(event, call))
}

// Send raises one event with this very input, which need not be JSON, and runs no tool.
// The call stands in for what the input does not say.
func (c *Conversation) Send(event, stdin string, call hooks.Call) (out hooks.Outcome) {
	c.send(c.sample(event, call), stdin, &out)
	return out
}

// SendAll raises every event that comes before a call, or after one that succeeds, until one refuses.
// It passes over an event for one kind of tool that has no hooks. The keys of with are written over each payload.
func (c *Conversation) SendAll(moment hooks.Moment, call hooks.Call, with *doc.Node) (out hooks.Outcome) {
	stages := []hooks.Stage{hooks.BeforeCall, hooks.BeforeJob}
	if moment == hooks.AfterTool {
		stages = []hooks.Stage{hooks.AfterJob, hooks.CallSucceeded}
	}
	for _, stage := range stages {
		for _, o := range c.occurrences(c.imagine(stage, call), &out) {
			hooked := slices.ContainsFunc(c.session.Config.Hooks, func(h hooks.Hook) bool { return h.Event == o.Name })
			if o.Only != "" && !hooked {
				continue
			}
			o.Payload = c.rules.Payload(o).Merge(with)
			if c.send(o, c.stdin(o), &out); out.Denied || out.Ended != "" {
				return out
			}
		}
	}
	return out
}

// CheckRules adds what the agent's own permission rules make of a call, where no hook's approval could overrule them.
func (c *Conversation) CheckRules(call hooks.Call, out *hooks.Outcome) {
	var checked hooks.Outcome
	o := c.imagine(hooks.BeforeCall, call)
	if c.rules.Validate(o.Call, &checked); !checked.Denied {
		checked = hooks.Outcome{} // the call is made up, so that it may not fit the files is beside the point
		if question := c.rules.Permit(o, hooks.Decision{Allow: true}, &checked); question != nil {
			checked.Asked, checked.Note = true, "The agent's own permission check puts the call to the user."
		}
	}
	out.Join(checked)
}

func (c *Conversation) send(o hooks.Occurrence, stdin string, out *hooks.Outcome) {
	c.imagineTranscript(o)
	sent, _ := doc.ParseJSON([]byte(stdin), doc.Lenient)
	o.Payload = c.rules.Payload(o).Merge(sent)
	d := c.dispatch(o, stdin, out)
	out.Asked, out.Rewritten = out.Asked || d.Ask != nil, cmp.Or(d.Input, out.Rewritten)
	for _, hook := range c.background {
		hook.wait()
	}
	if c.collect(out); out.Ended != "" {
		out.Forget()
	}
}

// sample is an occurrence of an event at the first of its stages.
func (c *Conversation) sample(event string, call hooks.Call) hooks.Occurrence {
	spec, _ := c.profile.Event(event)
	o := c.imagine(spec.On&-spec.On, call)
	o.EventSpec = spec
	o.Basis = cmp.Or(spec.Basis, c.profile.Basis)
	return o
}

// imagine makes up an occurrence at a stage, with all that would have led to it.
func (c *Conversation) imagine(stage hooks.Stage, call hooks.Call) hooks.Occurrence {
	o := hooks.Occurrence{Stage: stage, Text: hooks.DefaultSay, Trigger: "auto", SentBack: c.session.SentBack}
	if c.subagent == nil {
		c.session.Subagent = nil // that of an earlier sample
	}
	switch stage {
	case hooks.Prompt:
		o.Text = hooks.DefaultPrompt
	case hooks.Thought:
		o.Text = "Let me think."
	case hooks.SubagentStart, hooks.SubagentStop:
		o.Call = c.rules.Delegation(hooks.Subagent{Task: hooks.DefaultPrompt})
		c.session.Subagent = cmp.Or(c.session.Subagent, &hooks.ActiveSubagent{Type: c.profile.SubagentType, Number: 1})
		return o
	default:
	}
	if call.Tool == "" {
		return o
	}
	o.Call = c.rules.Receive(call)
	o.Given, o.Job = o.Call, c.profile.JobFor(o.Call, c.session.Cwd)
	if stage&(hooks.BeforeCall|hooks.Approval|hooks.BeforeJob) == 0 {
		o.Result = c.imagineResult(o.Job, stage == hooks.CallFailed)
		o.Report = c.rules.Tell(o)
		o.Batch = []hooks.BatchCall{{Call: o.Call, Number: c.session.Calls, Report: o.Report}}
	}
	return o
}

// imagineResult is what a job could have given, with nothing run.
func (c *Conversation) imagineResult(job hooks.Job, failed bool) hooks.Result {
	result := hooks.Result{Took: time.Millisecond}
	switch {
	case failed && job.Kind == hooks.RunCommand:
		result.Process.Exit = 1
	case failed:
		result.Err = errors.New("the tool failed")
	case job.Kind == hooks.WriteFile:
		result.Changes = []hooks.FileChange{{Operation: hooks.Create, Path: job.Path, After: job.Text}}
	case job.Kind == hooks.EditFile:
		after, _ := c.host.Site.Files.Read(job.Path)
		if !strings.Contains(after, job.Text) {
			after = job.Text
		}
		before := strings.Replace(after, job.Text, job.Old, 1)
		result.Changes = []hooks.FileChange{{Operation: hooks.Update, Path: job.Path, Before: before, After: after}}
	case job.Kind == hooks.ApplyPatch:
		files, _ := tools.ParsePatch(job.Text)
		for _, file := range files {
			file.Path = workspace.Abs(job.Dir, file.Path)
			file.After, _ = c.host.Site.Files.Read(file.Path)
			result.Changes = append(result.Changes, file.FileChange)
		}
	case job.Kind == hooks.CallServer:
		result.MCP = doc.Object("content", doc.Array(doc.Object("type", "text", "text", "")))
	}
	return result
}
