package doctor

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

var (
	jsonName = regexp.MustCompile(`\.json[c5]?$`)
	// spare names a file that is kept on purpose, and not meant to load.
	spare = regexp.MustCompile(`(?i)example|sample|template|backup|\bbak\b|\bold\b|disabled|migrated|schema`)
)

// strays finds hooks in any file of the agent's folder that its loader says nothing of, a key given twice, and an empty file.
func (c *agentConfig) strays() (found []Finding) {
	own, _ := c.agent.Wire(nil)
	known := map[string]bool{}
	for _, hook := range c.config.Hooks {
		known[hook.File] = true
	}
	severity := Warning
	if slices.ContainsFunc(c.config.Hooks, func(h hooks.Hook) bool { return !filepath.IsAbs(h.File) }) {
		severity = Note // beside hooks that load, it may be a draft or a tool's own file
	}
	for _, d := range c.config.Dropped {
		if known[d.File] = true; d.Fault == hooks.Disabled {
			return nil // which files would have loaded is not known
		}
	}
	add := func(fault hooks.Fault, severity Severity, file string, line int, message, fix string) {
		f := c.dropped(hooks.Dropped{Place: hooks.Place{File: file, Line: line}, Reason: message, Fix: fix, Basis: c.profile.Basis})
		f.Rule, f.Severity = string(fault), severity
		found = append(found, f)
	}
	for file := range known {
		root, _ := doc.ParseJSON([]byte(c.text(workspace.Abs(c.site.Project, file))), doc.Lenient)
		for _, m := range append(replaced(root, "hooks"), replaced(cmp.Or(root.Get("hooks"), root), c.profile.EventNames()...)...) {
			add(hooks.Shadowed, Error, file, m.Line, "The key "+m.Key+" comes again below. Only the last counts, so these hooks never load.", "Join the two.")
		}
	}
	for _, dir := range []string{c.profile.Folder, c.profile.Folder + "/hooks"} {
		entries, _ := os.ReadDir(filepath.Join(c.site.Project, dir))
		for _, entry := range entries {
			file := filepath.Join(dir, entry.Name())
			switch path := filepath.Join(c.site.Project, file); {
			case file == own && !known[file] && strings.TrimSpace(c.text(path)) == "":
				add(hooks.BadShape, Note, file, 1, "The file is empty, so it adds no hooks.", "Write the hooks in it, or remove it.")
			case file != own && !known[file] && jsonName.MatchString(file) && !spare.MatchString(entry.Name()) && c.holdsHooks(path):
				add(hooks.WrongPlace, severity, file, 1, c.profile.Name+" does not load hooks from this file.", "Move them to "+own+".")
			}
		}
	}
	return found
}

// replaced lists an object's members, of some keys, that a later one takes the place of.
func replaced(object *doc.Node, keys ...string) []doc.Member {
	return slices.DeleteFunc(slices.Clone(cmp.Or(object, doc.Object()).Members), func(m doc.Member) bool {
		return !slices.Contains(keys, m.Key) || object.Get(m.Key) == m.Value
	})
}

func (c *agentConfig) holdsHooks(path string) bool {
	root, _ := doc.ParseJSON([]byte(c.text(path)), doc.Lenient)
	return slices.ContainsFunc(c.profile.EventNames(), func(event string) bool {
		return strings.Contains(root.Get(event).JSON()+root.Get("hooks", event).JSON(), `"command":`)
	})
}
