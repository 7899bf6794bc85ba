package doctor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// absent is what follows when a launch finds no file. Python and dash exit 2 for that, which blocks, and bash 127.
func (p *parsedHook) absent(l script.Launch) string {
	switch name := filepath.Base(l.Interpreter.Name); {
	case l.Checked:
		return "that part of the hook fails"
	case script.LanguageOf(name) == script.Python || name == "dash":
		return name + " exits 2 and " + p.failing(2, "can't open file")
	case name == "sh":
		if dash, bash := p.failing(2, "can't open file"), p.failing(127, "not found"); dash != bash {
			return dash + " where sh is dash, as on Debian, and " + bash + " where it is bash, as on macOS"
		}
	}
	return p.failing(127, "not found")
}

func relativePath(p *parsedHook) {
	for s, l := range each(p, launches) {
		if !p.facts.FollowsCd || !l.Relative || strings.ContainsAny(p.site.Show(l.Path), "$~") || p.unsplit(s, l) || p.inOwnPlugin(s, l) != "" {
			continue
		}
		severity := Warning
		if p.event.Moment == hooks.AtStart || !s.inline() && p.text(l.Path) == "" {
			severity = Note // a session starts in the project, and a script may mean the model's folder
		}
		anchor := `"` + p.projectFolder() + `"/`
		f := p.report(s, l.Start, severity, "The path %s is relative. Once the agent changes folder it is not found, so %s.", p.site.Show(l.Path), p.absent(l))
		if p.hook.Args != nil && s.inline() {
			anchor = "${" + p.profile.ProjectVar + "}/"
		}
		// A script may also be run by hand, where the agent's variable is not set.
		if spelling := s.spelling(l.Span); !s.inline() || strings.Contains(spelling, "$") {
			f.fix("Start the path with " + anchor + ".")
		} else {
			f.fix("Start the path with "+anchor+".", p.replace(s, l.Span, anchor+strings.TrimPrefix(spelling, "./")))
		}
	}
}

// inOwnPlugin is the path, within a hook's plugin, of a script that the command looks for in the project. For any other it is "".
func (p *parsedHook) inOwnPlugin(s *source, l script.Launch) string {
	if p.hook.PluginID == "" || !s.inline() || strings.Contains(p.hook.Text(), p.profile.PluginVar) {
		return ""
	}
	for _, top := range []string{p.hook.Plugin, p.site.Project} {
		rel, inside := workspace.Within(top, l.Path)
		if info, err := os.Stat(filepath.Join(p.hook.Plugin, rel)); inside && err == nil && !info.IsDir() {
			return rel
		}
	}
	return ""
}

func pluginPath(p *parsedHook) {
	for s, l := range each(p, launches) {
		if rel := p.inOwnPlugin(s, l); rel != "" && !l.Optional {
			p.report(s, l.Start, Warning, "%s comes with the plugin, but is looked for in the user's project. Once the plugin is installed, %s.", rel, p.absent(l)).
				fix(`Write it as "${` + p.profile.PluginVar + `}/` + rel + `".`)
		}
	}
}

func unquotedPath(p *parsedHook) {
	for s, use := range each(p, func(s *source) []script.Use { return s.Unquoted }) {
		severity, when := Warning, "If the project's path has a space, the shell splits it"
		if _, inside := workspace.Within(p.site.Project, use.Name); strings.Contains(use.Name, " ") {
			severity, when = Error, "Its value has a space, so the shell splits it"
		} else if !inside {
			continue
		}
		if name, bare := strings.CutPrefix(s.spelling(use.Span), "$"); bare && s.inline() && slices.Contains(p.facts.Prequoted, name) {
			continue
		}
		result := "the command gets half a path"
		for _, l := range s.Launches {
			if l.Start <= use.Start && use.End <= l.End {
				result = p.absent(l)
			}
		}
		name := s.spelling(use.Span)
		if name == "" {
			name = "A folder's path"
		}
		p.report(s, use.Start, severity, "%s is not quoted. %s: %s.", name, when, result).
			fix("Put it in double quotes.", p.replace(s, use.Span, `"`+name+`"`))
	}
}

// quotedTwice finds a variable in double quotes that the agent will add its own quotes to.
func quotedTwice(p *parsedHook) {
	mended, name := p.hook.Command, ""
	for _, use := range slices.Backward(shell.QuotedWithoutBraces(p.hook.Command)) {
		if slices.Contains(p.facts.Prequoted, use.Name) {
			name, mended = use.Name, mended[:use.Start]+"${"+use.Name+"}"+mended[use.End:]
		}
	}
	if name == "" {
		return
	}
	severity, when := Warning, "If the project's path has a space,"
	if strings.Contains(p.site.Project, " ") {
		severity, when = Error, "The project's path has a space, so"
	}
	const message = "%s puts $%s into the command already quoted. %s those quotes become part of the path, and %s."
	node := p.hook.Entry.Get("command")
	p.reportAt(node, severity, message, p.profile.Name, name, when, p.failing(127, "not found")).
		fix("Write ${"+name+"}, with braces, which is left to the shell.", p.rewrite(node, mended))
}

func missingScript(p *parsedHook) {
	for s, l := range each(p, launches) {
		if info, err := os.Stat(l.Path); !isFile(l) || err == nil && (!info.IsDir() || l.Interpreter.Name != "") || l.Optional && !s.inline() || p.unsplit(s, l) {
			continue
		}
		if p.inOwnPlugin(s, l) != "" {
			continue
		}
		severity, fix := Error, "Correct the path, or add the file and commit it."
		if l.Optional || !s.inline() && (!l.Sourced || l.Checked) {
			severity = Note // the command allows for it, or a build may make it
		}
		if found := p.lookAround(l.Path); found != "" {
			fix = "Correct the path; perhaps " + found + " was meant."
		} else if strings.ContainsAny(p.site.Show(l.Path), "$~") {
			fix = "The $ or ~ is not expanded here. Use double quotes round a variable, or ${…} in args."
		}
		result := p.absent(l)
		if l.Optional {
			result = "the command passes over it"
		}
		p.report(s, l.Start, severity, "There is no file %s, so %s.", p.site.Show(l.Path), result).fix(fix)
	}
}

// lookAround finds a script of much the same name, beside the missing one or in the agent's folder.
func (p *parsedHook) lookAround(missing string) string {
	for _, dir := range []string{filepath.Dir(missing), filepath.Join(p.site.Project, p.profile.Folder, "hooks")} {
		entries, _ := os.ReadDir(dir)
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		if name := slipFor(filepath.Base(missing), names); name != "" {
			return p.site.Show(filepath.Join(dir, name))
		}
	}
	return ""
}

// missingProgram looks only for what hooks cannot do without: their interpreters, and jq.
func missingProgram(p *parsedHook) {
	need := func(s *source, offset int, program string) {
		if _, err := p.process.Env.LookPath(program); err != nil {
			p.report(s, offset, Note, "%s is not on this machine's PATH. Where the agent lacks it too, the hook breaks.", program).
				fix("Install it, or have the hook refuse when it is missing.")
		}
	}
	for _, s := range p.sources {
		if s.direct() {
			need(s, 0, s.interpreter)
		}
		if i := slices.IndexFunc(s.Words, func(u script.Use) bool { return u.Name == "jq" }); i >= 0 {
			need(s, s.Words[i].Start, "jq")
		}
		for _, l := range s.Launches {
			if p.unsplit(s, l) {
				p.report(s, 0, Error, "With args there is no shell, so %q is taken as one program's name and %s.", p.hook.Command, p.absent(l)).
					fix("Keep the program in command, and move the other words to args.")
			} else if l.Interpreter.Name != "" && !l.Sourced && s.inline() {
				need(s, l.Start, l.Interpreter.Name)
			}
		}
	}
}

// unsplit reports whether a whole command line was given where the agent takes a program's name.
func (p *parsedHook) unsplit(s *source, l script.Launch) bool {
	first, _, spaced := strings.Cut(p.hook.Command, " ")
	return p.hook.Args != nil && s.inline() && spaced && !strings.Contains(first, "/") && p.text(l.Path) == ""
}

func hardCodedPath(p *parsedHook) {
	for s, l := range each(p, launches) {
		if s.inline() && p.hook.Args == nil && !filepath.IsAbs(p.hook.File) && strings.Contains(s.spelling(l.Span), p.site.Project+"/") {
			p.report(s, l.Start, Note, "The path names this very folder, so any other checkout runs this one's script, or none.").
				fix(`Start the path with "` + p.projectFolder() + `"/.`)
		}
	}
}
