package doctor

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// maxSources bounds how many files are followed from one hook.
const maxSources = 32

// parsedHook is one hook, with all that can be read of what it runs.
type parsedHook struct {
	*agentConfig
	hook    hooks.Hook
	event   hooks.EventSpec
	process proc.Spec // as the agent would start it
	// sources are its command, then the scripts that this starts and their helpers.
	sources []*source
	// opaque is set if it runs code that cannot be read, or followed.
	opaque bool

	siblings []*parsedHook // every hook under examination
	found    []*Finding
}

func (c *agentConfig) parseHook(hook hooks.Hook) *parsedHook {
	p := &parsedHook{agentConfig: c.at(hook.Event), hook: hook}
	if p.event, _ = c.profile.Event(hook.Event); hook.Type != hooks.CommandType {
		return p
	}
	p.process = p.start()
	command := &source{path: c.path(hook.Place), shown: hook.File, interpreter: p.process.Path}
	text := hook.Command
	if hook.Args != nil {
		text = shell.Quote(p.process.Path)
		for _, arg := range p.process.Args {
			text += " " + shell.Quote(arg)
		}
	} else if node := hook.CommandNode(); node != nil {
		command.offsets = stringOffsets(c.text(command.path), node)
	}
	command.Script = script.Read(script.Shell, text, script.Setting{Dir: p.process.Dir, Project: c.site.Project, Env: p.process.Env.Get})
	p.sources = []*source{command}
	for i := 0; i < len(p.sources) && i < maxSources; i++ {
		p.follow(p.sources[i])
	}
	return p
}

// follow adds the scripts that one starts, sources or imports.
func (p *parsedHook) follow(from *source) {
	for _, l := range from.Launches {
		switch {
		case l.Sourced && !isFile(l), isFile(l) && !isRegular(l.Path):
			p.opaque = true
			// A path that is wrong hides nothing in the script that was meant.
			if meant := p.lookAround(l.Path); from.inline() && meant != "" {
				l.Path = workspace.Abs(p.site.Project, meant)
				p.add(from, l, l.Interpreter.Name)
			}
		case isFile(l) && (from.inline() || l.Sourced || !l.Captured && !l.Checked):
			p.add(from, l, l.Interpreter.Name)
		}
	}
	for _, module := range from.Imports {
		for _, ending := range []string{"", ".py", ".js", ".mjs", ".cjs", ".ts", "/__init__.py", "/index.js"} {
			path := filepath.Join(filepath.Dir(from.path), module+ending)
			if script.LanguageOf(filepath.Ext(path)) == from.Language && p.text(path) != "" {
				p.add(from, script.Launch{Path: path, Sourced: true}, "")
			}
		}
	}
}

func (p *parsedHook) add(from *source, l script.Launch, interpreter string) {
	path := filepath.Clean(l.Path)
	if slices.ContainsFunc(p.scripts(), func(s *source) bool { return s.path == path }) {
		return
	}
	text := p.text(path)
	s := &source{path: path, shown: p.site.Show(path), parent: from, launch: l, interpreter: interpreter}
	switch {
	case l.Sourced:
		s.interpreter = from.interpreter
	case interpreter == "":
		if s.interpreter = script.Shebang(strings.TrimPrefix(text, bom)); s.interpreter == "" {
			s.interpreter = from.interpreter
		}
	}
	language := script.LanguageOf(filepath.Ext(path))
	if named := script.LanguageOf(s.interpreter); language == "" || language == script.Shell && named != script.Shell {
		language = named
	}
	if strings.ContainsRune(text, 0) || text == "" { // a program, or a file that could not be read
		language = ""
	}
	setting := script.Setting{Path: path, Dir: l.Dir, Moved: l.Moved, Project: p.site.Project, Env: p.process.Env.Get}
	s.Script = script.Read(language, text, setting)
	p.sources, p.opaque = append(p.sources, s), p.opaque || s.Language == ""
}

func isFile(l script.Launch) bool {
	return filepath.IsAbs(l.Path) && !strings.Contains(l.Path, script.Hole)
}

// runs reports whether a script is among the hook's.
func (p *parsedHook) runs(shown string) bool {
	return slices.ContainsFunc(p.sources, func(s *source) bool { return !s.inline() && s.shown == shown })
}

// each yields one kind of thing from all of the hook's sources.
func each[T any](p *parsedHook, things func(*source) []T) iter.Seq2[*source, T] {
	return func(yield func(*source, T) bool) {
		for _, s := range p.sources {
			for _, thing := range things(s) {
				if !yield(s, thing) {
					return
				}
			}
		}
	}
}

// anySource reports whether something holds of any of the hook's sources.
func (p *parsedHook) anySource(holds func(*source) bool) bool {
	return slices.ContainsFunc(p.sources, holds)
}

// names reports whether the hook has a name anywhere outside its comments.
func (p *parsedHook) names(name string) bool {
	return name != "" && p.anySource(func(s *source) bool { return s.Names(name) })
}

// matches reports whether a pattern is in the text of any of the hook's sources.
func (p *parsedHook) matches(pattern *regexp.Regexp) bool {
	return p.anySource(func(s *source) bool { return pattern.MatchString(s.Text) })
}

// report records a finding at an offset in one of the hook's sources.
func (p *parsedHook) report(s *source, offset int, severity Severity, format string, args ...any) *Finding {
	f := p.reportAt(nil, severity, format, args...)
	if f.offset = offset; !s.inline() {
		f.File, f.Line = s.shown, s.lineOf(offset)
	} else if s.offsets != nil {
		f.offset = s.offsets[min(offset, len(s.Text))]
	}
	return f
}

// reportAt records a finding at a value in the hook's configuration, or else at the hook itself.
func (p *parsedHook) reportAt(node *doc.Node, severity Severity, format string, args ...any) *Finding {
	message := strings.ReplaceAll(fmt.Sprintf(format, args...), script.Hole, "…")
	f := &Finding{Severity: severity, File: p.hook.File, Line: p.hook.Line, Message: message, Basis: cmp.Or(p.event.Basis, p.profile.Basis)}
	if severity == guess {
		f.Severity, f.Basis = Note, hooks.Assumed
	}
	if node != nil {
		f.Line, f.offset = node.Line, node.Start
	}
	p.found = append(p.found, f)
	return f
}

// take hands over what has been reported, under a rule's name unless it has one.
func (p *parsedHook) take(id string) (found []Finding) {
	for _, f := range p.found {
		f.Rule, f.Agent, f.Hooks = cmp.Or(f.Rule, id), p.profile.ID, []Concern{concernOf(p.hook)}
		f.Lab = rules[slices.IndexFunc(rules, func(r rule) bool { return r.id == f.Rule })].lab
		found = append(found, *f)
	}
	p.found = nil
	return found
}

// fix says what to do, and gives the edits that do it if there are any.
func (f *Finding) fix(advice string, edits ...Edit) {
	if f.Fix = advice; !slices.Contains(edits, Edit{}) {
		f.Edits = edits
	}
}

// setting finds a key of the hook's handler or of its group.
func (p *parsedHook) setting(key string) *doc.Node {
	if value := p.hook.Group.Get(key); value != nil {
		return value
	}
	return p.hook.Entry.Get(key)
}

// rewrite replaces a value in the hook's configuration.
func (p *parsedHook) rewrite(node *doc.Node, value any) Edit {
	if node == nil {
		return Edit{}
	}
	return p.edit(p.path(p.hook.Place), node.Start, node.End, doc.Value(value).JSON())
}
