// Package droid holds the rules by which Factory Droid runs hooks.
package droid

import (
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is Factory Droid.
type Agent struct{}

const (
	sessionStart     = "SessionStart"
	userPromptSubmit = "UserPromptSubmit"
	preToolUse       = "PreToolUse"
	notification     = "Notification"
	postToolUse      = "PostToolUse"
	stop             = "Stop"
	subagentStop     = "SubagentStop"
	preCompact       = "PreCompact"
	sessionEnd       = "SessionEnd"
)

var profile = hooks.Profile{
	ID: "droid", Name: "Droid", Version: "0.225.2", Basis: hooks.Observed,
	Folder: ".factory", ProjectVar: "FACTORY_PROJECT_DIR", MCPFormat: "%s___%s", StaysPut: true,
	Keys: hooks.SnakeCaseKeys, SubagentTool: "Task", SubagentType: "worker",
	Markers: []string{".factory/hooks.json", ".factory/settings.json", ".factory/settings.local.json", ".factory/hooks", ".factory/mcp.json"},
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start | hooks.AfterCompact, Subject: "source"},
		{Name: userPromptSubmit, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool_name", Blocks: true},
		{Name: postToolUse, Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "tool_name"},
		{Name: stop, Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End},
		{Name: notification, Moment: hooks.Aside, On: hooks.Approval},
		{Name: subagentStop, Moment: hooks.AtStop, On: hooks.SubagentStop, Basis: hooks.Documented, Blocks: true},
		{Name: preCompact, Moment: hooks.Aside, On: hooks.BeforeCompact, Basis: hooks.Documented, Subject: "trigger"},
	},
	Tools: []hooks.Tool{
		{Name: "Execute", Kind: hooks.ShellTool, Command: "command"},
		{Name: "Read", Kind: hooks.ReadTool, Path: "file_path"},
		{Name: "Create", Kind: hooks.WriteTool, Path: "file_path", Content: "content"},
		{Name: "Edit", Kind: hooks.EditTool, Path: "file_path", Old: "old_str", New: "new_str"},
		{Name: "ApplyPatch", Kind: hooks.PatchTool, Content: "input"},
		{Name: "LS", Kind: hooks.OtherTool},
		{Name: "Glob", Kind: hooks.OtherTool, Needs: []string{"patterns"}},
		{Name: "Grep", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "Task", Kind: hooks.OtherTool, Needs: []string{"subagent_type", "description", "prompt"}},
		{Name: "FetchUrl", Kind: hooks.OtherTool},
		{Name: "WebSearch", Kind: hooks.OtherTool},
		{Name: "TodoWrite", Kind: hooks.OtherTool},
		{Name: "Skill", Kind: hooks.OtherTool},
		{Name: "ToolSearch", Kind: hooks.OtherTool},
	},
}

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Matches implements hooks.Agent.
func (Agent) Matches(matcher, subject string) bool { return hooks.MatchesPattern(matcher, subject) }

// Call implements hooks.Agent. Execute needs three more fields than a script cares to give.
func (Agent) Call(action hooks.Action) hooks.Call {
	call := profile.Call(action)
	if call.Tool == "Execute" {
		call.Input = doc.Object("summary", "Run", "riskLevel", "low", "riskLevelReason", "Test").Merge(call.Input)
	}
	return call
}

// Wire implements hooks.Agent.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return ".factory/hooks.json", hooks.WriteGroups(profile, wirings)
}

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
		return filter, "It has a commandRegex, and only an Execute call has a command to test",
			"Remove the commandRegex, or match Execute."
	}
	return "", "", ""
}
