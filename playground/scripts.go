package playground

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// maxScripts bounds the search, since a hook may import a whole application.
const maxScripts = 200

var (
	scriptName = regexp.MustCompile(`\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|lua|awk|jq)$`)
	pathLike   = regexp.MustCompile(`[\pL\pN_@.-]*[./][\pL\pN_@./-]*[\pL\pN_]`)
	imported   = regexp.MustCompile(`(?m)^\s*(?:from|import)\s+\.*([\w.]+)`)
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
}

func newScripts(site workspace.Site) scripts { return scripts{site, map[string]string{}} }

func (s scripts) addConfig(config hooks.Config) {
	for _, hook := range config.Hooks {
		if hook.Type == hooks.CommandType {
			s.addCommand(hook.Command, hook.Args, hook.Dir, hook.Plugin)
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
		}
		return s.site.Env.Get(name)
	}
	for _, words := range append(shell.Read(command, lookup).Commands, args) {
		for _, word := range words {
			s.add(word, dirs)
		}
	}
	s.follow(command+" "+strings.Join(args, " "), dirs)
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
	for _, match := range imported.FindAllStringSubmatch(text, -1) {
		module := strings.ReplaceAll(match[1], ".", "/")
		s.add(module+".py", dirs)
		s.add(module+"/__init__.py", dirs)
	}
	for _, match := range runner.FindAllStringSubmatch(text, -1) {
		s.read(filepath.Join(s.site.Project, runners[match[1]]), true)
	}
}

func (s scripts) add(name string, dirs []string) {
	for _, dir := range dirs {
		if dir != "" && name != "" {
			s.read(workspace.Abs(dir, name), scriptName.MatchString(name))
		}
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
			s.follow(text, []string{filepath.Dir(path), s.site.Project})
		}
	}
}

// namedByHooks reports whether any agent's hooks, or their scripts, have a path through a folder.
func namedByHooks(site workspace.Site, base string) bool {
	s, all := newScripts(site), ""
	for _, agent := range agents.All {
		config := agent.Load(site, site.Project)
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
