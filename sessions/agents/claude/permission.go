package claude

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
	if v.input != nil {
		call.Input = v.input
		if missing := missingField(call); missing != "" {
			out.Refuse(label(preToolUse, call.Tool) + " hook returned updatedInput that failed validation: " + missing)
			out.Note = "updatedInput replaces the whole input, and this one leaves out a required field, so the call is refused."
			return call, false
		}
	}
	if denied := c.firstCovering(c.settings.deny, call); denied != "" {
		out.Refuse(deniedByRule(call))
		out.Note = "The permission rule " + denied + " denies the call. No hook can overrule that."
		return call, false
	}
	if v.ask != nil {
		if !c.userApproves(out) {
			out.Refuse(cmp.Or(v.ask.reason, "Hook "+label(preToolUse, call.Tool)+" asked for confirmation for this tool"))
			out.Hear(v.ask.run, v.ask.reason)
		}
		return call, !out.Denied
	}
	needs := c.needsApproval(call, v.allow)
	if needs == "" {
		return call, true
	}
	if v = c.raise(ctx, out, permissionRequest, call); v.input != nil {
		call.Input = v.input
	}
	if !out.Denied && !v.allow && !c.userApproves(out) {
		out.Refuse(needs)
		out.Note = "The call needs approval, and nobody gave it. That is the agent's own permission check, not a hook."
	}
	return call, !out.Denied
}

func (c *conversation) userApproves(out *hooks.Outcome) bool {
	out.Asked = true
	return c.host.Options.Mode == hooks.Interactive && c.host.Options.Approve
}

func deniedByRule(call hooks.Call) string {
	if command := profile.Action(call).Shell; command != "" {
		return "Permission to use Bash with command " + command + " has been denied."
	}
	return "Permission to use " + call.Tool + " has been denied."
}

// firstCovering finds a permission rule for the call. Unlike an "if", an Edit rule covers Write too.
func (c *conversation) firstCovering(rules []string, call hooks.Call) string {
	for _, text := range rules {
		r := parseRule(text)
		if r.tool == "Edit" && call.Tool == "Write" && !r.whole() {
			r.tool = call.Tool
		}
		if c.covers(r, call) {
			return text
		}
	}
	return ""
}

// needsApproval gives what the model is told if nobody approves the call, or "" if nobody need.
func (c *conversation) needsApproval(call hooks.Call, hookAllows bool) string {
	action := profile.Action(call)
	path := workspace.Abs(c.cwd, action.Path())
	rel, inProject := workspace.Within(c.host.Dir(), path)
	writes := action.Write != nil || action.Edit != nil
	asking := fmt.Sprintf("Claude requested permissions to use %s, but you haven't granted it yet.", call.Tool)
	if writes {
		asking = fmt.Sprintf("Claude requested permissions to write to %s, but you haven't granted it yet.", path)
	} else if action.Shell != "" {
		asking = "This command requires approval"
	}
	allowed := slices.Concat(AllowedTools(c.host.Options), c.settings.allow)
	switch {
	case c.firstCovering(c.settings.ask, call) != "":
		return asking
	case hookAllows:
		return ""
	case writes && strings.HasPrefix(rel, ".claude/settings"):
		return asking
	case writes && sensitive(rel):
		return fmt.Sprintf("Claude requested permissions to edit %s which is a sensitive file.", path)
	case action.Shell != "" && shellAllowed(allowed, action.Shell):
		return ""
	case action.Shell != "":
		return asking
	case c.firstCovering(allowed, call) != "", action.Read != "" && inProject:
		return ""
	case slices.Contains([]string{"Glob", "Grep", "Agent", "TodoWrite", "ToolSearch"}, call.Tool):
		return ""
	}
	return asking
}

func sensitive(rel string) bool {
	return filepath.Base(rel) == ".mcp.json" || slices.ContainsFunc(strings.Split(filepath.Dir(rel), "/"), func(folder string) bool {
		return slices.Contains([]string{".claude", ".git", ".vscode", ".idea", ".husky"}, folder)
	})
}

// shellAllowed needs every part of a command to be allowed by a rule or to only read.
func shellAllowed(allowed []string, command string) bool {
	var rules []rule
	for _, text := range allowed {
		if r := parseRule(text); r.tool == "Bash" && r.whole() {
			return true
		} else if r.tool == "Bash" {
			rules = append(rules, r)
		}
	}
	line := shell.Read(command, nil)
	return !line.Opaque && !line.Writes && !slices.ContainsFunc(line.Commands, func(words []string) bool {
		return !shell.ReadOnly(words) && !slices.ContainsFunc(rules, func(r rule) bool { return r.fits(words) })
	})
}
