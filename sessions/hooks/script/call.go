package script

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// textTools work on what they are given, and change nothing.
var textTools = strings.Fields("echo printf exit return jq cat read [ test set shift true false : tr cut sed basename dirname command grep awk wc head tail date sort uniq")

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
	r.Delegates = r.Delegates || !slices.Contains(textTools, name)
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
		r.consume(call, f, false)
		for _, word := range words[1:] {
			r.values[word] = Hole
		}
	case "grep", "sed", "awk":
		if len(slices.DeleteFunc(words, isFlag)) == 2 {
			r.consume(call, f, false)
		}
	case "jq":
		r.jq(stmt, words, f)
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

// prepares matches a statement that sets the script up, so that its failure is no verdict on the input.
var prepares = regexp.MustCompile(`^(! +)?((cd|\.|source|command|which|type|hash|mkdir|read) |\w+="?\$\((.*\b)?(jq|cat|mktemp|cd|git|python3|node)\b)`)
