package doctor

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

var (
	jsonName = regexp.MustCompile(`\.json[c5]?$`)
	// spare names a file that is kept on purpose, and not meant to load.
	spare = regexp.MustCompile(`(?i)example|sample|template|backup|\bbak\b|\bold\b|disabled|migrated|schema`)
)

// strays finds hooks in any file of the agent's folder that its loader says nothing of, and an empty configuration.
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
	add := func(fault hooks.Fault, severity Severity, file, message, fix string) {
		found = append(found, Finding{
			Rule: string(fault), Severity: severity, File: file, Line: 1, Message: message, Fix: fix, Lab: loadingLab, Agent: c.profile.ID, Hooks: []Concern{},
			Basis: c.profile.Basis,
		})
	}
	for _, dir := range []string{c.profile.Folder, c.profile.Folder + "/hooks"} {
		entries, _ := os.ReadDir(filepath.Join(c.site.Project, dir))
		for _, entry := range entries {
			file := filepath.Join(dir, entry.Name())
			switch path := filepath.Join(c.site.Project, file); {
			case file == own && !known[file] && strings.TrimSpace(c.text(path)) == "":
				add(hooks.BadShape, Note, file, "The file is empty, so it adds no hooks.", "Write the hooks in it, or remove it.")
			case file != own && !known[file] && jsonName.MatchString(file) && !spare.MatchString(entry.Name()) && c.holdsHooks(path):
				add(hooks.WrongPlace, severity, file, c.profile.Name+" does not load hooks from this file.", "Move them to "+own+".")
			}
		}
	}
	return found
}

func (c *agentConfig) holdsHooks(path string) bool {
	root, _ := doc.ParseJSON([]byte(c.text(path)), doc.Lenient)
	return slices.ContainsFunc(c.profile.EventNames(), func(event string) bool {
		return strings.Contains(root.Get(event).JSON()+root.Get("hooks", event).JSON(), `"command":`)
	})
}
