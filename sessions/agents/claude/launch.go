package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

const (
	rootVar = "CLAUDE_PLUGIN_ROOT"
	dataVar = "CLAUDE_PLUGIN_DATA"

	defaultTimeout    = 10 * time.Minute
	sessionEndTimeout = 1500 * time.Millisecond
)

var plainNames = regexp.MustCompile(`^[\w|, -]+$`)

// Matches implements hooks.Agent. Plain names must be equal; anything else is a pattern.
func (a Agent) Matches(matcher, subject string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if subject == "Agent" && a.Matches(matcher, "Task") { // its older name
		return true
	}
	if plainNames.MatchString(matcher) {
		names := strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' })
		return slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == subject })
	}
	matched, _ := hooks.Pattern(matcher, subject)
	return matched
}

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	// A headless run has no later moment at which to wake the model, so it waits.
	run.Async = run.Async || run.Entry.Get("asyncRewake").True() && s.Options.Mode == hooks.Interactive
	condition := run.Entry.Get("if").Str()
	switch dormant, mismatch := s.dormant(o, run), s.Defaults.Skip(o, run, due); {
	case dormant != "":
		return dormant
	case mismatch != "":
		return mismatch
	case run.Type == hooks.HTTPType && (o.Name == sessionStart || o.Name == "Setup"):
		return "Claude Code skips http hooks on " + o.Name + "."
	case run.Type == hooks.PromptType && o.Name == sessionStart:
		return "Claude Code cannot run a prompt hook on SessionStart, where there is no conversation yet."
	case condition != "" && !o.OnTool():
		return fmt.Sprintf("It has an if, and on %s there is no tool call to test it against.", o.Name)
	case condition != "" && !s.admits(condition, sentCall(o)):
		return fmt.Sprintf("Its if, %s, does not match this call.", condition)
	}
	for _, first := range due {
		if first.Command == run.Command && identity(first) == identity(run) {
			first.Entry, first.Timeout, first.Async = run.Entry, run.Timeout, run.Async // the last one's options count
			return fmt.Sprintf("The same command is at %s:%d, and runs only once.", first.File, first.Line)
		}
	}
	return ""
}

// sentCall is the call that an event's hooks are sent.
func sentCall(o hooks.Occurrence) hooks.Call {
	return hooks.Call{Tool: o.Payload.Get("tool_name").Str(), Input: o.Payload.Get("tool_input")}
}

// identity is the same for two entries that the program takes for one hook.
func identity(run *hooks.Run) string {
	parts := []string{run.Plugin, run.Event, run.Type, run.Command, run.Entry.Get("if").Str()}
	if run.Type == "mcp_tool" {
		parts = append(parts, run.Entry.Get("server").Str(), run.Entry.Get("tool").Str(), run.Entry.Get("input").JSON())
	}
	return strings.Join(append(parts, run.Args...), "\x00")
}

// Launch implements hooks.Rules.
func (s *session) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	timeout := defaultTimeout
	if o.Name == sessionEnd {
		timeout = sessionEndTimeout
	}
	variables := s.variables(run.Hook)
	launch := run.Shell(s.Cwd, s.hookEnv(o.Name).WithAll(variables), timeout)
	launch.NewDir = variables[dataVar]
	for _, name := range []string{rootVar, dataVar} {
		if variables[name] == "" && strings.Contains(run.Text(), "${"+name+"}") {
			launch.Refused = "It names ${" + name + "}, which only a plugin's hook has, so Claude Code does not start it."
		}
	}
	launch.Name, launch.Sockets, launch.Headers = "", true, s.headers(run.Hook)
	if o.Name == sessionStart || o.Name == cwdChanged {
		launch.Env = launch.Env.With("CLAUDE_ENV_FILE", s.envFile(run))
	}
	if run.Args != nil {
		var pairs []string
		for name, value := range variables {
			pairs = append(pairs, "${"+name+"}", value)
		}
		fill := strings.NewReplacer(pairs...).Replace
		launch.Path, launch.Args = fill(run.Command), nil
		for _, arg := range run.Args {
			launch.Args = append(launch.Args, fill(arg))
		}
	}
	return launch
}

// variables name a hook's folders. They are in its environment, and their braced forms are filled into its args.
func (s *session) variables(hook hooks.Hook) map[string]string {
	variables := map[string]string{profile.ProjectVar: s.Dir}
	if hook.Plugin != "" {
		variables[rootVar] = hook.Plugin
	}
	if hook.PluginID != "" {
		variables[dataVar] = filepath.Join(PluginsDir(s.Site), "data", notInNames.ReplaceAllString(hook.PluginID, "-"))
	}
	return variables
}

// env is what both hooks and Bash commands start from.
func (s *session) env() proc.Env {
	return s.Env.WithAll(s.Config.Env).With(
		"AI_AGENT", "claude-code", "CLAUDECODE", "1", "CLAUDE_CODE_ENTRYPOINT", "sdk-cli",
		"CLAUDE_CODE_SESSION_ID", s.ID.String(), "CLAUDE_PID", strconv.Itoa(os.Getpid()),
		"COREPACK_ENABLE_AUTO_PIN", "0", "NoDefaultCurrentDirectoryInExePath", "1",
	).Without("CLAUDE_ENV_FILE").Without(profile.ProjectVar)
}

func (s *session) hookEnv(event string) proc.Env {
	env := s.env()
	if inTurn(event) {
		env = env.With("CLAUDE_EFFORT", "medium")
	}
	return env
}

// envFile is the hook's own file of shell code, which runs ahead of every later command.
func (s *session) envFile(run *hooks.Run) string {
	path := s.TempFile("env-" + s.UUID(run.File, run.Line, identity(run)) + ".sh")
	if !slices.Contains(s.envFiles, path) {
		s.envFiles = append(s.envFiles, path)
	}
	return path
}

var headerVariable = regexp.MustCompile(`\$\{[A-Z_][A-Z0-9_]*\}|\$[A-Z_][A-Z0-9_]*`)

// headers are an http hook's. A variable that allowedEnvVars does not list becomes empty.
func (s *session) headers(hook hooks.Hook) map[string]string {
	headers := map[string]string{}
	for _, m := range hook.Entry.Get("headers").Fields() {
		headers[m.Key] = headerVariable.ReplaceAllStringFunc(m.Value.Text, func(variable string) string {
			if name := strings.Trim(variable, "${}"); slices.Contains(hook.Entry.Get("allowedEnvVars").Strings(), name) {
				return s.env().Get(name)
			}
			return ""
		})
	}
	return headers
}
