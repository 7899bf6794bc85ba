package playground

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Intent is what a run adds to a project's hooks.
type Intent struct {
	// Session has the model's commands, and the options that decide which hooks load.
	Session sessions.Script
	Conditions
	// Script is one that is not wired in, as given to Fire.
	Script string
	// Commands are further shell commands, such as a test's.
	Commands []string
	// Shots are events to fire. One that comes after a write first puts its file in place.
	Shots []sessions.Shot
	// Hooks are any that run besides those that the agent loads, such as a subfolder's.
	Hooks []hooks.Hook
	// Agent, if not nil, plays in place of the project's.
	Agent hooks.Agent
}

// Disclose lists what would run in the user's own project, and what a copy would not keep it from. It runs none of it.
// It has no lines if nothing would run.
func (p Project) Disclose(intents ...Intent) Disclosure {
	if !p.Own {
		return Disclosure{}
	}
	standing := account{Project: p, scripts: newScripts(p.Site), said: map[string]bool{}}
	standing.addConfig(p.load(p.Site, hooks.Options{}))
	added := account{Project: p, scripts: newScripts(p.Site), said: standing.said, standing: standing.scripts}
	for _, intent := range intents {
		added.addIntent(intent)
	}
	if p.inPlace {
		added.say("All of it runs in the folder itself: your files can change, and a push reaches your real remote.")
	} else if len(standing.lines)+len(added.lines) == 0 {
		return Disclosure{Folder: p.Site.Project}
	}
	gaps := p.disclosedGaps(standing.scripts, added.scripts)
	d := Disclosure{Folder: p.Site.Project, Lines: slices.Concat(added.lines, gaps), Digest: standing.digest(), agent: p.Agent.Profile().ID}
	if d.Lines = append(standing.lines, d.Lines...); len(added.lines) > 0 {
		d.extra = added.digest()
	}
	return d
}

// account gathers the lines of a disclosure, and all that lies behind them.
type account struct {
	Project
	scripts  scripts
	standing scripts // those of the project's own hooks, in the account of what a run adds
	lines    []string
	said     map[string]bool // here or in the other account
	commands []string
	plugins  []string // their folders
	unseen   []string // what is not shown, and would still change what runs
}

func (a *account) say(format string, args ...any) bool {
	line := fmt.Sprintf(format, args...)
	if a.said[line] {
		return false
	}
	a.lines, a.said[line] = append(a.lines, line), true
	return true
}

func (a *account) digest() string {
	return digest(a.commands, slices.Concat(a.unseen, a.scripts.fingerprints()), a.scripts.texts)
}

func (a *account) addConfig(config hooks.Config) {
	var fresh hooks.Config
	files := map[string]bool{}
	for _, hook := range config.Hooks {
		if hook.Type == hooks.CommandType && a.say("%s hook (%s:%d): %s", hook.Event, hook.File, hook.Line, hook.Text()) {
			fresh.Hooks, files[hook.File] = append(fresh.Hooks, hook), true
			a.unseen = append(a.unseen, hook.Event, hook.Matcher)
		}
		if hook.OnLoopback() {
			a.say("%s hook (%s:%d): POST %s", hook.Event, hook.File, hook.Line, hook.Command)
			a.unseen = append(a.unseen, hook.Event, hook.Matcher, hook.Entry.JSON()) // its headers may carry variables
		}
	}
	for _, module := range config.Modules {
		if a.say("plugin %s%s", module.File, a.imports(module)) {
			fresh.Modules = append(fresh.Modules, module)
			a.unseen = append(a.unseen, digest(module.Sources, module.Options.JSON()))
		}
	}
	for _, server := range config.Servers {
		if server.Command != "" && a.say("MCP server %s: %s", server.Name, strings.Join(append([]string{server.Command}, server.Args...), " ")) {
			fresh.Servers, a.unseen = append(fresh.Servers, server), append(a.unseen, fmt.Sprint(server.Env))
			a.scripts.addVariables(slices.Collect(maps.Values(server.Env)))
			if server.EnvFile != "" {
				a.scripts.addCommand("", []string{strings.TrimPrefix(server.EnvFile, "${workspaceFolder}/")})
			}
		}
	}
	// A variable such as PATH or BASH_ENV decides what a command starts.
	for _, file := range a.settingsFiles(fresh, files) {
		for _, variable := range hooks.Peek(a.Site, workspace.Abs(a.Site.Project, file), "").Root.Get("env").Fields() {
			a.unseen = append(a.unseen, variable.Key, variable.Value.JSON())
			a.scripts.addVariables([]string{variable.Value.Text})
		}
	}
	a.commands, a.plugins = append(a.commands, commandsOf(fresh)...), append(a.plugins, config.Plugins...)
	a.scripts.addConfig(fresh)
}

// imports names the user's files and the packages that a plugin brings in, to follow its own name.
func (a *account) imports(module hooks.Module) string {
	var names []string
	for path := range module.Sources {
		if match := packageName.FindStringSubmatch(path); match != nil {
			names = append(names, "the package "+match[1])
		} else if name := a.Site.Show(path); name != module.File {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	slices.Sort(names)
	return ", which imports " + strings.Join(slices.Compact(names), ", ")
}

var packageName = regexp.MustCompile(`.*/node_modules/((@[^/]+/)?[^/]+)`)

// settingsFiles are the files whose variables reach some hooks: those that hold them, and all the agent's settings.
func (a *account) settingsFiles(config hooks.Config, withHooks map[string]bool) []string {
	files := slices.Collect(maps.Keys(withHooks))
	if len(config.Hooks)+len(config.Servers) > 0 {
		for _, path := range globs(a.Agent.Profile().Folder+"/settings*.json", []string{a.Site.Project, a.Site.Home}) {
			files = append(files, a.Site.Show(path))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

func commandsOf(config hooks.Config) (commands []string) {
	for _, hook := range config.Hooks {
		commands = append(commands, hook.Text())
	}
	for _, server := range config.Servers {
		commands = append(commands, server.Command+" "+strings.Join(server.Args, " "))
	}
	return commands
}

func (a *account) addIntent(intent Intent) {
	p := a.Project
	p.Agent = cmp.Or(intent.Agent, p.Agent)
	options, _ := intent.apply(p, intent.Session.Options) // the run reports a bad subfolder
	a.addConfig(p.load(p.Site, options))
	a.addConfig(hooks.Config{Hooks: intent.Hooks})
	if path, err := p.findScript(intent.Script); err == nil && a.say("the script %s", p.Site.Show(path)) {
		a.commands = append(a.commands, path)
		a.scripts.read(path, true)
		a.scripts.started[path] = true
	}
	if !p.inPlace && intent.From != "" && intent.From != "work" && a.say("the hooks as they are at %s, which may differ from these", intent.From) {
		a.unseen = append(a.unseen, intent.From)
	}
	for _, name := range slices.Sorted(maps.Keys(options.Env)) {
		a.addCommand(name + "=" + options.Env[name])
	}
	for _, command := range intent.Commands {
		a.addCommand(command)
	}
	a.addSteps(p.Agent, intent.Session.Steps)
	for _, shot := range intent.Shots {
		if spec, _ := sessions.FindEvent(p.Agent.Profile(), shot.Event); spec.Moment == hooks.AfterTool {
			request := sessions.Request{Agent: p.Agent, Site: p.Site}
			a.addWrites(hooks.AgentAt(p.Agent, spec.Name).Profile(), request.Call(spec, shot))
		}
	}
}

func (a *account) addSteps(agent hooks.Agent, steps []sessions.Step) {
	for step := range sessions.All(steps) {
		if step.Action.Forms() > 0 {
			call := agent.Call(step.Action)
			if command := agent.Profile().Action(call).Shell; command != "" {
				a.addCommand(a.Portable(command))
			} else {
				a.addWrites(agent.Profile(), call)
			}
		}
	}
}

// addCommand does not read the scripts that a command names: it may run the project's own code, which changes all day.
func (a *account) addCommand(command string) {
	if command = strings.TrimSpace(command); a.say("$ %s", command) {
		a.commands = append(a.commands, command)
	}
}
