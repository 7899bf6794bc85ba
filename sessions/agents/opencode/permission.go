package opencode

import (
	"cmp"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// Permit is the permission setting. It comes after tool.execute.before, and no plugin has a say in it.
func (s *session) Permit(o hooks.Occurrence, _ hooks.Decision, out *hooks.Outcome) *hooks.Question {
	name, subjects := s.permissionOf(o.Call)
	var question *hooks.Question
	for _, subject := range subjects {
		switch ruling(s.calls.Settings.Get("permission"), name, subject) {
		case hooks.Deny:
			out.Refuse("The user has specified a rule which prevents you from using this specific tool call.")
			out.Note = "The permission setting denies " + name + " here. That is OpenCode's own check, not a hook."
			return nil
		case hooks.Ask:
			question = &hooks.Question{
				Refusal: hooks.Message{Framed: "The user rejected permission to use this specific tool call."},
				Note: "The permission setting asks about " + name + ", and the script does not approve, which ends the run. " +
					"No plugin can answer: permission.ask is never called.",
			}
		default:
		}
	}
	return question
}

// EndCall ends the run when the user has said no.
func (*session) EndCall(_ hooks.Occurrence, out *hooks.Outcome) {
	if out.Asked && out.Denied {
		out.Ended = hooks.HookStopped
	}
}

// permissionOf names the setting that covers a call, and what its patterns are tested against.
func (s *session) permissionOf(call hooks.Call) (name string, subjects []string) {
	action := profile.Action(call)
	for _, words := range shell.Read(action.Shell, nil).Commands {
		subjects = append(subjects, strings.Join(words, " "))
	}
	if action.Path() != "" {
		subjects = []string{s.Site.Show(workspace.Abs(s.Dir, action.Path()))}
	}
	if subjects == nil {
		subjects = []string{action.Shell}
	}
	if tool, _ := profile.Tool(call.Tool); action.Writes() || tool.Kind == hooks.PatchTool {
		return "edit", subjects
	}
	return call.Tool, subjects
}

// ruling is the verdict of the last rule that matches.
func ruling(setting *doc.Node, name, subject string) hooks.Verdict {
	verdict := setting.Str()
	for _, tool := range setting.Fields() {
		if !wildcard(tool.Key, name) {
			continue
		}
		verdict = cmp.Or(tool.Value.Str(), verdict)
		for _, rule := range tool.Value.Fields() {
			if wildcard(rule.Key, subject) {
				verdict = rule.Value.Str()
			}
		}
	}
	return hooks.Verdict(verdict)
}

// wildcard matches * and ?. A pattern that ends in " *" also matches the command alone.
func wildcard(pattern, text string) bool {
	expr := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	if command, ok := strings.CutSuffix(expr, " .*"); ok {
		expr = command + "( .*)?"
	}
	matched, _ := regexp.MatchString("(?s)^"+expr+"$", text)
	return matched
}
