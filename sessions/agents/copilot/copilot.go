// Package copilot holds the rules by which GitHub Copilot CLI runs hooks.
package copilot

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is GitHub Copilot CLI.
type Agent struct {
	pascal bool // as the hooks of PascalCase events see it
}

const (
	sessionStart      = "sessionStart"
	promptSubmitted   = "userPromptSubmitted"
	preToolUse        = "preToolUse"
	permissionRequest = "permissionRequest"
	postToolUse       = "postToolUse"
	toolFailure       = "postToolUseFailure"
	agentStop         = "agentStop"
	sessionEnd        = "sessionEnd"
	subagentStart     = "subagentStart"
	subagentStop      = "subagentStop"
	preCompact        = "preCompact"
	notification      = "notification"
	errorOccurred     = "errorOccurred"
)

var profile = hooks.Profile{
	ID: "copilot", Name: "Copilot CLI", Version: "1.0.102", Basis: hooks.Observed,
	Folder: ".github", SharesFolder: true, ProjectVar: "COPILOT_PROJECT_DIR", MCPFormat: "%s-%s",
	Keys:     hooks.PayloadKeys{Event: "hookName", Tool: "toolName", Input: "toolArgs"},
	StaysPut: true, LoadsOnce: true, SendsBackAsPrompt: true, PromptsSubagents: true,
	SubagentTool: "task", SubagentType: "general-purpose",
	Markers: []string{".github/hooks/*.json", ".github/hooks/*/*.json", ".github/hooks.json", ".github/copilot/settings*.json"},
	Events: append(withPascalCase([]hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start},
		{Name: promptSubmitted, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
		{Name: preToolUse, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "toolName", Blocks: true},
		{Name: permissionRequest, Moment: hooks.BeforeTool, On: hooks.Approval, Subject: "toolName", Blocks: true},
		{Name: postToolUse, Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "toolName"},
		{Name: toolFailure, Moment: hooks.AfterTool, On: hooks.CallFailed},
		{Name: agentStop, Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End},
		{Name: subagentStart, Moment: hooks.Aside, On: hooks.SubagentStart, Subject: "agentName"},
		{Name: subagentStop, Moment: hooks.AtStop, On: hooks.SubagentStop, Blocks: true},
		{Name: preCompact, Moment: hooks.Aside, On: hooks.BeforeCompact, Subject: "trigger"},
		{Name: notification, Moment: hooks.Aside, On: hooks.BeforeJob | hooks.CallRefused, Subject: "notification_type"},
		{Name: errorOccurred, Moment: hooks.Aside, Basis: hooks.Documented},
	}),
		// These load, and hooklab does not raise them.
		hooks.EventSpec{Name: "userPromptTransformed", Moment: hooks.Aside, Basis: hooks.Assumed},
		hooks.EventSpec{Name: "preMcpToolCall", Moment: hooks.Aside, Basis: hooks.Assumed},
	),
	Tools: []hooks.Tool{
		{Name: "bash", Kind: hooks.ShellTool, Command: "command"},
		{Name: "view", Kind: hooks.ReadTool, Path: "path"},
		{Name: "create", Kind: hooks.WriteTool, Path: "path", Content: "file_text"},
		{Name: "edit", Kind: hooks.EditTool, Path: "path", Old: "old_str", New: "new_str"},
		{Name: "grep", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "glob", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "task", Kind: hooks.OtherTool, Needs: []string{"name", "prompt", "agent_type", "description"}},
		{Name: "read_bash", Kind: hooks.OtherTool},
		{Name: "stop_bash", Kind: hooks.OtherTool},
		{Name: "list_bash", Kind: hooks.OtherTool},
		{Name: "skill", Kind: hooks.OtherTool},
		{Name: "sql", Kind: hooks.OtherTool},
		{Name: "web_fetch", Kind: hooks.OtherTool},
	},
}

// claudeNames are what the hooks of PascalCase events are told that a tool is called.
var claudeNames = map[string]string{
	"bash": "Bash", "view": "Read", "create": "Write", "edit": "Edit", "grep": "Grep", "glob": "Glob", "task": "Agent",
	"web_fetch": "WebFetch",
}

func claudeName(tool string) string { return cmp.Or(claudeNames[tool], tool) }

func ownName(tool string) string {
	for own, claude := range claudeNames {
		if claude == tool {
			return own
		}
	}
	return tool
}

// withPascalCase adds Claude Code's name for each event.
func withPascalCase(events []hooks.EventSpec) []hooks.EventSpec {
	irregular := map[string]string{promptSubmitted: "UserPromptSubmit", agentStop: "Stop"}
	for _, e := range events {
		if e.Subject == "toolName" && e.Name != permissionRequest {
			e.Subject = "tool_name"
		}
		e.AliasOf, e.Name = e.Name, cmp.Or(irregular[e.Name], strings.ToUpper(e.Name[:1])+e.Name[1:])
		events = append(events, e)
	}
	return events
}

// camelCase is an event's own name, whichever it was given by.
func camelCase(e hooks.EventSpec) string { return cmp.Or(e.AliasOf, e.Name) }

// At implements hooks.Aliased.
func (Agent) At(event string) hooks.Agent {
	spec, _ := profile.Event(event)
	return Agent{pascal: spec.AliasOf != ""}
}

// Profile implements hooks.Agent.
func (a Agent) Profile() hooks.Profile {
	p := profile
	if a.pascal {
		p.Keys, p.Tools = hooks.SnakeCaseKeys, slices.Clone(p.Tools)
		for i, tool := range p.Tools {
			p.Tools[i].Name = claudeName(tool.Name)
		}
	}
	return p
}

// Matches implements hooks.Agent. A pattern must fit the whole name.
func (a Agent) Matches(matcher, subject string) bool {
	if a.pascal {
		if matcher == "*" || matcher == "**" || slices.Contains(strings.Split(matcher, "|"), ownName(subject)) {
			return true
		}
		subject = claudeName(subject)
	}
	matched, _ := hooks.Pattern("^(?:"+matcher+")$", subject)
	return matched || matcher == ""
}

// Call implements hooks.Agent. The model describes each command, which a script does not care to.
func (Agent) Call(action hooks.Action) hooks.Call {
	call := profile.Call(action)
	if action.Shell != "" {
		call.Input = call.Input.With("description", "Run")
	}
	return call
}

// Wire implements hooks.Agent.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return ".github/hooks/hooks.json", doc.Object("version", 1, "hooks", hooks.WriteEntries(profile, "bash", wirings))
}

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	triggers := []string{"manual", "auto"}
	return hooks.Facts{
		LoopField: "stop_hook_active", Timeout: `"timeoutSec", in seconds`,
		Subjects:  map[string][]string{preCompact: triggers, "PreCompact": triggers},
		Tools:     []string{"powershell", "apply_patch", "ask_user", "web_search", "read_agent", "write_agent", "list_agents"},
		Fields:    []string{"agentId", "agentType", "parentAgentId", "agent_id", "agent_type", "parent_agent_id"},
		GroupKeys: []string{"matcher", "hooks"},
		HandlerKeys: []string{
			"type", "bash", "powershell", "command", "exec", "args", "cwd", "env", "timeoutSec", "timeout", "matcher",
			"url", "headers", "allowedEnvVars", "prompt",
		},
		Rereads: true, MakesExecutable: func(hook hooks.Hook) bool { return script(hook) != "" },
		OffSwitch: &hooks.Write{Path: ".github/copilot/settings.local.json", Content: `{"disableAllHooks": true}` + "\n"},
		Refusal:   `{"permissionDecision": "deny", "permissionDecisionReason": "…"}`,
	}
}
