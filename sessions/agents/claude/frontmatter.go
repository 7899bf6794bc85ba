package claude

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	skillFile = "SKILL.md"
	trustFix  = "Start Claude Code in the folder once, and accept its question about trust. A headless run never asks."
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(.*?\n)---`)
	hooksKey    = regexp.MustCompile(`(?m)^["']?hooks["']?[ \t]*:`)
	// hiddenHooks is front matter with hooks that something stands ahead of.
	hiddenHooks = regexp.MustCompile(`\A(?:\s|<!--(?s:.*?)-->)+---[ \t]*\n(?:[^-\n].*\n|\n)*?hooks:`)
	nameKey     = regexp.MustCompile(`(?m)^name:[ \t]*["']?([^"'\n]*[^"'\s])`)
	indentation = regexp.MustCompile(`(?m)^\t+`)
	// looseText is a top-level value that is meant as text, though YAML would trip on it.
	looseText = regexp.MustCompile(`(?m)^([a-zA-Z_-]+:[ \t]+)([^"'|>\s].*)$`)
)

// definitions adds to a configuration the hooks in the front matter of skills, commands and subagents.
type definitions struct {
	*hooks.Config
	site   workspace.Site
	root   string            // of the plugin that they belong to, if any
	prefix string            // of their names
	taken  map[string]string // the file that has each name; the first keeps it
}

func newDefinitions(c *hooks.Config, site workspace.Site) *definitions {
	return &definitions{Config: c, site: site, taken: map[string]string{}}
}

// loadDefinitions reads the user's and the project's. Of two with one name, the user's skill and the project's subagent count.
func (s *settings) loadDefinitions(dir string, options hooks.Options) {
	d := newDefinitions(&s.Config, s.site)
	user, project := ConfigDir(s.site), filepath.Join(dir, profile.Folder)
	d.addSkills("user", filepath.Join(user, "skills"))
	d.addSkills("project", filepath.Join(project, "skills"))
	d.addCommands("user", filepath.Join(user, "commands"))
	d.addCommands("project", filepath.Join(project, "commands"))
	before := len(s.Hooks)
	if project != user {
		d.addSubagents("project", filepath.Join(project, "agents"))
	}
	if len(s.Hooks) > before && !Trusted(s.site, options) {
		s.Drop(s.Hooks[before].Place, hooks.Untrusted, hooks.Observed,
			"The hooks of the project's subagents are skipped until the user trusts this folder.", trustFix)
	}
	d.addSubagents("user", filepath.Join(user, "agents"))
}

// addSkills reads folders that are each a skill, or that hold skills.
func (d *definitions) addSkills(scope string, dirs ...string) {
	for _, dir := range dirs {
		folders := []string{dir}
		entries, _ := d.site.Files.ReadDir(dir)
		for _, entry := range entries {
			folders = append(folders, filepath.Join(dir, entry.Name()))
		}
		for _, folder := range folders {
			d.addSkill(scope, filepath.Join(folder, skillFile), filepath.Base(folder), folder)
		}
	}
}

// addCommands reads slash commands, which are skills of one file.
func (d *definitions) addCommands(scope string, paths ...string) {
	d.eachMarkdown(paths, func(path, rel string) {
		d.addSkill(scope, path, strings.ReplaceAll(strings.TrimSuffix(rel, ".md"), "/", ":"), "")
	})
}

func (d *definitions) addSkill(scope, path, name, folder string) {
	text, exists := readMarkdown(d.site, path)
	if !exists {
		return
	}
	loaded, file, _ := d.read(scope, path, text, "skill "+name)
	d.Skills = append(d.Skills, hooks.Skill{Name: d.prefix + name, Alias: d.prefix + cmp.Or(declaredName(text), name), Place: file.Place})
	for _, hook := range loaded {
		hook.Skill, hook.Plugin = d.prefix+name, cmp.Or(d.root, folder)
		d.Hooks = append(d.Hooks, hook)
	}
}

func (d *definitions) addSubagents(scope string, paths ...string) {
	d.eachMarkdown(paths, func(path, _ string) {
		text, _ := readMarkdown(d.site, path)
		name := declaredName(text)
		loaded, file, spoilt := d.read(scope, path, text, "subagent "+cmp.Or(name, path))
		if name != "" && (!spoilt || scope == pluginScope) {
			d.Subagents = append(d.Subagents, d.prefix+name)
		}
		switch {
		case len(loaded) == 0:
		case scope == pluginScope:
			d.Drop(file.Place, hooks.WrongPlace, hooks.Observed, "Claude Code ignores the hooks of a subagent that comes with a plugin.",
				"Move them to the plugin's hooks/hooks.json, and have them test agent_type.")
		case name == "" || file.Root.Get("description").Str() == "":
			d.Drop(file.At(1), hooks.BadShape, hooks.Observed,
				"A subagent with no name or no description does not load, and nor do its hooks.", "Give its front matter both.")
		default:
			for _, hook := range loaded {
				if hook.Subagent = name; hook.Event == stop {
					hook.Event = subagentStop
				}
				d.Hooks = append(d.Hooks, hook)
			}
		}
	})
}

// eachMarkdown visits the Markdown files that some paths are or hold.
func (d *definitions) eachMarkdown(paths []string, visit func(path, rel string)) {
	for _, top := range paths {
		if filepath.Ext(top) == ".md" {
			visit(top, filepath.Base(top))
			continue
		}
		_ = d.site.Files.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error { // most projects have no such folder
			if rel, _ := workspace.Within(top, path); filepath.Ext(path) == ".md" {
				visit(path, rel)
			}
			return nil
		})
	}
}

// declaredName is the name in a file's front matter. Most files have no hooks, and are not worth parsing for it.
func declaredName(text string) string {
	if match := nameKey.FindStringSubmatch(frontMatter.FindString(text)); match != nil {
		return match[1]
	}
	return ""
}

// readMarkdown decodes no more than the program does: a byte order mark and CRLF, but not UTF-16 or a lone CR.
func readMarkdown(site workspace.Site, path string) (text string, exists bool) {
	data, err := site.Files.ReadFile(path, doc.MaxSize)
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n"), err == nil
}

// read gives the hooks in a file's front matter. The file's place is that of its hooks key.
// Hooks that are spoilt by a mistake in a guard cost a subagent its whole file.
func (d *definitions) read(scope, path, text, what string) (loaded []hooks.Hook, file hooks.File, spoilt bool) {
	file.Place = hooks.Place{File: d.site.Show(path), Line: 1, Scope: scope}
	first, taken := d.taken[what]
	if !taken {
		d.taken[what] = file.File
	}
	header := frontMatter.FindString(text)
	key := hooksKey.FindStringIndex(header)
	if header == "" && hiddenHooks.MatchString(text) {
		d.Drop(file.Place, hooks.BadSyntax, hooks.Observed, "The front matter is not at the very start of the file, so its hooks are not read.",
			"Make --- the first line.")
	} else if header == "" && hooksKey.MatchString(frontMatter.FindString(doc.Text([]byte(text)))) {
		d.Drop(file.Place, hooks.BadSyntax, hooks.Observed, "The file is UTF-16, or its lines end in CR alone, so its hooks are not read.",
			"Save it as UTF-8, with LF or CRLF.")
	}
	if key == nil || first == file.File {
		return nil, file, false
	}
	file.Line += strings.Count(header[:key[0]], "\n")
	if taken {
		d.Drop(file.Place, hooks.Shadowed, hooks.Documented, "The "+what+" in "+first+" takes the place of this one, hooks and all.",
			"Rename one of the two.")
		return nil, file, false
	}
	var err error
	if file.Root, err = parseFrontMatter(text); err != nil {
		located := doc.Locate(err)
		d.Drop(file.At(max(located.Line, 1)), hooks.BadSyntax, hooks.Observed,
			"The front matter is skipped, hooks and all: "+located.Reason+".", "Make it valid YAML. Quote a command that holds a colon or starts with a quote.")
		return nil, file, false
	}
	loaded, m := readEvents(d.Config, file.Place, file.Root.Get("hooks"))
	if m != nil {
		d.DropMistakes(file.Place, hooks.Observed, "All the hooks in this front matter are skipped", *m)
	}
	return loaded, file, m != nil
}

// parseFrontMatter keeps the file's line numbers. Like the program, it tries again with loose text in
// quotes and spaces for tabs.
func parseFrontMatter(text string) (*doc.Node, error) {
	match := frontMatter.FindStringSubmatch(text)
	if match == nil {
		return doc.Object(), nil
	}
	root, err := doc.Parse([]byte("\n" + match[1]))
	if err == nil {
		return root, nil
	}
	spaced := indentation.ReplaceAllStringFunc(match[1], func(tabs string) string { return strings.Repeat("  ", len(tabs)) })
	return doc.Parse([]byte("\n" + looseText.ReplaceAllStringFunc(spaced, func(line string) string {
		parts := looseText.FindStringSubmatch(line)
		return parts[1] + strconv.Quote(parts[2])
	})))
}
