// Package claude holds the rules by which Claude Code runs hooks.
package claude

import (
	"maps"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is Claude Code.
type Agent struct{}

// The events that a session raises.
const (
	sessionStart      = "SessionStart"
	userPromptSubmit  = "UserPromptSubmit"
	promptExpansion   = "UserPromptExpansion"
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

// documented marks the events that were not seen in real runs.
const documented = hooks.Documented

var profile = hooks.Profile{
	ID: "claude", Name: "Claude Code", Version: "2.1.358", Basis: hooks.Observed,
	Folder: ".claude", ProjectVar: "CLAUDE_PROJECT_DIR", PluginVar: rootVar, MCPFormat: "mcp__%s__%s", NotInMCP: notInNames,
	Keys: hooks.SnakeCaseKeys, LineEnd: "\n", SubagentTool: "Agent", SubagentType: "general-purpose",
	ClearCommand: "/clear", CompactCommand: "/compact",
	Markers: []string{
		".claude/settings.json", ".claude/settings.local.json", ".claude/hooks.json", ".claude/hooks", manifestFile, marketplaceFile,
	},
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start | hooks.AfterCompact, Subject: "source"},
		{Name: userPromptSubmit, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool_name", Blocks: true},
		{Name: permissionRequest, Moment: hooks.BeforeTool, On: hooks.Approval, Subject: "tool_name"},
		{Name: postToolUse, Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "tool_name"},
		{Name: postToolFailure, Moment: hooks.AfterTool, On: hooks.CallFailed, Subject: "tool_name"},
		{Name: postToolBatch, Moment: hooks.Aside, On: hooks.AfterBatch},
		{Name: stop, Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End, Subject: "reason"},
		{Name: cwdChanged, Moment: hooks.Aside, On: hooks.Moved},
		{Name: subagentStart, Moment: hooks.Aside, On: hooks.SubagentStart, Subject: "agent_type"},
		{
			Name: subagentStop, Moment: hooks.AtStop, On: hooks.SubagentStop | hooks.Summarised,
			Subject: "agent_type", Blocks: true,
		},
		{Name: preCompact, Moment: hooks.Aside, On: hooks.BeforeCompact, Subject: "trigger", Blocks: true},
		{Name: postCompact, Moment: hooks.Aside, On: hooks.AfterCompact, Subject: "trigger"},
		{Name: "Notification", Moment: hooks.Aside, Basis: documented, Subject: "notification_type"},
		{Name: "PermissionDenied", Moment: hooks.AfterTool, Basis: documented, Subject: "tool_name"},
		{Name: "StopFailure", Moment: hooks.Aside, Basis: documented, Subject: "error"},
		{Name: "Setup", Moment: hooks.Aside, Basis: documented, Subject: "trigger"},
		{Name: promptExpansion, Moment: hooks.Aside, On: hooks.Prompt, Subject: "command_name", Blocks: true},
		{Name: "InstructionsLoaded", Moment: hooks.Aside, Basis: documented, Subject: "load_reason"},
		{Name: "ConfigChange", Moment: hooks.Aside, Basis: documented, Subject: "source", Blocks: true},
		{Name: "FileChanged", Moment: hooks.Aside, Basis: documented, Subject: "file_path"},
		{Name: "TaskCreated", Moment: hooks.Aside, Basis: documented, Blocks: true},
		{Name: "TaskCompleted", Moment: hooks.Aside, Basis: documented, Blocks: true},
		{Name: "TeammateIdle", Moment: hooks.Aside, Basis: documented, Blocks: true},
		{Name: "WorktreeCreate", Moment: hooks.Aside, Basis: documented, Blocks: true},
		{Name: "WorktreeRemove", Moment: hooks.Aside, Basis: documented},
		{Name: "Elicitation", Moment: hooks.Aside, Basis: documented, Subject: "mcp_server_name", Blocks: true},
		{Name: "ElicitationResult", Moment: hooks.Aside, Basis: documented, Subject: "mcp_server_name", Blocks: true},
		{Name: "MessageDisplay", Moment: hooks.Aside, Basis: documented},
		{Name: "Interrupt", Moment: hooks.Aside, Basis: documented},
		{Name: "PreModelSwitch", Moment: hooks.Aside, Basis: documented},
		{Name: "PostModelSwitch", Moment: hooks.Aside, Basis: documented},
		{Name: "DirectoryAdded", Moment: hooks.Aside, Basis: documented},
		{Name: "PreSkillShellCommand", Moment: hooks.Aside, Basis: documented},
	},
	Tools: []hooks.Tool{
		{Name: "Bash", Kind: hooks.ShellTool, Command: "command"},
		{Name: "Read", Kind: hooks.ReadTool, Path: "file_path"},
		{Name: "Write", Kind: hooks.WriteTool, Path: "file_path", Content: "content"},
		{Name: "Edit", Kind: hooks.EditTool, Path: "file_path", Old: "old_string", New: "new_string"},
		{Name: "Glob", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "Grep", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "NotebookEdit", Kind: hooks.OtherTool, Needs: []string{"notebook_path", "new_source"}},
		{Name: "Agent", Kind: hooks.OtherTool, Needs: []string{"description", "prompt"}},
		{Name: "WebFetch", Kind: hooks.OtherTool, Needs: []string{"url", "prompt"}},
		{Name: "WebSearch", Kind: hooks.OtherTool},
		{Name: "TodoWrite", Kind: hooks.OtherTool},
		{Name: skillTool, Kind: hooks.OtherTool, Needs: []string{"skill"}},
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
		call.Tool = profile.MCPName(action.MCP.Server, action.MCP.Tool)
	}
	return call
}

// Wire implements hooks.Agent.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return ".claude/settings.json", doc.Object("hooks", hooks.WriteGroups(profile, wirings))
}

// session is Claude Code's hooks.Rules.
type session struct {
	hooks.Defaults
	known    map[string]map[string]knownFile // by conversation, and then by path
	envFiles []string                        // that hooks have been given to write to
	halting  map[int][]answer                // by call, from PreToolUse hooks that want the turn to end after it
	misnamed map[string]bool                 // hooks whose wrong hookEventName the model has been told of, which happens once
	skills   skills
	// deferredAt is the count of messages in the latest turn that had a call deferred.
	deferredAt int
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	return &session{
		Defaults: hooks.Defaults{Session: s},
		known:    map[string]map[string]knownFile{}, halting: map[int][]answer{}, misnamed: map[string]bool{},
		skills: skills{used: map[string]bool{}, spent: map[string]bool{}},
	}
}

// Events implements hooks.Rules.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	if o.Stage == hooks.AfterCompact {
		s.forgetFiles()
	}
	name, _ := slashCommand(o.Text)
	return slices.DeleteFunc(s.Defaults.Events(o, out), func(e hooks.EventSpec) bool {
		if e.Name != promptExpansion {
			return false
		}
		_, callsSkill := s.findSkill(name)
		return !callsSkill
	})
}

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	return hooks.Facts{
		FollowsCd: true, LoopField: "stop_hook_active", Inert: inert,
		Subjects: map[string][]string{
			sessionStart: {"startup", "resume", "clear", "compact", "fork"},
			preCompact:   {"manual", "auto"},
			postCompact:  {"manual", "auto"},
		},
		Tools: strings.Fields(`Task MultiEdit NotebookRead LS BashOutput KillShell SlashCommand PowerShell LSP Monitor SendMessage
			TaskCreate TaskUpdate TaskGet TaskList TaskOutput TaskStop TeamCreate TeamDelete EnterWorktree ExitWorktree`),
		Fields:    strings.Fields("agent_id agent_type agent_transcript_path model mcp_server permission_mode title"),
		Variables: []string{"CLAUDE_CODE_REMOTE"},
		RareTools: []string{"Glob", "Grep"}, ShellOptions: []string{"description"},
		GroupKeys: []string{"matcher", "hooks"},
		OffSwitch: &hooks.Write{Path: ".claude/settings.local.json", Content: `{"disableAllHooks": true}` + "\n"},
		HandlerKeys: append(slices.Sorted(maps.Keys(handlerShape.kinds)), strings.Fields(`type command shell onFailure
			prompt model continueOnBlock url headers allowedEnvVars server tool input`)...),
		Refusal: `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "…"}}`,
	}
}
