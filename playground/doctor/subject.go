package doctor

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Subject is one hook of a repository. Its files are named from the top.
type Subject struct {
	Site   workspace.Site
	Agent  hooks.Agent
	Config hooks.Config
	Dir    hooks.Folder // where the agent starts, if not at the top
	Hook   hooks.Hook
}

func (s Subject) parse() *parsedHook {
	c := newConfig(s.Site, s.Agent, s.Config)
	c.dir = s.Dir
	return c.parseHook(s.Hook)
}

// CheckScripts puts each script to git and to its language's own checker. None of the project's code runs.
func CheckScripts(ctx context.Context, subjects []Subject) (found []Finding) {
	verdicts := map[string]string{} // by script
	for _, subject := range subjects {
		p := subject.parse()
		for _, s := range p.scripts() {
			if _, done := verdicts[s.path]; !done {
				verdicts[s.path] = p.checkSyntax(ctx, s)
				p.checkCommitted(ctx, s)
			}
			if parts := syntaxError.FindStringSubmatch(verdicts[s.path]); parts != nil {
				f := p.report(s, 0, Error, "It does not compile (%s), so %s.", parts[2], p.failing(1, parts[2]))
				f.Line, _ = strconv.Atoi(parts[1])
				f.fix("Correct the syntax.")
			}
		}
		found = append(found, p.take("syntax-error")...)
	}
	return Merge(found)
}

var syntaxError = regexp.MustCompile(`(?s)(?:"<stdin>", line |js:)(\d+)\n.*\n((?:Syntax|Indentation|Tab)Error: [^\n]*)`)

// checkSyntax is what the interpreter says on compiling a script. It is one from hooklab's own PATH, and starts outside the project.
func (p *parsedHook) checkSyntax(ctx context.Context, s *source) string {
	spec := proc.Spec{Path: filepath.Base(s.interpreter), Dir: "/", Env: proc.Inherited().Without("NODE_OPTIONS"), Timeout: 20 * time.Second}
	switch {
	case s.Language == script.Python && strings.HasPrefix(spec.Path, "python"):
		spec.Args, spec.Stdin = []string{"-I", "-S", "-c", "import sys; compile(sys.stdin.buffer.read(), '<stdin>', 'exec')"}, s.Text
	case s.Language == script.JavaScript && spec.Path == "node" && strings.HasSuffix(s.path, "js"):
		spec.Args = []string{"--check", s.path}
	}
	if program, err := spec.Env.LookPath(spec.Path); spec.Args == nil || err != nil || workspace.Contains(p.site.Project, program) {
		return ""
	}
	return proc.Run(ctx, spec).Stderr
}

// checkCommitted finds a script that other checkouts lack, though they have the file that names it.
func (p *parsedHook) checkCommitted(ctx context.Context, s *source) {
	repo, name := workspace.Repo{Dir: workspace.Top(p.site.Project)}, filepath.Base(s.path)
	if !filepath.IsLocal(s.shown) || s.launch.Optional || strings.Contains(s.path, "/node_modules/") || strings.Contains(s.path, "venv/") {
		return
	}
	if s.launch.Sourced && s.Language != script.Shell { // an import leaves out the ending
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	target, _ := filepath.EvalSymlinks(s.path)
	if listed, err := repo.Git(ctx, "--literal-pathspecs", "ls-files", "--recurse-submodules", "--", s.path, target); err != nil || listed != "" {
		return
	}
	parent, _ := workspace.Within(repo.Dir, s.parent.path)
	if committed, _ := repo.Git(ctx, "cat-file", "blob", "HEAD:"+parent); strings.Contains(committed, name) {
		f := p.report(s, 0, Warning, "It is ignored or untracked, but %s, which names it, is committed. Other checkouts lack the script.", s.parent.shown)
		f.Rule = "not-committed"
		f.fix("Commit it, and take it out of .gitignore if it is there.")
	}
}
