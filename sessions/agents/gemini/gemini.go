// Package gemini holds the rules by which Gemini CLI runs hooks.
package gemini

import (
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is Gemini CLI.
type Agent struct{}

const (
	sessionStart  = "SessionStart"
	beforeAgent   = "BeforeAgent"
	preCompress   = "PreCompress"
	beforeModel   = "BeforeModel"
	toolSelection = "BeforeToolSelection"
	afterModel    = "AfterModel"
	beforeTool    = "BeforeTool"
	notification  = "Notification"
	afterTool     = "AfterTool"
	afterAgent    = "AfterAgent"
	sessionEnd    = "SessionEnd"

	completeTask = "complete_task"

	// modelCall has the stages after which the model is called.
	modelCall = hooks.Prompt | hooks.SubagentStart | hooks.AfterBatch
)

var profile = hooks.Profile{
	ID: "gemini", Name: "Gemini CLI", Version: "0.61.0", Basis: hooks.Observed,
	Folder: ".gemini", Markers: []string{settingsFile, ".gemini/hooks.json", ".gemini/hooks"},
	ProjectVar: "GEMINI_PROJECT_DIR", MCPFormat: "mcp_%s_%s", Keys: hooks.SnakeCaseKeys,
	SubagentTool: "invoke_agent", SubagentType: "generalist", StaysPut: true, LoadsOnce: true, SendsBackAsPrompt: true,
	ClearCommand: "/clear", CompactCommand: "/compress",
	Events: []hooks.EventSpec{
		{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start, Subject: "source"},
		{Name: beforeAgent, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
		{Name: beforeTool, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool_name", Blocks: true},
		{Name: afterTool, Moment: hooks.AfterTool, On: hooks.CallSucceeded | hooks.CallFailed, Subject: "tool_name"},
		{Name: afterAgent, Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
		{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End, Subject: "reason"},
		{Name: notification, Moment: hooks.Aside, On: hooks.Approval},
		{Name: preCompress, Moment: hooks.Aside, On: modelCall&^hooks.SubagentStart | hooks.BeforeCompact, Subject: "trigger"},
		{Name: beforeModel, Moment: hooks.Aside, On: modelCall, Blocks: true},
		{Name: toolSelection, Moment: hooks.Aside, On: modelCall},
		{Name: afterModel, Moment: hooks.Aside, On: hooks.Requested | hooks.Reply},
	},
	Tools: []hooks.Tool{
		{Name: "run_shell_command", Kind: hooks.ShellTool, Command: "command"},
		{Name: "read_file", Kind: hooks.ReadTool, Path: "file_path"},
		{Name: "write_file", Kind: hooks.WriteTool, Path: "file_path", Content: "content"},
		{Name: "replace", Kind: hooks.EditTool, Path: "file_path", Old: "old_string", New: "new_string", Needs: []string{"instruction"}},
		{Name: "list_directory", Kind: hooks.OtherTool, Needs: []string{"dir_path"}},
		{Name: "glob", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "grep_search", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "invoke_agent", Kind: hooks.OtherTool, Needs: []string{"agent_name", "prompt"}},
		{Name: completeTask, Kind: hooks.OtherTool},
		{Name: "web_fetch", Kind: hooks.OtherTool, Needs: []string{"prompt"}},
		{Name: "google_web_search", Kind: hooks.OtherTool, Needs: []string{"query"}},
		{Name: "activate_skill", Kind: hooks.OtherTool, Needs: []string{"name"}},
		{Name: "write_todos", Kind: hooks.OtherTool},
		{Name: "update_topic", Kind: hooks.OtherTool},
		{Name: "enter_plan_mode", Kind: hooks.OtherTool},
	},
}

// triggers are what the matchers of the events that are not about a tool can meet.
var triggers = map[string][]string{
	sessionStart: {"startup", "resume", "clear"},
	sessionEnd:   {"exit", "clear", "logout", "prompt_input_exit", "other"},
	preCompress:  {"auto", "manual"},
}

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Matches implements hooks.Agent. Only a tool's name is tested against a pattern: a trigger must be spelt out.
func (Agent) Matches(matcher, subject string) bool {
	matcher = strings.TrimSpace(matcher)
	for _, words := range triggers {
		if slices.Contains(words, subject) {
			return matcher == "" || matcher == "*" || matcher == subject
		}
	}
	return hooks.MatchesPattern(matcher, subject)
}

// Call implements hooks.Agent. An edit needs an instruction, which a script does not care to give.
func (Agent) Call(action hooks.Action) hooks.Call {
	call := profile.Call(action)
	if action.Edit != nil {
		call.Input = call.Input.With("instruction", "Make the change.")
	}
	return call
}

// Wire implements hooks.Agent. Without its braces, the variable would be quoted twice.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	braces := strings.NewReplacer("$"+profile.ProjectVar, "${"+profile.ProjectVar+"}")
	return settingsFile, doc.Object("hooks", hooks.WriteGroups(profile, wirings).Rewrite(braces.Replace))
}

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	return hooks.Facts{
		LoopField: "stop_hook_active", Subjects: triggers,
		Tools: []string{
			"read_many_files", "ask_user", "exit_plan_mode", "get_internal_docs", "read_mcp_resource", "list_mcp_resources",
		},
		Fields:      []string{"mcp_context", "original_request_name"},
		Prequoted:   []string{profile.ProjectVar, "GEMINI_CWD", "CLAUDE_PROJECT_DIR"},
		GroupKeys:   []string{"matcher", "sequential", "hooks"},
		HandlerKeys: []string{"type", "command", "timeout", "name", "description", "env"},
		Timeout:     `"timeout", in milliseconds`,
		Refusal:     `{"decision": "deny", "reason": "…"}`,
	}
}
