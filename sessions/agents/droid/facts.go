package droid

import "hooklab/sessions/hooks"

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	return hooks.Facts{
		LoopField: "stop_hook_active", Inert: inert,
		Subjects:    map[string][]string{sessionStart: {"startup", "resume", "clear", "compact"}, preCompact: {"manual", "auto"}},
		Fields:      []string{"task_error"},
		GroupKeys:   []string{"matcher", "commandRegex", "hooks"},
		HandlerKeys: []string{"type", "command", "timeout"},
		Refusal:     `{"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "…"}}`,
	}
}

func inert(hook hooks.Hook) (key, reason, fix string) {
	const filter = "commandRegex"
	expr := hook.Group.Get(filter).Str()
	spec, _ := profile.Event(hook.Event)
	switch _, err := hooks.Pattern(expr, ""); {
	case expr == "":
	case err != nil:
		return filter, "Its commandRegex is not a valid pattern", "Write it as a JavaScript regular expression."
	case !spec.OnTool() || !(Agent{}).Matches(hook.Matcher, "Execute"):
		return filter, "It has a commandRegex, and only an Execute call has a command to test", "Remove the commandRegex, or match Execute."
	}
	return "", "", ""
}
