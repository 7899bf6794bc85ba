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

// settings is all the layers, added up.
type settings struct {
	hooks.Config
	allow     map[string][]string // by layer
	ask, deny []string
	env       map[string]string
}

var settingsDialect = doc.Dialect{BOM: true}

func userFile(site workspace.Site) string { return filepath.Join(site.Home, ".claude/settings.json") }

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string) hooks.Config { return load(site, dir).Config }

func load(site workspace.Site, dir string) settings {
	s := settings{allow: map[string][]string{}, env: map[string]string{}}
	managed := "etc/claude-code"
	if runtime.GOOS == "darwin" {
		managed = "Library/Application Support/ClaudeCode"
	}
	layers := map[string]hooks.File{}
	for _, source := range [][2]string{
		{"user", userFile(site)},
		{"project", filepath.Join(dir, ".claude/settings.json")},
		{"local", filepath.Join(dir, ".claude/settings.local.json")},
		{"managed", filepath.Join(site.System, managed, "managed-settings.json")},
	} {
		file := s.Read(site, source[1], source[0], settingsDialect, hooks.Observed)
		if file.Root != nil && s.add(file) {
			layers[file.Scope] = file
		}
	}
	s.disable(layers)
	s.noteMisplaced(site, dir)
	s.loadServers(site, dir, layers)
	return s
}

// add takes in one file, unless a mistake in it costs the whole file.
func (s *settings) add(file hooks.File) bool {
	dropFile := func(line int, reason, fix string) bool {
		s.Drop(file.At(line), hooks.BadShape, hooks.Observed,
			"The whole file is skipped, its permission rules and env too: "+reason+".", fix)
		return false
	}
	if line, reason := checkSettings(file.Root); reason != "" {
		return dropFile(line, reason, "Correct that setting, or remove it.")
	}
	const groupFix = `Write each group as {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.`
	if stray, found := strayGuard(file.Root, ""); found {
		return dropFile(stray.Line, stray.Key+` is not directly under the "hooks" key`, `Put the events inside "hooks": {…}.`)
	}
	if group := file.Root.Get("hooks", "hooks"); group.Is(doc.List) {
		return dropFile(group.Line, `"hooks" holds a group where the names of events should be`, `Put the group in a list under an event, such as "PreToolUse".`)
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
				return dropFile(m.Line, m.Reason+", and under "+event.Key+" one bad entry is enough", groupFix)
			}
			s.Drop(file.At(m.Line), hooks.BadShape, hooks.Observed, "This entry is skipped: "+m.Reason+".", groupFix)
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
			s.Drop(file.At(m.Line), hooks.BadShape, hooks.Observed, m.Key+` is outside the "hooks" key, so it is not read.`, `Put the events inside "hooks": {…}.`)
		}
	}
	rules := func(kind string) []string {
		if file.Scope == "user" {
			return fromUserFolder(file.Root.Get("permissions", kind).Strings())
		}
		return file.Root.Get("permissions", kind).Strings()
	}
	s.allow[file.Scope], s.ask, s.deny = rules("allow"), append(s.ask, rules("ask")...), append(s.deny, rules("deny")...)
	for _, variable := range file.Root.Get("env").Fields() {
		s.env[variable.Key] = variable.Value.Text
	}
	return true
}

// disable applies disableAllHooks. A project's false does not undo a user's true; a local one does.
func (s *settings) disable(layers map[string]hooks.File) {
	const key = "disableAllHooks"
	var by *hooks.File
	for _, scope := range []string{"user", "project", "local", "managed"} {
		switch file := layers[scope]; {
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
				fmt.Sprintf("%s is true here, which turns off the user, project and local hooks (%d).", key, count-len(s.Hooks)), "Remove "+key+" if they should run.")
		}
	}
	if by != nil {
		remove(*by, key, by.Scope != "managed", hooks.Observed)
	}
	if managed := layers["managed"]; managed.Root.Get("allowManagedHooksOnly").True() {
		remove(managed, "allowManagedHooksOnly", true, hooks.Documented)
	}
}

// noteMisplaced reports hooks in files that Claude Code never opens.
func (s *settings) noteMisplaced(site workspace.Site, dir string) {
	for _, name := range []string{".claude/hooks.json", ".claude/hooks/hooks.json", ".claude/hooks/settings.json", "settings.json"} {
		file := hooks.Peek(site, filepath.Join(dir, name), "project")
		if slices.ContainsFunc(profile.EventNames(), func(event string) bool {
			return file.Root.Get(event) != nil || file.Root.Get("hooks", event) != nil
		}) {
			s.Drop(file.Place, hooks.WrongPlace, hooks.Observed, "Claude Code does not read this file.", `Move its events under "hooks" in .claude/settings.json.`)
		}
	}
}
