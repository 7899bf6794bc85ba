package gemini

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
	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
)

const (
	// DefaultModel is the model of a script that names none.
	DefaultModel   = "gemini-2.5-pro"
	defaultTimeout = time.Minute
	// linger bounds the wait for a hook that has timed out, which Gemini CLI does not.
	linger = 5 * time.Minute
)

// session is Gemini CLI's hooks.Rules.
type session struct {
	hooks.Defaults
	started      proc.Env    // the environment before any .env file, from which settings are filled in
	startContext string      // in its frame, to go ahead of the next prompt
	prompt       string      // the user's latest
	replies      []string    // the model's since then
	messages     []*doc.Node // the text of the whole conversation
	sentBackAt   int         // how many calls there had been when the model was last sent back
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	started := s.Env
	for name, value := range envFile(s.Site, s.Dir) {
		if _, set := started.Lookup(name); !set {
			s.Env = s.Env.With(name, value)
		}
	}
	return &session{Defaults: hooks.Defaults{Session: s}, started: started}
}

// Events also notes what was said, which later payloads repeat.
func (s *session) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	switch {
	case out.Ended != "", o.Stage == hooks.AfterBatch && o.Call.Tool == completeTask && !o.Report.Failed:
		return nil
	case o.Stage == hooks.Prompt && o.SentBack > 0:
		s.sentBackAt = s.Calls
		s.messages = append(s.messages, doc.Object("role", "user", "content", o.Text))
	case o.Stage == hooks.Prompt:
		s.prompt, s.startContext, s.replies = s.startContext+o.Text, "", nil
		s.messages = append(s.messages, doc.Object("role", "user", "content", s.prompt))
	case o.Stage == hooks.Reply:
		s.replies = append(s.replies, o.Text)
	case o.Stage == hooks.Stop:
		s.messages = append(s.messages, doc.Object("role", "model", "content", o.Text))
	}
	return s.Defaults.Events(o, out)
}

func (s *session) promptOf(o hooks.Occurrence) string {
	if o.SentBack > 0 {
		return o.Text
	}
	return cmp.Or(s.prompt, o.Text)
}

// stateDir is where Gemini CLI keeps a project's transcripts and plans.
func (s *session) stateDir() string {
	return filepath.Join(UserFolder(s.Site), "tmp", strings.ToLower(filepath.Base(s.Dir)))
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node {
	transcript := fmt.Sprintf("session-%s-%.8s.jsonl", s.Began.UTC().Format("2006-01-02T15-04"), s.ID.String())
	p := doc.Object("session_id", s.ID, "transcript_path", filepath.Join(s.stateDir(), "chats", transcript),
		"cwd", s.Dir, "hook_event_name", o.Name, "timestamp", hooks.Timestamp(time.Now()))
	switch o.Name {
	case sessionStart:
		return p.With("source", o.Source())
	case beforeAgent:
		return p.With("prompt", s.promptOf(o))
	case beforeTool:
		return p.With("tool_name", o.Call.Tool, "tool_input", o.Call.Input).Merge(s.mcpContext(o.Call))
	case afterTool:
		p = p.With("tool_name", o.Call.Tool, "tool_input", o.Call.Input, "tool_response", o.Report.Response)
		return p.Merge(s.mcpContext(o.Call))
	case afterAgent:
		return p.With("prompt", cmp.Or(s.prompt, hooks.DefaultPrompt),
			"prompt_response", cmp.Or(strings.Join(s.replies, "\n"), o.Text, "[no response text]"),
			"stop_hook_active", o.SentBack > 0 && s.sentBackAt == s.Calls)
	case sessionEnd:
		return p.With("reason", cmp.Or(o.Trigger, "exit"))
	case notification:
		return p.Merge(s.permissionRequest(o.Call))
	case preCompress:
		return p.With("trigger", cmp.Or(o.Trigger, "auto"))
	}
	p = p.With("llm_request", doc.Object("model", cmp.Or(s.Options.Model, DefaultModel),
		"messages", doc.Array(s.messages...), "config", doc.Object("temperature", 1, "topP", 0.95, "topK", 64)))
	if o.Name != afterModel {
		return p
	}
	content := doc.Object("role", "model", "parts", doc.Array(slices.Repeat([]string{o.Text}, min(len(o.Text), 1))...))
	candidate := doc.Object("content", content, "finishReason", "STOP", "index", 0)
	return p.With("llm_response", doc.Object("text", o.Text, "candidates", doc.Array(candidate)))
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	same := func(other *hooks.Run) bool {
		sameName := other.Entry.Get("name").Str() == run.Entry.Get("name").Str()
		return sameName && s.expand(other.Command) == s.expand(run.Command)
	}
	switch mismatch := s.Defaults.Skip(o, run, due); {
	case s.Config.Fatal != "":
		return s.Config.Fatal
	case s.Options.Untrusted && run.Scope != extensionScope:
		return "In an untrusted folder Gemini CLI runs no hook from any settings file."
	case mismatch != "" && !o.OnTool():
		return fmt.Sprintf("Its matcher, %s, is not the word %s. On %s a matcher is compared whole, and is no pattern.",
			run.Matcher, o.Event.Subject, o.Name)
	case mismatch == "" && slices.ContainsFunc(due, same):
		return "An earlier hook has the same name and command, so it runs only once."
	default:
		return mismatch
	}
}

var variable = regexp.MustCompile(`\$(?:(\w+)|\{([^}]+?)(:-[^}]*)?\})`)

// expand replaces variables as text, as happens to every string in the settings when they load.
func (s *session) expand(text string) string {
	return variable.ReplaceAllStringFunc(text, func(written string) string {
		parts := variable.FindStringSubmatch(written)
		if value, set := s.started.Lookup(parts[1] + parts[2]); set {
			return value
		}
		if fallback, given := strings.CutPrefix(parts[3], ":-"); given {
			return fallback
		}
		return written
	})
}

var special = regexp.MustCompile("[#!$&()*,:;<=>?@[\\\\\\]^`{|}]")

// quote makes a path one word as Gemini CLI does. Within double quotes, its quotes and most backslashes stay.
func quote(path string) string {
	if strings.ContainsAny(path, " \t\n\"'") {
		return shell.Quote(path)
	}
	return special.ReplaceAllString(path, `\$0`)
}

// Launch implements hooks.Rules.
func (s *session) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	own := []string{
		profile.ProjectVar, s.Dir, "GEMINI_CWD", s.Dir, "CLAUDE_PROJECT_DIR", s.Dir,
		"GEMINI_SESSION_ID", s.ID.String(), "GEMINI_PLANS_DIR", filepath.Join(s.stateDir(), s.ID.String(), "plans"),
	}
	hook, env := run.Hook, s.Env.With(own...)
	hook.Command = s.expand(hook.Command)
	for pair := range slices.Chunk(own, 2) { // each goes in quoted, whatever quotes are round it
		hook.Command = strings.ReplaceAll(hook.Command, "$"+pair[0], quote(pair[1]))
	}
	for _, m := range run.Entry.Get("env").Fields() {
		env = env.With(m.Key, s.expand(m.Value.Text))
	}
	launch := hook.Shell(s.Dir, env, defaultTimeout)
	launch.Path, launch.Name, launch.Sockets, launch.AwaitStreams, launch.Linger = "bash", "", true, true, linger
	launch.InOrder, launch.Stdin = run.Group.Get("sequential").True(), handedOn(o)
	return launch
}

// handedOn is the payload as the hooks that have succeeded so far left it, or "" if they changed nothing.
func handedOn(o hooks.Occurrence) string {
	payload := o.Payload
	for _, earlier := range o.Event.Runs {
		said := output(earlier).Get("hookSpecificOutput")
		switch context, input := said.Get("additionalContext"), said.Get("tool_input"); {
		case earlier.Exit != 0:
		case o.Name == beforeAgent && context.Is(doc.String):
			payload = payload.With("prompt", payload.Get("prompt").Str()+"\n\n"+context.Text)
		case o.Name == beforeTool && input.Is(doc.Map):
			payload = payload.With("tool_input", payload.Get("tool_input").Merge(input))
		}
	}
	if payload == o.Payload {
		return ""
	}
	return payload.JSON()
}

// ResolveServer implements hooks.Rules.
func (s *session) ResolveServer(server hooks.Server) (hooks.Server, error) {
	return server.RewriteCommand(s.expand).RewriteEnv(s.expand), nil
}
