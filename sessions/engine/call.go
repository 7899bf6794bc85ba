package engine

import (
	"cmp"

	"hooklab/sessions/hooks"
)

// call is one tool call on its way through the stages.
type call struct {
	*Conversation
	number   int
	given    hooks.Call // as the model made it
	received hooks.Call // as the first hooks see it
	o        hooks.Occurrence
	out      hooks.Outcome
	decision hooks.Decision // of the latest stage that raised an event
	delegate *subagent      // if the call is a delegation
}

func (c *call) play() {
	c.session.Calls, c.received = c.number, c.rules.Receive(c.given)
	c.o = hooks.Occurrence{Stage: hooks.BeforeCall, Given: c.given, Call: c.received}
	c.transcribe(c.o)
	if c.valid() {
		if c.permit() {
			c.run()
		}
		if c.out.Denied {
			c.o.Report = hooks.Report{Told: c.out.Told, Failed: true}
			c.reach(hooks.CallRefused)
		}
	}
	c.rules.EndCall(c.o, &c.out)
	if c.out.Aborted {
		c.abort()
	}
	c.o.Stage, c.o.Call = hooks.AfterBatch, c.received
	c.o.Report = hooks.Report{Told: c.out.Told, Failed: c.out.IsError}
	c.transcribe(c.o)
}

// valid reports whether the call goes on to its hooks.
func (c *call) valid() bool {
	valid := c.rules.Validate(c.received, &c.out)
	if !valid && !c.out.Denied && c.skipped() {
		c.out = hooks.Outcome{} // it need not fit the files and servers of today
		return true
	}
	return valid
}

// skipped reports whether the call's events are raised though its tool is not carried out.
func (c *call) skipped() bool {
	return c.delegate == nil && c.host.SkipTool != nil && c.host.SkipTool(c.given)
}

// reach raises a stage's events, and takes on any rewrite of the call.
func (c *call) reach(stage hooks.Stage) hooks.Decision {
	before := len(c.out.Events)
	c.o.Stage = stage
	d := c.raise(c.o, &c.out)
	if len(c.out.Events) > before {
		c.decision = d
	}
	c.o.Call.Input, c.out.Rewritten = cmp.Or(d.Input, c.o.Call.Input), cmp.Or(d.Input, c.out.Rewritten)
	return d
}

// permit asks the hooks, then the agent's own check, and then the user. It reports whether the call may run.
func (c *call) permit() bool {
	d := c.reach(hooks.BeforeCall)
	if c.out.Denied {
		return false
	}
	question := c.rules.Permit(c.o, d, &c.out)
	if c.out.Denied || d.Skip || question == nil {
		return !c.out.Denied && !d.Skip
	}
	if question.By == nil {
		approval := c.reach(hooks.Approval)
		if approval.Allow && !c.out.Denied {
			c.rules.Permit(c.o, approval, &c.out)
		}
		if approval.Allow || question.Granted || c.host.PreApproved || c.out.Denied {
			return !c.out.Denied
		}
	}
	if c.out.Asked = true; question.NobodyIn || !c.host.Options.Approve {
		c.out.Refuse(question.Refusal.Text())
		c.out.Note = question.Note
		if question.By != nil {
			c.out.Hear(question.By, question.Refusal.Words)
		}
	}
	return !c.out.Denied
}

// run carries out a permitted call, and raises what follows it.
func (c *call) run() {
	permitted, warning := c.o.Call, c.decision.Warning
	if c.work(); c.out.Denied {
		return
	}
	report := c.rules.Tell(c.o)
	c.o.Report, c.out.Ran, c.out.Told, c.out.IsError = report, &permitted, report.Told, report.Failed
	if warning != nil {
		c.out.Told = warning.Context.Text() + c.out.Told
		c.out.Hear(warning.Run, warning.Context.Words)
		warning.Why += " The model gets stderr as a warning, ahead of the result."
	}
	c.session.Cwd = cmp.Or(report.Cwd, c.session.Cwd)
	if dir := c.o.Result.Dir; dir != "" && dir != c.o.Job.Dir {
		c.reach(hooks.Moved)
	}
	if report.Failed {
		c.reach(hooks.CallFailed)
	} else {
		c.reach(hooks.CallSucceeded)
	}
}

// work does the call's job, unless a hook of the job's own stages refuses.
func (c *call) work() {
	job := c.rules.Job(c.o.Call)
	if c.skipped() {
		job.Err = nil
	}
	if c.delegate != nil {
		job = hooks.Job{Kind: hooks.RunSubagent, Text: c.delegate.Result, Err: job.Err}
	}
	if c.o.Job, c.o.Result.Err = job, job.Err; job.Err != nil {
		return
	}
	d := c.reach(hooks.BeforeJob)
	if c.o.Result.Err = d.JobErr; c.out.Denied || d.JobErr != nil {
		return
	}
	job.Env = job.Env.WithAll(d.JobEnv)
	if c.skipped() {
		c.o.Result, c.out.ToolSkipped = c.imagineResult(job, false), true
		c.reach(hooks.AfterJob)
		return
	}
	switch job.Kind {
	case hooks.RunSubagent:
		job.Text, c.o.Result.Err = c.runSubagent()
	case hooks.NotModelled:
		c.out.Note = "hooklab raises the hooks for " + c.o.Call.Tool + " but does not carry out the tool."
	default:
	}
	if !c.out.Denied && c.o.Result.Err == nil {
		c.o.Result, c.onDisk = c.tools.Run(c.ctx, job), nil
		c.reach(hooks.AfterJob)
	}
}

// abort ends the turn with no further model call. Stop hooks run, but cannot revive it.
func (c *call) abort() {
	c.out.Told = ""
	if c.out.Forget(); !c.decision.AbortSkipsStop {
		c.lateStop(&c.out, "The turn was aborted, and a Stop hook cannot revive it.")
	}
}

// lateStop raises the Stop stage of a turn that is over whatever its hooks say.
func (c *Conversation) lateStop(out *hooks.Outcome, why string) {
	if c.subagent != nil {
		return
	}
	var late hooks.Outcome
	c.session.Messages++
	c.raise(hooks.Occurrence{Stage: hooks.Stop, SentBack: c.session.SentBack}, &late)
	late.Forget()
	for _, run := range late.Runs() {
		if run.Effect == hooks.Blocked {
			run.Explain(hooks.Ignored, run.Basis, why)
		}
	}
	out.Events = append(out.Events, late.Events...)
}
