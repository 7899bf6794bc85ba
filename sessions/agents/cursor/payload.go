package cursor

import (
	"cmp"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

// Sample implements hooks.Conversation. Real payloads are samples with their particulars filled in.
func (c *conversation) Sample(event string, call hooks.Call) *doc.Node {
	closing := doc.Object("hook_event_name", event, "cursor_version", c.agent.version, "workspace_roots", doc.Array(c.host.Dir()), "user_email", nil)
	if event == workspaceOpen {
		return closing
	}
	own := c.sessionFields(event, call)
	if spec, _ := c.agent.profile.Event(event); spec.OnTool() {
		own = c.toolFields(event, call)
	}
	return doc.Object("conversation_id", c.id, "generation_id", c.generation, "model", c.model()).
		Merge(own).With("session_id", c.id).Merge(closing).With("transcript_path", nil)
}

func (c *conversation) model() string { return cmp.Or(c.host.Options.Model, "default") }

func subagentType(given string) string { return cmp.Or(given, "generalPurpose") }

func (c *conversation) sessionFields(event string, call hooks.Call) *doc.Node {
	kind, task := subagentType(call.Input.Get("subagent_type").Str()), cmp.Or(call.Input.Get("prompt").Str(), "Do the task.")
	switch event {
	case sessionStart:
		return doc.Object("is_background_agent", false)
	case sessionEnd:
		return doc.Object("reason", "completed", "duration_ms", time.Since(c.began).Milliseconds(), "is_background_agent", false, "final_status", "completed")
	case beforePrompt:
		return doc.Object("prompt", task, "attachments", doc.Array[string]())
	case stop:
		return doc.Object("status", "completed", "loop_count", c.loops)
	case subagentStart:
		return doc.Object("subagent_id", "subagent-"+c.callID, "subagent_type", kind, "task", task, "parent_conversation_id", c.id,
			"tool_call_id", c.callID, "subagent_model", c.model(), "is_parallel_worker", false)
	case subagentStop:
		return doc.Object("subagent_type", kind, "status", "completed", "task", task, "description", cmp.Or(call.Input.Get("description").Str(), task),
			"summary", "Done.", "duration_ms", 0, "message_count", 2, "tool_call_count", 0, "loop_count", c.subagentLoops,
			"modified_files", doc.Array[string](), "agent_transcript_path", nil)
	case preCompact:
		return doc.Object("trigger", "auto", "context_usage_percent", 90, "context_tokens", 180000, "context_window_size", 200000,
			"message_count", c.messageCount, "messages_to_compact", c.messageCount, "is_first_compaction", !c.compacted)
	case afterThought:
		return doc.Object("text", "Let me think.", "duration_ms", 0)
	}
	return doc.Object("text", "Done.")
}

func (c *conversation) toolFields(event string, call hooks.Call) *doc.Node {
	command := call.Input.Get("command").Str()
	switch event {
	case beforeShell:
		return doc.Object("command", command, "cwd", c.shellDir(call), "sandbox", false)
	case afterShell:
		return doc.Object("command", command, "output", "", "duration", 0, "sandbox", false)
	case beforeMCP, afterMCP:
		return c.serverFields(event, call)
	case beforeRead, beforeTabRead:
		content, _ := c.host.Site.Files.Read(c.path(call))
		fields := doc.Object("file_path", c.path(call), "content", content)
		if event == beforeRead {
			return fields.With("attachments", doc.Array[string]())
		}
		return fields
	case afterEdit, afterTabEdit:
		return doc.Object("file_path", c.path(call), "edits", doc.Array(editOf(event, call)))
	}
	fields := doc.Object("tool_name", call.Tool, "tool_input", c.seen(call))
	switch event {
	case postToolUse:
		fields = fields.With("tool_output", c.agent.toolOutput(call.Tool, c.path(call), "").JSON(), "duration", 0)
	case postToolFailure:
		fields = fields.With("error_message", "The tool failed.", "failure_type", "error", "duration", 0, "is_interrupt", false)
	}
	fields = fields.With("tool_use_id", c.callID)
	if call.Tool == shellTool {
		return fields.With("cwd", call.Input.Get("cwd").Str())
	}
	return fields
}

func (c *conversation) serverFields(event string, call hooks.Call) *doc.Node {
	if call.Server == "" && len(c.config.Servers) > 0 {
		call.Server = c.config.Servers[0].Name // a fired sample starts no server to ask
	}
	fields := doc.Object("tool_name", strings.TrimPrefix(call.Tool, mcpPrefix), "tool_input", cmp.Or(call.Input.Str(), call.Input.JSON()), "mcp_server_name", call.Server)
	if event == afterMCP {
		return fields.With("result_json", serverResult("", false).JSON(), "duration", 0)
	}
	server, _ := c.config.Server(call.Server)
	return fields.With("command", strings.Join(append([]string{server.Command}, server.Args...), " "))
}

func editOf(event string, call hooks.Call) *doc.Node {
	old, replacement := call.Input.Get("old_string").Str(), cmp.Or(call.Input.Get("content"), call.Input.Get("new_string")).Str()
	edit := doc.Object("old_string", old, "new_string", replacement)
	if event == afterEdit {
		return edit
	}
	span := doc.Object("start_line_number", 1, "start_column", 1, "end_line_number", 1, "end_column", len(old)+1)
	return edit.With("range", span, "old_line", old, "new_line", replacement)
}

// seen is a call's input as hooks get it: its path is absolute, and an edit is the file's whole new text.
func (c *conversation) seen(call hooks.Call) *doc.Node {
	if _, own := c.agent.profile.Tool(call.Tool); !own || call.Input.Get("file_path") == nil {
		return call.Input
	}
	edit := c.agent.profile.Action(call).Edit
	if edit == nil {
		return call.Input.With("file_path", c.path(call))
	}
	before, _ := c.host.Site.Files.Read(c.path(call))
	after, err := tools.Replace(before, edit.Old, edit.New, false)
	if err != nil && strings.Contains(before, edit.New) {
		after = before // it has been made already
	} else if err != nil {
		after = edit.New
	}
	return doc.Object("file_path", c.path(call), "content", after)
}
