package codex

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// trust is which projects the user trusts, and which hooks they have approved. A home with no record of
// either is not one that Codex has been used from, so everything counts as approved.
type trust struct {
	site            workspace.Site
	options         hooks.Options
	settings        *doc.Node // the user's
	projects, state *doc.Node
	recorded        bool
	faults          []hooks.Dropped // of the settings
}

func userSettings(site workspace.Site) string { return filepath.Join(UserFolder(site), "config.toml") }

func readTrust(site workspace.Site, options hooks.Options) trust {
	var read hooks.Config
	settings := read.Open(site, hooks.Source{Path: userSettings(site), Format: hooks.TOML}).Root
	t := trust{site: site, options: options, settings: settings, projects: settings.Get("projects"), state: settings.Get("hooks", "state")}
	t.faults = read.Dropped
	approves := func(m doc.Member) bool { return m.Value.Get("trusted_hash") != nil }
	t.recorded = t.projects != nil || slices.ContainsFunc(t.state.Fields(), approves)
	return t
}

// distrusts says why a folder's own settings do not load, or is "".
func (t trust) distrusts(folder string) string {
	level := func(dir string) string { return hooks.RecordOf(t.site, t.projects, dir).Get("trust_level").Str() }
	if t.options.Untrusted || t.recorded && cmp.Or(level(folder), level(t.site.Project)) != "trusted" {
		return "You have not trusted this project in Codex, so nothing in its .codex folder loads."
	}
	return ""
}

// key names a hook by its place, so one that moves in its file must be approved again.
func (t trust) key(path, event string, group, handler int) string {
	return fmt.Sprintf("%s:%s:%d:%d", t.site.Original(path), snakeCase(event), group, handler)
}

func (t trust) disables(key string) bool { return t.state.Get(key, "enabled").False() }

// withholds says why a hook waits for the user's review, or is "". One that did run before is the greater surprise.
func (t trust) withholds(key string, hook hooks.Hook) (hooks.Fault, string) {
	switch approved := t.state.Get(key, "trusted_hash").Str(); {
	case t.options.UnapprovedHooks || t.recorded && approved == "":
		return hooks.Untrusted, "You have not approved this hook, so Codex skips it without a word."
	case t.recorded && approved != t.hash(hook):
		return hooks.Disabled, "This hook's entry has changed since you approved it, so Codex skips it without a word."
	}
	return "", ""
}

// Approve implements hooks.Approver.
func (Agent) Approve(site workspace.Site) (path, content string, err error) {
	t := readTrust(site, hooks.Options{})
	t.recorded = false // so that the project's hooks load
	l := load(site, site.Project, t)
	if l.Fatal != "" {
		return "", "", errors.New(strings.TrimSuffix(l.Fatal, ".") + "; `hooklab doctor` says where")
	}
	state := t.state
	for _, m := range l.hashes {
		state = state.With(m.Key, state.Get(m.Key).With("trusted_hash", m.Value))
	}
	projects := t.projects.With(site.Project, t.projects.Get(site.Project).With("trust_level", "trusted"))
	content, err = t.settings.With("projects", projects, "hooks", t.settings.Get("hooks").With("state", doc.Object().Merge(state))).TOML()
	return userSettings(site), content, err
}

// UserLayer gives the files for another folder that stands in for the user's: their hooks, servers and approvals, and
// nothing else. Reviewed says that the approvals count; otherwise Codex should be told to run every hook.
func UserLayer(site workspace.Site, options hooks.Options, folder string) (files map[string]string, reviewed bool, err error) {
	t, own := readTrust(site, options), UserFolder(site)
	if t.faults != nil {
		return nil, false, fmt.Errorf("%s is broken at line %d. %s", t.faults[0].File, t.faults[0].Line, t.faults[0].Fix)
	}
	moved := strings.NewReplacer(own+"/", folder+"/", site.Original(site.Project)+"/", site.Project+"/")
	state, projects := doc.Object(), doc.Object()
	for _, m := range t.state.Fields() {
		if !options.UnapprovedHooks {
			state = state.With(moved.Replace(m.Key), m.Value)
		}
	}
	for _, dir := range foldersDownTo(site.Project, filepath.Join(site.Project, string(options.Cwd))) {
		if projects = projects.With(dir, doc.Object("trust_level", "trusted")); t.distrusts(dir) != "" {
			projects = projects.With(dir, doc.Object("trust_level", "untrusted"))
		}
	}
	settings := doc.Object("projects", projects, "hooks", t.settings.Get("hooks").With("state", state),
		"mcp_servers", t.settings.Get("mcp_servers"), "features", doc.Object("hooks", hooksFeature(t.settings)))
	files = map[string]string{}
	if text, err := site.Files.Read(filepath.Join(own, "hooks.json")); err == nil {
		files["hooks.json"] = text
	}
	files["config.toml"], err = settings.TOML()
	return files, t.recorded || options.UnapprovedHooks, err
}

// hash covers a hook's entry as the user wrote it, as JSON with sorted keys. It does not cover the script that the command runs.
func (t trust) hash(hook hooks.Hook) string {
	entry, limit := hook.Entry, hook.Entry.Get("additionalContextLimit")
	handler := doc.Object("type", hook.Type, "timeout", timeout(hook).Seconds(), "statusMessage", entry.Get("statusMessage"))
	if hook.Type == hooks.CommandType {
		handler = handler.With("command", t.site.Repointed.Undo(hook.Command), "async", entry.Get("async").True())
	} else {
		handler = handler.With("server", entry.Get("server"), "tool", entry.Get("tool"), "input", doc.Object().Merge(entry.Get("input")))
	}
	if takesContext(hook.Event) && contextLimit(hook) != standardContextLimit {
		handler = handler.With("additionalContextLimit", limit)
	}
	identity := doc.Object("event_name", snakeCase(hook.Event), "hooks", doc.Array(handler))
	if spec, _ := profile.Event(hook.Event); spec.Subject != "" {
		identity = identity.With("matcher", hook.Group.Get("matcher"))
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(canonical(identity).JSON())))
}

// canonical sorts keys, and leaves out those whose value is null.
func canonical(n *doc.Node) *doc.Node {
	out := &doc.Node{Kind: n.Kind, Text: n.Text}
	for _, item := range n.Items {
		out.Items = append(out.Items, canonical(item))
	}
	for _, m := range n.Fields() {
		if !m.Value.Is(doc.Null) {
			out.Members = append(out.Members, doc.Member{Key: m.Key, Value: canonical(m.Value)})
		}
	}
	slices.SortFunc(out.Members, func(a, b doc.Member) int { return strings.Compare(a.Key, b.Key) })
	return out
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

func snakeCase(event string) string { return strings.ToLower(wordStart.ReplaceAllString(event, "_$0")) }
