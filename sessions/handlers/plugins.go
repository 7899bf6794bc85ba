package handlers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"hooklab/sessions/handlers/host"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// pluginLimit is how long hooklab waits for a plugin. The agents have no limit.
const pluginLimit = 30 * time.Second

// Plugins runs the hooks of TypeScript and JavaScript plugins, which share one process for the whole session.
type Plugins struct {
	host    *hooks.Host
	profile hooks.Profile
	process *host.Process

	tried   bool
	found   hooks.Config       // what loading has shown
	modules map[string]*module // by file
	over    bool               // the process has gone
}

// module is a plugin that the session tried to load.
type module struct {
	hooks.Module
	bundle *plugins.Bundle
	saved  string     // the bundle's file
	load   host.Reply // whose output is yet to be shown
	// absent explains the hooks that reading found and that did not load.
	absent     string
	cannotRun  bool // that is for want of something here, and no fault of the plugin
	registered []hooks.Hook
}

// Load runs the plugins' factories, the first time that it is called, and returns the configuration as Loaded does.
func (p *Plugins) Load(ctx context.Context, profile hooks.Profile, config hooks.Config) hooks.Config {
	if !p.tried && p.host.StandIn == nil {
		p.tried, p.profile, p.modules = true, profile, map[string]*module{}
		for _, wanted := range p.wanted(config) {
			m := &module{Module: wanted}
			m.bundle = plugins.Compile(p.host.Site.Files, workspace.Abs(p.host.Site.Project, m.File))
			p.modules[m.File] = m
			p.load(ctx, m)
		}
	}
	return p.Loaded(config)
}

// wanted lists the configuration's plugins, or those among the hooks that replace the configured ones.
func (p *Plugins) wanted(config hooks.Config) (modules []hooks.Module) {
	if p.host.Only == nil {
		return config.Modules
	}
	for _, hook := range p.host.Only {
		same := func(m hooks.Module) bool { return m.File == hook.Command }
		if hook.Type != hooks.PluginType || slices.ContainsFunc(modules, same) {
			continue
		}
		modules = append(modules, hooks.Module{Place: hooks.Place{File: hook.Command, Line: 1}})
		if i := slices.IndexFunc(config.Modules, same); i >= 0 {
			modules[len(modules)-1] = config.Modules[i]
		}
	}
	return modules
}

// Loaded puts the hooks that the plugins proved to have in place of those that were read, and adds the faults met.
func (p *Plugins) Loaded(config hooks.Config) hooks.Config {
	if !p.tried || p.profile.PluginHooks == nil {
		return config
	}
	config.Hooks = slices.DeleteFunc(slices.Clone(config.Hooks), func(h hooks.Hook) bool { return h.Type == hooks.PluginType })
	config.Hooks = append(config.Hooks, p.found.Hooks...)
	for _, dropped := range p.found.Dropped {
		if !slices.Contains(config.Dropped, dropped) {
			config.Dropped = append(slices.Clip(config.Dropped), dropped)
		}
	}
	return config
}

func (p *Plugins) load(ctx context.Context, m *module) {
	var read, ran hooks.Config
	reader := func(into *hooks.Config) *plugins.Reader {
		return &plugins.Reader{Site: p.host.Site, Profile: p.profile, Config: into}
	}
	if reader(&read).Describe(m.Module, m.bundle, m.bundle.Exports); m.bundle.Errors != nil || p.over {
		p.found.Dropped = append(p.found.Dropped, read.Dropped...)
		return
	}
	err := p.runFactories(ctx, m)
	reader(&ran).Describe(m.Module, m.bundle, m.exports())
	m.registered = ran.Hooks
	at := p.where(m, m.load.Stack, m.Place)
	switch reply := m.load; {
	case err != nil:
		m.absent, m.cannotRun = fmt.Sprintf("It would fire, but %v.", err), true
	case reply.Fate == hooks.Unsupported:
		m.absent, m.cannotRun = "It would fire, but it needs a part of Bun that node lacks. Install bun to run it.", true
	case reply.Fatal():
		// The session ends at its first event, whichever that is, and no other plugin hears of it.
		p.over, p.found.Hooks, read.Hooks = true, nil, nil
		for _, event := range p.profile.EventNames() {
			ran.Hooks = append(ran.Hooks, hooks.Hook{Event: event, Type: hooks.PluginType, Command: m.File, Place: at})
		}
	case reply.Thrown != nil:
		lost := "the whole file is skipped"
		if reply.Export != "" {
			lost = reply.Export + " and the exports that sort after it are skipped"
		}
		m.absent = fmt.Sprintf("%s threw %q as it loaded, at line %d of %s, so %s in silence.",
			filepath.Base(m.File), reply.Thrown.Message, at.Line, filepath.Base(at.File), lost)
		fix := "Catch the error, or move that work into a hook."
		if len(reply.Unsupplied) > 0 {
			m.cannotRun, fix = true, "hooklab has no real "+reply.Unsupplied[0]+" to give it, which may be the only cause."
			m.absent += " " + fix
		}
		ran.Drop(at, hooks.FailedToLoad, plugins.Basis(p.profile), m.absent, fix)
	default:
		m.absent = "The factory did not return this hook when it ran."
	}
	if m.cannotRun && ran.Dropped == nil {
		ran.Drop(m.Place, hooks.FailedToLoad, hooks.Assumed, m.absent, "Install bun, or else node.")
	}
	for _, hook := range read.Hooks {
		if hook.Event != hooks.OnLoad && !m.has(hook) {
			ran.Hooks = append(ran.Hooks, hook) // so that the event which it misses says why
		}
	}
	p.found.Hooks, p.found.Dropped = append(p.found.Hooks, ran.Hooks...), append(p.found.Dropped, ran.Dropped...)
}

// runFactories imports a plugin into the process, which it starts for the first.
func (p *Plugins) runFactories(ctx context.Context, m *module) (err error) {
	if p.process == nil {
		if p.process, err = host.Start(p.host.Group, p.host.Env()); err != nil {
			return err
		}
	}
	if m.saved, err = p.process.Save(m.bundle); err != nil {
		return err
	}
	site := p.host.Site
	_, noGit := site.Files.Stat(filepath.Join(site.Project, ".git"))
	m.load = p.process.Ask(ctx, host.Request{
		File: m.File, Bundle: m.saved, CommonJS: m.bundle.CommonJS, Options: m.Options,
		Known:     slices.Sorted(maps.Keys(p.profile.PluginHooks)),
		Directory: p.host.Dir(), Worktree: site.Project, Git: noGit == nil,
	}, p.limit())
	return nil
}

func (p *Plugins) limit() time.Duration { return min(cmp.Or(p.host.Cap, pluginLimit), pluginLimit) }

// exports are those that the process reported, at the lines where reading found them.
func (m *module) exports() (exports []plugins.Export) {
	for _, ran := range m.load.Exports {
		export := plugins.Export{Name: ran.Name, Kind: ran.Kind, Position: plugins.Position{Path: m.bundle.Path, Line: 1}}
		var read []plugins.Key
		for _, e := range m.bundle.Exports {
			if e.Name == ran.Name {
				export.Position, read = e.Position, e.Hooks
			}
		}
		for _, name := range ran.Hooks {
			key := plugins.Key{Name: name, Position: export.Position}
			if i := slices.IndexFunc(read, func(k plugins.Key) bool { return k.Name == name }); i >= 0 {
				key = read[i]
			}
			export.Hooks = append(export.Hooks, key)
		}
		exports = append(exports, export)
	}
	return exports
}

func (m *module) has(hook hooks.Hook) bool {
	return slices.ContainsFunc(m.registered, func(h hooks.Hook) bool { return h.Export == hook.Export && h.Function == hook.Function })
}

var stackFrame = regexp.MustCompile(`(plugin-\d+\.mjs):(\d+):(\d+)`)

// where is the innermost line of the plugin's own source in a stack.
func (p *Plugins) where(m *module, stack string, otherwise hooks.Place) hooks.Place {
	for _, frame := range stackFrame.FindAllStringSubmatch(stack, -1) {
		line, _ := strconv.Atoi(frame[2])
		column, _ := strconv.Atoi(frame[3])
		if at, ok := m.bundle.Source(line, column-1); ok && frame[1] == filepath.Base(m.saved) {
			return hooks.Place{File: p.host.Site.Show(at.Path), Line: at.Line, Scope: m.Scope}
		}
	}
	return otherwise
}

// Prepare implements Handler. The agent runs plugins in order, so no two calls overlap.
func (p *Plugins) Prepare(run *hooks.Run, launch hooks.Launch) Invocation {
	m, call, hook := p.modules[run.Command], launch.PluginCall, run.Hook
	if m == nil {
		run.Explain(hooks.NotRun, hooks.Assumed, "hooklab runs no plugin here.")
		return nil
	}
	run.Script, run.ScriptText = run.File, m.bundle.Sources[workspace.Abs(p.host.Site.Project, run.File)]
	switch {
	case m.load.Fatal():
	case p.over:
		run.Explain(hooks.Skipped, hooks.Assumed, "A plugin has already brought the agent to an end.")
		return nil
	case !m.has(hook) && m.cannotRun:
		run.Explain(hooks.NotRun, hooks.Assumed, m.absent)
		return nil
	case !m.has(hook):
		run.Explain(hooks.Skipped, plugins.Basis(p.profile), m.absent)
		return nil
	}
	run.PluginCall = call
	return func(ctx context.Context) proc.Result {
		reply := m.load
		if m.load = (host.Reply{}); !reply.Fatal() {
			request := host.Request{File: m.File, Export: hook.Export, Hook: hook.Function, Input: call.Input, Output: call.Output}
			if call.Unawaited {
				request.Grace = new(call.Grace.Milliseconds())
			}
			atLoad := reply
			reply = p.process.Ask(ctx, request, p.limit())
			reply.Stdout, reply.Stderr = atLoad.Stdout+reply.Stdout, atLoad.Stderr+reply.Stderr
			reply.Unsupplied = append(atLoad.Unsupplied, reply.Unsupplied...)
		}
		p.over = reply.Fatal()
		at := p.where(m, reply.Stack, hook.Place)
		call.After, call.Replaced, call.Returned, call.Unsupplied = reply.After, reply.Replaced, reply.Returned, reply.Unsupplied
		call.Thrown, call.Fate, call.At = reply.Thrown, reply.Fate, fmt.Sprintf("%s:%d", at.File, at.Line)
		result := proc.Result{Exit: reply.Status, Stdout: reply.Stdout, Stderr: reply.Stderr, TimedOut: reply.Fate == hooks.Overran}
		if reply.Thrown != nil {
			result.Exit, result.Stderr = 1, result.Stderr+reply.Thrown.Message+"\n"
		}
		result.Finished, result.Duration = time.Now(), reply.Took
		return result
	}
}

// Close ends the plugins' process.
func (p *Plugins) Close() {
	if p.process != nil {
		p.process.Close()
	}
}
