package claude

import (
	"cmp"
	"context"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// usualTools are approved beforehand unless the script says otherwise.
var usualTools = []string{"Bash", "Read", "Write", "Edit"}

// AllowedTools are the rules that a session starts with.
func AllowedTools(options hooks.Options) []string {
	if options.AllowedTools == nil {
		return usualTools
	}
	return options.AllowedTools
}

// permit asks the hooks and then the permission rules. It returns the call as it may run.
func (c *conversation) permit(ctx context.Context, out *hooks.Outcome, call hooks.Call) (hooks.Call, bool) {
	v := c.raise(ctx, out, preToolUse, call)
	if out.Denied {
		return call, false
	}
	if call = rewrite(out, preToolUse, call, v.input); out.Denied {
		forget(out)
		return call, false
	}
	if v.deferred {
		out.Ended, c.halting = hooks.HookStopped, nil
		return call, false
	}
	if c.applyDenyRules(out, call); out.Denied {
		return call, false
	}
	needs := c.needsApproval(ctx, call, v.allow || v.ask != nil)
	if needs == "" {
		if v.ask != nil && !c.userApproves(out) {
			c.decline(out, cmp.Or(v.ask.reason, "Hook "+label(preToolUse, call.Tool)+" asked for confirmation for this tool"))
			out.Hear(v.ask.run, v.ask.reason)
		}
		return call, !out.Denied
	}
	answer := c.raise(ctx, out, permissionRequest, call)
	switch {
	case out.Denied:
	case answer.allow:
		if call = rewrite(out, permissionRequest, call, answer.input); !out.Denied {
			c.applyDenyRules(out, call)
		}
		if answer.input != nil && !out.Denied && c.askRule(call) != "" {
			c.decline(out, c.needsApproval(ctx, call, true))
			out.Note = "The hook approved a rewritten call, which an ask rule covers, and nobody approved that."
		}
	case !c.userApproves(out):
		c.decline(out, needs)
		out.Note = "The call needs approval, and nobody gave it. That is the agent's own permission check, not a hook."
	}
	return call, !out.Denied
}

// rewrite gives a call the input that a hook wants, if any.
func rewrite(out *hooks.Outcome, event string, call hooks.Call, input *doc.Node) hooks.Call {
	call.Input = cmp.Or(input, call.Input)
	if told := badRewrite(event, call); told != "" {
		out.Refuse(told)
		out.Note = "updatedInput replaces the whole input, and this one leaves out a required field, so the call is refused."
	}
	return call
}

func (c *conversation) applyDenyRules(out *hooks.Outcome, call hooks.Call) {
	if rule := c.firstCovering(c.settings.deny, call); rule != "" {
		c.decline(out, c.deniedByRule(call))
		out.Note = "The permission rule " + rule + " denies the call. No hook can overrule that."
	}
}

func (c *conversation) userApproves(out *hooks.Outcome) bool {
	out.Asked = true
	return c.host.Options.Mode == hooks.Interactive && c.host.Options.Approve
}

// deniedByRule is what the model is told. Of a pipeline, it hears only of the stage at fault.
func (c *conversation) deniedByRule(call hooks.Call) string {
	command := profile.Action(call).Shell
	if command == "" {
		return "Permission to use " + call.Tool + " has been denied."
	}
	if stages := shell.Stages(command); len(stages) > 1 {
		for _, stage := range stages {
			for _, target := range shell.Read(stage, nil).Targets {
				if path := workspace.Abs(c.cwd, target); fileRule(c.settings.deny, "Edit", path, c.restricts) != "" {
					return "Output redirection to '" + path + "' was blocked by a deny rule."
				}
			}
			if c.firstCovering(c.settings.deny, profile.Call(hooks.Action{Shell: stage})) != "" {
				command = stage
				break
			}
		}
	}
	return "Permission to use Bash with command " + command + " has been denied."
}

// askRule finds an ask rule for the call. Unlike a deny rule, one on a file does not reach into shell commands.
func (c *conversation) askRule(call hooks.Call) string {
	rules := c.settings.ask
	if profile.Action(call).Shell != "" {
		rules = slices.DeleteFunc(slices.Clone(rules), func(text string) bool { return parseRule(text).tool != call.Tool })
	}
	return c.firstCovering(rules, call)
}

// firstCovering finds a rule for the call, or for a file that it plainly uses.
func (c *conversation) firstCovering(rules []string, call hooks.Call) string {
	for _, text := range rules {
		if parseRule(text).covers(call) {
			return text
		}
	}
	for _, use := range c.filesOf(profile.Action(call)) {
		tool := "Read"
		if use.writes {
			tool = "Edit"
		}
		if text := fileRule(rules, tool, use.path, c.restricts); text != "" {
			return text
		}
	}
	return ""
}

// fileRule finds a rule on a path. Only Read and Edit have them: Edit's cover Write too, and Write(…) does nothing.
func fileRule(rules []string, tool, path string, fits func(pattern, path string) bool) string {
	for _, text := range rules {
		if r := parseRule(text); r.tool == tool && !r.whole() && fits(r.content, path) {
			return text
		}
	}
	return ""
}

// fileDenial finds the rule that refuses a file tool's call before any hook sees it.
func (c *conversation) fileDenial(call hooks.Call) (rule, told string) {
	action := profile.Action(call)
	if action.Path() == "" {
		return "", ""
	}
	if rule = c.firstCovering(c.settings.deny, call); rule != "" {
		return rule, "File is in a directory that is denied by your permission settings."
	}
	verb := "edited"
	if action.Write != nil {
		verb = "written"
	}
	return c.firstCovering(c.settings.deny, profile.Call(hooks.Action{Read: action.Path()})),
		"File is covered by a Read deny rule in your permission settings and cannot be " + verb + "."
}
