package opencode

import (
	"cmp"
	"path/filepath"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/workspace"
)

var format = hooks.JSON(doc.Dialect{Comments: true, TrailingCommas: true, BOM: true})

// folder is one in which OpenCode looks for opencode.json, and perhaps for plugins.
type folder struct {
	path, scope string
	hasPlugins  bool
}

// folders lists them in the order in which they are read.
func folders(site workspace.Site, dir string) []folder {
	global := filepath.Join(cmp.Or(site.Env.Get("XDG_CONFIG_HOME"), filepath.Join(site.Home, ".config")), "opencode")
	var plain, own []folder
	for ; ; dir = filepath.Dir(dir) {
		plain = slices.Insert(plain, 0, folder{dir, "project", false})
		own = append(own, folder{filepath.Join(dir, profile.Folder), "project", true})
		if rel, inside := workspace.Within(site.Project, dir); !inside || rel == "." {
			break
		}
	}
	return slices.Concat([]folder{{global, "global", false}}, plain, []folder{{global, "global", true}},
		own, []folder{{filepath.Join(site.Home, profile.Folder), "user", true}})
}

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string, _ hooks.Options) hooks.Config {
	config, _ := load(site, dir)
	return config
}

// load also returns the settings, merged.
func load(site workspace.Site, dir string) (config hooks.Config, settings *doc.Node) {
	reader, read := plugins.Reader{Site: site, Profile: profile, Config: &config}, map[string]bool{}
	settings = doc.Object()
	for _, f := range folders(site, dir) {
		for _, name := range []string{"opencode.json", "opencode.jsonc"} {
			if path := filepath.Join(f.path, name); !read[path] {
				read[path] = true
				file := config.Open(site, hooks.Source{Scope: f.scope, Path: path, Format: format, Basis: hooks.Assumed})
				reader.List(file)
				readSettings(&config, file)
				settings = mergeDeep(settings, file.Root)
			}
		}
		if f.hasPlugins {
			reader.Folder(f.path, f.scope)
		}
	}
	reader.Read()
	return config, settings
}

func readSettings(c *hooks.Config, file hooks.File) {
	for _, m := range file.Root.Fields() {
		switch at := file.At(m.Line); {
		case m.Key == "plugins", m.Key == "plugin" && !m.Value.Is(doc.List):
			c.Drop(at, hooks.BadShape, hooks.Documented,
				`No plugin loads from here: OpenCode reads a list under "plugin".`, `Write "plugin": ["./PATH.ts"].`)
		case m.Key == "hooks":
			c.Drop(at, hooks.WrongPlace, hooks.Documented,
				"OpenCode takes no hooks from its settings.", "Write a plugin in .opencode/plugins/.")
		}
	}
	for _, m := range file.Root.Get("mcp").Fields() {
		c.Servers = slices.DeleteFunc(c.Servers, func(s hooks.Server) bool { return s.Name == m.Key })
		server := hooks.Server{Name: m.Key, Place: file.At(m.Line), Env: m.Value.Get("environment").Texts()}
		if words := m.Value.Get("command").Strings(); len(words) > 0 {
			server.Command, server.Args = words[0], words[1:]
		}
		if !m.Value.Get("enabled").False() {
			c.Servers = append(c.Servers, server)
		}
	}
}

func mergeDeep(base, over *doc.Node) *doc.Node {
	for _, m := range over.Fields() {
		if inner := base.Get(m.Key); inner.Is(doc.Map) && m.Value.Is(doc.Map) {
			m.Value = mergeDeep(inner, m.Value)
		}
		base = base.With(m.Key, m.Value)
	}
	return base
}
