package droid

import (
	"context"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
)

// Use implements hooks.Conversation.
func (c *conversation) Use(ctx context.Context, call hooks.Call) (out hooks.Outcome) {
	c.attempt(ctx, &out, realName(call), func(call hooks.Call) result { return c.run(ctx, &out, call) })
	return out
}

// attempt takes one call through hooks and the permission prompt, and runs it if they agree.
func (c *conversation) attempt(ctx context.Context, out *hooks.Outcome, call hooks.Call, run func(hooks.Call) result) {
	c.messages += 2
	v := c.raise(ctx, out, preToolUse, call)
	if v.input != nil {
		call.Input = call.Input.Merge(v.input)
	}
	if !out.Denied && (v.allow || c.permit(ctx, out, call)) {
		r := run(call)
		out.Ran, out.Told, out.IsError = &call, r.told, r.failed
		if a := v.warning; a != nil && a.Stderr != "" {
			out.Told = a.Stderr + "\n\n" + out.Told
			out.Hear(a.Run, a.Stderr)
			a.Why += " The model gets stderr as a warning, ahead of the result."
		}
		if !r.failed {
			v = c.raise(ctx, out, postToolUse, call, "tool_response", r.response)
		}
	}
	if out.Aborted {
		c.abort(ctx, out, v)
	}
}

// abort ends the turn with no further model call. Stop hooks run, but cannot revive it.
func (c *conversation) abort(ctx context.Context, out *hooks.Outcome, v verdict) {
	out.Told, out.Context, out.Feedback = "", nil, nil
	for _, run := range out.Runs() {
		if run.Heard == hooks.Model {
			run.Heard = hooks.Nobody
		}
	}
	if v.skipStop {
		return
	}
	late := c.Stop(ctx, "")
	for _, run := range late.Runs() {
		if run.Effect == hooks.Blocked {
			run.Heard = hooks.Nobody
			run.Explain(hooks.Ignored, hooks.Observed, "The turn was aborted, and a Stop hook cannot revive it.")
		}
	}
	out.Events = append(out.Events, late.Events...)
}

// permit is Droid's own permission prompt.
func (c *conversation) permit(ctx context.Context, out *hooks.Outcome, call hooks.Call) bool {
	levels := []string{"off", "low", "medium", "high"}
	if slices.Index(levels, risk(call)) <= slices.Index(levels, c.autonomy()) {
		return true
	}
	out.Asked = true
	c.raise(ctx, out, notification, hooks.Call{})
	if !c.host.Options.Approve {
		out.Refuse("Error: Tool execution cancelled by user")
		out.Note = "At autonomy " + c.autonomy() + " Droid asks first, and the script does not approve. That is its own permission check, not a hook."
	}
	return c.host.Options.Approve
}

// risk is the least autonomy at which a call runs unasked.
func risk(call hooks.Call) string {
	switch tool, known := profile.Tool(call.Tool); {
	case tool.Kind == hooks.ShellTool && shell.Read(call.Input.Get("command").Str(), nil).ReadOnly():
		return "off"
	case tool.Kind == hooks.ShellTool:
		return call.Input.Get("riskLevel").Str()
	case tool.Kind == hooks.WriteTool, tool.Kind == hooks.EditTool, tool.Kind == hooks.PatchTool:
		return "low"
	case !known && strings.Contains(call.Tool, "___"):
		return "high"
	}
	return "off"
}
