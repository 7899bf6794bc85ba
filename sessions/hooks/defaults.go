package hooks

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
)

// Defaults are the Rules that most agents share. An agent embeds them, and writes those in which it differs.
type Defaults struct{ *Session }

// Events are those that the profile has for the stage.
func (d Defaults) Events(o Occurrence, _ *Outcome) []EventSpec {
	return d.Agent.Profile().EventsOn(o.Stage, o.Call)
}

// Reload takes in every change, unless the agent loads its hooks once.
func (d Defaults) Reload(now Config, _ *Outcome) Config {
	if d.Agent.Profile().LoadsOnce {
		return d.Config
	}
	return now
}

// Skip tests the matcher, on an event that has something to test it against.
func (d Defaults) Skip(o Occurrence, run *Run, _ []*Run) string {
	switch {
	case o.Word+o.Subject == "" || d.Agent.Matches(run.Matcher, o.Event.Subject):
		return ""
	case o.Word != "":
		return Mismatch(d.Agent, run.Matcher, o.Word) + " On " + o.Name + " a matcher sees only that word."
	}
	return Mismatch(d.Agent, run.Matcher, o.Event.Subject)
}

// Combine is the function of that name.
func (Defaults) Combine(o Occurrence, answers []Answer, out *Outcome) Decision {
	return Combine(o, answers, out)
}

// Late drops the answer.
func (Defaults) Late(o Occurrence, run *Run, _ *Outcome) { run.Explain(Ignored, o.Basis, NotAwaited) }

// Delegation is a call of the profile's subagent tool.
func (d Defaults) Delegation(task Subagent) Call {
	p := d.Agent.Profile()
	input := doc.Object("description", task.Task, "prompt", task.Task, "subagent_type", cmp.Or(task.Type, p.SubagentType))
	return Call{Tool: p.SubagentTool, Input: input}
}

// Receive changes nothing.
func (Defaults) Receive(call Call) Call { return call }

// Validate lets hooks see every call.
func (Defaults) Validate(Call, *Outcome) bool { return true }

// Permit asks the user only if a hook wants that.
func (Defaults) Permit(_ Occurrence, d Decision, _ *Outcome) *Question {
	if d.Ask == nil {
		return nil
	}
	return &Question{Refusal: d.Ask.Reason, By: d.Ask.Run, Note: NotApproved}
}

// Job follows the table of tools. It fails a call that lacks a required key, or that names no MCP server's tool.
func (d Defaults) Job(call Call) Job {
	p := d.Agent.Profile()
	job := p.JobFor(call, d.Cwd)
	job.Env = d.Env
	tool, _ := p.toolOf(call)
	given := func(key string) bool { return call.Input.Get(key) != nil }
	if missing := slices.DeleteFunc(tool.Required(), given); len(missing) > 0 {
		job.Err = MissingKeysError{call.Tool, missing}
	}
	if job.Kind == CallServer {
		var found bool
		if job.Server, job.Tool, found = p.ServerOf(call.Tool, d.Config.Servers); !found {
			job.Err = fmt.Errorf("Unknown tool: %s", call.Tool) //nolint:staticcheck // the agent's words
		}
	}
	return job
}

// ResolveServer takes the entry as it is written.
func (Defaults) ResolveServer(server Server) (Server, error) { return server, nil }

// EndCall adds nothing.
func (Defaults) EndCall(Occurrence, *Outcome) {}

// Shell is the launch of a hook's command by sh, with its own timeout or else the agent's.
func (h Hook) Shell(dir string, env proc.Env, timeout time.Duration) Launch {
	return Launch{Spec: proc.Spec{
		Path: "/bin/sh", Name: "sh", Args: []string{"-c", h.Command},
		Dir: cmp.Or(h.Dir, dir), Env: env, Timeout: h.Limit(timeout),
	}}
}
