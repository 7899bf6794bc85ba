package droid

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const organisationScope, pluginScope = "organisation", "plugin"

var format = hooks.JSON(doc.Dialect{Comments: true, BOM: true})

// switches are the keys that may stand beside the event names.
var switches = []string{"hooksDisabled", "showHookOutput"}

type loader struct {
	hooks.Config
	site workspace.Site
	// disabled is the hooksDisabled of the nearest scope that has one.
	disabled   *doc.Node
	disabledAt hooks.Place
	enabled    *doc.Node // plugins by name; the nearest scope decides
}

// table is the hooks of one file, by event.
type table struct {
	hooks.Place
	events *doc.Node
	loaded []hooks.Hook
}

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string, _ hooks.Options) hooks.Config {
	l := loader{site: site}
	org := l.open(filepath.Join(site.ManagedDir("factory", "Factory"), "settings.json"), organisationScope, hooks.Documented)
	orders, spared := l.table(org.Place, org.Root.Get("hooks")), []string{organisationScope}
	l.Hooks = orders.loaded
	if l.noteSwitch(orders); l.disabled.True() {
		spared = nil // only the organisation can turn off its own hooks
	}

	top := workspace.Top(dir)
	if dir != top {
		l.scope("folder", dir)
	}
	l.scope("project", top)
	if site.Home != top && site.Home != dir {
		l.scope("user", site.Home)
	}
	l.plugins()
	if org.Root.Get("allowManagedHooksOnly").True() || org.Root.Get("hooks", "allowManagedHooksOnly").True() {
		l.TurnOff(org.Place, hooks.Documented, "allowManagedHooksOnly turns off the project's and user's hooks (%d).",
			"Ask whoever manages this machine.", spared...)
	} else if l.disabled.True() {
		l.TurnOff(l.disabledAt, hooks.Observed, "hooksDisabled is true here, which turns off the hooks of every scope (%d).",
			"Remove hooksDisabled if they should run.", spared...)
	}
	return l.Config
}

func (l *loader) open(path, scope string, basis hooks.Basis) hooks.File {
	return l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: format, Basis: basis})
}

// scope loads one .factory folder. An event in hooks.json replaces that event in settings.json.
func (l *loader) scope(scope, dir string) {
	path := func(name string) string { return filepath.Join(dir, ".factory", name) }
	file := l.open(path("hooks.json"), scope, hooks.Observed)
	if !file.Exists {
		file = l.open(path("hooks/hooks.json"), scope, hooks.Observed)
	} else if legacy := hooks.Peek(l.site, path("hooks/hooks.json"), scope); len(legacy.Root.Fields()) > 0 {
		l.Drop(legacy.Place, hooks.Shadowed, hooks.Observed,
			"This older file is read only when .factory/hooks.json does not exist.", "Move its events into .factory/hooks.json.")
	}
	settings := l.open(path("settings.json"), scope, hooks.Observed)
	main, extra := l.table(file.Place, file.Root), l.table(settings.Place, settings.Root.Get("hooks"))
	l.Hooks = append(l.Hooks, main.loaded...)
	for _, hook := range extra.loaded {
		if main.events.Get(hook.Event) == nil {
			l.Hooks = append(l.Hooks, hook)
			continue
		}
		l.Drop(hook.Place, hooks.Shadowed, hooks.Observed,
			fmt.Sprintf("%s names %s too, and replaces this file's list for it.", main.File, hook.Event),
			"Keep each event in one file.")
	}
	l.noteSwitch(main)
	l.noteSwitch(extra)
	l.enabled = settings.Root.Get("enabledPlugins").Merge(l.enabled)
	l.noteMisplaced(settings, hooks.Peek(l.site, path("settings.local.json"), scope))
	hooks.ReadServers(&l.Config, l.open(path("mcp.json"), scope, hooks.Observed))
}

func (l *loader) noteSwitch(t table) {
	if value := t.events.Get("hooksDisabled"); value.Is(doc.Bool) && l.disabled == nil {
		l.disabled, l.disabledAt = value, t.At(value.Line)
	}
}

// table reads an object keyed by event. One bad entry costs all of it.
func (l *loader) table(at hooks.Place, events *doc.Node) table {
	t := table{Place: at, events: events}
	for _, event := range events.Fields() {
		switch _, known := profile.Event(event.Key); {
		case event.Key == "hooks" && event.Value.Is(doc.Map):
			l.Drop(at.At(event.Line), hooks.BadShape, hooks.Observed,
				`The events are wrapped in "hooks", and Droid looks for them one level up, so none loads.`,
				`Remove the "hooks" wrapper: the file is keyed by event.`)
		case !known && event.Value.Is(doc.List) && !slices.Contains(switches, event.Key):
			l.DropUnknown(at.At(event.Line), profile, event.Key)
		case known:
			loaded, mistakes := hooks.ReadGroups(at, event, checkHandler)
			for _, group := range event.Value.Elements() {
				if expr := group.Get("commandRegex"); expr != nil && !expr.Is(doc.String) {
					mistakes = append(mistakes, hooks.Mistake{Line: expr.Line, Reason: `"commandRegex" should be text`, Fix: hooks.GroupFix})
				}
			}
			if mistakes != nil {
				l.DropMistakes(at, hooks.Observed, hooks.FileSkipped+" for one bad entry", mistakes[0])
				return table{Place: at}
			}
			t.loaded = append(t.loaded, loaded...)
		}
	}
	return t
}

func checkHandler(handler *doc.Node) string {
	switch timeout := handler.Get("timeout"); {
	case handler.Get("type").Str() != hooks.CommandType:
		return `a handler needs "type": "command", the only type there is`
	case !handler.Get("command").Is(doc.String):
		return `a handler needs "command" as text`
	case timeout != nil && !timeout.Is(doc.Number):
		return `"timeout" should be a number`
	}
	return ""
}

func (l *loader) noteMisplaced(settings, local hooks.File) {
	for _, m := range settings.Root.Fields() {
		if _, isEvent := profile.Event(m.Key); isEvent || m.Key == "hooksDisabled" && m.Value.True() {
			l.Drop(settings.At(m.Line), hooks.BadShape, hooks.Observed,
				m.Key+" does nothing at the top level of settings.json.", `Put it inside "hooks": {…}.`)
		}
	}
	if events := local.Root.Get("hooks"); len(events.Fields()) > 0 {
		l.Drop(local.At(events.Line), hooks.WrongPlace, hooks.Observed,
			"Droid does not load hooks from settings.local.json.", "Move them to .factory/hooks.json.")
	}
}

// plugins loads the hooks of those that are enabled. How Droid records an
// installation is assumed; the hooks file and its root variables are documented.
func (l *loader) plugins() {
	installed := hooks.Peek(l.site, filepath.Join(l.site.Home, ".factory/plugins/installed_plugins.json"), pluginScope)
	for _, plugin := range installed.Root.Get("plugins").Fields() {
		installs := plugin.Value.Elements()
		if !l.enabled.Get(plugin.Key).True() || len(installs) == 0 {
			continue
		}
		root := installs[0].Get("installPath").Str()
		if !filepath.IsAbs(root) {
			continue
		}
		fill := strings.NewReplacer("${DROID_PLUGIN_ROOT}", root, "$DROID_PLUGIN_ROOT", root,
			"${CLAUDE_PLUGIN_ROOT}", root, "$CLAUDE_PLUGIN_ROOT", root)
		file := l.open(filepath.Join(root, "hooks/hooks.json"), pluginScope, hooks.Documented)
		// A plugin's file may be wrapped in "hooks" or not.
		for _, hook := range l.table(file.Place, cmp.Or(file.Root.Get("hooks"), file.Root)).loaded {
			hook.Command, hook.Plugin = fill.Replace(hook.Command), root
			l.Hooks = append(l.Hooks, hook)
		}
	}
}
