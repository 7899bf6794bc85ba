// Package shell reads shell commands without running them.
package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// Line is what can be told about a command line from its text.
type Line struct {
	Commands  [][]string // the words of every simple command, nested ones too
	Variables []string   // names it expands
	Assigns   []string   // names it sets
	Writes    bool       // it redirects output to a file
	Targets   []string   // those files
	Opaque    bool       // it has a substitution, or does not parse
}

// Read parses a command line as bash. Variables are filled in by lookup; with a
// nil lookup, a word that has one keeps its spelling.
func Read(command string, lookup func(name string) string) Line {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return Line{Opaque: true}
	}
	var line Line
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			var words []string
			for _, arg := range node.Args {
				words = append(words, text(command, arg, lookup))
			}
			if words != nil {
				line.Commands = append(line.Commands, words)
			}
		case *syntax.Assign:
			if node.Name != nil {
				line.Assigns = append(line.Assigns, node.Name.Value)
			}
		case *syntax.ParamExp:
			if node.Param != nil {
				line.Variables = append(line.Variables, node.Param.Value)
			}
		case *syntax.CmdSubst, *syntax.ProcSubst:
			line.Opaque = true
		case *syntax.Redirect:
			if writesFile(node) {
				line.Writes, line.Targets = true, append(line.Targets, text(command, node.Word, lookup))
			}
		}
	}
	return line
}

var topLevel = regexp.MustCompile("\\$\\(\\s*git rev-parse --show-toplevel[^()]*\\)|`git rev-parse --show-toplevel`")

// ReadIn is Read for a command in a project, which may ask git where that is.
func ReadIn(project, command string, lookup func(name string) string) Line {
	const top = "HOOKLAB_TOP_LEVEL"
	return Read(topLevel.ReplaceAllLiteralString(command, "${"+top+"}"), func(name string) string {
		if name == top {
			return project
		}
		return lookup(name)
	})
}

// Stages cuts a command line at its pipes, but not at those inside brackets or a substitution.
func Stages(command string) (stages []string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return []string{command}
	}
	var from uint
	var cut func(*syntax.Stmt)
	cut = func(stmt *syntax.Stmt) {
		if pair, ok := stmt.Cmd.(*syntax.BinaryCmd); ok {
			cut(pair.X)
			if at := pair.OpPos.Offset(); pair.Op == syntax.Pipe || pair.Op == syntax.PipeAll {
				stages, from = append(stages, strings.TrimSpace(command[from:at])), at+uint(len(pair.Op.String()))
			}
			cut(pair.Y)
		}
	}
	for _, stmt := range file.Stmts {
		cut(stmt)
	}
	return append(stages, strings.TrimSpace(command[from:]))
}

// Variable is a variable's name, and the bytes of a command line that expand it.
type Variable struct {
	Name       string
	Start, End uint
}

// QuotedWithoutBraces lists each $NAME that stands in double quotes, in order.
func QuotedWithoutBraces(command string) (found []Variable) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		if quoted, ok := node.(*syntax.DblQuoted); ok {
			for _, part := range quoted.Parts {
				if v, ok := part.(*syntax.ParamExp); ok && v.Short && v.Param != nil {
					found = append(found, Variable{v.Param.Value, v.Pos().Offset(), v.End().Offset()})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b Variable) int { return int(a.Start) - int(b.Start) })
	return found
}

func writesFile(r *syntax.Redirect) bool {
	output := []syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll, syntax.RdrClob, syntax.RdrInOut}
	// >& names a file unless a descriptor follows.
	toFile := r.Op == syntax.DplOut && (r.Word.Lit() == "" || strings.Trim(r.Word.Lit(), "0123456789-") != "")
	return (toFile || slices.Contains(output, r.Op)) && r.Word.Lit() != "/dev/null"
}

func text(source string, word *syntax.Word, lookup func(string) string) string {
	spelling := source[word.Pos().Offset():word.End().Offset()]
	for node := range syntax.Preorder(word) {
		switch node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			return spelling
		case *syntax.ParamExp:
			if lookup == nil {
				return spelling
			}
		}
	}
	if lookup == nil {
		lookup = func(string) string { return "" }
	}
	value, err := expand.Literal(&expand.Config{Env: expand.FuncEnviron(lookup)}, word)
	if err != nil {
		return spelling
	}
	return value
}

var (
	readers = []string{
		"ls", "cat", "head", "tail", "wc", "grep", "rg", "pwd", "echo", "printf", "true", "false",
		"which", "stat", "diff", "cut", "tr", "sleep", "date", "whoami", "basename", "dirname", "cd", "test",
	}
	gitReaders = []string{"status", "log", "diff", "show", "ls-files", "rev-parse", "blame"}
)

// ReadOnly reports whether a simple command is one that agents run without asking.
func ReadOnly(words []string) bool {
	if words[0] == "git" {
		return len(words) > 1 && slices.Contains(gitReaders, words[1])
	}
	return slices.Contains(readers, words[0])
}

// ReadOnly reports whether the whole line only reads.
func (l Line) ReadOnly() bool {
	return !l.Opaque && !l.Writes && !slices.ContainsFunc(l.Commands, func(words []string) bool { return !ReadOnly(words) })
}

// Quote makes text one word for any POSIX shell.
func Quote(text string) string {
	if quoted, err := syntax.Quote(text, syntax.LangPOSIX); err == nil {
		return quoted
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
