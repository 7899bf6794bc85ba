package inventory

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

var (
	vendored = strings.Fields("node_modules bower_components vendor vendored third_party third-party .venv venv site-packages")
	// fixture is a path among the inputs of tests, which are often broken on purpose.
	fixture = regexp.MustCompile(`(^|/)(testdata|_*fixtures_*)/`)
	// hookFile is the name of a file that may configure hooks.
	hookFile = regexp.MustCompile(`(?i)(hooks?[^/]*|(^|/)hooks/[^/]*|settings[^/]*|(^|/)plugin)\.jsonc?$`)
	// specimen is the name of a file that is there to be copied, and is not meant to load.
	specimen = regexp.MustCompile(`(?i)(^|[._-])(example|sample|template)s?[._-]`)
	// definitionFile is the name of a skill, a command or a subagent, or of a file that may be meant as one.
	definitionFile = regexp.MustCompile(`(?i)(^|/)((skills?|commands?|agents?|droids)/.*|skill)\.md$`)
	// frontMatterHooks is front matter that has hooks.
	frontMatterHooks = regexp.MustCompile(`\A---\s*\n(?:(?:-?[^-\n].*)?\n)*?hooks:(?:\s|#.*\n)*["{A-Z]`)
	// handlerKey is the sign of hooks in a file that does not parse.
	handlerKey = regexp.MustCompile(`(?s)"hooks"\s*:.*"command"\s*:`)
)

func isVendored(folder string) bool { return slices.Contains(vendored, folder) }

func splitFixtures(all []string) (files, fixtures []string) {
	for _, file := range all {
		if fixture.MatchString(file) {
			fixtures = append(fixtures, file)
		} else {
			files = append(files, file)
		}
	}
	return files, fixtures
}

// subprojects are the folders below the top that have the folder of one of some agents, or a file that marks its use.
func subprojects(files []string, candidates []hooks.Agent) (dirs []string) {
	var names []string
	for _, agent := range candidates {
		p := agent.Profile()
		for _, name := range append([]string{p.Folder}, p.Markers...) {
			names = append(names, "/"+name+"/")
		}
	}
	for _, file := range files {
		file += "/"
		for _, name := range names {
			if dir, _, found := strings.Cut(file, name); found {
				dirs = append(dirs, dir)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

// noteUnread names the files of hooks that are in no group, and the folders that were not searched.
func (inv *Inventory) noteUnread(listing workspace.Listing, files, fixtures []string) {
	known := map[string]bool{}
	for _, g := range inv.Groups {
		for _, hook := range g.Config.Hooks {
			known[inv.resolve(hook.File)] = true
		}
		for _, dropped := range g.Config.Dropped {
			known[inv.resolve(dropped.File)] = true
		}
	}
	for _, unread := range inv.NotExamined {
		known[inv.resolve(unread.File)] = true
	}
	for _, file := range files {
		if _, read := inv.resolved[file]; !read && inv.holdsHooks(file) && !known[inv.resolve(file)] {
			inv.note(file, "It holds hooks, but no agent that was examined loads them from there.")
		}
	}
	for _, file := range fixtures {
		if inv.holdsHooks(file) {
			inv.note(file, "It lies among the fixtures of tests. Give its project's folder as --dir to examine it.")
		}
	}
	for _, dir := range listing.Repositories {
		if agents.Detect(filepath.Join(inv.Site.Project, dir)) != nil {
			inv.note(dir, "It is a repository of its own. Give it as --dir to examine it.")
		}
	}
	if listing.Err != nil {
		inv.note(".", "Not all of its folders were searched: "+listing.Err.Error()+".")
	}
}

// resolve follows the links in a file's name. A skill is often linked into each agent's folder.
func (inv *Inventory) resolve(file string) string {
	if _, known := inv.resolved[file]; !known {
		target, _ := filepath.EvalSymlinks(workspace.Abs(inv.Site.Project, file)) // one that is missing keeps its name
		inv.resolved[file] = cmp.Or(target, file)
	}
	return inv.resolved[file]
}

// holdsHooks reports whether a file has hooks in its front matter, or handlers under the name of any agent's event.
func (inv *Inventory) holdsHooks(file string) bool {
	path, kind := filepath.Join(inv.Site.Project, file), filepath.Ext(file)
	matches := func(pattern *regexp.Regexp) bool {
		data, _ := inv.Site.Files.ReadFile(path, doc.MaxSize) // git lists files that have been deleted
		return pattern.MatchString(doc.Text(data))
	}
	if kind == ".md" {
		return definitionFile.MatchString(file) && matches(frontMatterHooks)
	} else if !strings.Contains(file, ".json") || !hookFile.MatchString(file) || specimen.MatchString(filepath.Base(file)) {
		return false
	}
	root := hooks.Peek(inv.Site, path, "").Root
	if root == nil {
		return matches(handlerKey)
	}
	return slices.ContainsFunc(append(root.Fields(), root.Get("hooks").Fields()...), func(m doc.Member) bool {
		return len(m.Value.Elements()) > 0 && slices.ContainsFunc(agents.All, func(agent hooks.Agent) bool {
			_, known := agent.Profile().Event(m.Key)
			return known
		})
	})
}
