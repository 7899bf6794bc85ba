package cursor

import (
	"slices"

	"hooklab/sessions/hooks"
)

const (
	sessionStart    = "sessionStart"
	sessionEnd      = "sessionEnd"
	beforePrompt    = "beforeSubmitPrompt"
	preToolUse      = "preToolUse"
	postToolUse     = "postToolUse"
	postToolFailure = "postToolUseFailure"
	beforeShell     = "beforeShellExecution"
	afterShell      = "afterShellExecution"
	beforeMCP       = "beforeMCPExecution"
	afterMCP        = "afterMCPExecution"
	beforeRead      = "beforeReadFile"
	afterEdit       = "afterFileEdit"
	subagentStart   = "subagentStart"
	subagentStop    = "subagentStop"
	stop            = "stop"
	preCompact      = "preCompact"
	afterResponse   = "afterAgentResponse"
	afterThought    = "afterAgentThought"

	beforeTabRead = "beforeTabFileRead"
	afterTabEdit  = "afterTabFileEdit"
	workspaceOpen = "workspaceOpen"
)

var agentEvents = []hooks.EventSpec{
	{Name: sessionStart, Moment: hooks.AtStart, On: hooks.Start},
	{Name: beforePrompt, Moment: hooks.AtPrompt, On: hooks.Prompt, Word: "UserPromptSubmit", Blocks: true},
	{Name: preToolUse, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool_name", Blocks: true},
	{Name: postToolUse, Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "tool_name"},
	{Name: postToolFailure, Moment: hooks.AfterTool, On: hooks.CallFailed | hooks.CallRefused, Subject: "tool_name"},
	{Name: beforeShell, Moment: hooks.BeforeTool, On: hooks.BeforeJob, Subject: "command", Only: hooks.ShellTool, Blocks: true},
	{Name: afterShell, Moment: hooks.AfterTool, On: hooks.AfterJob, Subject: "command", Only: hooks.ShellTool},
	{Name: beforeMCP, Moment: hooks.BeforeTool, On: hooks.BeforeJob, Only: hooks.OtherTool, Blocks: true},
	{Name: afterMCP, Moment: hooks.AfterTool, On: hooks.AfterJob, Only: hooks.OtherTool},
	{Name: beforeRead, Moment: hooks.BeforeTool, On: hooks.BeforeJob, Word: readTool, Only: hooks.ReadTool, Blocks: true},
	{Name: afterEdit, Moment: hooks.AfterTool, On: hooks.AfterJob, Word: writeTool, Only: hooks.WriteTool},
	{Name: stop, Moment: hooks.AtStop, On: hooks.Stop, Word: "Stop"},
	{Name: sessionEnd, Moment: hooks.AtEnd, On: hooks.End},
	{Name: subagentStart, Moment: hooks.Aside, On: hooks.SubagentStart, Subject: "subagent_type", Blocks: true},
	{Name: subagentStop, Moment: hooks.AtStop, On: hooks.SubagentStop, Subject: "subagent_type"},
	{Name: preCompact, Moment: hooks.Aside, On: hooks.BeforeCompact},
	{Name: afterResponse, Moment: hooks.Aside, On: hooks.Reply, Word: "AgentResponse"},
	{Name: afterThought, Moment: hooks.Aside, On: hooks.Thought, Word: "AgentThought"},
}

// editorEvents belong to Cursor's editor. No step raises them, but they load and can be fired.
var editorEvents = []hooks.EventSpec{
	{Name: beforeTabRead, Moment: hooks.BeforeTool, Word: "TabRead", Only: hooks.ReadTool, Blocks: true},
	{Name: afterTabEdit, Moment: hooks.AfterTool, Word: "TabWrite", Only: hooks.WriteTool},
	{Name: workspaceOpen, Moment: hooks.Aside},
}

// The fields of an answer.
const (
	permission    = "permission"
	userMessage   = "user_message"
	agentMessage  = "agent_message"
	updatedInput  = "updated_input"
	addedContext  = "additional_context"
	updatedOutput = "updated_mcp_tool_output"
	followup      = "followup_message"
	proceed       = "continue"
	variables     = "env"
)

// outputs are the fields that each event reads.
var outputs = map[string][]string{
	sessionStart:    {variables, addedContext},
	beforePrompt:    {proceed, userMessage},
	preToolUse:      {permission, userMessage, agentMessage, updatedInput},
	postToolUse:     {addedContext, updatedOutput},
	postToolFailure: {addedContext},
	beforeShell:     {permission, userMessage, agentMessage},
	beforeMCP:       {permission, userMessage, agentMessage},
	beforeRead:      {permission, userMessage},
	beforeTabRead:   {permission},
	subagentStart:   {permission, userMessage},
	subagentStop:    {followup},
	stop:            {followup},
	preCompact:      {userMessage},
	workspaceOpen:   {"pluginPaths"},
}

func reads(event, field string) bool { return slices.Contains(outputs[event], field) }

const (
	shellTool    = "Shell"
	readTool     = "Read"
	writeTool    = "Write"
	taskTool     = "Task"
	subagentType = "generalPurpose"
	mcpPrefix    = "MCP:"
	mcpFormat    = mcpPrefix + "%[2]s"
)

var toolset = []hooks.Tool{
	{Name: shellTool, Kind: hooks.ShellTool, Command: "command"},
	{Name: readTool, Kind: hooks.ReadTool, Path: "file_path"},
	{Name: writeTool, Kind: hooks.WriteTool, Path: "file_path", Content: "content"},
	// There is no Edit. Hooks see this form as a Write of the whole new text.
	{Name: writeTool, Kind: hooks.EditTool, Path: "file_path", Old: "old_string", New: "new_string"},
	{Name: "Grep", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
	{Name: "Delete", Kind: hooks.DeleteTool, Path: "file_path"},
	{Name: taskTool, Kind: hooks.OtherTool},
}
