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
	marketplaceFile = ".claude-plugin/marketplace.json"
	// PluginsVar moves the folder of installed plugins and their data.
	PluginsVar = "CLAUDE_CODE_PLUGIN_CACHE_DIR"
)

// PluginsDir holds the records of marketplaces and installed plugins, and the plugins' data.
func PluginsDir(site workspace.Site) string {
	return cmp.Or(site.Env.Get(PluginsVar), filepath.Join(ConfigDir(site), "plugins"))
}

// loadPlugins adds those that are given by folder, and then those that the settings enable.
func (s *settings) loadPlugins(options hooks.Options) {
	var plugins []plugin
	for _, dir := range slices.Concat(s.site.Plugins, options.PluginDirs) {
		p := plugin{root: workspace.Abs(s.site.Project, dir), marketplace: inline}
		if slices.Contains(s.site.Plugins, dir) { // its author wants to see it as those who install it will
			p.entry = ownEntry(s.site, p.root)
		}
		if _, err := s.site.Files.ReadDir(p.root); err != nil {
			s.Drop(hooks.Place{File: dir, Line: 1, Scope: pluginScope}, hooks.WrongPlace, hooks.Observed,
				"There is no such folder, so no plugin loads from it.", "Correct the path under plugin_dirs.")
		} else if p = openPlugin(s.site, p); !hasPlugin(plugins, p.name) {
			plugins = append(plugins, p)
		}
	}
	given := len(plugins)
	choices, marketplaces := s.pluginChoices(), map[string]hooks.File{}
	for _, choice := range choices {
		name, from, _ := strings.Cut(choice.id, "@")
		if !choice.on || hasPlugin(plugins[:given], name) { // a folder takes the place of the installed version
			continue
		}
		if p, found := s.locate(plugin{name: name, marketplace: from}, choice.Place, options, marketplaces); found {
			plugins = append(plugins, openPlugin(s.site, p))
		}
	}
	for _, p := range plugins {
		if s.Plugins = append(s.Plugins, p.root); s.mayLoad(p, plugins, choices) {
			loadPlugin(&s.Config, s.site, p)
		}
	}
}

// ownEntry is what the project, if it is a marketplace, says of the plugin in a folder. A folder that it lists twice has none.
func ownEntry(site workspace.Site, root string) hooks.File {
	listed := listedPlugins(openMarketplace(new(hooks.Config), site, site.Project), site.Project)
	if listed = slices.DeleteFunc(listed, func(p plugin) bool { return p.root != root }); len(listed) == 1 {
		return listed[0].entry
	}
	return hooks.File{}
}

func hasPlugin(all []plugin, name string) bool {
	return slices.ContainsFunc(all, func(p plugin) bool { return p.name == name })
}

// mayLoad reports whether a plugin is on, and has the plugins that it depends on.
func (s *settings) mayLoad(p plugin, all []plugin, choices []pluginChoice) bool {
	manifest, id := p.manifest, p.id()
	turnedOn := slices.ContainsFunc(choices, func(c pluginChoice) bool { return c.id == id && c.on })
	if flag := manifest.Root.Get("defaultEnabled"); flag.False() && !turnedOn {
		s.Drop(manifest.At(flag.Line), hooks.Disabled, hooks.Observed, "The plugin is off until the settings enable it.",
			`Set "`+p.id()+`" to true under enabledPlugins.`)
		return false
	}
	for _, needed := range manifest.Root.Get("dependencies").Elements() {
		if name, _, _ := strings.Cut(cmp.Or(needed.Str(), needed.Get("name").Str()), "@"); !hasPlugin(all, name) {
			s.Drop(manifest.At(needed.Line), hooks.Disabled, hooks.Observed,
				"The plugin is off, since it depends on "+name+", which is not loaded.", "Load or enable that plugin too.")
			return false
		}
	}
	return true
}

// pluginChoice is an entry of enabledPlugins.
type pluginChoice struct {
	hooks.Place
	id string
	on bool
}

// pluginChoices has each plugin's entry from the highest layer that names it.
func (s *settings) pluginChoices() (choices []pluginChoice) {
	for _, scope := range scopes {
		file := s.layers[scope]
		for _, m := range file.Root.Get("enabledPlugins").Fields() {
			choices = slices.DeleteFunc(choices, func(c pluginChoice) bool { return c.id == m.Key })
			choices = append(choices, pluginChoice{file.At(m.Line), m.Key, m.Value.True() || m.Value.Is(doc.List)})
		}
	}
	return choices
}

// locate finds an enabled plugin's folder, or says why it does not load. The marketplaces are those read so far.
func (s *settings) locate(p plugin, at hooks.Place, options hooks.Options, marketplaces map[string]hooks.File) (plugin, bool) {
	if p.marketplace == "" {
		s.Drop(at, hooks.BadShape, hooks.Observed, "The plugin "+p.name+" is named without its marketplace, so it does not load.",
			"Write it as "+p.name+"@MARKETPLACE.")
		return p, false
	}
	dir, inPlace, withheld := s.marketplaceDir(p.marketplace, options)
	if withheld != nil {
		if !slices.Contains(s.Dropped, *withheld) {
			s.Dropped = append(s.Dropped, *withheld)
		}
		return p, false
	}
	if _, read := marketplaces[dir]; !read && dir != "" {
		marketplaces[dir] = openMarketplace(&s.Config, s.site, dir)
	}
	list := marketplaces[dir]
	for _, listed := range listedPlugins(list, dir) {
		if listed.name == p.name {
			p.root, p.entry = listed.root, listed.entry
		}
	}
	if list.Root != nil && p.entry.Root == nil && inPlace {
		s.Drop(at, hooks.BadShape, hooks.Observed, "The marketplace "+p.marketplace+" lists no plugin "+p.name+", so none loads.",
			"Use a name from "+list.File+".")
		return p, false
	}
	if !inPlace || p.root == "" {
		p.root = cmp.Or(s.installPath(p.id()), p.root)
	}
	if _, err := s.site.Files.ReadDir(p.root); p.root == "" || err != nil {
		reason := "It enables the plugin " + p.id() + ", which is not installed on this machine."
		s.Unexamined = append(s.Unexamined, hooks.Unexamined{File: at.File, Reason: reason})
		return p, false
	}
	return p, true
}

// marketplaceDir finds a marketplace on this machine. The plugins of one that is a plain folder run in place.
// If it is declared to no effect, withheld says why.
func (s *settings) marketplaceDir(name string, options hooks.Options) (dir string, inPlace bool, withheld *hooks.Dropped) {
	known := s.record("known_marketplaces.json").Get(name)
	if dir = known.Get("installLocation").Str(); dir != "" {
		return strings.TrimSuffix(dir, "/"+marketplaceFile), localSource(known) != "", nil
	}
	for _, scope := range slices.Backward(scopes) {
		file := s.layers[scope]
		declared := file.Root.Get("extraKnownMarketplaces", name)
		withhold := func(reason, fix string) *hooks.Dropped {
			return &hooks.Dropped{Place: file.At(declared.Line), Fault: hooks.Untrusted, Reason: reason, Fix: fix, Basis: hooks.Observed}
		}
		switch path := localSource(declared); {
		case path == "":
		case (scope == "project" || scope == "local") && !Trusted(s.site, options):
			withheld = withhold("The plugins of the marketplace "+name+" do not load until the user trusts this folder.", trustFix)
		case !filepath.IsAbs(path):
			withheld = withhold("The path of the marketplace "+name+" is relative, so its plugins do not load on a first run.",
				"Add the marketplace once, with claude plugin marketplace add, or give its absolute path.")
		default:
			return strings.TrimSuffix(path, "/"+marketplaceFile), true, nil
		}
	}
	return "", false, withheld
}

// localSource is the path of a declared marketplace, or "" if it has to be fetched.
func localSource(declared *doc.Node) string {
	if kind := declared.Get("source", "source").Str(); kind != "directory" && kind != "file" {
		return ""
	}
	return declared.Get("source", "path").Str()
}

// record reads one of the program's own files about plugins.
func (s *settings) record(name string) *doc.Node {
	return hooks.Peek(s.site, filepath.Join(PluginsDir(s.site), name), "user").Root
}

// installPath is the folder of a plugin's installed copy: the one for this project, or else the first.
func (s *settings) installPath(id string) (path string) {
	for _, install := range oneOrMany(s.record("installed_plugins.json").Get("plugins", id)) {
		if path == "" || install.Get("projectPath").Str() == s.site.Original(s.site.Project) {
			path = install.Get("installPath").Str()
		}
	}
	return path
}

// openMarketplace reads the list of the marketplace in a folder. Its root is nil if the program would reject it.
func openMarketplace(c *hooks.Config, site workspace.Site, dir string) hooks.File {
	source := hooks.Source{Scope: "marketplace", Path: filepath.Join(dir, marketplaceFile), Format: settingsFormat, Basis: hooks.Observed}
	file := c.Open(site, source)
	needed := shape{kinds: map[string]doc.Kind{"name": doc.String, "plugins": doc.List}, needs: []string{"name", "plugins"}}
	if line, reason := needed.check(file.Root); reason != "" {
		c.Drop(file.At(line), hooks.BadShape, hooks.Documented, "No plugin loads from this marketplace: "+reason+".",
			`Give it a "name", an "owner" and a list of "plugins".`)
		file.Root = nil
	}
	return file
}

// listedPlugins are a marketplace's entries. One that does not lie in its folder has no root.
func listedPlugins(list hooks.File, dir string) (all []plugin) {
	for _, entry := range list.Root.Get("plugins").Elements() {
		p := plugin{name: entry.Get("name").Str(), marketplace: list.Root.Get("name").Str()}
		p.entry = hooks.File{Place: hooks.Place{File: list.File, Line: entry.Line, Scope: pluginScope}, Root: entry}
		source, base := entry.Get("source").Str(), list.Root.Get("metadata", "pluginRoot").Str()
		switch {
		case !filepath.IsLocal(source):
		case source == "." || strings.HasPrefix(source, "./"):
			p.root = filepath.Join(dir, source)
		case base != "":
			p.root = filepath.Join(dir, base, source)
		}
		all = append(all, p)
	}
	return all
}
