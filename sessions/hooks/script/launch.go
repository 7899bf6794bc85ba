package script

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Launch is a shell command that starts a file or a program.
type Launch struct {
	Span        // of the word that names it
	Path string // absolute, or a bare program's name; it has a Hole if it cannot be known
	// Interpreter is the program that the file is handed to, if it is not run by its own #! line.
	Interpreter Use
	Arguments   int
	Sourced     bool
	Dir         string // where it runs; "" if that is unknown
	Moved       bool   // a cd has come before it
	Relative    bool   // it depends on the folder that the hook starts in
	Optional    bool   // the script tests for it first
	Checked     bool   // the script looks at its status
	Diverted    bool   // its output goes to stderr
	Captured    bool   // its output goes to the script or a file
}

var (
	// wrappers start the command that follows them.
	wrappers   = strings.Fields("exec env nohup nice time timeout npx bunx uv uvx poetry pipenv pnpm run")
	wrapperArg = regexp.MustCompile(`^(-.*|\w+=.*|[\d.]+[smh]?)$`)
	scriptName = regexp.MustCompile(`\.(sh|bash|py|[cm]?[jt]s|rb|pl)$`)
	codeFlag   = regexp.MustCompile(`^(-[a-z]*c|-e|-p|--eval|--print)$`)
	// valueFlags take the next word, which is therefore not the script.
	valueFlags = strings.Fields("-o -r -W -X --require --import --loader --with --python --project --directory --env-file")
)

func (r *shellReader) launch(stmt *syntax.Stmt, args []*syntax.Word, words []string, f flow) {
	l, at := Launch{Dir: r.Dir, Moved: r.Moved, Checked: f.tested, Diverted: f.out == toStderr, Captured: f.out == toOther}, 0
	for at < len(words)-1 && (slices.Contains(wrappers, words[at]) || at > 0 && wrapperArg.MatchString(words[at])) {
		if words[at] == "run" {
			l.Interpreter = Use{Span: spanOf(args[at]), Name: words[0]}
		} else if slices.Contains(valueFlags, words[at]) && at < len(words)-2 {
			at++
		}
		at++
	}
	name := words[at]
	if l.Sourced = name == "." || name == "source"; l.Sourced || LanguageOf(name) != "" || name == "zsh" || name == "ruby" || name == "perl" {
		l.Interpreter = Use{Span: spanOf(args[at]), Name: name}
		for at++; at < len(words) && (strings.HasPrefix(words[at], "-") || words[at] == "run"); at++ {
			switch flag := words[at]; {
			case flag == "-m":
				r.consume(stmt.Cmd, f, false)
				return
			case codeFlag.MatchString(flag) && (flag != "-e" || LanguageOf(name) != Shell) && at+1 < len(words):
				r.embed(name, words[at+1], args[at+1], f)
				return
			case slices.Contains(valueFlags, flag) || LanguageOf(name) == Shell && strings.HasSuffix(flag, "o"):
				at++
			case flag == "-":
				at = len(words)
			}
		}
		if at >= len(words) {
			if body := hereDoc(stmt); body != nil {
				r.embed(name, r.hereText(stmt), body, f)
			}
			return
		}
	}
	l.Span, l.Path, l.Arguments = spanOf(args[at]), words[at], len(words)-at-1
	l.Optional = slices.ContainsFunc(r.tests, func(test string) bool {
		return strings.Contains(test, filepath.Base(strings.Trim(r.source(args[at]), `"'`)))
	})
	isFile := strings.Contains(l.Path, "/") && !strings.HasPrefix(l.Path, "@") || l.Interpreter.Name != "" && scriptName.MatchString(l.Path)
	if isFile && !filepath.IsAbs(l.Path) && !strings.HasPrefix(l.Path, Hole) {
		if l.Relative = !r.Moved; r.Dir == "" {
			l.Path = Hole
		}
		l.Path = filepath.Join(r.Dir, l.Path)
	}
	r.Launches = append(r.Launches, l)
}

// embed takes in code that is handed to an interpreter as text. Its places become that of the word that holds it.
func (r *shellReader) embed(interpreter, code string, word *syntax.Word, f flow) {
	setting := r.Setting
	setting.Env, setting.depth = r.variable, setting.depth+1
	inner := Read(LanguageOf(interpreter), strings.ReplaceAll(code, Hole, "$_"), setting)
	at := Span{spanOf(word).Start, spanOf(word).Start} // empty, since the quoting around it rules out a simple change
	for uses, more := range map[*[]Use][]Use{&r.Variables: inner.Variables, &r.Words: inner.Words, &r.Unquoted: inner.Unquoted, &r.Identifiers: inner.Identifiers} {
		for _, use := range more {
			*uses = append(*uses, Use{at, use.Name, use.Optional})
		}
	}
	for _, l := range inner.Launches {
		l.Span, l.Interpreter.Span = at, at
		r.Launches = append(r.Launches, l)
	}
	if r.Assigns, r.Delegates = append(r.Assigns, inner.Assigns...), true; len(inner.Stdin) > 0 {
		r.consume(word, f, true)
	}
}
