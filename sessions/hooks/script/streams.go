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
			if r.isPayload(rd.Word) || r.isPayload(rd.Hdoc) {
				f.in = fromCopy
			} else if target != "/dev/stdin" {
				f.in = fromOther
			}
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

var wholeStdin = regexp.MustCompile(`^"?(\$\(|` + "`" + `)\s*(cat( -)?|cat /dev/stdin|< ?/dev/stdin)(\s*2>\S+)?(\s*\|\|[^)]*)?\s*[)` + "`" + `]"?$`)

// isPayload reports whether a word is all of stdin, or a variable that holds it.
func (r *shellReader) isPayload(word *syntax.Word) bool {
	if word == nil {
		return false
	}
	text := strings.TrimSpace(r.source(word))
	first, _, _ := strings.Cut(text, "\n")
	return wholeStdin.MatchString(text) || strings.Contains(first, "$") && r.payloads[strings.Trim(first, `"${}`)]
}

// relays reports whether a statement writes the payload out unchanged.
func (r *shellReader) relays(stmt *syntax.Stmt, f flow) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return false
	}
	name := call.Args[0].Lit()
	return name == "cat" && len(call.Args) == 1 && r.redirect(stmt, f).in != fromOther ||
		(name == "echo" || name == "printf") && r.isPayload(call.Args[len(call.Args)-1])
}

func (r *shellReader) consume(node syntax.Node, f flow, whole bool) {
	if f.in == fromStdin || f.in == fromOther && f.block.Within(Function) != nil {
		r.Stdin = append(r.Stdin, Input{spanOf(node), f.block, whole && f.in == fromStdin})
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
