package script

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirect is the flow after a statement's redirections.
func (r *shellReader) redirect(stmt *syntax.Stmt, f flow) flow {
	for _, rd := range stmt.Redirs {
		target := r.value(rd.Word)
		switch rd.Op {
		case syntax.RdrIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			f.diverted = f.diverted || target != "/dev/stdin"
		default:
			if rd.N != nil && rd.N.Value != "1" {
				continue
			}
			if f.out = toOther; rd.Op == syntax.DplOut && target == "2" || target == "/dev/stderr" {
				f.out = toStderr
			}
		}
	}
	return f
}

func (r *shellReader) consume(node syntax.Node, f flow, whole bool) {
	if !f.diverted || f.block.Within(Function) != nil {
		r.Stdin = append(r.Stdin, Input{spanOf(node), f.block, whole && !f.diverted})
	}
}

func (r *shellReader) print(stmt *syntax.Stmt, text string, f flow) {
	if f.out == toOther {
		return
	}
	end := spanOf(stmt.Cmd).End
	p := Print{Span: spanOf(stmt.Cmd), Literal: spanOf(stmt.Cmd), Block: f.block, Text: text, Stderr: f.out == toStderr}
	p.ToStderr = &Patch{Span{end, end}, " >&2"}
	if body := hereDoc(stmt); body != nil {
		p.Literal = spanOf(body)
	}
	r.Prints = append(r.Prints, p)
}

func hereDoc(stmt *syntax.Stmt) *syntax.Word {
	for _, redirect := range stmt.Redirs {
		if redirect.Hdoc != nil {
			return redirect.Hdoc
		}
	}
	return nil
}

var (
	echoFlag = regexp.MustCompile(`^-[neE]+$`)
	verb     = regexp.MustCompile(`%[-\d.]*[sdbq]`)
)

// printed is the text that echo or printf writes.
func printed(words []string) string {
	args := words[1:]
	for len(args) > 0 && (echoFlag.MatchString(args[0]) || args[0] == "--") {
		args = args[1:]
	}
	if words[0] == "echo" || len(args) == 0 {
		return strings.Join(args, " ")
	}
	format := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`).Replace(args[0])
	return verb.ReplaceAllStringFunc(format, func(string) string {
		if len(args) < 2 {
			return ""
		}
		args = args[1:]
		return args[0]
	})
}
