// Package codex holds the rules by which Codex CLI runs hooks.
package codex

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is Codex CLI.
type Agent struct{}

const (
	sessionStart  = "SessionStart"
	promptSubmit  = "UserPromptSubmit"
	preToolUse    = "PreToolUse"
	permission    = "PermissionRequest"
	postToolUse   = "PostToolUse"
	subagentStart = "SubagentStart"
	subagentStop  = "SubagentStop"
	preCompact    = "PreCompact"
	postCompact   = "PostCompact"
	stop          = "Stop"
	interrupt     = "Interrupt"
	sessionEnd    = "SessionEnd"

	shellTool, execTool, patchTool, spawnTool = "Bash", "exec_command", "apply_patch", "spawn_agent"
	mcpPrefix                                 = "mcp__"
)

var profile = hooks.Profile{
	ID: "codex", Name: "Codex CLI", Version: "0.169.0", Basis: hooks.Observed,
	Folder: ".codex", Markers: []string{hooksFile, ".codex/config.toml", ".codex/hooks"},
	MCPFormat: mcpPrefix + "%s__%s", NotInMCP: unusual, Keys: hooks.SnakeCaseKeys,
	SubagentTool: spawnTool, SubagentType: "default", StaysPut: true, LoadsOnce: true,
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start, Subject: "source"},
		{Name: promptSubmit, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool_name", Blocks: true},
		{Name: postToolUse, Moment: hooks.AfterTool, On: hooks.CallSucceeded | hooks.CallFailed, Subject: "tool_name"},
		{Name: stop, Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End, Subject: "reason"},
		{Name: permission, Moment: hooks.BeforeTool, On: hooks.Approval, Subject: "tool_name", Blocks: true},
		{Name: subagentStart, Moment: hooks.Aside, On: hooks.SubagentStart, Subject: "agent_type"},
		{Name: subagentStop, Moment: hooks.AtStop, On: hooks.SubagentStop, Subject: "agent_type", Blocks: true},
		{Name: preCompact, Moment: hooks.Aside, On: hooks.BeforeCompact, Subject: "trigger"},
		{Name: postCompact, Moment: hooks.Aside, On: hooks.AfterCompact, Subject: "trigger"},
		{Name: interrupt, Moment: hooks.Aside, Basis: hooks.Assumed},
	},
	Tools: []hooks.Tool{
		{Name: shellTool, Kind: hooks.ShellTool, Command: "command"},
		{Name: patchTool, Kind: hooks.PatchTool, Content: "command"},
		{Name: spawnTool, Kind: hooks.OtherTool},
		{Name: "view_image", Kind: hooks.OtherTool, Needs: []string{"path"}},
	},
	ModelTools: []hooks.Tool{
		{Name: execTool, Kind: hooks.ShellTool, Command: "cmd"},
		{Name: patchTool, Kind: hooks.PatchTool, Content: "input"},
	},
}

// aliases are the further names that a matcher may give a tool. The payload never has them.
var aliases = map[string][]string{patchTool: {"Edit", "Write"}, spawnTool: {"Agent"}}

var plainNames = regexp.MustCompile(`^[\w|]+$`)

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Matches implements hooks.Agent. Go's patterns are Rust's in all that a matcher needs: neither can look ahead.
func (Agent) Matches(matcher, subject string) bool {
	pattern, err := compile(matcher)
	return err == nil && (pattern.MatchString(subject) || slices.ContainsFunc(aliases[subject], pattern.MatchString))
}

func compile(matcher string) (*regexp.Regexp, error) {
	if plainNames.MatchString(matcher) {
		matcher = "^(?:" + matcher + ")$"
	} else if matcher == "*" {
		matcher = ""
	}
	return regexp.Compile(matcher)
}

// Call implements hooks.Agent.
func (Agent) Call(action hooks.Action) hooks.Call { return profile.Call(action) }

// Wire implements hooks.Agent.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return hooksFile, doc.Object("hooks", hooks.WriteGroups(profile, wirings))
}

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	return hooks.Facts{
		LoopField: "stop_hook_active",
		Subjects: map[string][]string{
			sessionStart: {"startup", "resume", "clear", "compact", "fork"}, sessionEnd: {"other"},
			preCompact: {"auto", "manual"}, postCompact: {"auto", "manual"},
		},
		Tools:       strings.Fields("update_plan request_user_input get_goal create_goal update_goal send_input wait_agent close_agent"),
		Fields:      []string{"agent_id", "agent_type"},
		Variables:   []string{"CODEX_HOME"},
		GroupKeys:   []string{"matcher", "hooks"},
		HandlerKeys: strings.Fields("type command commandWindows command_windows timeout async statusMessage additionalContextLimit server tool input"),
		Refusal: `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", ` +
			`"permissionDecisionReason": "…"}}`,
	}
}
