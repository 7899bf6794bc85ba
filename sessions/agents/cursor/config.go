package cursor

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	projectScope = "project"
	promptType   = "prompt"
)

var dialect = doc.Dialect{Comments: true, BOM: true}

// source is a file that may hold hooks.
type source struct {
	scope, path string
	dir         string // where its hooks run
	movesTo     string // set for a file that is not read: where its hooks belong
}

// beside is a source whose hooks run in the file's own folder.
func beside(scope, path string) source {
	return source{scope: scope, path: path, dir: filepath.Dir(path)}
}

// managedFile takes either platform's place, so that one lab serves on both.
func managedFile(site workspace.Site, linux, mac string) string {
	path := filepath.Join(site.System, "etc", linux, "hooks.json")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	return filepath.Join(site.System, "Library/Application Support", mac, "hooks.json")
}

type loader struct {
	hooks.Config
	agent *Agent
	site  workspace.Site
}

// Load implements hooks.Agent. The folder it starts in is the workspace's root.
func (a *Agent) Load(site workspace.Site, root string) hooks.Config {
	l := loader{agent: a, site: site}
	own := a.profile.Folder + "/hooks.json"
	stray := source{scope: projectScope, path: filepath.Join(root, a.profile.Folder, "hooks/hooks.json"), movesTo: own}
	for _, s := range distinct(append(a.sources(site, root), stray)) {
		if s.movesTo != "" {
			l.unread(s)
		} else {
			l.file(s)
		}
	}
	for _, s := range distinct(claudeSources(site, root)) {
		if a.readsClaude {
			l.claudeFile(s)
		} else if len(l.Hooks) == 0 && s.scope != claudeUserScope {
			// Beside hooks that do load, these are just another agent's.
			s.movesTo = own
			l.unread(s)
		}
	}
	for _, s := range distinct(a.serverFiles(site, root)) {
		file := l.Read(site, s.path, s.scope, dialect, hooks.Assumed)
		l.AddServers(file.Place, file.Root.Get("mcpServers"))
	}
	return l.Config
}

// distinct keeps a file from loading twice when the workspace is the home folder.
func distinct(all []source) (kept []source) {
	for _, s := range all {
		if !slices.ContainsFunc(kept, func(k source) bool { return k.path == s.path }) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (l *loader) unread(s source) {
	file := hooks.Peek(l.site, s.path, s.scope)
	if events := file.Root.Get("hooks"); len(events.Fields()) > 0 {
		l.Drop(file.At(events.Line), hooks.WrongPlace, hooks.Documented,
			l.agent.profile.Name+" does not load hooks from this file.", "Put them in "+s.movesTo+".")
	}
}

func (l *loader) file(s source) {
	file := l.Read(l.site, s.path, s.scope, dialect, hooks.Assumed)
	if file.Root == nil {
		return
	}
	if version := file.Root.Get("version"); !isCount(version) || version.Float() < 1 {
		l.Drop(file.At(cmp.Or(version, file.Root).Line), hooks.BadShape, l.agent.borrowed,
			`The whole file is skipped: it needs a "version" that is a positive whole number.`, `Put "version": 1 at the top, beside "hooks".`)
		return
	}
	for _, m := range file.Root.Fields() {
		if _, isEvent := l.agent.profile.Event(m.Key); isEvent {
			l.Drop(file.At(m.Line), hooks.BadShape, hooks.Documented, m.Key+" does nothing at the top level of the file.", `Put it inside "hooks": {…}.`)
		} else if m.Key == "hooks" && !m.Value.Is(doc.Map) {
			l.Drop(file.At(m.Line), hooks.BadShape, hooks.Documented, `"hooks" is not an object keyed by event, so nothing loads.`, `Write "hooks": {"EVENT": [{"command": "…"}]}.`)
		}
	}
	for _, event := range file.Root.Get("hooks").Fields() {
		l.event(file.At(event.Line), s, event)
	}
}

func (l *loader) event(at hooks.Place, s source, event doc.Member) {
	profile := l.agent.profile
	switch _, known := profile.Event(event.Key); {
	case known && event.Value.Is(doc.List):
		for _, entry := range event.Value.Items {
			l.entry(at.At(entry.Line), s, event.Key, entry)
		}
	case known:
		l.Drop(at, hooks.BadShape, hooks.Assumed, event.Key+" is skipped: it should be a list of entries.", `Write it as [{"command": "…"}].`)
	case slices.ContainsFunc(editorEvents, func(e hooks.EventSpec) bool { return e.Name == event.Key }):
		l.Drop(at, hooks.UnknownEvent, hooks.Documented, profile.Name+" leaves out Cursor's "+event.Key+", so these hooks are skipped.", "Keep it only in a file that Cursor reads too.")
	case claudeEvents[event.Key] != "":
		l.Drop(at, hooks.UnknownEvent, hooks.Assumed, event.Key+" is Claude Code's name for the event, so these hooks are skipped.", "Rename it "+claudeEvents[event.Key]+".")
	case event.Value.Is(doc.List):
		l.DropUnknown(at, profile, event.Key)
	}
}

func (l *loader) entry(at hooks.Place, s source, event string, entry *doc.Node) {
	if reason, fix := checkEntry(entry); reason != "" {
		l.Drop(at, hooks.BadShape, hooks.Assumed, "This entry is skipped: "+reason+".", fix)
		return
	}
	kind := typeOf(entry)
	l.Hooks = append(l.Hooks, hooks.Hook{
		Event: event, Matcher: entry.Get("matcher").Str(), Type: kind, Command: entry.Get(kind).Str(), Place: at.At(entry.Get(kind).Line),
		Timeout: entry.Get("timeout").Float(), Dir: s.dir, Entry: entry,
	})
}

// typeOf is an entry's type, which is also the key that holds its text.
func typeOf(entry *doc.Node) string { return cmp.Or(entry.Get("type").Str(), hooks.CommandType) }

func checkEntry(entry *doc.Node) (reason, fix string) {
	wrong := func(key string, kind doc.Kind) bool { return entry.Get(key) != nil && !entry.Get(key).Is(kind) }
	switch kind, limit := typeOf(entry), entry.Get("loop_limit"); {
	case entry.Get("hooks") != nil && entry.Get(kind) == nil:
		return "it is a matcher group, and this format has none", `Put each command directly under the event: {"command": "…", "matcher": "…"}.`
	case kind != hooks.CommandType && kind != promptType:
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
