package cursor

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const projectScope = "project"

var format = hooks.JSON(doc.Dialect{Comments: true, BOM: true})

// managedFile takes either platform's place, so that one lab serves on both.
func managedFile(site workspace.Site, linux, mac string) string {
	path := filepath.Join(site.System, "etc", linux, "hooks.json")
	if _, err := site.Files.Stat(path); err == nil {
		return path
	}
	return filepath.Join(site.System, "Library/Application Support", mac, "hooks.json")
}

// source is a file whose hooks run in dir, or else in the file's own folder.
func source(scope, path, dir string, read func(*hooks.Config, hooks.File)) hooks.Source {
	dir = cmp.Or(dir, filepath.Dir(path))
	return hooks.Source{Scope: scope, Path: path, Dir: dir, Format: format, Basis: hooks.Assumed, Read: read}
}

// Load implements hooks.Agent. The folder it starts in is the workspace's root.
func (a *Agent) Load(site workspace.Site, root string, _ hooks.Options) (config hooks.Config) {
	own := a.profile.Folder + "/hooks.json"
	config.Load(site, a.sources(a, site, root)...)
	config.Load(site, a.unread(projectScope, filepath.Join(root, a.profile.Folder, "hooks/hooks.json"), own))
	if a.plugins != nil {
		a.loadPlugins(&config, site, root)
	}
	if a.readsClaude {
		config.Load(site, claudeSources(site, root)...)
	} else if len(config.Hooks) == 0 { // beside hooks that do load, these are just another agent's
		for _, s := range claudeSources(site, root)[:2] {
			config.Load(site, a.unread(s.Scope, s.Path, own))
		}
	}
	return config
}

// unread is a file that the program does not read. Its hooks belong in another.
func (a *Agent) unread(scope, path, belong string) hooks.Source {
	return hooks.Source{Scope: scope, Path: path, Read: func(c *hooks.Config, file hooks.File) {
		if events := file.Root.Get("hooks"); len(events.Fields()) > 0 {
			c.Drop(file.At(events.Line), hooks.WrongPlace, hooks.Documented,
				a.profile.Name+" does not load hooks from this file.", "Put them in "+belong+".")
		}
	}}
}

func (a *Agent) readHooks(c *hooks.Config, file hooks.File) {
	if version := file.Root.Get("version"); !isCount(version) || version.Float() < 1 {
		c.Drop(file.At(cmp.Or(version, file.Root).Line), hooks.BadShape, a.borrowed,
			`The whole file is skipped: it needs a "version" that is a positive whole number.`,
			`Put "version": 1 at the top, beside "hooks".`)
		return
	}
	for _, m := range file.Root.Fields() {
		if _, isEvent := a.profile.Event(m.Key); isEvent {
			c.Drop(file.At(m.Line), hooks.BadShape, hooks.Documented,
				m.Key+" does nothing at the top level of the file.", `Put it inside "hooks": {…}.`)
		} else if m.Key == "hooks" && !m.Value.Is(doc.Map) {
			c.Drop(file.At(m.Line), hooks.BadShape, hooks.Documented,
				`"hooks" is not an object keyed by event, so nothing loads.`, `Write "hooks": {"EVENT": [{"command": "…"}]}.`)
		}
	}
	for _, event := range file.Root.Get("hooks").Fields() {
		a.readEvent(c, file, event)
	}
}

func (a *Agent) readEvent(c *hooks.Config, file hooks.File, event doc.Member) {
	profile, at := a.profile, file.At(event.Line)
	switch _, known := profile.Event(event.Key); {
	case known && event.Value.Is(doc.List):
		for _, entry := range event.Value.Items {
			readEntry(c, file, event.Key, entry)
		}
	case known:
		c.Drop(at, hooks.BadShape, hooks.Assumed,
			event.Key+" is skipped: it should be a list of entries.", `Write it as [{"command": "…"}].`)
	case slices.ContainsFunc(editorEvents, func(e hooks.EventSpec) bool { return e.Name == event.Key }):
		c.Drop(at, hooks.UnknownEvent, hooks.Documented,
			profile.Name+" leaves out Cursor's "+event.Key+", so these hooks are skipped.", "Keep it only in a file that Cursor reads too.")
	case claudeEvents[event.Key] != "":
		c.Drop(at, hooks.UnknownEvent, hooks.Assumed,
			event.Key+" is Claude Code's name for the event, so these hooks are skipped.", "Rename it "+claudeEvents[event.Key]+".")
	case event.Value.Is(doc.List):
		c.DropUnknown(at, profile, event.Key)
	}
}

func readEntry(c *hooks.Config, file hooks.File, event string, entry *doc.Node) {
	at := file.At(entry.Line)
	if reason, fix := checkEntry(entry); reason != "" {
		c.Drop(at, hooks.BadShape, hooks.Assumed, hooks.EntrySkipped+": "+reason+".", fix)
		return
	}
	kind := typeOf(entry)
	c.Hooks = append(c.Hooks, hooks.Hook{
		Event: event, Matcher: entry.Get("matcher").Str(), Type: kind, Command: entry.Get(kind).Str(), Place: at.At(entry.Get(kind).Line),
		Timeout: entry.Get("timeout").Float(), Dir: file.Dir, Entry: entry,
	})
}

// typeOf is an entry's type, which is also the key that holds its text.
func typeOf(entry *doc.Node) string { return cmp.Or(entry.Get("type").Str(), hooks.CommandType) }

func checkEntry(entry *doc.Node) (reason, fix string) {
	wrong := func(key string, kind doc.Kind) bool { return entry.Get(key) != nil && !entry.Get(key).Is(kind) }
	switch kind, limit := typeOf(entry), entry.Get("loop_limit"); {
	case entry.Get("hooks") != nil && entry.Get(kind) == nil:
		return "it is a matcher group, and this format has none",
			`Put each command directly under the event: {"command": "…", "matcher": "…"}.`
	case kind != hooks.CommandType && kind != hooks.PromptType:
		return "there is no type " + kind, `Use "command" or "prompt".`
	case entry.Get(kind).Str() == "":
		return `it needs "` + kind + `" as text`, `Write it as {"` + kind + `": "…"}.`
	case wrong("matcher", doc.String):
		return `"matcher" should be text`, `Write one pattern, such as "Shell|Write".`
	case wrong("timeout", doc.Number):
		return `"timeout" should be a number`, "Give seconds, without quotes."
	case wrong("failClosed", doc.Bool):
		return `"failClosed" should be true or false`, "Write it without quotes."
	case wrong("loop_limit", doc.Null) && !isCount(limit):
		return `"loop_limit" should be a whole number or null`, "Write it without quotes."
	}
	return "", ""
}

func isCount(n *doc.Node) bool {
	return n.Is(doc.Number) && n.Float() >= 0 && n.Float() == math.Trunc(n.Float())
}
