package droid

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/tools"

	"github.com/google/uuid"
)

// maxSubagentTurns ends a loop that Droid is not known to end.
const maxSubagentTurns = 30

type conversation struct {
	host    *hooks.Host
	config  hooks.Config
	servers tools.Servers
	notes   tools.Notes
	env     proc.Env

	sessionID  string
	began      time.Time
	messages   int
	stopActive bool
	warned     bool // about a change to the hooks, in interactive mode
}

// Start implements hooks.Agent.
func (a Agent) Start(host *hooks.Host) hooks.Conversation {
	return &conversation{
		host: host, config: a.Load(host.Site, host.Dir()), servers: tools.Servers{Host: host, Resolve: resolveServer},
		env: host.Env().Without(profile.ProjectVar).Without("CLAUDE_ENV_FILE"), sessionID: uuid.NewString(), began: time.Now(),
	}
}

func (c *conversation) Open(ctx context.Context) hooks.Outcome { return c.start(ctx, "startup") }

func (c *conversation) start(ctx context.Context, source string) (out hooks.Outcome) {
	c.raise(ctx, &out, sessionStart, hooks.Call{}, "source", source)
	c.env = tools.Exports(ctx, c.host, c.envFile(), c.env)
	return out
}

func (c *conversation) envFile() string { return c.notes.Path("droid-env-" + c.sessionID + ".sh") }

func (c *conversation) Prompt(ctx context.Context, text string) (out hooks.Outcome) {
	c.messages++
	c.stopActive = false
	if c.host.Options.Mode == hooks.OneShot {
		out.Note = "One-shot droid exec never raises UserPromptSubmit."
		return out
	}
	c.raise(ctx, &out, userPromptSubmit, hooks.Call{}, "prompt", text)
	return out
}

func (c *conversation) Think(context.Context, string) hooks.Outcome { return hooks.Outcome{} }

func (c *conversation) Stop(ctx context.Context, _ string) (out hooks.Outcome) {
	c.messages++
	c.raise(ctx, &out, stop, hooks.Call{})
	c.stopActive, out.Endless = true, true
	return out
}

func (c *conversation) Delegate(ctx context.Context, task hooks.Subagent) (out hooks.Outcome) {
	kind := cmp.Or(task.Type, "worker")
	call := hooks.Call{Tool: "Task", Input: doc.Object("subagent_type", kind, "description", task.Task, "prompt", task.Task)}
	c.attempt(ctx, &out, call, func(hooks.Call) result {
		for turn := range maxSubagentTurns {
			// What this hook says is for the sub-droid, not for the model that called it.
			var inner hooks.Outcome
			c.raise(ctx, &inner, subagentStop, hooks.Call{}, "task_name", kind, "task_result", task.Result, "stop_hook_active", turn > 0)
			out.Events = append(out.Events, inner.Events...)
			if !inner.StopBlocked {
				return success(task.Result)
			}
		}
		out.Note = fmt.Sprintf("hooklab let the sub-droid go after a hook had sent it back %d times.", maxSubagentTurns)
		return success(task.Result)
	})
	return out
}

func (c *conversation) Compact(ctx context.Context, trigger string) (out hooks.Outcome) {
	c.raise(ctx, &out, preCompact, hooks.Call{}, "trigger", trigger)
	out.Join(c.start(ctx, "compact"))
	return out
}

func (c *conversation) Close(ctx context.Context) (out hooks.Outcome) {
	if ctx.Err() == nil {
		c.raise(ctx, &out, sessionEnd, hooks.Call{})
	}
	c.servers.Close()
	c.notes.Remove()
	return out
}

func (c *conversation) Send(ctx context.Context, event, stdin string, call hooks.Call) (out hooks.Outcome) {
	defer c.notes.Remove()
	payload, _ := doc.ParseJSON([]byte(stdin), doc.Lenient)
	c.dispatch(ctx, &out, event, c.Sample(event, call).Merge(payload), stdin)
	return out
}
