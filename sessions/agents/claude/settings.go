package claude

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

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
func (a Agent) Load(site workspace.Site, dir string) hooks.Config {
	return a.LoadWith(site, dir, hooks.Options{})
}

// LoadWith implements hooks.Extensible.
func (Agent) LoadWith(site workspace.Site, dir string, options hooks.Options) hooks.Config {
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
	managed := "etc/claude-code"
	if runtime.GOOS == "darwin" {
		managed = "Library/Application Support/ClaudeCode"
	}
	s.Load(site,
		s.userLayer(),
		s.layer("project", filepath.Join(dir, ".claude/settings.json")),
		s.layer("local", filepath.Join(dir, ".claude/settings.local.json")),
		s.layer("managed", filepath.Join(site.System, managed, "managed-settings.json")),
	)
	return s
}

// read takes in one file, unless a mistake in it costs the whole file.
func (s *settings) read(_ *hooks.Config, file hooks.File) {
	dropFile := func(line int, reason, fix string) {
		s.Drop(file.At(line), hooks.BadShape, hooks.Observed,
			"The whole file is skipped, its permission rules and env too: "+reason+".", fix)
	}
	if line, reason := checkSettings(file.Root); reason != "" {
		dropFile(line, reason, "Correct that setting, or remove it.")
		return
	}
	if stray, found := strayGuard(file.Root, ""); found {
		dropFile(stray.Line, stray.Key+` is not directly under the "hooks" key`, wrapFix)
		return
	}
	loaded, m := readEvents(&s.Config, file.Place, file.Root.Get("hooks"))
	if m != nil {
		dropFile(m.line, m.reason, m.fix)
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
	for _, variable := range file.Root.Get("env").Without(configVar).Fields() {
		s.Env[variable.Key] = variable.Value.Text
	}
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
	remove := func(file hooks.File, key string, keepManaged bool, basis hooks.Basis) {
		count := len(s.Hooks)
		s.Hooks = slices.DeleteFunc(s.Hooks, func(h hooks.Hook) bool { return !keepManaged || h.Scope != "managed" })
		if count > len(s.Hooks) {
			s.Drop(file.At(file.Root.Get(key).Line), hooks.Disabled, basis,
				fmt.Sprintf("%s is true here, which turns off the user, project and local hooks (%d).", key,
					count-len(s.Hooks)), "Remove "+key+" if they should run.")
		}
	}
	if by != nil {
		remove(*by, key, by.Scope != "managed", hooks.Observed)
	}
	if managed := s.layers["managed"]; managed.Root.Get("allowManagedHooksOnly").True() {
		remove(managed, "allowManagedHooksOnly", true, hooks.Documented)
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
	for _, m := range root.Fields() {
		if slices.Contains([]string{"hooks", "permissions", "disableAllHooks"}, m.Key) {
			layer = layer.With(m.Key, m.Value)
		}
	}
	if enabled := root.Get("enabledPlugins"); enabled != nil {
		layer = layer.With("enabledPlugins", enabled)
	}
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
