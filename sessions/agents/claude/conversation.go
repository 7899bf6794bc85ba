package claude

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"

	"github.com/google/uuid"
)

type conversation struct {
	host     *hooks.Host
	settings settings
	servers  tools.Servers
	notes    tools.Notes

	sessionID, promptID string
	cwd                 string
	calls               int
	known               map[string]knowledge
	respelt             bool          // the model's path needed tidying, which changes some messages
	sentBack            hooks.Outcome // the latest Stop hooks' messages, one by one
	halting             []answer      // from PreToolUse hooks that want the turn to end after this call
	stopActive          bool
	stopBlocks          int
	background          []unawaited
	misnamed            map[string]bool // hooks whose wrong hookEventName the model has been told of, which happens once
	opening             hooks.Outcome   // of SessionStart, until a prompt has been sent
	unsent              hooks.Outcome   // context from a turn that a hook ended, which the next prompt carries
}

// Start implements hooks.Agent.
func (Agent) Start(host *hooks.Host) hooks.Conversation {
	return &conversation{
		host: host, settings: load(host.Site, host.Dir()), servers: tools.Servers{Host: host, Resolve: resolveServer},
		sessionID: uuid.NewString(), promptID: uuid.NewString(), cwd: host.WorkDir(), known: map[string]knowledge{}, misnamed: map[string]bool{},
	}
}

func (c *conversation) Open(ctx context.Context) (out hooks.Outcome) {
	c.cwd = c.host.Dir() // the model has had no chance to move yet
	c.raise(ctx, &out, sessionStart, hooks.Call{}, "source", "startup")
	c.cwd = c.host.WorkDir()
	// The first prompt carries this context, or the next one if a hook rejects the first.
	c.opening = out
	c.unsent.Context, c.unsent.Feedback, out.Context, out.Feedback = out.Context, out.Feedback, nil, nil
	return out
}

func (c *conversation) Prompt(ctx context.Context, text string) (out hooks.Outcome) {
	c.promptID, c.stopActive, c.stopBlocks = uuid.NewString(), false, 0
	var ready hooks.Outcome
	c.collect(&ready) // the prompt's own async hooks are too late for its turn
	if c.raise(ctx, &out, userPromptSubmit, hooks.Call{}, "prompt", text); out.Ended != "" {
		forget(&c.opening)
		out.Join(ready)
		c.holdBack(&out)
		return out
	}
	out.Context, out.Feedback = append(c.unsent.Context, out.Context...), append(c.unsent.Feedback, out.Feedback...)
	c.unsent, c.opening = hooks.Outcome{}, hooks.Outcome{}
	out.Join(ready)
	return out
}

func (c *conversation) Think(context.Context, string) hooks.Outcome { return hooks.Outcome{} }

func (c *conversation) Stop(ctx context.Context, text string) (out hooks.Outcome) {
	c.raise(ctx, &out, stop, hooks.Call{}, "last_assistant_message", text)
	if out.StopBlocked {
		c.stopActive = true
		if c.stopBlocks++; c.stopBlocks <= c.maxStopBlocks() {
			c.collect(&out)
			return out
		}
		note := fmt.Sprintf("Claude Code obeys %d Stop blocks in a row and no more, so the run ends anyway.", c.maxStopBlocks())
		out = hooks.Outcome{Events: out.Events, Notices: out.Notices, Note: note}
	}
	out.Context, out.Feedback = c.sentBack.Context, c.sentBack.Feedback
	c.holdBack(&out)
	return out
}

// maxStopBlocks is how many times in a row a Stop hook is obeyed.
func (c *conversation) maxStopBlocks() int {
	if limit, _ := strconv.Atoi(c.env().Get("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP")); limit > 0 {
		return limit
	}
	return 8
}

// Delegation is the call by which the model hands on a task and waits for its result.
func Delegation(task hooks.Subagent) hooks.Call {
	return hooks.Call{Tool: "Agent", Input: doc.Object(
		"description", task.Task, "prompt", task.Task, "subagent_type", cmp.Or(task.Type, "general-purpose"), "run_in_background", false)}
}

func (c *conversation) Delegate(ctx context.Context, task hooks.Subagent) (out hooks.Outcome) {
	call := Delegation(task)
	kind, report := call.Input.Get("subagent_type").Str(), cmp.Or(task.Result, "Done.")
	c.attempt(ctx, &out, call, func(hooks.Call) result {
		// What these two hooks say is for the subagent, not for the model that called it.
		var inner hooks.Outcome
		c.raise(ctx, &inner, subagentStart, hooks.Call{}, "agent_type", kind)
		for blocks := 0; blocks == 0 || inner.StopBlocked && blocks <= c.maxStopBlocks(); blocks++ {
			inner.StopBlocked = false
			c.raise(ctx, &inner, subagentStop, hooks.Call{}, "stop_hook_active", blocks > 0, "agent_type", kind, "last_assistant_message", report)
		}
		out.Events = append(out.Events, inner.Events...)
		return result{told: report, response: doc.Object("status", "completed", "prompt", task.Task, "agentType", kind, "content", textBlocks(report))}
	})
	return out
}

func (c *conversation) Compact(ctx context.Context, trigger string) (out hooks.Outcome) {
	if c.raise(ctx, &out, preCompact, hooks.Call{}, "trigger", trigger); !out.Denied {
		c.raise(ctx, &out, sessionStart, hooks.Call{}, "source", "compact")
		c.raise(ctx, &out, postCompact, hooks.Call{}, "trigger", trigger)
	}
	return out
}

func (c *conversation) Close(ctx context.Context) (out hooks.Outcome) {
	if ctx.Err() == nil {
		c.raise(ctx, &out, sessionEnd, hooks.Call{})
	}
	for _, pending := range c.background {
		if pending.Finished(0); pending.Run.Async {
			pending.Run.Explain(hooks.Ignored, hooks.Observed, "It is async, so nothing waited for it, and the run ended before its answer could be used.")
		}
	}
	c.servers.Close()
	c.notes.Remove()
	return out
}

func (c *conversation) Send(ctx context.Context, event, stdin string, call hooks.Call) (out hooks.Outcome) {
	defer c.notes.Remove()
	payload, _ := doc.ParseJSON([]byte(stdin), doc.Lenient)
	c.dispatch(ctx, &out, event, c.Sample(event, call).Merge(payload), stdin)
	for _, pending := range c.background {
		if pending.Finished(pending.Run.Limit(defaultTimeout)) {
			pending.deliver(&out)
		}
	}
	if out.Ended != "" {
		forget(&out)
	}
	return out
}
