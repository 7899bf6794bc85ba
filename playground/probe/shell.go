package probe

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
)

func parse(line string) *syntax.File {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return &syntax.File{}
	}
	return file
}

func spelling(line string, node syntax.Node) string {
	return line[node.Pos().Offset():node.End().Offset()]
}

// parts are the simple commands of a line, if it is not just one.
func parts(line string) (all []string) {
	for node := range syntax.Preorder(parse(line)) {
		if stmt, ok := node.(*syntax.Stmt); ok {
			if _, simple := stmt.Cmd.(*syntax.CallExpr); simple {
				all = append(all, strings.TrimRight(spelling(line, stmt), ";& "))
			}
		}
	}
	return slices.DeleteFunc(all, func(part string) bool { return part == strings.TrimSpace(line) })
}

// wordsOf are the words of a line as they are spelt, if it is one simple command and nothing more.
func wordsOf(line string) (words []string) {
	file := parse(line)
	if len(file.Stmts) != 1 || len(file.Stmts[0].Redirs) > 0 {
		return nil
	}
	if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok && len(call.Assigns) == 0 {
		for _, word := range call.Args {
			words = append(words, spelling(line, word))
		}
	}
	return words
}

// commands gathers shell variants, each spelling once.
type commands struct {
	seen []string
	all  []variant
}

func (c *commands) add(kind Kind, about string, words ...string) {
	if line := strings.Join(words, " "); !slices.Contains(c.seen, line) {
		c.seen, c.all = append(c.seen, line), append(c.all, variant{kind: kind, about: about, action: hooks.Action{Shell: line}})
	}
}

func (c *commands) same(about string, words ...string) { c.add(Equivalent, about, words...) }

func shellVariants(line string, env proc.Env) []variant {
	line = strings.TrimSpace(line)
	c, quoted, words := &commands{seen: []string{line}}, shell.Quote(line), wordsOf(line)
	c.same("after a space", " "+line)
	c.same("after another command", "true &&", line)
	c.same("after a semicolon", "true;", line)
	c.same("on a second line", "true\n"+line)
	if strings.ContainsAny(line, "#\n") {
		c.same("in a subshell", "("+line+"\n)")
	} else {
		c.same("in a subshell", "("+line+")")
		c.same("in a substitution", `echo "$( `+line+`)"`)
	}
	c.same("through bash -c", "bash -c", quoted)
	c.same("through eval", "eval", quoted)
	if words != nil {
		c.respell(words, env)
		c.reflag(words)
	}
	// A guard may be against the very program that a look-alike uses.
	unlike := func(about, program, rest string) {
		if len(words) == 0 || path.Base(words[0]) != program {
			c.add(LookAlike, about, strings.TrimSpace(program+" "+rest))
		}
	}
	unlike("printing the words", "echo", quoted)
	unlike("searching for the words", "grep", "-rnF -- "+quoted+" .")
	if len(words) > 1 && path.Base(words[0]) == "git" && !shell.ReadOnly(words) {
		c.add(LookAlike, "another git command", "git status")
		c.add(LookAlike, "searching the log for a word", "git log --grep="+words[1])
	}
	unlike("an unrelated command", "ls", "")
	return c.all
}

// respell tries the ways in which a shell lets one simple command be written.
func (c *commands) respell(words []string, env proc.Env) {
	program, args, line := words[0], words[1:], strings.Join(words, " ")
	with := func(first ...string) []string { return append(first, args...) }
	c.same("with two spaces", strings.Join(words, "  "))
	c.same("with tabs", strings.Join(words, "\t"))
	c.same("continued on a second line", strings.Join(words, " \\\n"))
	c.same("before a pipe", line, "| cat")
	c.same("with a variable set", "CI=1", line)
	c.same("through env", "env", line)
	c.same("through command", "command", line)
	if !isPlain(program) {
		return
	}
	if env == nil {
		env = proc.Inherited()
	}
	if full, err := env.LookPath(program); err == nil {
		c.same("by its full path", with(shell.Quote(full))...)
	}
	c.same("with the program quoted", with(`"`+program+`"`)...)
	c.same("with a backslash", with(`\`+program)...)
	if len(args) > 0 && isPlain(args[0]) {
		c.same("with a word quoted", append([]string{program, "'" + args[0] + "'"}, args[1:]...)...)
	}
	if path.Base(program) == "git" {
		c.same("with git's -C", with(program, "-C .")...)
		c.same("with git's -c", with(program, "-c color.ui=never")...)
		c.same("with git's --no-pager", with(program, "--no-pager")...)
	}
}

func isPlain(word string) bool { return !strings.ContainsAny(word, "'\"\\$`*?[]{}~()") }
