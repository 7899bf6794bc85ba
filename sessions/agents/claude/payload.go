package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	defaultModel = "claude-opus-5-6"
	// Summary is what the scripted model writes for a compaction.
	Summary = "<summary>" + hooks.DefaultSay + "</summary>"
)

func (s *session) model() string { return cmp.Or(s.Options.Model, defaultModel) }

// inTurn reports whether an event comes while the model is at work. Those have further keys.
func inTurn(event string) bool {
	spec, _ := profile.Event(event)
	return spec.OnTool() || spec.Moment == hooks.AtStop || event == postToolBatch
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	p := doc.Object("session_id", s.ID, "transcript_path", s.transcript(""), "cwd", s.Cwd)
	if o.Name != sessionStart || o.Stage == hooks.AfterCompact {
		p = p.With("prompt_id", s.UUID("prompt", s.Prompts))
	}
	if inTurn(o.Name) || o.Name == userPromptSubmit || o.Name == promptExpansion {
		p = p.With("permission_mode", s.mode())
	}
	if s.Subagent != nil {
		p = p.With("agent_id", s.agentID(), "agent_type", s.Subagent.Type)
	}
	if inTurn(o.Name) {
		window := doc.Object("context_window_size", 1000000)
		p = p.With("effort", doc.Object("level", "medium"), "model", s.model(), "context_window", window)
	}
	p = p.With("hook_event_name", o.Name)
	if o.OnTool() {
		return p.Merge(s.toolFields(o))
	}
	return p.Merge(s.sessionFields(o))
}

func (s *session) toolUseID() string { return toolUseID(s.Calls) }

func toolUseID(number int) string { return fmt.Sprintf("toolu_%04d", number) }

// agentID is empty outside a subagent.
func (s *session) agentID() string {
	if s.Subagent == nil {
		return ""
	}
	return "a" + strings.ReplaceAll(s.UUID("agent", s.Subagent.Number), "-", "")[:16]
}

func (s *session) toolFields(o hooks.Occurrence) *doc.Node {
	call, took := s.Receive(o.Call), o.Result.Took.Milliseconds() // a hook's rewrite is tidied too
	p := doc.Object("tool_name", call.Tool, "tool_input", call.Input)
	switch o.Name {
	case permissionRequest:
		if s.askRule(call) == "" && !s.holdsForPlan(call) { // no approval would outlast those
			p = p.With("permission_suggestions", s.suggestions(call))
		}
	case postToolUse:
		p = p.With("tool_response", o.Report.Response, "tool_use_id", s.toolUseID(), "duration_ms", took)
	case postToolFailure:
		p = p.With("tool_use_id", s.toolUseID(), "error", o.Report.Told, "is_interrupt", false, "duration_ms", took)
	default:
		p = p.With("tool_use_id", s.toolUseID())
	}
	if server, _, ok := profile.ServerOf(call.Tool, s.Config.Servers); ok {
		p = p.With("mcp_server", doc.Object("name", server.Name, "source", server.Scope))
	}
	return p
}

// suggestions are the lasting approvals that the user could choose. A shell command always gets those of one that changes a file.
func (s *session) suggestions(call hooks.Call) *doc.Node {
	setMode := doc.Object("type", "setMode", "mode", acceptEdits, "destination", "session")
	folder := func(dir string) *doc.Node {
		return doc.Object("type", "addDirectories", "directories", doc.Array(dir), "destination", "session")
	}
	allow := func(destination string, rule ...any) *doc.Node {
		return doc.Object("type", "addRules", "rules", doc.Array(doc.Object(rule...)), "behavior", "allow", "destination",
			destination)
	}
	action := profile.Action(call)
	switch _, inProject := workspace.Within(s.Dir, action.Path()); {
	case action.Shell != "":
		return doc.Array(folder(s.Dir), setMode)
	case action.Read != "":
		return doc.Array(allow("session", "toolName", call.Tool, "ruleContent", "/"+filepath.Dir(action.Read)+"/**"))
	case action.Path() == "":
		return doc.Array(allow("localSettings", "toolName", call.Tool))
	case inProject:
		return doc.Array(setMode)
	}
	return doc.Array(setMode, folder(filepath.Dir(action.Path())))
}

func (s *session) sessionFields(o hooks.Occurrence) *doc.Node {
	switch none := doc.Array[any](); o.Name {
	case sessionStart:
		if o.Stage == hooks.AfterCompact {
			return doc.Object("source", o.Source(), "model", s.model())
		}
		return doc.Object("source", o.Source())
	case userPromptSubmit:
		return doc.Object("prompt", o.Text)
	case promptExpansion:
		return s.expansion(o.Text)
	case stop, subagentStop:
		if o.Stage == hooks.Summarised {
			o.Text = Summary
		}
		p := doc.Object("stop_hook_active", o.SentBack > 0)
		if o.Name == subagentStop {
			p = p.With("agent_transcript_path", s.TranscriptPath())
		}
		return p.With("last_assistant_message", cmp.Or(o.Text, hooks.DefaultSay), "background_tasks", none, "session_crons", none)
	case sessionEnd:
		if o.Trigger == hooks.Clear {
			return doc.Object("reason", o.Trigger)
		}
		return doc.Object("reason", "other")
	case postToolBatch:
		var calls []*doc.Node
		for _, c := range o.Batch {
			call := doc.Object("tool_name", c.Tool, "tool_input", c.Input, "tool_use_id", toolUseID(c.Number))
			calls = append(calls, call.With("tool_response", c.Report.Told))
		}
		return doc.Object("tool_calls", doc.Array(calls...))
	case cwdChanged:
		return doc.Object("old_cwd", cmp.Or(o.Job.Dir, s.Dir), "new_cwd", cmp.Or(o.Result.Dir, s.Cwd))
	case preCompact:
		if o.Trigger == "manual" && o.Text != "" {
			return doc.Object("trigger", o.Trigger, "custom_instructions", o.Text)
		}
		return doc.Object("trigger", o.Trigger, "custom_instructions", nil)
	case postCompact:
		return doc.Object("trigger", o.Trigger, "compact_summary", Summary)
	case "Notification":
		return doc.Object("message", "Claude is waiting for your input", "notification_type", "idle_prompt")
	}
	return nil
}
