package claude

import (
	"cmp"
	"slices"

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

// Permit implements hooks.Rules.
func (s *session) Permit(o hooks.Occurrence, d hooks.Decision, out *hooks.Outcome) *hooks.Question {
	call, event := o.Call, preToolUse
	if o.Stage == hooks.Approval {
		event = permissionRequest
	}
	if told := badRewrite(event, call, cmp.Or(d.Ask, new(hooks.Answer)).Run); told != "" {
		out.Refuse(told)
		out.Note = "updatedInput replaces the whole input, and this one leaves out a required field, so the call is refused."
		if event == preToolUse {
			out.Forget()
		}
		return nil
	}
	if d.Skip {
		s.deferCall(out)
		return nil
	}
	switch rule := s.firstCovering(s.Config.Permissions.Deny, call); {
	case rule != "":
		out.Refuse(s.deniedByRule(call))
		out.Note = "The permission rule " + rule + " denies the call. No hook can overrule that."
		s.cancelHalts(out)
	case event == preToolUse:
		q := s.question(call, d)
		if q == nil || q.By != nil || s.mode() != dontAsk {
			return q
		}
		refuseUnasked(call, out)
		s.cancelHalts(out)
	case d.Input != nil && s.askRule(call) != "":
		out.Refuse(s.needsApproval(call, true))
		out.Note = "The hook approved a rewritten call, which an ask rule covers, and nobody approved that."
		s.cancelHalts(out)
	}
	return nil
}

// question is nil for a call that needs no approval.
func (s *session) question(call hooks.Call, d hooks.Decision) *hooks.Question {
	q := &hooks.Question{NobodyIn: s.Options.Mode != hooks.Interactive}
	switch needs := s.needsApproval(call, d.Allow && s.mode() != plan || d.Ask != nil); {
	case needs != "":
		q.Refusal.Framed = needs
		q.Note = "The call needs approval, and nobody gave it. That is the agent's own permission check, not a hook."
	case d.Ask != nil:
		q.By, q.Refusal = d.Ask.Run, d.Ask.Reason
		q.Refusal.Framed = cmp.Or(q.Refusal.Words, "Hook "+label(preToolUse, call.Tool)+" asked for confirmation for this tool")
	default:
		return nil
	}
	return q
}

// deniedByRule is what the model is told. Of a pipeline, it hears only of the stage at fault.
func (s *session) deniedByRule(call hooks.Call) string {
	command := profile.Action(call).Shell
	if command == "" {
		return "Permission to use " + call.Tool + " has been denied."
	}
	if stages := shell.Stages(command); len(stages) > 1 {
		for _, stage := range stages {
			for _, target := range shell.Read(stage, nil).Targets {
				if path := workspace.Abs(s.Cwd, target); fileRule(s.Config.Permissions.Deny, "Edit", path, s.restricts) != "" {
					return "Output redirection to '" + path + "' was blocked by a deny rule."
				}
			}
			if s.firstCovering(s.Config.Permissions.Deny, profile.Call(hooks.Action{Shell: stage})) != "" {
				command = stage
				break
			}
		}
	}
	return "Permission to use Bash with command " + command + " has been denied."
}

// askRule finds an ask rule for the call. Unlike a deny rule, one on a file does not reach into shell commands.
func (s *session) askRule(call hooks.Call) string {
	rules := s.Config.Permissions.Ask
	if profile.Action(call).Shell != "" {
		rules = slices.DeleteFunc(slices.Clone(rules), func(text string) bool { return parseRule(text).tool != call.Tool })
	}
	return s.firstCovering(rules, call)
}

// firstCovering finds a rule for the call, or for a file that it plainly uses.
func (s *session) firstCovering(rules []string, call hooks.Call) string {
	for _, text := range rules {
		if parseRule(text).covers(call) {
			return text
		}
	}
	for _, use := range s.filesOf(profile.Action(call)) {
		tool := "Read"
		if use.writes {
			tool = "Edit"
		}
		if text := fileRule(rules, tool, use.path, s.restricts); text != "" {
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
func (s *session) fileDenial(call hooks.Call) (rule, told string) {
	action := profile.Action(call)
	if action.Path() == "" {
		return "", ""
	}
	if rule = s.firstCovering(s.Config.Permissions.Deny, call); rule != "" {
		return rule, "File is in a directory that is denied by your permission settings."
	}
	verb := "edited"
	if action.Write != nil {
		verb = "written"
	}
	return s.firstCovering(s.Config.Permissions.Deny, profile.Call(hooks.Action{Read: action.Path()})),
		"File is covered by a Read deny rule in your permission settings and cannot be " + verb + "."
}
