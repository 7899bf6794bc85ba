package claude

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
}

func (p plugin) id() string { return p.name + "@" + p.marketplace }

// pluginLoader adds one plugin to a configuration.
type pluginLoader struct {
	*hooks.Config
	plugin
	site workspace.Site
	read []string // no file loads twice
}

// loadPlugin adds a plugin's hooks, and returns its name.
func loadPlugin(c *hooks.Config, site workspace.Site, p plugin) string {
	l := &pluginLoader{Config: c, plugin: p, site: site}
	manifest, sound := l.manifest()
	prefix := cmp.Or(manifest.Root.Get("name").Str(), p.name, filepath.Base(p.root))
	if l.name = cmp.Or(p.name, prefix); !sound {
		return l.name
	}
	l.readFile(hooksFile)
	l.readDeclared(manifest)
	l.readDeclared(p.entry)
	l.noteMisplaced()

	folders := func(kind string) []string {
		paths := slices.Concat([]string{kind}, declaredPaths(manifest.Root.Get(kind)), declaredPaths(p.entry.Root.Get(kind)))
		for i, path := range paths {
			paths[i] = filepath.Join(p.root, path)
		}
		return paths
	}
	definitions := newDefinitions(c, site)
	definitions.plugin, definitions.prefix = l.plugin, prefix+":"
	definitions.addSkills(pluginScope, folders("skills")...)
	definitions.addCommands(pluginScope, folders("commands")...)
	definitions.addSubagents(pluginScope, folders("agents")...)
	return l.name
}

func (l *pluginLoader) source(name string) hooks.Source {
	path := filepath.Join(l.root, name)
	return hooks.Source{Scope: pluginScope, Path: path, Format: settingsFormat, Basis: hooks.Observed}
}

// manifest reads plugin.json, which is optional. A mistake in it costs the plugin.
func (l *pluginLoader) manifest() (file hooks.File, sound bool) {
	const lost = "The whole plugin is skipped, with all its hooks: "
	var parsing hooks.Config
	file = parsing.Open(l.site, l.source(manifestFile))
	for _, d := range parsing.Dropped {
		_, cause, _ := strings.Cut(d.Reason, ": ")
		l.Drop(d.Place, d.Fault, d.Basis, lost+cause, d.Fix)
		return file, false
	}
	if !file.Exists {
		return file, true
	}
	m := checkManifest(file.Root)
	if m != nil {
		l.Drop(file.At(m.line), hooks.BadShape, hooks.Observed, lost+m.reason+".", m.fix)
	}
	return file, m == nil
}

func checkManifest(root *doc.Node) *mistake {
	const nameFix = `Give it a "name" with no spaces, such as "my-plugin".`
	switch name := root.Get("name"); {
	case name.Str() == "":
		return &mistake{1, "its manifest has no name", nameFix}
	case strings.Contains(name.Text, " "):
		return &mistake{name.Line, "its name has a space", nameFix}
	}
	for _, key := range []string{"hooks", "skills", "commands", "agents"} {
		for _, item := range oneOrMany(root.Get(key)) {
			if item.Is(doc.String) && !strings.HasPrefix(item.Text, "./") && (key != "skills" || item.Text != ".") {
				reason := fmt.Sprintf("the path %q under %q does not start with ./", item.Text, key)
				return &mistake{item.Line, reason, "Write it from the plugin's folder, starting with ./."}
			}
		}
	}
	for _, item := range oneOrMany(root.Get("hooks")) {
		if stray, found := strayGuard(item, "/hooks"); found {
			reason := stray.Key + ` is not directly under the manifest's "hooks" key`
			return &mistake{stray.Line, reason, `Put the events straight under "hooks", with no second "hooks" round them.`}
		}
		if _, m := readEvents(new(hooks.Config), hooks.Place{}, item); m != nil {
			return m
		}
	}
	return nil
}

// oneOrMany is the items of a list, or else the value itself.
func oneOrMany(value *doc.Node) []*doc.Node {
	if value == nil || value.Is(doc.List) {
		return value.Elements()
	}
	return []*doc.Node{value}
}

func declaredPaths(value *doc.Node) []string { return doc.Array(oneOrMany(value)...).Strings() }

// readDeclared reads the "hooks" of a manifest or of a marketplace's entry: events, a path, or a list of those.
func (l *pluginLoader) readDeclared(file hooks.File) {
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
	file := l.Open(l.site, l.source(name))
	if file.Exists {
		l.read = append(l.read, name)
	}
	if stray, found := strayGuard(file.Root, ""); found {
		l.Drop(file.At(stray.Line), hooks.BadShape, hooks.Observed,
			"The whole file is skipped: "+stray.Key+` is not directly under the "hooks" key.`, wrapFix)
	} else if events := file.Root.Get("hooks"); events != nil && !events.Is(doc.Map) {
		l.Drop(file.At(events.Line), hooks.BadShape, hooks.Observed,
			`The whole file is skipped: "hooks" should be an object whose keys are events.`, hooks.GroupFix)
	} else {
		l.addEvents(file.Place, events)
		noteUnwrapped(l.Config, file)
	}
	return file.Exists
}

func (l *pluginLoader) addEvents(at hooks.Place, events *doc.Node) {
	loaded, m := readEvents(l.Config, at, events)
	if m != nil {
		l.Drop(at.At(m.line), hooks.BadShape, hooks.Observed, "The whole file is skipped: "+m.reason+".", m.fix)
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
