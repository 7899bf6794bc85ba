package copilot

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

// The scopes.
const (
	policyScope  = "policy"
	userScope    = "user"
	projectScope = "project"
)

const entryFix = `Write each entry as {"type": "command", "bash": "…"}.`

var strictJSON = hooks.JSON(doc.Strict)

// UserFolder is where the user's own files are.
func UserFolder(site workspace.Site) string {
	return cmp.Or(site.Env.Get("COPILOT_HOME"), filepath.Join(site.Home, ".copilot"))
}

type loader struct {
	hooks.Config
	site workspace.Site
	// disabled is the disableAllHooks of the last of the project's settings files that has one.
	disabled   *doc.Node
	disabledAt hooks.Place
}

// Load gives the project's hooks even if it is not trusted, so that a session can say why they do not fire.
func (Agent) Load(site workspace.Site, dir string, options hooks.Options) hooks.Config {
	l, top, user, trusted := loader{site: site}, workspace.Top(dir), UserFolder(site), !options.Untrusted
	for _, path := range slices.Backward(l.jsonFiles(filepath.Join(site.System, "etc/github-copilot/policy.d"))) {
		l.hooksFile(policyScope, path)
	}
	for _, path := range l.jsonFiles(filepath.Join(user, "hooks")) {
		l.hooksFile(userScope, path)
	}
	l.settings(userScope, filepath.Join(user, "settings.json"))
	for _, path := range l.jsonFiles(filepath.Join(top, ".github/hooks")) {
		l.hooksFile(projectScope, path)
	}
	for _, name := range []string{".claude", ".github/copilot"} {
		l.settings(projectScope, filepath.Join(top, name, "settings.json"))
		l.settings(projectScope, filepath.Join(top, name, "settings.local.json"))
	}
	if trusted && l.disabled.True() {
		l.TurnOff(l.disabledAt, hooks.Observed, "disableAllHooks is true here, which turns off the project's and the user's hooks (%d).",
			"Remove disableAllHooks if they should run.", policyScope)
	}
	if stray := hooks.Peek(site, filepath.Join(top, ".github/hooks.json"), projectScope); stray.Root.Get("hooks") != nil {
		l.Drop(stray.Place, hooks.WrongPlace, hooks.Observed,
			"Copilot CLI reads the files in .github/hooks/, and not this one.", "Move it to .github/hooks/hooks.json.")
	}
	if trusted && !l.servers(projectScope, filepath.Join(top, ".mcp.json")) {
		l.servers(projectScope, filepath.Join(top, ".github/mcp.json"))
	}
	l.servers(userScope, filepath.Join(user, "mcp-config.json"))
	return l.Config
}

// jsonFiles lists a folder's files in reverse order of name, and then those of its subfolders.
func (l *loader) jsonFiles(dir string) []string {
	var own, below []string
	entries, _ := l.site.Files.ReadDir(dir)
	for _, entry := range slices.Backward(entries) {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			below = append(below, l.jsonFiles(path)...)
		case filepath.Ext(path) == ".json":
			own = append(own, path)
		}
	}
	return append(own, below...)
}

// hooksFile loads a file in which a bad entry costs only itself.
func (l *loader) hooksFile(scope, path string) {
	file := l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: strictJSON, Basis: hooks.Observed})
	if version := file.Root.Get("version"); version != nil && version.Float() != 1 {
		l.Drop(file.At(version.Line), hooks.BadShape, hooks.Observed,
			"The whole file is skipped: its version is "+version.JSON()+", and only the number 1 is read.", `Write "version": 1.`)
		return
	}
	loaded, mistakes := l.events(file)
	l.DropMistakes(file.Place, hooks.Observed, hooks.EntrySkipped, mistakes...)
	l.addUnlessDisabled(file, loaded)
}

// settings loads a file in which a bad entry costs every hook.
func (l *loader) settings(scope, path string) {
	format := strictJSON
	if scope == userScope {
		format = hooks.JSON(doc.Lenient)
	}
	file := l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: format, Basis: hooks.Observed})
	switch loaded, mistakes := l.events(file); {
	case mistakes != nil:
		l.DropMistakes(file.Place, hooks.Observed, "Copilot CLI skips every hook in this file for one bad entry", mistakes[0])
	case scope == userScope:
		l.addUnlessDisabled(file, loaded)
	default:
		if off := file.Root.Get("disableAllHooks"); off.Is(doc.Bool) {
			l.disabled, l.disabledAt = off, file.At(off.Line)
		}
		l.Hooks = append(l.Hooks, loaded...)
	}
}

func (l *loader) addUnlessDisabled(file hooks.File, loaded []hooks.Hook) {
	if off := file.Root.Get("disableAllHooks"); off == nil || off.False() {
		l.Hooks = append(l.Hooks, loaded...)
	} else if loaded != nil {
		l.Drop(file.At(off.Line), hooks.Disabled, hooks.Observed,
			fmt.Sprintf("disableAllHooks turns off the hooks of this file (%d).", len(loaded)), "Remove it if they should run.")
	}
}

// events reads a file's hooks. Those of camelCase events come first.
func (l *loader) events(file hooks.File) (loaded []hooks.Hook, mistakes []hooks.Mistake) {
	l.DropUnwrapped(file, profile)
	var pascal []hooks.Hook
	for _, event := range file.Root.Get("hooks").Fields() {
		spec, known := profile.Event(event.Key)
		if !known {
			l.DropUnknown(file.At(event.Line), profile, event.Key)
			continue
		}
		if !event.Value.Is(doc.List) {
			l.Drop(file.At(event.Line), hooks.BadShape, hooks.Observed,
				"The whole file is skipped: "+event.Key+" should be a list.", "Put its entries in […].")
			return nil, nil
		}
		for _, hook := range entries(file.Place, event) {
			switch reason, fix := check(spec, hook); {
			case reason != "":
				mistakes = append(mistakes, hooks.Mistake{Line: hook.Line, Reason: reason, Fix: fix})
			case spec.AliasOf != "":
				pascal = append(pascal, hook)
			default:
				loaded = append(loaded, hook)
			}
		}
	}
	return append(loaded, pascal...), mistakes
}

// entries reads an event's list, in which Claude Code's groups may stand beside plain entries.
func entries(at hooks.Place, event doc.Member) (all []hooks.Hook) {
	for _, item := range event.Value.Elements() {
		group, members := item, item.Get("hooks").Elements()
		if !item.Get("hooks").Is(doc.List) {
			group, members = nil, []*doc.Node{item}
		}
		for _, e := range members {
			text := cmp.Or(e.Get("bash"), e.Get("command"), e.Get("exec"), e.Get("url"), e.Get("prompt"), e.Get("powershell"), e)
			hook := hooks.Hook{
				Event: event.Key, Type: cmp.Or(e.Get("type").Str(), hooks.CommandType), Command: text.Str(),
				Timeout: cmp.Or(e.Get("timeoutSec"), e.Get("timeout")).Float(), Place: at.At(text.Line), Entry: e, Group: group,
			}
			hook.Matcher = matcherOf(hook).Str()
			switch text {
			case e.Get("exec"):
				hook.Args = append([]string{}, e.Get("args").Strings()...)
			case e.Get("powershell"):
				hook.Command, hook.Args = "pwsh", []string{"-Command", text.Str()}
			}
			all = append(all, hook)
		}
	}
	return all
}

func matcherOf(hook hooks.Hook) *doc.Node {
	return cmp.Or(hook.Entry.Get("matcher"), hook.Group.Get("matcher"))
}

// check says why an entry is rejected, if it is.
func check(event hooks.EventSpec, hook hooks.Hook) (reason, fix string) {
	e, matcher := hook.Entry, matcherOf(hook)
	for _, m := range e.Fields() {
		isText := slices.Contains([]string{"type", "bash", "powershell", "command", "exec", "cwd"}, m.Key)
		notText := func(variable doc.Member) bool { return !variable.Value.Is(doc.String) }
		switch {
		case isText && !m.Value.Is(doc.String):
			return fmt.Sprintf("%q should be text", m.Key), entryFix
		case (m.Key == "timeoutSec" || m.Key == "timeout") && m.Value.Float() <= 0:
			return fmt.Sprintf("%q should be a number above zero", m.Key), "Give it in seconds, with no quotes."
		case m.Key == "env" && (!m.Value.Is(doc.Map) || slices.ContainsFunc(m.Value.Fields(), notText)):
			return `each value in "env" should be text`, "Put the values in quotes."
		}
	}
	hasShell := cmp.Or(e.Get("bash"), e.Get("command"), e.Get("powershell")) != nil
	switch {
	case event.Subject != "" && matcher != nil && matcher.Str() == "":
		return "a matcher may not be empty", `Leave the matcher out, or write ".*", to match everything.`
	case hook.Type == "http", hook.Type == "prompt" && camelCase(event) == sessionStart:
	case hook.Type != hooks.CommandType:
		return fmt.Sprintf("there is no hook of type %s on %s", hook.Type, event.Name), entryFix
	case hasShell == (e.Get("exec") != nil):
		return `an entry needs "bash", "command" or "powershell", or else "exec"`, entryFix
	}
	return "", ""
}

// servers loads a file of MCP servers, and reports whether it is there. Copilot's word for stdio is local.
func (l *loader) servers(scope, path string) bool {
	file, servers := hooks.Peek(l.site, path, scope), doc.Object()
	for _, m := range file.Root.Get("mcpServers").Fields() {
		if m.Value.Get("type").Str() == "local" {
			m.Value = m.Value.Without("type")
		}
		servers.Members = append(servers.Members, m)
	}
	l.AddServers(file.Place, servers)
	return file.Exists
}
