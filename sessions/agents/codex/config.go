package codex

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	hooksFile   = ".codex/hooks.json"
	approvalFix = "Approve the hook in Codex's /hooks, or in a lab with `hooklab approve LAB`."

	userScope, projectScope, managedScope = "user", "project", "managed"
)

type loader struct {
	hooks.Config
	site   workspace.Site
	trust  trust
	off    *hooks.Place // of the features.hooks that counts, if it is false
	hashes []doc.Member // of the hooks that need approval, by their keys
}

// UserFolder is where the user's own settings, approvals and transcripts are.
func UserFolder(site workspace.Site) string {
	return cmp.Or(site.Env.Get("CODEX_HOME"), filepath.Join(site.Home, ".codex"))
}

// Load implements hooks.Agent. Each folder from the top of the project down to dir is a layer.
func (Agent) Load(site workspace.Site, dir string, options hooks.Options) hooks.Config {
	return load(site, dir, readTrust(site, options)).Config
}

func load(site workspace.Site, dir string, t trust) loader {
	const allOff, offFix = " here, which turns off the hooks of other files too (%d in all).", "Remove it if they should run."
	l := loader{site: site, trust: t}
	system := filepath.Join(site.System, "etc/codex")
	required := l.settings(managedScope, filepath.Join(system, "requirements.toml"))
	l.layer(managedScope, system)
	l.layer(userScope, UserFolder(site))
	for _, folder := range foldersDownTo(site.Project, dir) {
		if own := filepath.Join(folder, profile.Folder); own != UserFolder(site) {
			l.project(own)
		}
	}
	if only := required.Root.Get("allow_managed_hooks_only"); only.True() {
		l.TurnOff(required.At(only.Line), hooks.Observed, "allow_managed_hooks_only is true"+allOff, offFix, managedScope)
	}
	if l.off != nil && !required.Root.Get("features", "hooks").True() {
		l.TurnOff(*l.off, hooks.Observed, "features.hooks is false"+allOff, offFix)
	}
	return l
}

func foldersDownTo(top, dir string) []string {
	if dir == top || !workspace.Contains(top, dir) {
		return []string{dir}
	}
	return append(foldersDownTo(top, filepath.Dir(dir)), dir)
}

// project loads one of the project's layers. Of one that is not trusted, the hooks are only listed.
func (l *loader) project(folder string) {
	why := l.trust.distrusts(filepath.Dir(folder))
	if why == "" {
		l.layer(projectScope, folder)
		return
	}
	apart := loader{site: l.site, trust: l.trust}
	apart.layer(projectScope, folder)
	for _, hook := range apart.Hooks {
		hook.Unapproved = why
		l.Hooks = append(l.Hooks, hook)
	}
	l.Dropped = append(l.Dropped, slices.DeleteFunc(apart.Dropped, func(d hooks.Dropped) bool { return d.Fix == approvalFix })...)
	if apart.Hooks != nil {
		l.Drop(apart.Hooks[0].Place, hooks.Untrusted, hooks.Observed, why, "Start Codex there and trust it. "+approvalFix)
	}
}

func (l *loader) layer(scope, folder string) {
	path := filepath.Join(folder, "hooks.json")
	file := l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: hooks.JSON(doc.Strict), Basis: hooks.Observed})
	if stray := strayKey(file.Root); stray != nil {
		l.DropMistakes(file.Place, hooks.Observed, hooks.FileSkipped, *stray)
	} else {
		l.events(file, path, hooks.FileSkipped)
	}
	l.settings(scope, filepath.Join(folder, "config.toml"))
}

func strayKey(root *doc.Node) *hooks.Mistake {
	const fix = `Keep only "hooks" and "description" at the top, with the events inside "hooks": {…}.`
	for _, m := range root.Fields() {
		if m.Key != "hooks" && (m.Key != "description" || !optional(m.Value, doc.String)) {
			return &hooks.Mistake{Line: m.Line, Reason: fmt.Sprintf("Codex does not take the key %q at its top level", m.Key), Fix: fix}
		}
	}
	return nil
}

// settings loads a TOML file, in which any mistake keeps Codex from starting.
func (l *loader) settings(scope, path string) hooks.File {
	const refusal = "Codex refuses to start"
	file := l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: hooks.TOML, Basis: hooks.Observed, Cost: refusal})
	if !l.events(file, path, refusal) || file.Broken {
		l.Fatal = fmt.Sprintf("%s, because of a mistake in %s.", refusal, file.File)
	}
	if on := hooksFeature(file.Root); on != nil {
		if l.off = nil; on.False() {
			l.off = new(file.At(on.Line))
		}
	}
	servers := file.Root.Get("mcp_servers")
	l.ReplaceServers(file.Place, servers)
	l.Servers = slices.DeleteFunc(l.Servers, func(s hooks.Server) bool { return servers.Get(s.Name, "enabled").False() })
	return file
}

func hooksFeature(settings *doc.Node) *doc.Node {
	return cmp.Or(settings.Get("features", "hooks"), settings.Get("features", "codex_hooks"))
}

// events loads a file's hooks, and reports whether their shape is sound. If it is not, none loads.
func (l *loader) events(file hooks.File, path, cost string) bool {
	var loaded []hooks.Hook
	var mistakes []hooks.Mistake
	if all := file.Root.Get("hooks"); all != nil && !all.Is(doc.Map) {
		mistakes = []hooks.Mistake{{Line: all.Line, Reason: `"hooks" should hold a list of groups for each event`, Fix: hooks.GroupFix}}
	}
	for _, event := range file.Root.Get("hooks").Fields() {
		if _, known := profile.Event(event.Key); known {
			sound, faulty := hooks.ReadGroups(file.Place, l.filled(file.Place, event), checkHandler)
			loaded, mistakes = append(loaded, sound...), append(mistakes, faulty...)
		} else if event.Value.Is(doc.List) {
			l.DropUnknown(file.At(event.Line), profile, event.Key)
		}
	}
	if mistakes != nil {
		l.DropMistakes(file.Place, hooks.Observed, cost, mistakes...)
		return false
	}
	for _, hook := range loaded {
		groups := file.Root.Get("hooks", hook.Event).Items
		group := slices.IndexFunc(groups, func(g *doc.Node) bool { return g.Get("hooks") == hook.Group.Get("hooks") })
		l.add(hook, l.trust.key(path, hook.Event, group, slices.Index(hook.Group.Get("hooks").Items, hook.Entry)))
	}
	return true
}

// filled gives an event's groups the parts that Codex lets them lack.
func (l *loader) filled(at hooks.Place, event doc.Member) doc.Member {
	if !event.Value.Is(doc.List) {
		return event
	}
	groups := doc.Array(event.Value.Items...)
	for i, group := range groups.Items {
		if group.Is(doc.Map) && group.Get("hooks") == nil {
			l.Drop(at.At(group.Line), hooks.BadShape, hooks.Observed,
				`This entry is skipped: a group needs a "hooks" list to hold its handlers.`, hooks.GroupFix)
			groups.Items[i] = doc.Object("hooks", doc.Array[string]())
		} else if group.Get("matcher").Is(doc.Null) {
			groups.Items[i] = group.Without("matcher")
		}
	}
	event.Value = groups
	return event
}

func optional(value *doc.Node, kind doc.Kind) bool { return !value.Given() || value.Is(kind) }

func checkHandler(handler *doc.Node) string {
	whole := func(key string) bool {
		value := handler.Get(key)
		if !value.Is(doc.Number) {
			return optional(value, doc.Number)
		}
		_, err := strconv.ParseUint(value.Text, 10, 64)
		return err == nil
	}
	switch kind := handler.Get("type").Str(); {
	case kind == "prompt" || kind == "agent":
	case kind != hooks.CommandType && kind != "mcp_tool":
		return `a handler needs "type": "command"`
	case kind == hooks.CommandType && !handler.Get("command").Is(doc.String):
		return `a handler needs "command" as text`
	case kind == "mcp_tool" && (!handler.Get("server").Is(doc.String) || !handler.Get("tool").Is(doc.String)):
		return `an mcp_tool handler needs "server" and "tool" as text`
	case !whole("timeout"):
		return `"timeout" should be a whole number of seconds`
	case !whole("additionalContextLimit"):
		return `"additionalContextLimit" should be a whole number`
	case handler.Get("async") != nil && !handler.Get("async").Is(doc.Bool):
		return `"async" should be true or false`
	case !optional(handler.Get("statusMessage"), doc.String):
		return `"statusMessage" should be text`
	}
	return ""
}

// add loads a handler of sound shape, which its key names among the user's approvals.
func (l *loader) add(hook hooks.Hook, key string) {
	spec, _ := profile.Event(hook.Event)
	if hook.Type == "mcp_tool" {
		hook.Command = hook.Entry.Get("server").Str() + "/" + hook.Entry.Get("tool").Str()
	}
	if hook.Entry.Get("timeout").Is(doc.Number) {
		hook.Timeout = timeout(hook).Seconds()
	}
	hook.Async = hook.Entry.Get("async").True() && hook.Event != sessionEnd
	skip := func(fault hooks.Fault, why, fix string) {
		l.Drop(hook.Place, fault, hooks.Observed, "This hook is skipped: "+why+".", fix)
	}
	switch _, err := compile(hook.Matcher); {
	case err != nil && spec.Subject != "":
		skip(hooks.BadShape, "its matcher, "+hook.Matcher+", is not a valid pattern", "Mend the pattern. Codex has no look-ahead.")
	case hook.Type == "prompt" || hook.Type == "agent":
		skip(hooks.BadShape, "Codex does not run "+hook.Type+" hooks", "Make it a command.")
	case strings.TrimSpace(hook.Command) == "":
		skip(hooks.BadShape, "its command is empty", "Give it one, or remove it.")
	case hook.Scope == managedScope:
		l.Hooks = append(l.Hooks, hook)
	case l.trust.disables(key):
		skip(hooks.Disabled, "you have turned it off", "Turn it on in Codex's /hooks if it should run.")
	default:
		if fault, why := l.trust.withholds(key, hook); why != "" {
			hook.Unapproved = why
			l.Drop(hook.Place, fault, hooks.Observed, why, approvalFix)
		}
		l.hashes = append(l.hashes, doc.Member{Key: key, Value: doc.Value(l.trust.hash(hook))})
		l.Hooks = append(l.Hooks, hook)
	}
}
