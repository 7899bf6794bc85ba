package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Offered implements hooks.Extensible.
func (Agent) Offered(site workspace.Site) (roots []string) {
	s := loadSettings(site, site.Project)
	choices := s.pluginChoices()
	undecided := true // whether the project itself is still to be considered
	for _, p := range listedPlugins(openMarketplace(new(hooks.Config), site, site.Project), site.Project) {
		// The user's own installation of a plugin is not the version that they are working on.
		decided := slices.ContainsFunc(choices, func(c pluginChoice) bool { return c.id == p.id() && c.Scope != "user" })
		if decided && p.root == site.Project {
			undecided = false
		}
		if _, err := site.Files.Stat(p.root); !decided && p.root != "" && err == nil && !slices.Contains(roots, p.root) {
			roots = append(roots, p.root)
		}
	}
	if undecided && isPlainlyPlugin(site, site.Project) {
		return []string{site.Project}
	}
	return roots
}

// IsPlugin implements hooks.Extensible.
func (Agent) IsPlugin(site workspace.Site, dir string) bool {
	parts := []string{manifestFile, hooksFile, "hooks.json", ".mcp.json", skillFile, "skills", "commands", "agents"}
	return ownEntry(site, dir).Root != nil || slices.ContainsFunc(parts, func(part string) bool {
		_, err := site.Files.Stat(filepath.Join(dir, part))
		return err == nil
	})
}

// isPlainlyPlugin reports whether a folder has a manifest, or hooks that are plainly a plugin's.
func isPlainlyPlugin(site workspace.Site, dir string) bool {
	if _, err := site.Files.Stat(filepath.Join(dir, manifestFile)); err == nil {
		return true
	}
	text, _ := site.Files.ReadFile(filepath.Join(dir, hooksFile), doc.MaxSize)
	return filepath.Base(dir) != profile.Folder && filepath.Base(dir) != ".claude-plugin" && strings.Contains(string(text), rootVar)
}

// Bundles implements hooks.Extensible.
func (Agent) Bundles(site workspace.Site, files []string) (all []hooks.Bundle) {
	loaded := map[string]bool{} // the plugins' folders
	add := func(p plugin) {
		p = openPlugin(site, p)
		b := hooks.Bundle{Kind: "plugin", Name: p.name, Path: site.Show(p.root)}
		loadPlugin(&b.Config, site, p)
		all, loaded[p.root] = append(all, b), true
	}
	for _, dir := range holding(site, files, marketplaceFile) {
		b := hooks.Bundle{Kind: "marketplace", Path: site.Show(dir)}
		list := openMarketplace(&b.Config, site, dir)
		b.Name = list.Root.Get("name").Str()
		var remote []string
		for _, p := range listedPlugins(list, dir) {
			if p.entry.Root.Get("source").Is(doc.Map) {
				remote = append(remote, p.name)
			} else if checkEntry(&b.Config, site, p) {
				add(p)
			}
		}
		if len(remote) > 0 {
			reason := fmt.Sprintf("It lists plugins that are fetched from elsewhere (%d), such as %s.", len(remote), remote[0])
			b.Config.Unexamined = append(b.Config.Unexamined, hooks.Unexamined{File: list.File, Reason: reason})
		}
		all = append(all, b)
	}
	for _, dir := range slices.Concat(holding(site, files, manifestFile), holding(site, files, hooksFile)) {
		if !loaded[dir] && (isPlainlyPlugin(site, dir) || isBarePlugin(site, dir)) {
			add(plugin{root: dir, marketplace: inline})
		}
	}
	return append(all, looseDefinitions(site, files, loaded)...)
}

// isBarePlugin reports whether a folder's hooks/hooks.json has Claude Code's events, and is no other agent's.
func isBarePlugin(site workspace.Site, dir string) bool {
	events := hooks.Peek(site, filepath.Join(dir, hooksFile), pluginScope).Root.Get("hooks").Fields()
	foreign := slices.ContainsFunc(events, func(m doc.Member) bool { _, known := profile.Event(m.Key); return !known })
	entries, _ := site.Files.ReadDir(dir)
	for _, entry := range entries {
		foreign = foreign || strings.HasSuffix(entry.Name(), "-plugin") || strings.HasSuffix(entry.Name(), "-extension.json")
	}
	return len(events) > 0 && !foreign && !strings.HasPrefix(filepath.Base(dir), ".")
}

// holding lists the folders that have a file at some path.
func holding(site workspace.Site, files []string, name string) (dirs []string) {
	for _, file := range files {
		if dir, ok := strings.CutSuffix("/"+file, "/"+name); ok {
			dirs = append(dirs, filepath.Join(site.Project, dir))
		}
	}
	return dirs
}

// checkEntry reports whether a marketplace's plugin is in the project, and otherwise records why not.
func checkEntry(c *hooks.Config, site workspace.Site, p plugin) bool {
	_, err := site.Files.ReadDir(p.root)
	switch {
	case p.root == "":
		c.Drop(p.entry.Place, hooks.BadShape, hooks.Documented,
			"The plugin "+p.name+" cannot be installed: its source is not a path that starts with ./ and stays in the marketplace.",
			"Write the path from the folder that holds .claude-plugin, such as ./plugins/"+p.name+".")
	case err != nil:
		c.Drop(p.entry.Place, hooks.WrongPlace, hooks.Documented,
			"The plugin "+p.name+" cannot be installed: there is no folder "+site.Show(p.root)+".", "Correct its source.")
	default:
		return true
	}
	return false
}

// looseDefinitions are the skills and subagents that lie in no plugin and no project, as in a collection to copy from.
func looseDefinitions(site workspace.Site, files []string, plugins map[string]bool) (all []hooks.Bundle) {
	for _, file := range files {
		dir := filepath.Dir(filepath.Join(site.Project, file))
		isSkill, isSubagent := filepath.Base(file) == skillFile, filepath.Base(dir) == "agents" && filepath.Ext(file) == ".md"
		// A folder with a dot is an agent's own, and is read with its project.
		if !isSkill && !isSubagent || strings.Contains("/"+file, "/.") {
			continue
		}
		b := hooks.Bundle{Kind: "skill", Name: filepath.Base(dir), Path: file}
		switch d := newDefinitions(&b.Config, site); {
		case isSkill && !inSkillsOf(plugins, dir):
			d.addSkills("project", dir)
		case isSubagent && !plugins[filepath.Dir(dir)]:
			b.Kind, b.Name = "subagent", strings.TrimSuffix(filepath.Base(file), ".md")
			d.addSubagents("project", filepath.Join(site.Project, file))
		}
		all = append(all, b)
	}
	return all
}

// inSkillsOf reports whether a folder lies, at any depth, in the skills folder of one of some plugins.
func inSkillsOf(plugins map[string]bool, dir string) bool {
	parent := filepath.Dir(dir)
	return filepath.Base(dir) == "skills" && plugins[parent] || parent != dir && inSkillsOf(plugins, parent)
}
