package droid

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"

	"github.com/google/uuid"
)

// maxVariable keeps a long prompt from stopping the process from starting.
const maxVariable = 100 << 10

func (c *conversation) autonomy() string { return string(cmp.Or(c.host.Options.Autonomy, "high")) }

// Sample implements hooks.Conversation. Real payloads are samples with their particulars filled in.
func (c *conversation) Sample(event string, call hooks.Call) *doc.Node {
	dir, mode := c.host.Dir(), "auto-"+c.autonomy()
	if c.autonomy() == "off" || event == sessionStart && c.host.Options.Mode == hooks.OneShot {
		mode = "off"
	}
	transcript := filepath.Join(c.host.Site.Home, ".factory/sessions", strings.ReplaceAll(dir, "/", "-"), c.sessionID+".jsonl")
	p := doc.Object("session_id", c.sessionID, "transcript_path", transcript, "cwd", dir, "permission_mode", mode, "hook_event_name", event)
	elapsed := time.Since(c.began)
	switch call = realName(call); event {
	case preToolUse:
		return p.With("tool_name", call.Tool, "tool_input", call.Input)
	case postToolUse:
		return p.With("tool_name", call.Tool, "tool_input", call.Input, "tool_response", c.sampleResponse(call))
	case userPromptSubmit:
		return p.With("message_id", uuid.NewString(), "prompt", "Do the task.", "has_images", false)
	case stop:
		return p.With("message_id", uuid.NewString(), "stop_hook_active", c.stopActive, "tool_execution_count", 0, "elapsed_time", elapsed.Milliseconds())
	case sessionStart:
		return p.With("source", "startup", "CLAUDE_ENV_FILE", c.envFile())
	case sessionEnd:
		return p.With("message_id", uuid.NewString(), "reason", "other", "session_duration_ms", float64(elapsed.Microseconds())/1000, "message_count", c.messages)
	case notification:
		return p.With("message", "Factory CLI needs permission to execute 1 tool(s)", "notification_type", "permission_prompt")
	case subagentStop:
		return p.With("task_name", "worker", "task_result", "Done.", "task_error", "", "stop_hook_active", false)
	case preCompact:
		return p.With("trigger", "auto", "custom_instructions", "", "message_count", c.messages, "estimated_tokens", 0)
	}
	return p
}

func (c *conversation) sampleResponse(call hooks.Call) string {
	switch a := profile.Action(call); {
	case a.Shell != "":
		return exited(silentSuccess, 0)
	case a.Write != nil || a.Edit != nil:
		return written(workspace.Abs(c.host.Dir(), a.Path())).JSON()
	}
	return ""
}

// hookEnv has each plain value of the payload as a variable too.
func (c *conversation) hookEnv(payload *doc.Node) proc.Env {
	dir := c.host.Dir()
	env := c.env.With(profile.ProjectVar, dir, "DROID_PROJECT_DIR", dir, "CLAUDE_PROJECT_DIR", dir)
	for _, m := range payload.Fields() {
		plain := m.Value.Is(doc.String) || m.Value.Is(doc.Number) || m.Value.Is(doc.Bool)
		if plain && len(m.Value.Text) < maxVariable && !strings.ContainsRune(m.Key+m.Value.Text, 0) {
			env = env.With(m.Key, m.Value.Text)
		}
	}
	return env
}

// realName turns the documented spelling of an MCP tool, mcp__server__tool, into the one that hooks see.
func realName(call hooks.Call) hooks.Call {
	if rest, ok := strings.CutPrefix(call.Tool, "mcp__"); ok && !strings.Contains(rest, "___") {
		call.Tool = strings.Replace(rest, "__", "___", 1)
	}
	return call
}
