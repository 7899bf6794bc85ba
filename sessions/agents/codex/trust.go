package codex

import (
	"cmp"
	"crypto/sha256"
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
	projects, state *doc.Node
	recorded        bool
}

func readTrust(site workspace.Site, options hooks.Options) trust {
	source := hooks.Source{Path: filepath.Join(UserFolder(site), "config.toml"), Format: hooks.TOML}
	settings := new(hooks.Config).Open(site, source).Root
	t := trust{site: site, options: options, projects: settings.Get("projects"), state: settings.Get("hooks", "state")}
	approves := func(m doc.Member) bool { return m.Value.Get("trusted_hash") != nil }
	t.recorded = t.projects != nil || slices.ContainsFunc(t.state.Fields(), approves)
	return t
}

// distrusts says why a folder's own settings do not load, or is "".
func (t trust) distrusts(folder string) string {
	level := func(dir string) string { return t.projects.Get(t.site.Original(dir), "trust_level").Str() }
	if t.options.Untrusted || t.recorded && cmp.Or(level(folder), level(t.site.Project)) != "trusted" {
		return "You have not trusted this project in Codex, so nothing in its .codex folder loads. " +
			"Start Codex there and trust it, then approve the hook in /hooks."
	}
	return ""
}

// key names a hook by its place, so one that moves in its file must be approved again.
func (t trust) key(path, event string, group, handler int) string {
	return fmt.Sprintf("%s:%s:%d:%d", t.site.Original(path), snakeCase(event), group, handler)
}

func (t trust) disables(key string) bool { return t.state.Get(key, "enabled").False() }

// withholds says why a hook waits for the user's review, or is "".
func (t trust) withholds(key string, hook hooks.Hook) string {
	switch approved := t.state.Get(key, "trusted_hash").Str(); {
	case t.options.UnapprovedHooks || t.recorded && approved == "":
		return "You have not approved this hook, so Codex skips it without a word. Approve it in /hooks."
	case t.recorded && approved != hash(hook):
		return "This hook's entry has changed since you approved it, so Codex skips it without a word. Approve it again in /hooks."
	}
	return ""
}

// hash covers a hook's entry, as JSON with sorted keys. It does not cover the script that the command runs.
func hash(hook hooks.Hook) string {
	const standardContextLimit = 2500
	entry, limit := hook.Entry, hook.Entry.Get("additionalContextLimit")
	handler := doc.Object("type", hook.Type, "timeout", timeout(hook).Seconds(), "statusMessage", entry.Get("statusMessage"))
	if hook.Type == hooks.CommandType {
		handler = handler.With("command", hook.Command, "async", entry.Get("async").True())
	} else {
		handler = handler.With("server", entry.Get("server"), "tool", entry.Get("tool"), "input", doc.Object().Merge(entry.Get("input")))
	}
	if takesContext(hook.Event) && limit.Float() != standardContextLimit {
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
