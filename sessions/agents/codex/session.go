package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// DefaultModel is the model of a script that names none.
const DefaultModel = "gpt-5.5"

// session is Codex's hooks.Rules.
type session struct {
	hooks.Defaults
	shell string
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	return &session{Defaults: hooks.Defaults{Session: s}, shell: AccountShell(s.Site)}
}

// AccountShell is the user's login shell. Codex does not look at $SHELL.
func AccountShell(site workspace.Site) string {
	accounts, _ := site.Files.Read(filepath.Join(site.System, "etc/passwd"))
	for line := range strings.Lines(accounts) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		if len(fields) == 7 && fields[2] == strconv.Itoa(os.Getuid()) && strings.HasSuffix(fields[6], "sh") {
			return fields[6]
		}
	}
	if runtime.GOOS == "darwin" && site.System == "/" {
		return "/bin/zsh"
	}
	return "/bin/bash"
}

// Events implements hooks.Rules.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	switch events := s.Defaults.Events(o, out); {
	case o.Stage&(hooks.CallSucceeded|hooks.CallFailed) != 0 && o.Report.Response == nil:
		return nil
	case o.Stage == hooks.AfterCompact:
		return append(events, profile.EventsOn(hooks.Start, o.Call)...)
	case o.Stage == hooks.SubagentStart: // its task is a prompt like any other
		return append(events, profile.EventsOn(hooks.Prompt, o.Call)...)
	default:
		return events
	}
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	p := doc.Object("session_id", s.ID)
	if o.Name != sessionStart && o.Name != sessionEnd {
		p = p.With("turn_id", s.UUID("turn", s.thread(), s.Prompts))
	}
	agent := doc.Object()
	if s.Subagent != nil {
		agent = doc.Object("agent_id", s.thread(), "agent_type", s.Subagent.Type)
	}
	switch o.Name {
	case subagentStop:
		p = p.With("transcript_path", s.rollout(s.ID.String()), "agent_transcript_path", s.TranscriptPath())
	case subagentStart:
		p = p.With("transcript_path", s.TranscriptPath())
	default:
		p = p.Merge(agent).With("transcript_path", s.TranscriptPath())
	}
	p = p.With("cwd", s.workdir(o.Call), "hook_event_name", o.Name)
	if o.Name == sessionEnd {
		return p.With("reason", "other")
	}
	if p = p.With("model", cmp.Or(s.Options.Model, DefaultModel)); o.Name == preCompact || o.Name == postCompact {
		return p.With("trigger", o.Trigger)
	}
	if p = p.With("permission_mode", "bypassPermissions"); s.interactive() {
		p = p.With("permission_mode", "default")
	}
	switch call := doc.Object("tool_name", o.Call.Tool, "tool_input", hookInput(o)); o.Name {
	case sessionStart:
		return p.With("source", o.Source())
	case promptSubmit:
		return p.With("prompt", cmp.Or(o.Call.Input.Get("message").Str(), o.Text))
	case permission:
		return p.Merge(call)
	case preToolUse:
		return p.Merge(call).With("tool_use_id", s.callID())
	case postToolUse:
		return p.Merge(call).With("tool_response", o.Report.Response, "tool_use_id", s.callID())
	case stop, subagentStop:
		return p.With("stop_hook_active", o.SentBack > 0).Merge(agent).With("last_assistant_message", o.Text)
	}
	return p.Merge(agent)
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	return cmp.Or(s.Config.Fatal, s.Defaults.Skip(o, run, due), run.Unapproved)
}

// timeout is a hook's time limit. Nothing waits long for the hooks of a session or turn that is over.
func timeout(hook hooks.Hook) time.Duration {
	if hook.Entry.Get("timeout").Is(doc.Number) {
		hook.Timeout = max(hook.Timeout, 1)
	}
	if hook.Event == sessionEnd || hook.Event == interrupt {
		return min(hook.Limit(time.Second), 3*time.Second)
	}
	return hook.Limit(10 * time.Minute)
}

// Launch implements hooks.Rules.
func (s *session) Launch(_ hooks.Occurrence, run *hooks.Run) hooks.Launch {
	launch := run.Shell(s.Dir, s.Env, timeout(run.Hook))
	launch.Path, launch.Name, launch.AwaitStreams = s.shell, "", true
	return launch
}
