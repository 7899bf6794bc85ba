package claude

import (
	"cmp"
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
	switch mismatch := cmp.Or(s.dormant(o, run), s.Defaults.Skip(o, run, due)); {
	case mismatch != "":
		return mismatch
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
	launch.Name, launch.Sockets = "", true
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
	if slices.Contains([]string{sessionStart, cwdChanged}, event) {
		env = env.With("CLAUDE_ENV_FILE", s.TempFile("env.sh"))
	}
	return env
}
