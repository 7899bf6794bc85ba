package cursor

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/agents/opencode"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/tools"
)

// defaultTimeout stands in for a "platform default" that is not documented.
const defaultTimeout = time.Minute

// session is the hooks.Rules of both programs.
type session struct {
	hooks.Defaults
	agent         *Agent
	hookEnv       proc.Env    // with what sessionStart added
	subagentLoops map[int]int // follow-ups to subagents, by prompt
}

// Rules implements hooks.Agent.
func (a *Agent) Rules(s *hooks.Session) hooks.Rules {
	rules := &session{Defaults: hooks.Defaults{Session: s}, agent: a, hookEnv: s.Env, subagentLoops: map[int]int{}}
	if a.plugins != nil {
		return &withPlugins{session: rules, older: &opencode.Calls{Session: s}}
	}
	return rules
}

// Events implements hooks.Rules.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	return slices.DeleteFunc(s.Defaults.Events(o, out), func(e hooks.EventSpec) bool {
		return e.Name == afterEdit && o.Result.Err != nil
	})
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	inProject := run.Scope == projectScope || imported(run.Hook) && run.Scope != claudeUserScope
	if s.agent.needsTrust && s.Options.Untrusted && inProject {
		return "A project's hooks run only in a trusted workspace."
	}
	return s.Defaults.Skip(o, run, due)
}

// Launch implements hooks.Rules.
func (s *session) Launch(_ hooks.Occurrence, run *hooks.Run) hooks.Launch {
	a := s.agent
	env := s.hookEnv.With(a.profile.ProjectVar, s.Dir, "CLAUDE_PROJECT_DIR", s.Dir, a.versionVar, a.version)
	return run.Shell(s.Dir, env, defaultTimeout)
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	closing := doc.Object("hook_event_name", o.Name, "cursor_version", s.agent.version,
		"workspace_roots", doc.Array(s.Dir), "user_email", nil)
	if o.Name == workspaceOpen {
		return closing
	}
	fields := s.sessionFields
	if o.OnTool() {
		fields = s.toolFields
	}
	return doc.Object("conversation_id", s.ID, "generation_id", s.UUID("generation", s.Prompts, s.SentBack), "model", s.model()).
		Merge(fields(o)).With("session_id", s.ID).Merge(closing).With("transcript_path", nil)
}

func (s *session) model() string { return cmp.Or(s.Options.Model, "default") }

func (s *session) callID() string { return s.UUID("call", s.Calls) }

func (s *session) sessionFields(o hooks.Occurrence) *doc.Node {
	in, none := o.Call.Input, doc.Array[string]()
	kind, task := cmp.Or(in.Get("subagent_type").Str(), subagentType), cmp.Or(in.Get("prompt").Str(), hooks.DefaultPrompt)
	switch o.Name {
	case sessionStart:
		return doc.Object("is_background_agent", false)
	case sessionEnd:
		return doc.Object("reason", "completed", "duration_ms", time.Since(s.Began).Milliseconds(),
			"is_background_agent", false, "final_status", "completed")
	case beforePrompt:
		return doc.Object("prompt", o.Text, "attachments", none)
	case stop:
		return doc.Object("status", "completed", "loop_count", o.SentBack)
	case subagentStart:
		return doc.Object("subagent_id", "subagent-"+s.callID(), "subagent_type", kind, "task", task,
			"parent_conversation_id", s.ID, "tool_call_id", s.callID(), "subagent_model", s.model(), "is_parallel_worker", false)
	case subagentStop:
		return doc.Object("subagent_type", kind, "status", "completed", "task", task,
			"description", cmp.Or(in.Get("description").Str(), task), "summary", o.Text, "duration_ms", 0, "message_count", 2,
			"tool_call_count", 0, "loop_count", s.subagentLoops[s.Prompts], "modified_files", none, "agent_transcript_path", nil)
	case preCompact:
		return doc.Object("trigger", o.Trigger, "context_usage_percent", 90, "context_tokens", 180000, "context_window_size",
			200000,
			"message_count", s.Messages, "messages_to_compact", s.Messages, "is_first_compaction", s.Compactions == 0)
	case afterThought:
		return doc.Object("text", o.Text, "duration_ms", 0)
	}
	return doc.Object("text", o.Text)
}

func (s *session) toolFields(o hooks.Occurrence) *doc.Node {
	call, took := o.Call, hooks.Millis(o.Result.Took)
	switch o.Name {
	case beforeShell:
		return doc.Object("command", call.Input.Get("command").Str(), "cwd", s.shellDir(call), "sandbox", false)
	case afterShell:
		return doc.Object("command", call.Input.Get("command").Str(), "output", o.Result.Text, "duration", took, "sandbox", false)
	case beforeMCP, afterMCP:
		return s.serverFields(o)
	case beforeRead, beforeTabRead:
		content, _ := s.Site.Files.Read(s.path(call))
		fields := doc.Object("file_path", s.path(call), "content", content)
		if o.Name == beforeRead {
			return fields.With("attachments", doc.Array[string]())
		}
		return fields
	case afterEdit, afterTabEdit:
		return doc.Object("file_path", s.path(call), "edits", doc.Array(editOf(o)))
	}
	fields := doc.Object("tool_name", call.Tool, "tool_input", s.shownInput(o))
	switch o.Name {
	case postToolUse:
		fields = fields.With("tool_output", o.Report.Response.JSON(), "duration", took)
	case postToolFailure:
		fields = fields.With("error_message", o.Report.Told, "failure_type", failureType(o), "duration", took,
			"is_interrupt", false)
	}
	fields = fields.With("tool_use_id", s.callID())
	if call.Tool == shellTool {
		return fields.With("cwd", call.Input.Get("cwd").Str())
	}
	return fields
}

func failureType(o hooks.Occurrence) string {
	switch {
	case o.Stage == hooks.CallRefused:
		return "permission_denied"
	case o.Result.Process.TimedOut:
		return "timeout"
	}
	return "error"
}

func (s *session) serverFields(o hooks.Occurrence) *doc.Node {
	name, input := cmp.Or(o.Job.Server.Name, o.Call.Server), o.Call.Input
	if name == "" && len(s.Config.Servers) > 0 {
		name = s.Config.Servers[0].Name // a fired sample starts no server to ask
	}
	fields := doc.Object("tool_name", strings.TrimPrefix(o.Call.Tool, mcpPrefix),
		"tool_input", cmp.Or(input.Str(), input.JSON()), "mcp_server_name", name)
	if o.Name == afterMCP {
		return fields.With("result_json", serverResult(o.Result).JSON(), "duration", hooks.Millis(o.Result.Took))
	}
	server, _ := s.Config.Server(name)
	return fields.With("command", strings.Join(append([]string{server.Command}, server.Args...), " "))
}

func editOf(o hooks.Occurrence) *doc.Node {
	old, replacement := o.Job.Old, o.Job.Text
	if o.Job.Kind == hooks.WriteFile {
		old = o.Result.Changes[0].Before
	}
	edit := doc.Object("old_string", old, "new_string", replacement)
	if o.Name == afterEdit {
		return edit
	}
	span := doc.Object("start_line_number", 1, "start_column", 1, "end_line_number", 1, "end_column", len(old)+1)
	return edit.With("range", span, "old_line", old, "new_line", replacement)
}

// shownInput is a call's input as hooks get it: its path is absolute, and an edit is the file's whole new text.
func (s *session) shownInput(o hooks.Occurrence) *doc.Node {
	call, path := o.Call, s.path(o.Call)
	if _, own := s.agent.profile.Tool(call.Tool); !own || call.Input.Get("file_path") == nil {
		return call.Input
	}
	edit := s.agent.profile.Action(call).Edit
	if edit == nil {
		return call.Input.With("file_path", path)
	}
	if o.Result.Changes != nil {
		return doc.Object("file_path", path, "content", o.Result.Changes[0].After)
	}
	before, _ := s.Site.Files.Read(path)
	after, err := tools.Replace(before, edit.Old, edit.New, false)
	if err != nil && strings.Contains(before, edit.New) {
		after = before // it has been made already
	} else if err != nil {
		after = edit.New
	}
	return doc.Object("file_path", path, "content", after)
}
