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
	Markers: []string{".factory/hooks.json", ".factory/settings.json", ".factory/settings.local.json", ".factory/hooks", ".factory/mcp.json"},
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, Subject: "source"},
		{Name: userPromptSubmit, Moment: hooks.AtPrompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, Subject: "tool_name", Blocks: true},
		{Name: postToolUse, Moment: hooks.AfterTool, Subject: "tool_name"},
		{Name: stop, Moment: hooks.AtStop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd},
		{Name: notification, Moment: hooks.Aside},
		{Name: subagentStop, Moment: hooks.AtStop, Blocks: true},
		{Name: preCompact, Moment: hooks.Aside, Subject: "trigger"},
	},
	Tools: []hooks.Tool{
		{Name: "Execute", Kind: hooks.ShellTool, Command: "command", Required: []string{"command"}},
		{Name: "Read", Kind: hooks.ReadTool, Path: "file_path", Required: []string{"file_path"}},
		{Name: "Create", Kind: hooks.WriteTool, Path: "file_path", Content: "content", Required: []string{"file_path", "content"}},
		{Name: "Edit", Kind: hooks.EditTool, Path: "file_path", Old: "old_str", New: "new_str", Required: []string{"file_path", "old_str", "new_str"}},
		{Name: "ApplyPatch", Kind: hooks.PatchTool, Content: "input", Required: []string{"input"}},
		{Name: "LS", Kind: hooks.OtherTool},
		{Name: "Glob", Kind: hooks.OtherTool, Required: []string{"patterns"}},
		{Name: "Grep", Kind: hooks.OtherTool, Required: []string{"pattern"}},
		{Name: "Task", Kind: hooks.OtherTool, Required: []string{"subagent_type", "description", "prompt"}},
		{Name: "FetchUrl", Kind: hooks.OtherTool},
		{Name: "WebSearch", Kind: hooks.OtherTool},
		{Name: "TodoWrite", Kind: hooks.OtherTool},
		{Name: "Skill", Kind: hooks.OtherTool},
		{Name: "ToolSearch", Kind: hooks.OtherTool},
	},
}

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Matches implements hooks.Agent. Even a plain word is an unanchored pattern.
func (Agent) Matches(matcher, subject string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	matched, _ := hooks.Pattern(matcher, subject)
	return matched
}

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

func basisOf(event string) hooks.Basis {
	if event == subagentStop || event == preCompact {
		return hooks.Documented
	}
	return hooks.Observed
}
