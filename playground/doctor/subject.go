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
// A marketplace has hundreds, so one process of each program first picks out those that need a closer look.
func CheckScripts(ctx context.Context, subjects []Subject) (found []Finding) {
	if len(subjects) == 0 {
		return nil
	}
	project, byChecker := subjects[0].Site.Project, map[string][]string{}
	var parsed []*parsedHook
	for _, subject := range subjects {
		p := subject.parse()
		parsed = append(parsed, p)
		for _, s := range p.scripts() {
			byChecker[s.checker()] = append(byChecker[s.checker()], s.path)
		}
	}
	suspect := map[string]bool{}
	for checker, paths := range byChecker {
		for _, path := range notCompiling(ctx, project, checker, paths) {
			suspect[path] = true
		}
	}
	tracked, inRepository := trackedFiles(ctx, project)
	verdicts := map[string]string{} // by script
	for _, p := range parsed {
		for _, s := range p.scripts() {
			if _, done := verdicts[s.path]; !done {
				if verdicts[s.path] = ""; suspect[s.path] {
					verdicts[s.path] = checkSyntax(ctx, project, s)
				}
				if inRepository && !tracked[s.path] {
					p.checkCommitted(ctx, s)
				}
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

// trackedFiles lists what git tracks in a project, by full path.
func trackedFiles(ctx context.Context, project string) (tracked map[string]bool, inRepository bool) {
	listed, err := workspace.Repo{Dir: project}.Git(ctx, "ls-files", "-z")
	tracked = map[string]bool{}
	for name := range strings.SplitSeq(listed, "\x00") {
		tracked[filepath.Join(project, name)] = true
	}
	return tracked, err == nil
}

var syntaxError = regexp.MustCompile(`(?s)(?:"<stdin>", line |js:)(\d+)\n.*\n((?:Syntax|Indentation|Tab)Error: [^\n]*)`)

// checker is the program that can compile a script, or "".
func (s *source) checker() string {
	switch name := filepath.Base(s.interpreter); {
	case s.Language == script.Python && strings.HasPrefix(name, "python"),
		s.Language == script.JavaScript && name == "node" && strings.HasSuffix(s.path, "js"):
		return name
	default:
		return ""
	}
}

// runChecker takes the program from hooklab's own PATH, and starts it outside the project.
func runChecker(ctx context.Context, project, checker, stdin string, args ...string) proc.Result {
	spec := proc.Spec{Path: checker, Args: args, Stdin: stdin, Dir: "/", Env: proc.Inherited().Without("NODE_OPTIONS"), Timeout: 20 * time.Second}
	if program, err := spec.Env.LookPath(checker); checker == "" || err != nil || workspace.Contains(project, program) {
		return proc.Result{}
	}
	return proc.Run(ctx, spec)
}

// Each of these reads paths, ended by NUL, and prints those that it cannot compile.
const (
	pythonFilter = `import sys
for path in sys.stdin.buffer.read().split(b"\0"):
    try: compile(open(path, "rb").read(), "script", "exec")
    except Exception: sys.stdout.buffer.write(path + b"\0")`
	nodeFilter = `for (const path of fs.readFileSync(0, "utf8").split("\0")) try {
  const text = fs.readFileSync(path, "utf8")
  path.endsWith(".mjs") ? new vm.SourceTextModule(text) : vm.compileFunction(text.replace(/^#!.*/, ""))
} catch { process.stdout.write(path + "\0") }`
)

// notCompiling picks the scripts that may have a syntax error: all of them, if the filter itself fails.
func notCompiling(ctx context.Context, project, checker string, paths []string) []string {
	args := []string{"-I", "-S", "-c", pythonFilter}
	if checker == "node" {
		args = []string{"--experimental-vm-modules", "-e", nodeFilter}
	}
	if result := runChecker(ctx, project, checker, strings.Join(paths, "\x00"), args...); result.Exit == 0 {
		return strings.Split(result.Stdout, "\x00")
	}
	return paths
}

// checkSyntax is what the interpreter says on compiling a script.
func checkSyntax(ctx context.Context, project string, s *source) string {
	if s.checker() == "node" {
		return runChecker(ctx, project, "node", "", "--check", s.path).Stderr
	}
	return runChecker(ctx, project, s.checker(), s.Text, "-I", "-S", "-c", "import sys; compile(sys.stdin.buffer.read(), '<stdin>', 'exec')").Stderr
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
