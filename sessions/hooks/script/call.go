package script

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// textTools work on what they are given, and so do not count as looking beyond the input.
var textTools = strings.Fields("echo printf exit return jq cat read [ test set shift true false : tr cut sed basename dirname command")

// call reads a simple command.
func (r *shellReader) call(stmt *syntax.Stmt, call *syntax.CallExpr, f flow) {
	if len(call.Args) == 0 {
		return
	}
	var words []string
	for _, arg := range call.Args {
		words = append(words, r.value(arg))
	}
	name := words[0]
	if name != "echo" && name != "printf" {
		for _, arg := range call.Args {
			r.noteUnquoted(arg)
		}
	}
	if last := call.Args[len(call.Args)-1]; r.source(last) == `"$@"` && (name == "echo" || len(words) == 2 && slices.Contains(r.takers, name)) {
		r.argument(Use{spanOf(last), "1", true}, f)
	}
	if slices.Contains(r.getters, name) && len(words) > 1 {
		r.filter(call.Args[1])
		return
	}
	if name == "grep" && f.in == fromStdin && len(slices.DeleteFunc(slices.Clone(words), isFlag)) == 2 && !strings.ContainsAny(strings.Join(words[1:len(words)-1], ""), "rR") {
		r.consume(call, f, false)
		return
	}
	r.Inspects = r.Inspects || !slices.Contains(textTools, name) && (name != "grep" || f.in == fromStdin)
	switch filepath.Base(name) {
	case "exit":
		r.exit(call, words, f)
	case "echo", "printf":
		if !slices.Contains(words, "-v") {
			r.print(stmt, printed(words), f)
		}
	case "cat":
		if hereDoc(stmt) != nil {
			r.print(stmt, r.hereText(stmt), f)
		} else if len(words) == 1 || words[1] == "-" || words[1] == "/dev/stdin" {
			r.consume(call, f, true)
		}
	case "read", "mapfile", "readarray", "getopts":
		r.read(call, words, f)
	case "jq":
		r.jq(stmt, call, words, f)
	case "cd", "pushd":
		r.changeDir(words[len(words)-1])
	case "set":
		r.shifted = r.shifted || slices.Contains(words, "--") || len(words) > 1 && strings.Contains(words[1], Hole)
	case "[", "test", "command":
		r.tests = append(r.tests, r.source(call))
	case "eval":
		r.Launches = append(r.Launches, Launch{Span: spanOf(call), Path: Hole, Sourced: true})
	default:
		r.launch(stmt, call.Args, words, f)
	}
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

func (r *shellReader) exit(call *syntax.CallExpr, words []string, f flow) {
	end := spanOf(call).End
	exit := Exit{Span: Span{end, end}, Block: f.block, Status: Unknown}
	if status, err := strconv.Atoi(words[len(words)-1]); err == nil {
		if exit.Status = int(uint8(status)); call.Args[len(words)-1].Lit() != "" {
			exit.Span = spanOf(call.Args[len(words)-1])
		}
	}
	r.Exits = append(r.Exits, exit)
}

func (r *shellReader) read(call *syntax.CallExpr, words []string, f flow) {
	for _, word := range words[1:] {
		r.values[word] = Hole
	}
	if words[0] == "read" {
		r.consume(call, f, false)
		r.payloads[words[len(words)-1]] = f.in == fromStdin
	}
}

func (r *shellReader) changeDir(target string) {
	switch r.Moved = true; {
	case strings.Contains(target, Hole):
		r.Dir = ""
	case filepath.IsAbs(target):
		r.Dir = target
	case r.Dir != "":
		r.Dir = filepath.Join(r.Dir, target)
	}
}

// prepares reports whether a statement sets the script up, so that its failure is no verdict on the input.
func prepares(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if ok && len(call.Args) == 0 {
		return slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool {
			return calls(a, "jq", "cat", "mktemp", "cd", "git", "python3", "node")
		})
	}
	return ok && slices.Contains([]string{"cd", ".", "source", "command", "which", "type", "hash", "mkdir", "read"}, call.Args[0].Lit())
}

func calls(node syntax.Node, programs ...string) bool {
	for inner := range syntax.Preorder(node) {
		if call, ok := inner.(*syntax.CallExpr); ok && len(call.Args) > 0 && slices.Contains(programs, call.Args[0].Lit()) {
			return true
		}
	}
	return false
}
