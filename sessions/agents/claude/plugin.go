package claude

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	pluginScope  = "plugin"
	manifestFile = ".claude-plugin/plugin.json"
	hooksFile    = "hooks/hooks.json"
	// inline stands for the marketplace of a plugin that is loaded from its folder.
	inline = "inline"
)

// plugin is a folder of hooks, skills and subagents.
type plugin struct {
	root, name, marketplace string
	// entry is what its marketplace says of it, which may add to the manifest or stand in for it.
	entry hooks.File

	// These are set by openPlugin.
	manifest hooks.File
	fault    *hooks.Dropped // that costs the whole plugin
}

func (p plugin) id() string { return p.name + "@" + p.marketplace }

func (p plugin) source(name string) hooks.Source {
	path := filepath.Join(p.root, name)
	return hooks.Source{Scope: pluginScope, Path: path, Format: settingsFormat, Basis: hooks.Observed}
}

// pluginLoader gathers what one plugin adds to a configuration.
type pluginLoader struct {
	hooks.Config
	plugin
	site workspace.Site
	read []string // no file loads twice
	lost bool     // a mistake in a guard has cost all its hooks
}

// loadPlugin adds the hooks, skills and MCP servers of a plugin that has been opened.
func loadPlugin(c *hooks.Config, site workspace.Site, p plugin) {
	if p.fault != nil {
		c.Dropped = append(c.Dropped, *p.fault)
		return
	}
	l, manifest := &pluginLoader{plugin: p, site: site}, p.manifest
	l.readFile(hooksFile)
	l.readDeclared()
	l.noteMisplaced()
	l.readEntry()
	if c.Dropped = append(c.Dropped, l.Dropped...); !l.lost {
		c.Hooks = append(c.Hooks, l.Hooks...)
	}
	prefix := cmp.Or(manifest.Root.Get("name").Str(), p.name)
	l.addServers(c, prefix)

	folders := func(kind string) []string {
		paths := slices.Concat([]string{kind}, declaredPaths(manifest.Root.Get(kind)), declaredPaths(p.entry.Root.Get(kind)))
		for i, path := range paths {
			paths[i] = filepath.Join(p.root, path)
		}
		return paths
	}
	definitions := newDefinitions(c, site)
	definitions.root, definitions.prefix = p.root, prefix+":"
	definitions.addSkills(pluginScope, folders("skills")...)
	definitions.addCommands(pluginScope, folders("commands")...)
	definitions.addSubagents(pluginScope, folders("agents")...)
}

// oneOrMany is the items of a list, or else the value itself.
func oneOrMany(value *doc.Node) []*doc.Node {
	if value == nil || value.Is(doc.List) {
		return value.Elements()
	}
	return []*doc.Node{value}
}

func declaredPaths(value *doc.Node) []string { return doc.Array(oneOrMany(value)...).Strings() }

// readEntry reads the "hooks" of a marketplace's entry, which take the place of the plugin's own.
func (l *pluginLoader) readEntry() {
	events := l.entry.Root.Get("hooks")
	if !events.Is(doc.Map) {
		for _, path := range declaredPaths(events) {
			if !slices.Contains(l.read, filepath.Clean(path)) {
				l.Drop(l.entry.At(events.Line), hooks.WrongPlace, hooks.Observed,
					"A marketplace's entry cannot name a file of hooks, so "+path+" is not read.", `Name it under "hooks" in the plugin's manifest.`)
			}
		}
		return
	}
	l.Hooks = slices.DeleteFunc(l.Hooks, func(h hooks.Hook) bool {
		if events.Get(h.Event) != nil {
			l.Drop(h.Place, hooks.Shadowed, hooks.Observed,
				"The plugin's entry in "+l.entry.File+" has hooks for "+h.Event+", which take the place of this one.", "Keep an event's hooks in one place.")
		}
		return events.Get(h.Event) != nil
	})
	l.addEvents(l.entry.Place, events)
}

// addServers adds the plugin's MCP servers, whose names start with the plugin's.
func (l *pluginLoader) addServers(c *hooks.Config, name string) {
	add := func(at hooks.Place, servers *doc.Node) {
		named := &doc.Node{Kind: doc.Map}
		for _, m := range cmp.Or(servers.Get("mcpServers"), servers).Fields() {
			m.Key, m.Value = "plugin:"+name+":"+m.Key, m.Value.Rewrite(strings.NewReplacer("${"+rootVar+"}", l.root).Replace)
			named.Members = append(named.Members, m)
		}
		c.AddServers(at, named)
	}
	for _, item := range append(oneOrMany(l.manifest.Root.Get("mcpServers")), doc.Value(".mcp.json")) {
		if item.Is(doc.String) {
			file := hooks.Peek(l.site, filepath.Join(l.root, item.Text), pluginScope)
			add(file.Place, file.Root)
		} else {
			add(l.manifest.Place, item)
		}
	}
}

// readDeclared reads the manifest's "hooks": events, a path, or a list of those.
func (l *pluginLoader) readDeclared() {
	file := l.manifest
	for _, item := range oneOrMany(file.Root.Get("hooks")) {
		switch {
		case !item.Is(doc.String):
			l.addEvents(file.Place, item)
		case !filepath.IsLocal(item.Text):
			l.Drop(file.At(item.Line), hooks.WrongPlace, hooks.Documented,
				item.Text+" lies outside the plugin, so it is not read.", "Move the file into the plugin's folder.")
		case !l.readFile(item.Text):
			l.Drop(file.At(item.Line), hooks.WrongPlace, hooks.Observed,
				"There is no file "+item.Text+" in the plugin, so it adds no hooks.",
				"Correct the path, which starts from the plugin's folder and not from .claude-plugin.")
		}
	}
}

// readFile reads a file of hooks, and reports whether it exists.
func (l *pluginLoader) readFile(name string) bool {
	if name = filepath.Clean(name); slices.Contains(l.read, name) {
		return true
	}
	source := l.source(name)
	source.Format = hooks.JSON(doc.Dialect{}) // unlike a manifest, it cannot have a byte order mark
	file := l.Open(l.site, source)
	if file.Exists {
		l.read = append(l.read, name)
	}
	if stray, found := strayGuard(file.Root, ""); found {
		l.loseAll(file.Place, notUnderHooks(stray))
	} else if about := file.Root.Get("description"); about != nil && !about.Is(doc.String) {
		l.Drop(file.At(about.Line), hooks.BadShape, hooks.Observed,
			`The whole file is skipped: "description" should be text.`, "Put it in quotes, or remove it.")
	} else if events := file.Root.Get("hooks"); events != nil && !events.Is(doc.Map) {
		l.Drop(file.At(events.Line), hooks.BadShape, hooks.Observed,
			`The whole file is skipped: "hooks" should be an object whose keys are events.`, hooks.GroupFix)
	} else {
		l.addEvents(file.Place, events)
		noteUnwrapped(&l.Config, file)
	}
	return file.Exists
}

func (l *pluginLoader) loseAll(at hooks.Place, m hooks.Mistake) {
	l.lost = true
	l.DropMistakes(at, hooks.Observed, "All the plugin's hooks are skipped", m)
}

func (l *pluginLoader) addEvents(at hooks.Place, events *doc.Node) {
	loaded, m := readEvents(&l.Config, at, events)
	if m != nil {
		l.loseAll(at, *m)
	}
	for _, hook := range loaded {
		hook.Plugin, hook.PluginID = l.root, l.id()
		l.Hooks = append(l.Hooks, hook)
	}
}

// noteMisplaced reports hooks where authors often put them, and the program does not look.
func (l *pluginLoader) noteMisplaced() {
	for _, name := range []string{".claude-plugin/hooks.json", ".claude-plugin/" + hooksFile, "hooks.json"} {
		file := hooks.Peek(l.site, filepath.Join(l.root, name), pluginScope)
		// Beside a file that does load, one at the top is likely to be another agent's.
		another := name == "hooks.json" && len(l.read) > 0
		if holdsEvents(file.Root) && !slices.Contains(l.read, name) && !another {
			l.Drop(file.Place, hooks.WrongPlace, hooks.Documented, "Claude Code does not read a plugin's hooks from this file.",
				`Move it to hooks/hooks.json in the plugin's folder, or name it under "hooks" in the manifest.`)
		}
	}
}
