package cursor

import (
	"context"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/tools"

	"github.com/google/uuid"
)

type conversation struct {
	agent   *Agent
	host    *hooks.Host
	config  hooks.Config
	servers tools.Servers
	env     proc.Env // for hooks, with what sessionStart added

	id, generation, callID string
	began                  time.Time
	messageCount           int
	loops, subagentLoops   int // follow-ups since the user last spoke
	compacted              bool
}

// Start implements hooks.Agent.
func (a *Agent) Start(host *hooks.Host) hooks.Conversation {
	return &conversation{
		agent: a, host: host, config: a.Load(host.Site, host.Dir()), env: host.Env(),
		servers: tools.Servers{Host: host, Resolve: a.resolveServer},
		id:      uuid.NewString(), generation: uuid.NewString(), callID: uuid.NewString(), began: time.Now(),
	}
}

func (c *conversation) Open(ctx context.Context) (out hooks.Outcome) {
	c.raise(ctx, &out, sessionStart, hooks.Call{})
	return out
}

func (c *conversation) Prompt(ctx context.Context, text string) (out hooks.Outcome) {
	c.generation, c.loops, c.subagentLoops = uuid.NewString(), 0, 0
	c.messageCount++
	c.raise(ctx, &out, beforePrompt, hooks.Call{}, "prompt", text)
	return out
}

func (c *conversation) Think(ctx context.Context, text string) (out hooks.Outcome) {
	c.raise(ctx, &out, afterThought, hooks.Call{}, "text", text)
	return out
}

func (c *conversation) Stop(ctx context.Context, text string) (out hooks.Outcome) {
	c.messageCount++
	c.raise(ctx, &out, afterResponse, hooks.Call{}, "text", text)
	out.Endless = c.raise(ctx, &out, stop, hooks.Call{}).endless
	if out.StopBlocked {
		c.generation = uuid.NewString()
		c.loops++
	}
	return out
}

func (c *conversation) Delegate(ctx context.Context, task hooks.Subagent) hooks.Outcome {
	input := doc.Object("description", task.Task, "prompt", task.Task, "subagent_type", subagentType(task.Type))
	return c.attempt(ctx, hooks.Call{Tool: taskTool, Input: input}, func(out *hooks.Outcome, call hooks.Call) result {
		return c.delegate(ctx, out, call, task.Result)
	})
}

func (c *conversation) Compact(ctx context.Context, trigger string) (out hooks.Outcome) {
	c.raise(ctx, &out, preCompact, hooks.Call{}, "trigger", trigger)
	c.compacted = true
	return out
}

func (c *conversation) Close(ctx context.Context) (out hooks.Outcome) {
	if ctx.Err() == nil {
		c.raise(ctx, &out, sessionEnd, hooks.Call{})
	}
	c.servers.Close()
	return out
}

func (c *conversation) Send(ctx context.Context, event, stdin string, call hooks.Call) (out hooks.Outcome) {
	payload, _ := doc.ParseJSON([]byte(stdin), doc.Lenient)
	c.dispatch(ctx, &out, event, c.Sample(event, call).Merge(payload), stdin)
	return out
}
