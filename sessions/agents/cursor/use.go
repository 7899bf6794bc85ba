package cursor

import (
	"cmp"
	"context"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

// Use implements hooks.Conversation.
func (c *conversation) Use(ctx context.Context, call hooks.Call) hooks.Outcome {
	return c.attempt(ctx, call, func(out *hooks.Outcome, call hooks.Call) result { return c.run(ctx, out, call) })
}

// attempt takes one call through the events that every tool has. run raises the tool's own.
func (c *conversation) attempt(ctx context.Context, call hooks.Call, run func(*hooks.Outcome, hooks.Call) result) (out hooks.Outcome) {
	c.callID = uuid.NewString()
	c.messageCount += 2
	if call.Tool == writeTool && c.agent.profile.ReadsFirst {
		c.raise(ctx, &out, preToolUse, hooks.Call{Tool: readTool, Input: doc.Object("file_path", c.path(call))})
		if out.Denied {
			out.Note = "A write begins with preToolUse as Read on the same path. A refusal there is assumed to stop the write."
		}
	}
	if !out.Denied {
		if v := c.raise(ctx, &out, preToolUse, call); v.input != nil {
			call.Input = v.input
		}
	}
	// An edit's whole text can only be worked out before it is made.
	input, began := c.seen(call), time.Now()
	var r result
	if !out.Denied {
		r = run(&out, call)
	}
	if out.Denied {
		r = result{told: out.Told, failure: "permission_denied"}
	} else {
		out.Ran, out.Told, out.IsError = &call, r.told, r.failure != ""
	}
	if r.failure != "" {
		c.raise(ctx, &out, postToolFailure, call, "tool_input", input, "error_message", r.told, "failure_type", r.failure, "duration", millis(began))
	} else {
		output := cmp.Or(r.output, c.agent.toolOutput(call.Tool, c.path(call), r.told))
		c.raise(ctx, &out, postToolUse, call, "tool_input", input, "tool_output", output.JSON(), "duration", millis(began))
	}
	return out
}

func millis(since time.Time) float64 { return float64(time.Since(since).Microseconds()) / 1000 }
