package claude

import (
	"maps"
	"path/filepath"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const configVar = "CLAUDE_CONFIG_DIR"

// scopes are the layers of settings, lowest first.
var scopes = []string{"user", "project", "local", "managed"}

var settingsFormat = hooks.JSON(doc.Dialect{BOM: true})

// ConfigDir holds the user's settings and transcripts.
func ConfigDir(site workspace.Site) string {
	if dir := site.Env.Get(configVar); dir != "" {
		return workspace.Abs(site.Project, dir)
	}
	return filepath.Join(site.Home, ".claude")
}

// settings is the layers that have loaded, added up.
type settings struct {
	hooks.Config
	site   workspace.Site
	layers map[string]hooks.File // by scope
}

func (s *settings) layer(scope, path string) hooks.Source {
	return hooks.Source{Scope: scope, Path: path, Format: settingsFormat, Basis: hooks.Observed, Read: s.read}
}

func (s *settings) userLayer() hooks.Source {
	return s.layer("user", filepath.Join(ConfigDir(s.site), "settings.json"))
}

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string, options hooks.Options) hooks.Config {
	s := loadSettings(site, dir)
	s.loadPlugins(options)
	s.loadDefinitions(dir, options)
	s.disable()
	for _, name := range []string{".claude/hooks.json", ".claude/hooks/hooks.json", ".claude/hooks/settings.json", "settings.json"} {
		s.Load(site, hooks.Source{Scope: "project", Path: filepath.Join(dir, name), Read: noteMisplaced})
	}
	s.loadServers(dir)
	return s.Config
}

func loadSettings(site workspace.Site, dir string) *settings {
	s := &settings{site: site, layers: map[string]hooks.File{}}
	s.Permissions.Allow, s.Env = map[string][]string{}, map[string]string{}
	s.Load(site,
		s.userLayer(),
		s.layer("project", filepath.Join(dir, ".claude/settings.json")),
		s.layer("local", filepath.Join(dir, ".claude/settings.local.json")),
		s.layer("managed", filepath.Join(site.ManagedDir("claude-code", "ClaudeCode"), "managed-settings.json")),
	)
	return s
}

// read takes in one file, unless a mistake in it costs the whole file.
func (s *settings) read(_ *hooks.Config, file hooks.File) {
	dropFile := func(m hooks.Mistake) {
		s.DropMistakes(file.Place, hooks.Observed, hooks.FileSkipped+", its permission rules and env too", m)
	}
	if line, reason := checkSettings(file.Root); reason != "" {
		dropFile(hooks.Mistake{Line: line, Reason: reason, Fix: "Correct that setting, or remove it."})
		return
	}
	if stray, found := strayGuard(file.Root, ""); found {
		dropFile(notUnderHooks(stray))
		return
	}
	loaded, m := readEvents(&s.Config, file.Place, file.Root.Get("hooks"))
	if m != nil {
		dropFile(*m)
		return
	}
	s.Hooks = append(s.Hooks, loaded...)
	noteUnwrapped(&s.Config, file)
	rules := func(kind string) []string {
		if file.Scope == "user" {
			return fromUserFolder(s.site, file.Root.Get("permissions", kind).Strings())
		}
		return file.Root.Get("permissions", kind).Strings()
	}
	p := &s.Permissions
	p.Allow[file.Scope], p.Ask, p.Deny = rules("allow"), append(p.Ask, rules("ask")...), append(p.Deny, rules("deny")...)
	maps.Copy(s.Env, file.Root.Get("env").Without(configVar).Texts())
	s.layers[file.Scope] = file
}

// disable applies disableAllHooks. A project's false does not undo a user's true; a local one does.
func (s *settings) disable() {
	const key = "disableAllHooks"
	var by *hooks.File
	for _, scope := range scopes {
		switch file := s.layers[scope]; {
		case file.Root.Get(key).True():
			by = &file
		case file.Root.Get(key).False() && scope != "project":
			by = nil
		}
	}
	turnOff := func(file hooks.File, key string, basis hooks.Basis, spared ...string) {
		s.TurnOff(file.At(file.Root.Get(key).Line), basis, key+" is true here, which turns off the user, project and local hooks (%d).",
			"Remove "+key+" if they should run.", spared...)
	}
	if by != nil && by.Scope == "managed" {
		turnOff(*by, key, hooks.Observed)
	} else if by != nil {
		turnOff(*by, key, hooks.Observed, "managed")
	}
	if managed := s.layers["managed"]; managed.Root.Get("allowManagedHooksOnly").True() {
		turnOff(managed, "allowManagedHooksOnly", hooks.Documented, "managed")
	}
}

// noteMisplaced reports hooks in a file that Claude Code never opens.
func noteMisplaced(c *hooks.Config, file hooks.File) {
	if holdsEvents(file.Root) {
		c.Drop(file.Place, hooks.WrongPlace, hooks.Observed,
			"Claude Code does not read this file.", `Move its events under "hooks" in .claude/settings.json.`)
	}
}

// UserLayer is the part of the user's settings that bears on hooks, and nothing else of them.
func UserLayer(site workspace.Site) *doc.Node {
	s, layer := settings{site: site}, doc.Object()
	root := s.Open(site, s.userLayer()).Root
	_, hasStray := strayGuard(root, "")
	if _, mistake := checkSettings(root); mistake != "" || hasStray {
		return layer // the program would skip the file for a key that is not copied
	}
	layer = root.Only("hooks", "permissions", "disableAllHooks", "enabledPlugins")
	folders := doc.Object() // any other marketplace would be fetched
	for _, m := range root.Get("extraKnownMarketplaces").Fields() {
		if localSource(m.Value) != "" {
			folders = folders.With(m.Key, m.Value)
			layer = layer.With("extraKnownMarketplaces", folders)
		}
	}
	return layer
}

// SettingsWith names a file of settings, other than the user's, that has a key. It is "" if there is none.
func SettingsWith(site workspace.Site, dir, key string) string {
	for scope, file := range loadSettings(site, dir).layers {
		if scope != "user" && file.Root.Get(key) != nil {
			return file.File
		}
	}
	return ""
}

// stateFile holds the user's MCP servers among the program's own state, so a fault in it is not reported as a hook's.
func stateFile(site workspace.Site) hooks.File {
	dir := site.Home
	if site.Env.Get(configVar) != "" {
		dir = ConfigDir(site)
	}
	return hooks.Peek(site, filepath.Join(dir, ".claude.json"), "user")
}
