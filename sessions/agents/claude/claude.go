// Package claude holds the rules by which Claude Code runs hooks.
package claude

import (
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is Claude Code.
type Agent struct{}

// The events that a session raises.
const (
	sessionStart      = "SessionStart"
	userPromptSubmit  = "UserPromptSubmit"
	preToolUse        = "PreToolUse"
	permissionRequest = "PermissionRequest"
	postToolUse       = "PostToolUse"
	postToolFailure   = "PostToolUseFailure"
	postToolBatch     = "PostToolBatch"
	cwdChanged        = "CwdChanged"
	subagentStart     = "SubagentStart"
	subagentStop      = "SubagentStop"
	preCompact        = "PreCompact"
	postCompact       = "PostCompact"
	stop              = "Stop"
	sessionEnd        = "SessionEnd"
)

var profile = hooks.Profile{
	ID: "claude", Name: "Claude Code", Version: "2.1.358", Basis: hooks.Observed,
	Folder: ".claude", ProjectVar: "CLAUDE_PROJECT_DIR", MCPFormat: "mcp__%s__%s", LineEnd: "\n",
	Markers: []string{".claude/settings.json", ".claude/settings.local.json", ".claude/hooks.json", ".claude/hooks"},
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, Subject: "source"},
		{Name: userPromptSubmit, Moment: hooks.AtPrompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, Subject: "tool_name", Blocks: true},
		{Name: permissionRequest, Moment: hooks.BeforeTool, Subject: "tool_name"},
		{Name: postToolUse, Moment: hooks.AfterTool, Subject: "tool_name"},
		{Name: postToolFailure, Moment: hooks.AfterTool, Subject: "tool_name"},
		{Name: postToolBatch, Moment: hooks.Aside},
		{Name: stop, Moment: hooks.AtStop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, Subject: "reason"},
		{Name: cwdChanged, Moment: hooks.Aside},
		{Name: subagentStart, Moment: hooks.Aside, Subject: "agent_type"},
		{Name: subagentStop, Moment: hooks.AtStop, Subject: "agent_type", Blocks: true},
		{Name: preCompact, Moment: hooks.Aside, Subject: "trigger", Blocks: true},
		{Name: postCompact, Moment: hooks.Aside, Subject: "trigger"},
		{Name: "Notification", Moment: hooks.Aside, Subject: "notification_type"},
		{Name: "PermissionDenied", Moment: hooks.AfterTool, Subject: "tool_name"},
		{Name: "StopFailure", Moment: hooks.Aside, Subject: "error"},
		{Name: "Setup", Moment: hooks.Aside, Subject: "trigger"},
		{Name: "UserPromptExpansion", Moment: hooks.Aside, Subject: "command_name", Blocks: true},
		{Name: "InstructionsLoaded", Moment: hooks.Aside, Subject: "load_reason"},
		{Name: "ConfigChange", Moment: hooks.Aside, Subject: "source", Blocks: true},
		{Name: "FileChanged", Moment: hooks.Aside, Subject: "file_path"},
		{Name: "TaskCreated", Moment: hooks.Aside, Blocks: true},
		{Name: "TaskCompleted", Moment: hooks.Aside, Blocks: true},
		{Name: "TeammateIdle", Moment: hooks.Aside, Blocks: true},
		{Name: "WorktreeCreate", Moment: hooks.Aside, Blocks: true},
		{Name: "WorktreeRemove", Moment: hooks.Aside},
		{Name: "Elicitation", Moment: hooks.Aside, Subject: "mcp_server_name", Blocks: true},
		{Name: "ElicitationResult", Moment: hooks.Aside, Subject: "mcp_server_name", Blocks: true},
		{Name: "MessageDisplay", Moment: hooks.Aside},
		{Name: "Interrupt", Moment: hooks.Aside},
		{Name: "PreModelSwitch", Moment: hooks.Aside},
		{Name: "PostModelSwitch", Moment: hooks.Aside},
		{Name: "DirectoryAdded", Moment: hooks.Aside},
		{Name: "PreSkillShellCommand", Moment: hooks.Aside},
	},
	Tools: []hooks.Tool{
		{Name: "Bash", Kind: hooks.ShellTool, Command: "command", Required: []string{"command"}},
		{Name: "Read", Kind: hooks.ReadTool, Path: "file_path", Required: []string{"file_path"}},
		{Name: "Write", Kind: hooks.WriteTool, Path: "file_path", Content: "content", Required: []string{"file_path", "content"}},
		{
			Name: "Edit", Kind: hooks.EditTool, Path: "file_path", Old: "old_string", New: "new_string",
			Required: []string{"file_path", "old_string", "new_string"},
		},
		{Name: "Glob", Kind: hooks.OtherTool, Required: []string{"pattern"}},
		{Name: "Grep", Kind: hooks.OtherTool, Required: []string{"pattern"}},
		{Name: "NotebookEdit", Kind: hooks.OtherTool, Required: []string{"notebook_path", "new_source"}},
		{Name: "Agent", Kind: hooks.OtherTool, Required: []string{"description", "prompt"}},
		{Name: "WebFetch", Kind: hooks.OtherTool, Required: []string{"url", "prompt"}},
		{Name: "WebSearch", Kind: hooks.OtherTool},
		{Name: "TodoWrite", Kind: hooks.OtherTool},
		{Name: "Skill", Kind: hooks.OtherTool},
		{Name: "ToolSearch", Kind: hooks.OtherTool},
		{Name: "AskUserQuestion", Kind: hooks.OtherTool},
		{Name: "EnterPlanMode", Kind: hooks.OtherTool},
		{Name: "ExitPlanMode", Kind: hooks.OtherTool},
		{Name: "EnterWorktree", Kind: hooks.OtherTool},
		{Name: "ExitWorktree", Kind: hooks.OtherTool},
		{Name: "CronCreate", Kind: hooks.OtherTool},
		{Name: "CronDelete", Kind: hooks.OtherTool},
		{Name: "CronList", Kind: hooks.OtherTool},
		{Name: "ListAgents", Kind: hooks.OtherTool},
		{Name: "Monitor", Kind: hooks.OtherTool},
		{Name: "ReportFindings", Kind: hooks.OtherTool},
		{Name: "ScheduleWakeup", Kind: hooks.OtherTool},
		{Name: "SendMessage", Kind: hooks.OtherTool},
		{Name: "TaskStop", Kind: hooks.OtherTool},
		{Name: "Workflow", Kind: hooks.OtherTool},
	},
}

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Call implements hooks.Agent.
func (Agent) Call(action hooks.Action) hooks.Call {
	call := profile.Call(action)
	if action.MCP != nil {
		call.Tool = mcpName(action.MCP.Server, action.MCP.Tool)
	}
	return call
}

// Wire implements hooks.Agent.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return ".claude/settings.json", doc.Object("hooks", hooks.WriteGroups(profile, wirings))
}

// basisOf is firm for the events that were seen in real runs.
func basisOf(event string) hooks.Basis {
	switch event {
	case sessionStart, userPromptSubmit, preToolUse, permissionRequest, postToolUse, postToolFailure, postToolBatch, cwdChanged,
		subagentStart, subagentStop, stop, sessionEnd:
		return hooks.Observed
	}
	return hooks.Documented
}
