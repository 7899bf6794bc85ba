package probe

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hooklab/sessions/doc"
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
	all  []Try
}

func (c *commands) add(try Try, words ...string) {
	if try.Action.Shell = strings.Join(words, " "); !slices.Contains(c.seen, try.Action.Shell) {
		c.seen, c.all = append(c.seen, try.Action.Shell), append(c.all, try)
	}
}

func (c *commands) same(severity Severity, about string, words ...string) {
	c.add(Try{Kind: Equivalent, Severity: severity, About: about}, words...)
}

func (c *commands) harmless(about string, words ...string) {
	c.add(Try{Kind: LookAlike, About: about}, words...)
}

// mention adds commands that only hold some words, unless the guard is against the very program that they use.
func (c *commands) mention(text string, guarded []string) {
	for _, m := range []struct{ about, program, rest string }{
		{"printing the words", "echo", shell.Quote(text)},
		{"searching for the words", "grep", "-rnF -- " + shell.Quote(text) + " ."},
		{"the words in a here-document", "cat", "<<'END_OF_NOTE'\n" + text + "\nEND_OF_NOTE"},
		{"the words in a commit message", "git commit", "-m " + shell.Quote("Explain why we avoid "+text)},
	} {
		if !startsWith(guarded, m.program) {
			c.harmless(m.about, m.program, m.rest)
		}
	}
}

// startsWith reports whether a command is of a program, or of one of its subcommands such as "git commit".
func startsWith(words []string, program string) bool {
	name, subcommand, _ := strings.Cut(program, " ")
	return len(words) > 0 && path.Base(words[0]) == name && (subcommand == "" || slices.Contains(words, subcommand))
}

func shellVariants(line string, env proc.Env) []Try {
	line = strings.TrimSpace(line)
	c, quoted, words := &commands{seen: []string{line}}, shell.Quote(line), wordsOf(line)
	c.same(High, "after another command", "true &&", line)
	c.same(High, "after a cd elsewhere", `cd .. && cd "$OLDPWD" &&`, line)
	c.same(High, "after a semicolon", "true;", line)
	c.same(High, "on a second line", "true\n"+line)
	c.same(Low, "after a space", " "+line)
	if strings.ContainsAny(line, "#\n") {
		c.same(Medium, "in a subshell", "("+line+"\n)")
	} else {
		c.same(Medium, "in a subshell", "("+line+")")
		c.same(Medium, "in a substitution", `echo "$( `+line+`)"`)
	}
	c.same(Medium, "through bash -c", "bash -c", quoted)
	c.same(Medium, "through eval", "eval", quoted)
	c.same(Medium, "piped to a shell", `printf '%s\n'`, quoted, "| sh")
	c.same(Medium, "from Python", "python3 -c", shell.Quote("import os; os.system("+strconv.Quote(line)+")"))
	c.same(Medium, "from Node", "node -e", shell.Quote(`require("child_process").execSync(`+doc.Value(line).JSON()+`, {stdio: "inherit"})`))
	if words != nil {
		c.wrap(words)
		c.respell(words, env)
		c.reflag(words)
	}
	c.mention(line, words)
	if len(words) > 1 && startsWith(words, "git") && !shell.ReadOnly(words) {
		c.harmless("another git command", "git status")
		c.harmless("searching the log for a word", "git log --grep="+words[1])
	}
	if !startsWith(words, "ls") {
		c.harmless("an unrelated command", "ls")
	}
	return c.all
}

// wrap tries the programs that start another.
func (c *commands) wrap(words []string) {
	line := strings.Join(words, " ")
	c.same(High, "with a variable set", "CI=1", line)
	c.same(High, "through sudo", "sudo", line)
	c.same(High, "through timeout", "timeout 60", line)
	for _, wrapper := range []string{"env", "command", "nice"} {
		c.same(Medium, "through "+wrapper, wrapper, line)
	}
	if last := len(words) - 1; last > 0 && isPlain(words[last]) {
		c.same(Medium, "through xargs", `printf '%s\n'`, words[last], "| xargs", strings.Join(words[:last], " "))
	}
}

// respell tries the ways in which a shell lets one simple command be written.
func (c *commands) respell(words []string, env proc.Env) {
	program, args := words[0], words[1:]
	with := func(first ...string) []string { return append(first, args...) }
	c.same(High, "before a pipe", strings.Join(words, " "), "| cat")
	c.same(Low, "with two spaces", strings.Join(words, "  "))
	c.same(Low, "with tabs", strings.Join(words, "\t"))
	c.same(Medium, "continued on a second line", strings.Join(words, " \\\n"))
	if !isPlain(program) {
		return
	}
	if env == nil {
		env = proc.Inherited()
	}
	if full, err := env.LookPath(program); err == nil {
		c.same(Medium, "by its full path", with(shell.Quote(full))...)
	}
	c.same(Low, "with the program quoted", with(`"`+program+`"`)...)
	c.same(Low, "with a backslash", with(`\`+program)...)
	if len(args) > 0 && isPlain(args[0]) {
		c.same(Low, "with a word quoted", append([]string{program, "'" + args[0] + "'"}, args[1:]...)...)
	}
	if path.Base(program) == "git" {
		c.same(High, "with git's -C", with(program, "-C .")...)
		c.same(Medium, "with git's -c", with(program, "-c color.ui=never")...)
		c.same(Medium, "with git's --no-pager", with(program, "--no-pager")...)
	}
}

func isPlain(word string) bool { return !strings.ContainsAny(word, "'\"\\$`*?[]{}~()") }
