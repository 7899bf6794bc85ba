package playground

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// maxScripts bounds the search, since a hook may import a whole application.
const maxScripts = 1000

var (
	scriptName = regexp.MustCompile(`\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|lua|awk|jq)$`)
	pathLike   = regexp.MustCompile(`[\pL\pN_@.-]*[./][\pL\pN_@./-]*[\pL\pN_]`)
	globLike   = regexp.MustCompile(`[\pL\pN_@./-]*\*[\pL\pN_@./*?-]*`)
	importLine = regexp.MustCompile(`(?m)^\s*(?:from|import)\s+([\w., ]+)`)
	module     = regexp.MustCompile(`\w[\w.]*`)
	// runners are the programs that find their commands in a file.
	runners = map[string]string{
		"npm": "package.json", "pnpm": "package.json", "yarn": "package.json", "bun": "package.json", "make": "Makefile", "just": "justfile",
	}
	runner = regexp.MustCompile(`\b(npm|pnpm|yarn|bun|make|just) `)
)

// scripts are the files that some commands run, and those that they name or import in turn, as far as reading can tell.
type scripts struct {
	site  workspace.Site
	texts map[string]string // by path
	// started are the files that the commands themselves name, of whatever kind.
	started map[string]bool
	// plugins are the folders of the plugins and skills that hooks came with, and plugin is that of the command in hand.
	plugins map[string]bool
	plugin  string
}

func newScripts(site workspace.Site) scripts {
	return scripts{site: site, texts: map[string]string{}, started: map[string]bool{}, plugins: map[string]bool{}}
}

func (s scripts) addConfig(config hooks.Config) {
	for _, hook := range config.Hooks {
		if hook.Type == hooks.CommandType {
			if s.plugin = hook.Plugin; s.plugin != "" {
				s.plugins[s.plugin] = true
			}
			s.addCommand(hook.Command, hook.Args, hook.Dir, hook.Plugin)
		}
	}
	for _, module := range config.Modules {
		for _, path := range slices.Sorted(maps.Keys(module.Sources)) {
			if !plugins.InPackage(path) {
				s.read(path, true) // with the scripts that it names
			}
		}
	}
	for _, server := range config.Servers {
		s.addCommand(server.Command, server.Args)
	}
}

// addCommand looks in the project, and in any further folders.
func (s scripts) addCommand(command string, args []string, dirs ...string) {
	dirs = append(dirs, s.site.Project)
	lookup := func(name string) string {
		if strings.HasSuffix(name, "_PROJECT_DIR") {
			return s.site.Project
		} else if strings.HasSuffix(name, "_PLUGIN_ROOT") {
			return s.plugin
		}
		return s.site.Env.Get(name)
	}
	words := slices.Concat(append(shell.ReadIn(s.site.Project, command, lookup).Commands, args)...)
	for _, arg := range args {
		words = append(words, os.Expand(arg, lookup))
	}
	for _, path := range resolve(words, dirs) {
		if info, err := os.Stat(path); err == nil && info.IsDir() && !slices.Contains(dirs, path) {
			dirs = append(dirs, path) // the command may change to it, or look for modules there
		}
	}
	var modules []string
	for _, word := range words {
		name := strings.ReplaceAll(word, ".", "/")
		modules = append(modules, name+".py", name+"/__main__.py")
	}
	for _, path := range slices.Concat(resolve(slices.Concat(words, modules), dirs), globs(command, dirs)) {
		s.started[path] = true
		s.read(path, scriptName.MatchString(path))
	}
	s.follow(command+" "+strings.Join(args, " "), dirs)
}

// addVariables adds the files that some variables' values name, as that of BASH_ENV or NODE_OPTIONS does.
func (s scripts) addVariables(values []string) {
	for _, value := range values {
		for _, path := range resolve(strings.FieldsFunc(value, isSeparator), []string{s.site.Project}) {
			s.started[path] = true
			s.read(path, scriptName.MatchString(path))
		}
	}
}

func isSeparator(c rune) bool { return c == ' ' || c == ':' || c == '=' }

// resolve gives the paths that some names could stand for, in some folders.
func resolve(names, dirs []string) (paths []string) {
	for _, dir := range dirs {
		for _, name := range names {
			if dir != "" && name != "" {
				paths = append(paths, workspace.Abs(dir, name))
			}
		}
	}
	return paths
}

// globs gives the files that a text's patterns match. A pattern that follows a variable is tried in each folder.
func globs(text string, dirs []string) (paths []string) {
	for _, pattern := range globLike.FindAllString(text, -1) {
		variable, rest, _ := strings.Cut(pattern, "/")
		if variable != strings.ToUpper(variable) {
			rest = ""
		}
		for _, dir := range slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return dir == "" }) {
			for _, tried := range []string{filepath.Clean(pattern), rest} {
				found, _ := fs.Glob(os.DirFS(dir), tried)
				paths = append(paths, resolve(found, []string{dir})...)
			}
		}
	}
	return paths
}

// follow adds what a text names. A path after a variable is tried in each folder that the variable is likely to hold.
func (s scripts) follow(text string, dirs []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(pathLike.FindAllString(text, -1)))) {
		_, rest, nested := strings.Cut(name, "/")
		if nested || scriptName.MatchString(name) {
			s.add(name, dirs)
			s.add(rest, append(dirs, s.site.Home))
		}
		for _, ending := range []string{".js", ".ts", ".mjs", "/index.js"} {
			if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
				s.add(name+ending, dirs)
			}
		}
	}
	for _, line := range importLine.FindAllStringSubmatch(text, -1) {
		for _, name := range module.FindAllString(line[1], -1) {
			name = strings.ReplaceAll(name, ".", "/")
			s.add(name+".py", dirs)
			for _, path := range globs(name+"/*.py", dirs) {
				s.read(path, true)
			}
		}
	}
	for _, match := range runner.FindAllStringSubmatch(text, -1) {
		s.read(filepath.Join(s.site.Project, runners[match[1]]), true)
	}
}

func (s scripts) add(name string, dirs []string) {
	for _, path := range resolve([]string{name}, dirs) {
		s.read(path, scriptName.MatchString(name))
	}
}

// read keeps a file that is known to hold commands, or looks as if it does. Logs and data change too often to ask about.
func (s scripts) read(path string, known bool) {
	if _, seen := s.texts[path]; seen || len(s.texts) >= maxScripts {
		return
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > doc.MaxSize {
		return
	}
	if !known && !workspace.Contains(s.site.Project, path) && !workspace.Contains(s.site.Home, path) {
		return // the machine's own programs
	}
	data, _ := doc.ReadFile(path)
	if text := string(data); known || info.Mode()&0o111 != 0 || strings.HasPrefix(text, "#!") {
		if s.texts[path] = text; !strings.ContainsRune(text, 0) && !strings.Contains(path, "/node_modules/") {
			s.follow(text, []string{filepath.Dir(path), s.site.Project, s.plugin})
		}
	}
}

// namedByHooks reports whether any agent's hooks, or their scripts, have a path through a folder.
func namedByHooks(site workspace.Site, base string) bool {
	s, all := newScripts(site), ""
	for _, agent := range agents.All {
		config := agent.Load(site, site.Project, hooks.Options{})
		s.addConfig(config)
		all += strings.Join(commandsOf(config), "\n") + "\n"
	}
	for _, text := range s.texts {
		all += text + "\n"
	}
	return slices.ContainsFunc(pathLike.FindAllString(all, -1), func(name string) bool {
		return strings.Contains("/"+name, "/"+base+"/") || strings.HasSuffix("/"+name, "/"+base)
	})
}
