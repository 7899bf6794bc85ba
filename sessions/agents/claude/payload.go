package claude

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

const defaultModel = "claude-opus-5-6"

var notInSlug = regexp.MustCompile(`[^A-Za-z0-9]`)

func (c *conversation) model() string { return cmp.Or(c.host.Options.Model, defaultModel) }

// inTurn reports whether an event comes while the model is at work. Those have further keys.
func inTurn(event string) bool {
	spec, _ := profile.Event(event)
	return spec.OnTool() || spec.Moment == hooks.AtStop || event == postToolBatch
}

// Sample implements hooks.Conversation. Real payloads are samples with their particulars filled in.
func (c *conversation) Sample(event string, call hooks.Call) *doc.Node {
	p := doc.Object("session_id", c.sessionID, "transcript_path", c.transcript(""), "cwd", c.cwd)
	if event != sessionStart {
		p = p.With("prompt_id", c.promptID)
	}
	if inTurn(event) || event == userPromptSubmit {
		p = p.With("permission_mode", "default")
	}
	if event == subagentStart || event == subagentStop {
		p = p.With("agent_id", c.toolUseID(), "agent_type", "general-purpose")
	}
	if inTurn(event) {
		p = p.With("effort", doc.Object("level", "medium"), "model", c.model(), "context_window", doc.Object("context_window_size", 1000000))
	}
	p = p.With("hook_event_name", event)
	if spec, _ := profile.Event(event); spec.OnTool() {
		return c.toolPayload(p, event, c.tidy(call))
	}
	return p.With(c.particulars(event)...)
}

func (c *conversation) transcript(part string) string {
	return filepath.Join(c.host.Site.Home, ".claude/projects", notInSlug.ReplaceAllString(c.host.Dir(), "-"), c.sessionID+part+".jsonl")
}

func (c *conversation) toolUseID() string { return fmt.Sprintf("toolu_%04d", c.calls) }

func (c *conversation) toolPayload(p *doc.Node, event string, call hooks.Call) *doc.Node {
	p = p.With("tool_name", call.Tool, "tool_input", call.Input)
	switch event {
	case permissionRequest:
		if c.askRule(call) == "" { // no approval would outlast that rule
			p = p.With("permission_suggestions", c.suggestions(call))
		}
	case postToolUse:
		p = p.With("tool_response", sampleResponse(call), "tool_use_id", c.toolUseID(), "duration_ms", 1)
	case postToolFailure:
		p = p.With("tool_use_id", c.toolUseID(), "error", "Exit code 1", "is_interrupt", false, "duration_ms", 1)
	default:
		p = p.With("tool_use_id", c.toolUseID())
	}
	if server, ok := c.serverOf(call.Tool); ok {
		p = p.With("mcp_server", doc.Object("name", server.Name, "source", server.Scope))
	}
	return p
}

// suggestions are the lasting approvals that the user could choose. A shell command always gets those of one that changes a file.
func (c *conversation) suggestions(call hooks.Call) *doc.Node {
	acceptEdits := doc.Object("type", "setMode", "mode", "acceptEdits", "destination", "session")
	folder := func(dir string) *doc.Node {
		return doc.Object("type", "addDirectories", "directories", doc.Array(dir), "destination", "session")
	}
	allow := func(destination string, rule ...any) *doc.Node {
		return doc.Object("type", "addRules", "rules", doc.Array(doc.Object(rule...)), "behavior", "allow", "destination", destination)
	}
	action := profile.Action(call)
	switch _, inProject := workspace.Within(c.host.Dir(), action.Path()); {
	case action.Shell != "":
		return doc.Array(folder(c.host.Dir()), acceptEdits)
	case action.Read != "":
		return doc.Array(allow("session", "toolName", call.Tool, "ruleContent", "/"+filepath.Dir(action.Read)+"/**"))
	case action.Path() == "":
		return doc.Array(allow("localSettings", "toolName", call.Tool))
	case inProject:
		return doc.Array(acceptEdits)
	}
	return doc.Array(acceptEdits, folder(filepath.Dir(action.Path())))
}

func sampleResponse(call hooks.Call) *doc.Node {
	switch a := profile.Action(call); {
	case a.Shell != "":
		return bashResponse("")
	case a.Read != "":
		return readResponse(a.Read, nil, 1, 0)
	case a.Write != nil:
		return writeResponse(a.Write.Path, nil, a.Write.Content)
	case a.Edit != nil:
		return editResponse(call.Input, a.Edit.Old, a.Edit.New)
	}
	return textBlocks("")
}

func (c *conversation) particulars(event string) []any {
	switch event {
	case sessionStart:
		return []any{"source", "startup"}
	case userPromptSubmit:
		return []any{"prompt", "Do the task."}
	case stop:
		return []any{"stop_hook_active", c.stopActive, "last_assistant_message", "Done.", "background_tasks", doc.Array[any](), "session_crons", doc.Array[any]()}
	case sessionEnd:
		return []any{"reason", "other"}
	case postToolBatch:
		return []any{"tool_calls", doc.Array[any]()}
	case cwdChanged:
		return []any{"old_cwd", c.host.Dir(), "new_cwd", c.cwd}
	case subagentStop:
		return []any{
			"stop_hook_active", false, "agent_transcript_path", c.transcript("/subagents/agent-" + c.toolUseID()),
			"last_assistant_message", "Done.", "background_tasks", doc.Array[any](), "session_crons", doc.Array[any](),
		}
	case preCompact:
		return []any{"trigger", "auto", "custom_instructions", nil}
	case postCompact:
		return []any{"trigger", "auto", "compact_summary", ""}
	case "Notification":
		return []any{"message", "Claude is waiting for your input", "notification_type", "idle_prompt"}
	}
	return nil
}

// env is what both hooks and Bash commands start from.
func (c *conversation) env() proc.Env {
	return c.host.Env().WithAll(c.settings.env).With(
		"AI_AGENT", "claude-code", "CLAUDECODE", "1", "CLAUDE_CODE_ENTRYPOINT", "sdk-cli",
		"CLAUDE_CODE_SESSION_ID", c.sessionID, "CLAUDE_PID", strconv.Itoa(os.Getpid()),
		"COREPACK_ENABLE_AUTO_PIN", "0", "NoDefaultCurrentDirectoryInExePath", "1",
	).Without("CLAUDE_ENV_FILE").Without(profile.ProjectVar)
}

func (c *conversation) hookEnv(event string) proc.Env {
	env := c.env().With(profile.ProjectVar, c.host.Dir())
	if inTurn(event) {
		env = env.With("CLAUDE_EFFORT", "medium")
	}
	if slices.Contains([]string{sessionStart, cwdChanged}, event) {
		env = env.With("CLAUDE_ENV_FILE", c.notes.Path("env.sh"))
	}
	return env
}
