package mutate

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// maxSources bounds how many files are followed from one hook.
const maxSources = 32

// source is code that a hook runs: its command, or a script.
type source struct {
	*finder
	*script.Script
	hook       *hook
	path, file string  // empty for the command
	config     *config // for the command, if it can be changed
	direct     bool    // it is started by its own name, and so needs its run bit
	main       bool    // the hook's answer is this code's
}

// projectDir is the ways to ask where the project is.
var projectDir = regexp.MustCompile(`\$\w+_PROJECT_DIR\b|\$\{\w+_PROJECT_DIR\}|\$\(git rev-parse --show-toplevel\)`)

// canMove reports whether the hook may start anywhere but in the project. If not, a relative path is no fault.
func (h *hook) canMove(site workspace.Site) bool { return !h.profile.StaysPut && h.Dir != site.Project }

// follow reads a hook's command, and then the scripts that it starts, sources or imports.
func (f *finder) follow(h *hook, config *config) []*source {
	if h.name = h.Command; h.Type != hooks.CommandType {
		return nil
	}
	setting := script.Setting{Dir: cmp.Or(h.Dir, f.site.Project), Project: f.site.Project, Env: func(name string) string {
		switch {
		case strings.HasSuffix(name, "_PROJECT_DIR"):
			return f.site.Project
		case strings.HasSuffix(name, "_PLUGIN_ROOT"):
			return h.Plugin
		case name == "HOME":
			return f.site.Home
		}
		return ""
	}}
	command, text := &source{finder: f, hook: h, config: config}, h.Command
	if h.Args != nil {
		command.config, text = nil, ""
		for _, arg := range append([]string{h.Command}, h.Args...) {
			text += " " + shell.Quote(os.Expand(arg, setting.Env))
		}
	}
	command.Script = script.Read(script.Shell, text, setting)
	sources := []*source{command}
	for i := 0; i < min(len(sources), maxSources); i++ {
		for _, launch := range sources[i].reaches() {
			path := filepath.Clean(launch.Path)
			if slices.ContainsFunc(sources, func(s *source) bool { return s.path == path }) {
				continue
			}
			setting.Path, setting.Dir = path, launch.Dir
			if s := sources[i].read(launch, setting); s != nil {
				sources = append(sources, s)
			}
		}
	}
	if command.main = true; len(sources) > 1 {
		h.name = filepath.Base(sources[1].path)
		command.main, sources[1].main = sources[1].Language == "", true
	}
	return sources
}

// reaches lists the files that are part of the hook. A program whose output or status it only consults is not.
func (s *source) reaches() (files []script.Launch) {
	for _, l := range s.Launches {
		switch {
		case s.path != "" && !l.Sourced && (l.Captured || l.Checked):
		case strings.HasPrefix(s.Text[l.Start:], "eval "):
		case strings.Contains(l.Path, script.Hole):
			s.skip(s.shown(), "it starts a file whose path is known only when it runs")
		case filepath.IsAbs(l.Path):
			files = append(files, l)
		}
	}
	for _, module := range s.Imports {
		for _, ending := range []string{"", ".py", ".js", ".mjs", ".cjs", ".ts", "/__init__.py", "/index.js"} {
			path := filepath.Join(filepath.Dir(s.path), module+ending)
			if script.LanguageOf(filepath.Ext(path)) == s.Language {
				files = append(files, script.Launch{Path: path, Sourced: true})
			}
		}
	}
	return files
}

// read is the file that this source launches, or nil.
func (s *source) read(l script.Launch, setting script.Setting) *source {
	info, err := os.Stat(setting.Path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, ok := s.place(setting.Path)
	if !ok {
		return nil
	}
	data, err := doc.ReadFile(setting.Path)
	if err != nil {
		s.skip(file, err.Error())
		return nil
	}
	language := s.Language
	if named := cmp.Or(l.Interpreter.Name, script.Shebang(string(data))); !l.Sourced {
		language = cmp.Or(script.LanguageOf(named), script.LanguageOf(filepath.Ext(file)))
	}
	if !utf8.Valid(data) {
		language = ""
	}
	read := &source{finder: s.finder, hook: s.hook, path: setting.Path, file: file}
	read.direct = !l.Sourced && l.Interpreter.Name == "" && info.Mode()&runBits != 0
	if read.Script = script.Read(language, string(data), setting); read.Language == "" {
		s.skip(file, "only shell, Python and JavaScript can be changed, in UTF-8 and of up to 128 KiB")
	}
	return read
}

// record adds a mutant. Its id takes the first words of some code.
func (s *source) record(kind Kind, code, about string, patches ...script.Patch) {
	if s.Language == script.Shell && parseShell(patched(s.Text, patches...)) == nil {
		return // a syntax error is caught by anything, and proves nothing
	}
	m := Mutant{Kind: kind, About: about, File: s.file, Line: 1, Before: s.Text, Patches: patches}
	words := slug(code)
	if c := s.config; c != nil {
		command := s.hook.CommandNode()
		if command.Str() != s.Text {
			return
		}
		m.File, m.Before, m.Patches = c.file, c.text, []script.Patch{setValue(command, m.After())}
		words = strings.TrimSuffix(s.hook.Event+"-"+slug(s.hook.name)+"-"+words, "-")
	}
	if len(m.Patches) > 0 {
		m.Line = lineAt(m.Before, m.Patches[0].Start)
	}
	if m.File != "" {
		s.add(s.hook, m, words)
	}
}

// shown is the file that holds the code.
func (s *source) shown() string { return cmp.Or(s.file, s.hook.File) }

func (s *source) code(span script.Span) string { return s.Text[span.Start:span.End] }

// mutate makes all the mutants of one source. Helpers are the functions that pass a reason on.
func (s *source) mutate(helpers []string) {
	if s.direct {
		s.record(DropRunBit, "", "The script is not executable.")
	}
	switch s.Language {
	case "":
		return
	case script.Shell:
		s.mutateShell(helpers)
	default:
		s.mutateCode(helpers)
	}
	s.mutateAnswers()
}
