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

var settingsFormat = hooks.JSON(doc.Dialect{BOM: true})

// configDir holds the user's settings and transcripts.
func configDir(site workspace.Site) string {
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
	return s.layer("user", filepath.Join(configDir(s.site), "settings.json"))
}

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string) hooks.Config {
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
	s.disable()
	for _, name := range []string{".claude/hooks.json", ".claude/hooks/hooks.json", ".claude/hooks/settings.json", "settings.json"} {
		s.Load(site, hooks.Source{Scope: "project", Path: filepath.Join(dir, name), Read: noteMisplaced})
	}
	s.loadServers(dir)
	return s.Config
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
		dropFile(stray.Line, stray.Key+` is not directly under the "hooks" key`, `Put the events inside "hooks": {…}.`)
		return
	}
	if group := file.Root.Get("hooks", "hooks"); group.Is(doc.List) {
		dropFile(group.Line, `"hooks" holds a group where the names of events should be`,
			`Put the group in a list under an event, such as "PreToolUse".`)
		return
	}
	var loaded []hooks.Hook
	for _, event := range file.Root.Get("hooks").Fields() {
		if _, known := profile.Event(event.Key); !known {
			s.DropUnknown(file.At(event.Line), profile, event.Key)
			continue
		}
		sound, mistakes := hooks.ReadGroups(file.Place, event, checkHandler)
		for _, m := range mistakes {
			if guards(event.Key) && !event.Value.Is(doc.Null) {
				dropFile(m.Line, m.Reason+", and under "+event.Key+" one bad entry is enough", hooks.GroupFix)
				return
			}
			s.Drop(file.At(m.Line), hooks.BadShape, hooks.Observed, "This entry is skipped: "+m.Reason+".", hooks.GroupFix)
		}
		loaded = append(loaded, sound...)
	}
	for _, hook := range loaded {
		hook.Async = hook.Entry.Get("async").True()
		if args := hook.Entry.Get("args"); args != nil {
			hook.Args = append([]string{}, args.Strings()...)
		}
		s.Hooks = append(s.Hooks, hook)
	}
	for _, m := range file.Root.Fields() {
		if _, isEvent := profile.Event(m.Key); isEvent {
			s.Drop(file.At(m.Line), hooks.BadShape, hooks.Observed,
				m.Key+` is outside the "hooks" key, so it is not read.`, `Put the events inside "hooks": {…}.`)
		}
	}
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
	for _, scope := range []string{"user", "project", "local", "managed"} {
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
	holds := func(event string) bool { return file.Root.Get(event) != nil || file.Root.Get("hooks", event) != nil }
	if slices.ContainsFunc(profile.EventNames(), holds) {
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
	return layer
}

// stateFile holds the user's MCP servers among the program's own state, so a fault in it is not reported as a hook's.
func stateFile(site workspace.Site) hooks.File {
	dir := site.Home
	if site.Env.Get(configVar) != "" {
		dir = configDir(site)
	}
	return hooks.Peek(site, filepath.Join(dir, ".claude.json"), "user")
}
