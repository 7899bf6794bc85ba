package coverage

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
)

const launcherName = "hooklab-trace"

// Started under the launcher's name, any program that holds this package is the launcher.
// Its arguments are the shell that called it, and then a command, or "." and a file to source.
func init() {
	if filepath.Base(os.Args[0]) == launcherName && len(os.Args) > 2 {
		l := launcher{Recording: &Recording{dir: filepath.Dir(os.Args[0])}, caller: os.Args[1], env: os.Environ()}
		os.Exit(l.run(os.Args[2:]))
	}
}

// launcher stands before a command, and becomes that command with its script instrumented.
// It runs among the hook's own processes, so it sees the files that they see.
type launcher struct {
	*Recording
	scope  scope
	caller string
	env    proc.Env
}

// The programs that the launcher looks into, by their base names.
var (
	shells       = regexp.MustCompile(`^(sh|bash|dash)$`)
	interpreters = regexp.MustCompile(`^(python[0-9.]*|node|ruby|perl|php|lua|zsh|ksh|fish|pwsh|bun|deno|tsx|ts-node|go)$`)
	// wrappers run the command that follows their own arguments.
	wrappers = regexp.MustCompile(`^(env|g?timeout|nice|nohup|xargs|stdbuf|setsid|flock|time)$`)
	// runners do too, but choose the interpreter themselves.
	runners = regexp.MustCompile(`^(uv|poetry|pipenv|npx|bunx|pnpm|yarn)$`)
)

// mayStartScript reports whether a command of this name needs the launcher.
func mayStartScript(name string) bool {
	known := func(names *regexp.Regexp) bool { return names.MatchString(name) }
	return strings.ContainsAny(name, "/.") || slices.ContainsFunc([]*regexp.Regexp{shells, interpreters, wrappers, runners}, known)
}

func (l *launcher) run(argv []string) int {
	_ = l.readJSON("scope.json", &l.scope) // with no scope, the command runs untraced
	if argv[0] == "." {
		fmt.Print(l.sourced(argv[1]))
		return 0
	}
	l.loadTracers()
	argv = l.reroute(argv)
	path, err := l.lookPath(argv[0])
	if err == nil {
		err = syscall.Exec(path, argv, l.env)
	}
	if errors.Is(err, syscall.ENOEXEC) { // a shell runs a file with no #! line itself
		argv = l.shell(slices.Concat([]string{l.caller, path}, argv[1:]))
		err = syscall.Exec(l.caller, argv, l.env)
	}
	if errors.Is(err, fs.ErrPermission) {
		fmt.Fprintf(os.Stderr, "%s: Permission denied\n", argv[0])
		return 126
	}
	fmt.Fprintf(os.Stderr, "%s: not found\n", argv[0])
	return 127
}

// lookPath searches the relative folders on PATH too, as a shell does.
func (l *launcher) lookPath(name string) (string, error) {
	dirs := filepath.SplitList(l.env.Get("PATH"))
	for i, dir := range dirs {
		dirs[i], _ = filepath.Abs(dir)
	}
	return proc.Env{"PATH=" + strings.Join(append(dirs, "/usr/bin", "/bin"), ":")}.LookPath(name)
}

// loadTracers has Python and Node load theirs. It is done at each launch, since a script may set these variables.
func (l *launcher) loadTracers() {
	add := func(name, value, separator string) {
		if old := l.env.Get(name); !strings.Contains(old, value) {
			l.env = l.env.With(name, strings.TrimSuffix(value+separator+old, separator))
		}
	}
	add("PYTHONPATH", l.dir, ":")
	add("NODE_OPTIONS", "--require "+strconv.Quote(l.path("preload.cjs")), " ")
}

// reroute gives the command to run in place of argv.
func (l *launcher) reroute(argv []string) []string {
	path, _ := l.lookPath(argv[0])
	if file, ours := l.scope.find(path); ours {
		interpreter := shebang(file)
		if len(interpreter) > 0 && shells.MatchString(filepath.Base(interpreter[0])) {
			return l.shell(slices.Concat(interpreter, []string{path}, argv[1:]))
		}
		if len(interpreter) > 1 && interpreters.MatchString(filepath.Base(interpreter[0])) {
			return l.interpreted(slices.Concat(interpreter, []string{path}, argv[1:]))
		}
		l.started(file, append(interpreter, "")[0])
		return argv
	}
	switch name := filepath.Base(argv[0]); {
	case shells.MatchString(name):
		return l.shell(argv)
	case interpreters.MatchString(name):
		return l.interpreted(argv)
	case wrappers.MatchString(name), runners.MatchString(name):
		return l.wrapped(argv, runners.MatchString(name))
	}
	return argv
}

// shebang is the interpreter that a file names, and its argument, with env left out.
func shebang(path string) []string {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, 256)).ReadString('\n')
	line, found := strings.CutPrefix(strings.TrimRight(line, " \t\n"), "#!")
	if !found {
		return nil
	}
	// The kernel splits the line once, and keeps a carriage return. Both are ways for a hook to fail.
	program, argument, _ := strings.Cut(strings.TrimLeft(line, " \t"), " ")
	argument = strings.TrimLeft(argument, " \t")
	split, isSplit := strings.CutPrefix(argument, "-S")
	switch {
	case argument == "":
		return []string{program}
	case filepath.Base(program) != "env":
		return []string{program, argument}
	case isSplit:
		return strings.Fields(split)
	}
	return []string{argument}
}

// wrapped puts the launcher before the command that a program such as env or timeout will run.
func (l *launcher) wrapped(argv []string, choosesInterpreter bool) []string {
	for i := 1; i < len(argv); i++ {
		name := filepath.Base(argv[i])
		if interpreters.MatchString(name) && choosesInterpreter {
			return slices.Concat(argv[:i], l.interpreted(argv[i:]))
		}
		_, ours := l.scope.find(argv[i])
		info, err := os.Stat(argv[i])
		runs := ours && err == nil && info.Mode()&0o111 != 0 && strings.Contains(argv[i], "/")
		if choosesInterpreter {
			runs = runs && filepath.Ext(name) == ".sh" && argv[i-1] == "run"
		}
		if runs || !strings.Contains(argv[i], "=") && (shells.MatchString(name) || interpreters.MatchString(name)) {
			return slices.Insert(argv, i, l.path(launcherName), "/bin/sh")
		}
	}
	return argv
}

// ignoresTracer matches the options under which Python does not import a file from PYTHONPATH at start-up.
var ignoresTracer = regexp.MustCompile(`^-[a-zB]*[SEI][a-zA-Z]*$`)

// interpreted logs what an interpreter was given to run, and names the tracer to a Python that would not load it.
func (l *launcher) interpreted(argv []string) []string {
	program := filepath.Base(argv[0])
	for i := 1; i < len(argv); i++ {
		arg := argv[i]
		if slices.Contains([]string{"-c", "-e", "-p", "--eval", "-"}, arg) {
			l.log("inline", program)
			break
		}
		if arg == "run" || arg != "-m" && strings.HasPrefix(arg, "-") {
			continue
		}
		file, ours := l.scope.find(arg)
		if ours {
			l.started(file, program)
		}
		if (ours || arg == "-m") && strings.HasPrefix(program, "python") && slices.ContainsFunc(argv[1:i], ignoresTracer.MatchString) {
			return slices.Insert(argv, i, l.path("sitecustomize.py"))
		}
		break
	}
	return argv
}

// started logs a file that a program other than a shell was started on, so that the report can say if it was not traced.
func (l *launcher) started(file, program string) {
	l.log("started", strconv.Quote(file), strconv.Quote(strings.TrimPrefix(filepath.Base("/"+program), "/")))
}

func (l *launcher) log(fields ...string) {
	if log, err := os.OpenFile(l.path("log"), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		fmt.Fprintln(log, strings.Join(fields, " "))
		log.Close()
	}
}

// shell replaces the script or the -c text in a shell's arguments.
func (l *launcher) shell(argv []string) []string {
	at, flags := 1, ""
	for ; at < len(argv) && (strings.HasPrefix(argv[at], "-") || strings.HasPrefix(argv[at], "+")); at++ {
		if !strings.HasPrefix(argv[at], "--") {
			flags += argv[at]
			at += strings.Count(strings.ToLower(argv[at]), "o") // as in -euo pipefail
		}
	}
	if at >= len(argv) || strings.ContainsAny(flags, "ns") { // it only checks the syntax, or reads stdin
		return argv
	}
	prelude := fmt.Sprintf(`_hl_dir=%s; . "$_hl_dir/prelude.sh"; `, shell.Quote(l.dir))
	if strings.Contains(flags, "c") {
		if text, err := l.instrument(newID(), "", argv[at]); err == nil {
			argv[at] = prelude + "_hl_0=$0; " + text
		}
		return argv
	}
	argv[at] = l.copyOf(argv[at], prelude+"_hl_0="+shell.Quote(argv[at])+"; ")
	return argv
}

// sourced is the file to source in place of the one named.
func (l *launcher) sourced(name string) string {
	if !strings.Contains(name, "/") && filepath.Base(l.caller) != "bash" {
		return name // only bash looks in the current folder
	}
	return l.copyOf(name, "")
}

// copyOf gives the path of an instrumented copy of a script, or the name itself if it is not to be traced.
// The header shares the first line, so that the shell's own messages have the right numbers.
func (l *launcher) copyOf(name, header string) string {
	path, ours := l.scope.find(name)
	if !ours {
		return name
	}
	source, err := os.ReadFile(path)
	if err != nil || slices.Contains(source, 0) {
		return name
	}
	id := newID()
	text, err := l.instrument(id, path, string(source))
	header += "_hl_source_" + id + "=" + shell.Quote(name) + "; "
	if err != nil || l.write(id+".sh", header+text) != nil {
		return name
	}
	return l.path(id + ".sh")
}

func newID() string { return rand.Text()[:10] }

// instrument describes a script in the recording, and returns the text to run.
func (l *launcher) instrument(id, path, source string) (string, error) {
	text, about := instrumentShell(id, source)
	about.Path = path
	for _, c := range about.Commands {
		about.Runnable = append(about.Runnable, c.Line)
	}
	return `_hl_log "file ` + id + `" || :; ` + text, l.writeJSON(id+".json", about)
}
