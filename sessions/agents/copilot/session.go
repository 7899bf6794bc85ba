package copilot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const defaultTimeout = 30 * time.Second

// session is Copilot's hooks.Rules.
type session struct {
	hooks.Defaults
	top    string // of the repository
	shells int    // how many commands have been given a shell
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	s.Agent, s.Env = Agent{}, s.Env.With("COPILOT_CLI", "1")
	return &session{Defaults: hooks.Defaults{Session: s}, top: workspace.Top(s.Dir)}
}

// Events implements hooks.Rules. A subagent raises agentStop too. The user is notified only of a call that needs approval.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	if o.Stage == hooks.SubagentStop && !o.Report.Failed {
		o.Stage |= hooks.Stop
	}
	return slices.DeleteFunc(s.Defaults.Events(o, out), func(e hooks.EventSpec) bool {
		return e.Name == notification && !out.Asked
	})
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	event, now := camelCase(o.EventSpec), time.Now()
	p, agent := doc.Object("sessionId", s.ID, "timestamp", now.UnixMilli(), "cwd", s.Dir).Merge(s.details(o)), doc.Object()
	if s.Subagent != nil {
		agent = doc.Object("agentId", s.UUID(s.Subagent.Number), "agentType", s.Subagent.Type, "parentAgentId", s.ID)
	}
	switch {
	case event == permissionRequest:
		return doc.Object("hookName", event).Merge(p).Merge(agent)
	case o.AliasOf == "" || event == notification:
		return p.Merge(agent)
	case event == subagentStart:
		return p.Merge(snakeCase(agent))
	}
	return doc.Object("hook_event_name", o.Name).Merge(snakeCase(p.Merge(agent))).With("timestamp", hooks.Timestamp(now))
}

// details are the keys that an event adds to the payload.
func (s *session) details(o hooks.Occurrence) *doc.Node {
	if o.Payload != nil { // the event was fired by its other name, perhaps with the other name of the tool
		o.Call.Tool = ownName(o.Call.Tool)
	}
	call := doc.Object("toolName", o.Call.Tool, "toolArgs", o.Call.Input)
	transcript := doc.Object("transcriptPath", s.TranscriptPath())
	switch camelCase(o.EventSpec) {
	case sessionStart:
		return doc.Object("source", "new", "initialPrompt", s.FirstPrompt)
	case promptSubmitted:
		return doc.Object("prompt", o.Text)
	case preToolUse:
		return call
	case permissionRequest:
		name, input := s.permission(o.Call)
		return doc.Object("toolName", name, "toolInput", input, "permissionSuggestions", doc.Array[any]())
	case postToolUse:
		kind := map[bool]string{false: "success", true: "failure"}[o.Report.Failed]
		return call.With("toolResult", doc.Object("resultType", kind, "textResultForLlm", o.Report.Told))
	case toolFailure:
		return call.With("error", o.Report.Response)
	case agentStop:
		return transcript.With("stopReason", "end_turn", "stop_hook_active", o.SentBack > 0 && s.Subagent == nil)
	case sessionEnd:
		return doc.Object("reason", "complete")
	case subagentStart:
		return transcript.With("agentName", s.Subagent.Type)
	case subagentStop:
		return transcript.With("agentName", s.Subagent.Type, "response", o.Text,
			"stopReason", "end_turn", "stop_hook_active", o.SentBack > 0)
	case preCompact:
		return transcript.With("trigger", o.Trigger, "customInstructions", "")
	case notification:
		return doc.Object("message", s.request(o.Call), "title", "Permission needed",
			"hook_event_name", "Notification", "notification_type", "permission_prompt")
	case errorOccurred:
		return doc.Object("error", doc.Object("message", "The model call failed.", "name", "Error"),
			"errorContext", "model_call", "recoverable", true)
	}
	return nil
}

var capital = regexp.MustCompile(`[A-Z]`)

// snakeCase is a payload as PascalCase events have it. A tool's input keeps Copilot's keys.
func snakeCase(payload *doc.Node) *doc.Node {
	renamed := map[string]string{"toolArgs": "tool_input", "response": "last_assistant_message"}
	p := doc.Object()
	for _, m := range payload.Fields() {
		switch m.Key {
		case "toolName":
			m.Value = doc.Value(claudeName(m.Value.Str()))
		case "toolResult":
			m.Value = snakeCase(m.Value)
		}
		p = p.With(cmp.Or(renamed[m.Key], strings.ToLower(capital.ReplaceAllString(m.Key, "_$0"))), m.Value)
	}
	return p
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, _ []*hooks.Run) string {
	agent := Agent{pascal: o.AliasOf != "" && o.OnTool()}
	switch {
	case s.distrusts(run.Hook):
		return "The user has not trusted this folder, so Copilot CLI loads none of its hooks, and does not say so."
	case run.Type == "prompt":
		return "A prompt entry is submitted only in a new interactive session, which hooklab does not play."
	case o.Subject == "" || agent.Matches(run.Matcher, o.Event.Subject):
		return ""
	case run.Matcher == "*":
		return "On " + o.Name + ` a matcher is a regular expression, and * alone is not one. ".*" would match.`
	}
	why := hooks.Mismatch(agent, run.Matcher, o.Event.Subject)
	if hooks.MatchesPattern(run.Matcher, o.Event.Subject) {
		why += " In Copilot CLI it has to fit the whole name."
	}
	return why
}

func (s *session) distrusts(hook hooks.Hook) bool {
	return s.Options.Untrusted && hook.Scope == projectScope
}

// firstWord is a command's first word, if that is a path with no variable in it.
var firstWord = regexp.MustCompile(`^\s*(?:"([^"$]*/[^"$]*)"|'([^']*/[^']*)'|([^\s"'$]*/[^\s"'$]*))(?:\s|$)`)

// script is the path, as written, that Copilot makes executable before it runs a hook. It may be "".
func script(hook hooks.Hook) string {
	if word := firstWord.FindStringSubmatch(hook.Command); word != nil && hook.Args == nil {
		return strings.Join(word[1:], "")
	}
	return ""
}

// inSettings reports whether a hook comes from a settings file, and not from a folder of hooks files.
func inSettings(hook hooks.Hook) bool {
	folder := filepath.Base(filepath.Dir(hook.File))
	return folder != "hooks" && strings.HasPrefix(filepath.Base(hook.File), "settings.")
}

// Launch implements hooks.Rules.
func (s *session) Launch(_ hooks.Occurrence, run *hooks.Run) hooks.Launch {
	env := s.Env.With(profile.ProjectVar, s.top, "CLAUDE_PROJECT_DIR", s.top)
	if run.Entry != nil && !inSettings(run.Hook) {
		env = env.With("COPILOT_HOOK_DIR", filepath.Dir(workspace.Abs(s.Site.Project, run.File)))
	}
	for _, variable := range run.Entry.Get("env").Fields() {
		env = env.With(variable.Key, variable.Value.Text)
	}
	launch := run.Shell(workspace.Abs(s.top, run.Entry.Get("cwd").Str()), env, defaultTimeout)
	launch.InOrder, launch.Path, launch.Name = true, "/bin/bash", ""
	if run.Args != nil {
		launch.Path, launch.Args = run.Command, run.Args
	}
	if path := script(run.Hook); path != "" {
		launch.MakeExecutable = workspace.Abs(launch.Dir, path)
	}
	return launch
}

// TranscriptPath implements hooks.Transcriber.
func (s *session) TranscriptPath() string {
	return filepath.Join(s.StateDir(UserFolder(s.Site)), "session-state", s.ID.String(), "events.jsonl")
}

// Transcribe implements hooks.Transcriber.
func (s *session) Transcribe(o hooks.Occurrence) *doc.Node {
	kind, data := "user.message", doc.Object("content", o.Text)
	switch call := doc.Object("toolCallId", fmt.Sprint("call_", s.Calls)); o.Stage {
	case hooks.BeforeCall:
		kind, data = "tool.execution_start", call.With("toolName", o.Call.Tool, "arguments", o.Call.Input)
	case hooks.AfterBatch:
		kind = "tool.execution_complete"
		data = call.With("success", !o.Report.Failed, "result", doc.Object("content", o.Report.Told))
	case hooks.Reply:
		kind = "assistant.message"
	default:
	}
	return doc.Object("type", kind, "data", data, "id", s.UUID(kind, s.Messages), "timestamp", hooks.Timestamp(time.Now()))
}
