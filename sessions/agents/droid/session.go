package droid

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

const (
	defaultTimeout = time.Minute
	// maxVariable keeps a long prompt from stopping the process from starting.
	maxVariable = 100 << 10
)

// session is Droid's hooks.Rules.
type session struct {
	hooks.Defaults
	warned bool // about a change to the hooks, in interactive mode
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	s.Env = s.Env.Without(profile.ProjectVar).Without("CLAUDE_ENV_FILE")
	return &session{Defaults: hooks.Defaults{Session: s}}
}

func (s *session) autonomy() string { return string(cmp.Or(s.Options.Autonomy, "high")) }

func (s *session) envFile() string { return s.TempFile("droid-env-" + s.ID.String() + ".sh") }

// Events implements hooks.Rules.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	if o.Stage == hooks.Prompt && s.Options.Mode == hooks.OneShot {
		out.Note = "One-shot droid exec never raises UserPromptSubmit."
		return nil
	}
	return s.Defaults.Events(o, out)
}

// Reload takes in changes to the hooks. The terminal UI is documented to keep what it loaded, and warn.
func (s *session) Reload(now hooks.Config, out *hooks.Outcome) hooks.Config {
	if s.Options.Mode != hooks.Interactive {
		return now
	}
	same := func(a, b hooks.Hook) bool { return a.Event == b.Event && a.Group.JSON() == b.Group.JSON() }
	if !s.warned && !slices.EqualFunc(now.Hooks, s.Config.Hooks, same) {
		s.warned = true
		out.Notices = append(out.Notices,
			"The hooks changed on disk. Droid keeps those it loaded at start-up until they are reviewed in /hooks (documented).")
	}
	return s.Config
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	mode := "auto-" + s.autonomy()
	if s.autonomy() == "off" || o.Name == sessionStart && s.Options.Mode == hooks.OneShot {
		mode = "off"
	}
	transcript := filepath.Join(s.Site.Home, ".factory/sessions", strings.ReplaceAll(s.Dir, "/", "-"), s.ID.String()+".jsonl")
	p := doc.Object("session_id", s.ID, "transcript_path", transcript, "cwd", s.Dir,
		"permission_mode", mode, "hook_event_name", o.Name)
	switch elapsed := time.Since(s.Began); o.Name {
	case preToolUse:
		return p.With("tool_name", o.Call.Tool, "tool_input", o.Call.Input)
	case postToolUse:
		return p.With("tool_name", o.Call.Tool, "tool_input", o.Call.Input, "tool_response", o.Report.Response)
	case userPromptSubmit:
		return p.With("message_id", uuid.New(), "prompt", o.Text, "has_images", false)
	case stop:
		return p.With("message_id", uuid.New(), "stop_hook_active", o.SentBack > 0,
			"tool_execution_count", 0, "elapsed_time", elapsed.Milliseconds())
	case sessionStart:
		return p.With("source", o.Source(), "CLAUDE_ENV_FILE", s.envFile())
	case sessionEnd:
		return p.With("message_id", uuid.New(), "reason", "other",
			"session_duration_ms", hooks.Millis(elapsed), "message_count", s.Messages)
	case notification:
		return p.With("message", "Factory CLI needs permission to execute 1 tool(s)", "notification_type", "permission_prompt")
	case subagentStop:
		return p.With("task_name", o.Call.Input.Get("subagent_type"), "task_result", o.Text,
			"task_error", "", "stop_hook_active", o.SentBack > 0)
	}
	return p.With("trigger", o.Trigger, "custom_instructions", "", "message_count", s.Messages, "estimated_tokens", 0)
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	expr, command := run.Group.Get("commandRegex").Str(), o.Payload.Get("tool_input", "command")
	return cmp.Or(s.Defaults.Skip(o, run, due), commandMismatch(expr, command))
}

func commandMismatch(expr string, command *doc.Node) string {
	matched, err := hooks.Pattern(expr, command.Str())
	switch {
	case expr == "":
		return ""
	case err != nil:
		return fmt.Sprintf("Its commandRegex, %s, is not a valid pattern, so it matches nothing.", expr)
	case command.Str() == "":
		return "It has a commandRegex, and there is no command here to test."
	case !matched:
		return fmt.Sprintf("Its commandRegex, %s, does not match the command.", expr)
	}
	return ""
}

// Launch gives a hook each plain value of the payload as a variable too.
func (s *session) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	plugin := cmp.Or(run.Plugin, "/PLUGIN_ROOT_NOT_EXPANDED_ERROR")
	variables := []string{profile.ProjectVar, s.Dir, "DROID_PROJECT_DIR", s.Dir, "CLAUDE_PROJECT_DIR", s.Dir}
	for _, m := range o.Payload.Fields() {
		plain := m.Value.Is(doc.String) || m.Value.Is(doc.Number) || m.Value.Is(doc.Bool)
		if plain && len(m.Value.Text) < maxVariable && !strings.ContainsRune(m.Key+m.Value.Text, 0) {
			variables = append(variables, m.Key, m.Value.Text)
		}
	}
	variables = append(variables, "DROID_PLUGIN_ROOT", plugin, "CLAUDE_PLUGIN_ROOT", plugin)
	return run.Shell(s.Dir, s.Env.With(variables...), defaultTimeout)
}
