package live

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// programs are the real agents that can be driven, by the agent's id.
var programs = map[string]program{
	"claude":  claudeProgram,
	"codex":   codexProgram,
	"copilot": copilotProgram,
	"gemini":  geminiProgram,
}

// program is a real agent: how to get it, what it speaks to its model, and how to start it.
type program struct {
	command  string // its name on PATH
	install  string // the command that installs it
	protocol protocol
	// typed, if set, is what to write to its stdin for a prompt. Otherwise its one prompt goes in the flag --prompt.
	typed func(prompt string) string
	// onePrompt says that it ends with its first turn.
	onePrompt bool
	// readsToEnd says that its prompt is all of its stdin.
	readsToEnd bool
	// overflows says that it compacts after a reply that reports too many tokens, though its adapter is no nester.
	overflows bool
	// nests says that its adapter is a nester.
	nests bool
	// prepare readies a scratch home in which the program can reach only the scripted model.
	prepare func(setting) (adapter, error)
}

// setting is what a program is started in.
type setting struct {
	host    *hooks.Host
	config  hooks.Config
	scratch string // a folder that goes with the session
	model   *model
}

// refuseManaged is an error if a scope has hooks that the program would not find. The words name it and that scope.
func (in setting) refuseManaged(scope, words string) error {
	for _, hook := range in.config.Hooks {
		if hook.Scope == scope && in.host.Site.System != "/" {
			return fmt.Errorf("live mode cannot give %s in %s, since it reads only the machine's own%s", words, hook.File, instead)
		}
	}
	return nil
}

// adapter is all that the driver needs to know of one program in one session.
type adapter interface {
	// spec starts the program. The driver fills in its path and its prompt.
	spec() proc.Spec
	// caller says whose request it is.
	caller(q *request) caller
	// read takes a line of output, or nil when a request has come, and reports whether the step is over. It is
	// over when the turn has ended, or when all that came before the request that is waiting has been read.
	read(line []byte, waiting *request) (over bool, err error)
	// outcome reports the step that is over, and begins the next.
	outcome(s step) hooks.Outcome
	// denials lists the calls that were refused.
	denials() []hooks.Call
}

// base is the part of an adapter that all have alike.
type base struct {
	process proc.Spec
	denied  []hooks.Call
}

func (b *base) spec() proc.Spec { return b.process }

func (b *base) denials() []hooks.Call { return b.denied }

// nester is an adapter that can also play parallel calls, compaction and the steps of a subagent.
// Its steps may be at the stages SubagentStart, SubagentStop, AfterJob and BeforeCompact too.
type nester interface {
	// outcomes is outcome for a step of several calls.
	outcomes(s step) []hooks.Outcome
	// marker is what to write to the program's stdin, so that its output shows where a subagent's request came.
	marker(q *request) string
}

// quitter is an adapter whose program may end a step by exiting, with no line to say so.
type quitter interface {
	// quit reports whether that is how the step ended. Otherwise the program has failed.
	quit(s step, stderr string) bool
}

// step is one move of the script, once the program has dealt with it.
type step struct {
	stage hooks.Stage // Prompt, BeforeCall, BeforeCompact, Stop or End
	call  hooks.Call
	calls []hooks.Call // in place of call, if the turn has several
	text  string       // the prompt
	turn  *request     // that the step answers
	next  *request     // the next turn of the model's, or within a subagent of the subagent's; nil if there is none
	// rules has the configuration as it was when the step began, to annotate what the program reports.
	rules *engine.Conversation
}

// harmless are the only variables of the site's that a program gets.
var harmless = regexp.MustCompile(`^(PATH|LANG|LC_\w+|TZ|TMPDIR|USER|LOGNAME|LAB_HOME|PYTHONDONTWRITEBYTECODE|GIT_(CONFIG_\w+|CEILING_DIRECTORIES|TERMINAL_PROMPT))$`)

// passedOn are the variables that a program gets: the user's harmless ones, and the script's but for those that
// would change where it connects.
func passedOn(host *hooks.Host, routing *regexp.Regexp) (env proc.Env) {
	for _, entry := range host.Site.Env {
		if name, value, _ := strings.Cut(entry, "="); harmless.MatchString(name) {
			env = env.With(name, value)
		}
	}
	for name, value := range host.Options.Env {
		if !routing.MatchString(name) {
			env = env.With(name, value)
		}
	}
	return env
}

// writeFiles puts some files, by their names, in a scratch folder.
func writeFiles(dir string, files map[string]string) (err error) {
	for name, text := range files {
		err = errors.Join(err, workspace.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return err
}

// confirmHearing keeps what the rules say that the model heard only where the text that it was sent bears that out.
func confirmHearing(out *hooks.Outcome, sent string, holds func(text, words string) bool) {
	for _, run := range out.Runs() {
		switch {
		case run.Heard == hooks.User:
			out.Notices = append(out.Notices, run.Message)
		case run.Heard == hooks.Model && holds(sent, run.Message):
			out.Feedback = append(out.Feedback, run.Message)
		default:
			run.Heard, run.Message = hooks.Nobody, ""
		}
	}
}

// Agents are those whose real program can be driven.
func Agents() []hooks.Agent {
	return slices.DeleteFunc(slices.Clone(agents.All), func(agent hooks.Agent) bool { return !Drives(agent) })
}

// Drives reports whether an agent is one of Agents.
func Drives(agent hooks.Agent) bool { return Command(agent) != "" }

// Command is the name on PATH of an agent's program.
func Command(agent hooks.Agent) string { return programs[agent.Profile().ID].command }

func supported() string {
	var names []string
	for _, agent := range Agents() {
		names = append(names, agent.Profile().Name)
	}
	return strings.Join(names, ", ")
}

// PathVariable is the variable that names an agent's program when it is not on PATH.
func PathVariable(agent hooks.Agent) string { return "HOOKLAB_" + strings.ToUpper(agent.Profile().ID) }

// ErrNotInstalled says that there is no program to run.
var ErrNotInstalled = errors.New("live mode needs")

// Find gives the absolute path of an agent's program.
func Find(agent hooks.Agent) (string, error) {
	env, variable, program := proc.Inherited(), PathVariable(agent), programs[agent.Profile().ID]
	missing := fmt.Errorf("%w %s", ErrNotInstalled, agent.Profile().Name)
	named := env.Get(variable)
	path, lookErr := env.LookPath(cmp.Or(named, program.command))
	switch info, err := os.Stat(path); {
	case named == "" && lookErr != nil:
		return "", fmt.Errorf("%w, and there is no %s on PATH; install it (%s) or set %s to its path",
			missing, program.command, program.install, variable)
	case lookErr != nil || err != nil || info.IsDir() || info.Mode()&0o111 == 0:
		return "", fmt.Errorf("%w, and %s names %s, which is not a program; correct it, or unset it to use the %s on PATH",
			missing, variable, named, program.command)
	}
	return filepath.Abs(path)
}
