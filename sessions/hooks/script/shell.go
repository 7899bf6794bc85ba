package script

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Setting is what a shell script starts with.
type Setting struct {
	Path    string // of the script, if it is a file
	Dir     string // where it runs; "" if that is unknown
	Moved   bool   // a cd has decided that
	Project string
	Env     func(name string) string

	depth int
}

type shellReader struct {
	*Script
	Setting
	values  map[string]string // of the variables it has set
	shifted bool              // it has set its own arguments
	takers  []string          // functions that use their arguments
	tests   []string          // the operands of its tests so far
}

// flow is where a statement stands, and where its streams lead.
type flow struct {
	block    *Block
	diverted bool // its stdin is not the script's
	out      sink
	tested   bool // the script looks at its status
}

type sink int

const (
	toStdout sink = iota
	toStderr
	toOther
)

func readShell(s *Script, setting Setting) {
	// A space for each CR keeps offsets true, and lets the rest of a CRLF script be read.
	text := strings.NewReplacer(" \\\r\n", "  \\\n", "\r", " ", "\uFEFF", "   ").Replace(s.Text)
	file, err := syntax.NewParser().Parse(strings.NewReader(strings.ToValidUTF8(text, "?")), "")
	if err != nil && strings.Contains(s.Text, "\r") {
		return
	} else if mistake, ok := errors.AsType[syntax.ParseError](err); ok {
		at := min(int(mistake.Pos.Offset()), len(s.Text))
		s.Broken = &Use{Span: Span{at, at}, Name: mistake.Text}
	}
	if err != nil || len(file.Stmts) == 0 {
		return
	}
	r := shellReader{Script: s, Setting: setting, values: map[string]string{}}
	r.list(file.Stmts, flow{block: &Block{}})
	s.Assigns = slices.AppendSeq(s.Assigns, maps.Keys(r.values))
	s.Bashism = r.bashism(file, text)
}

// bashCommand starts a statement that a POSIX parser takes, and that only bash runs.
var bashCommand = regexp.MustCompile(`^(\[\[|\(\(|(source|shopt|mapfile|readarray|pushd|popd|declare|typeset|let|function)\b|set .*pipefail|\[ [^]]* ==|\w+\+=)`)

func (r *shellReader) bashism(file *syntax.File, text string) *Use {
	for node := range syntax.Preorder(file) {
		if stmt, ok := node.(*syntax.Stmt); ok && stmt.Cmd != nil && bashCommand.MatchString(r.source(stmt.Cmd)) {
			return &Use{Span: spanOf(stmt), Name: bashCommand.FindString(r.source(stmt.Cmd))}
		}
	}
	_, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
	if feature, ok := errors.AsType[syntax.LangError](err); ok {
		return &Use{Span: Span{Start: int(feature.Pos.Offset())}, Name: feature.Feature}
	}
	return nil
}

func spanOf(node syntax.Node) Span { return Span{int(node.Pos().Offset()), int(node.End().Offset())} }

func (r *shellReader) source(node syntax.Node) string {
	span := spanOf(node)
	return r.Text[span.Start:min(span.End, len(r.Text))]
}

func (f flow) under(kind BlockKind, header string) flow {
	f.block = &Block{Parent: f.block, Kind: kind, Header: header}
	return f
}

func (r *shellReader) list(stmts []*syntax.Stmt, f flow) {
	for _, stmt := range stmts {
		r.stmt(stmt, f)
		if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 1 && call.Args[0].Lit() == "exec" {
			f = r.redirect(stmt, f)
		}
	}
}

// stmt reads one statement, and returns the block that it ends in.
func (r *shellReader) stmt(stmt *syntax.Stmt, f flow) *Block {
	for _, redirect := range stmt.Redirs {
		r.expansions(redirect, f)
		r.noteUnquoted(redirect.Word)
	}
	switch f = r.redirect(stmt, f); cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		r.expansions(cmd, f)
		r.call(stmt, cmd, f)
	case *syntax.BinaryCmd:
		return r.binary(cmd, f)
	case *syntax.Block:
		r.list(cmd.Stmts, f)
	case *syntax.Subshell:
		r.list(cmd.Stmts, f)
	case *syntax.IfClause:
		header := ""
		for clause := cmd; clause != nil; clause = clause.Else {
			header = r.branch(clause.Cond, clause.Then, "else "+header, f)
		}
	case *syntax.WhileClause:
		r.branch(cmd.Cond, cmd.Do, "", f)
	case *syntax.ForClause:
		r.expansions(cmd.Loop, f)
		body := f.under(Branch, r.source(cmd.Loop))
		body.block.Loop = true
		r.list(cmd.Do, body)
	case *syntax.CaseClause:
		r.expansions(cmd.Word, f)
		for _, item := range cmd.Items {
			for _, pattern := range item.Patterns {
				r.expansions(pattern, f)
			}
			r.list(item.Stmts, f.under(Branch, "case "+r.source(cmd.Word)))
		}
	case *syntax.FuncDecl:
		f = f.under(Function, "")
		if f.diverted = true; cmd.Name != nil {
			f.block.Name = cmd.Name.Value
		}
		r.stmt(cmd.Body, f)
	case *syntax.TestClause:
		r.tests = append(r.tests, r.source(cmd))
		r.expansions(cmd, f)
	default:
		r.expansions(cmd, f)
	}
	return f.block
}

// branch reads a condition and its body, and returns the header that it gave the body.
func (r *shellReader) branch(cond, body []*syntax.Stmt, header string, f flow) string {
	test, kind := f, Branch
	test.tested = true
	r.list(cond, test)
	if len(cond) > 0 {
		if header = r.source(cond[0]); cond[0].Negated && prepares.MatchString(header) {
			kind = Rescue
		}
	}
	r.list(body, f.under(kind, header))
	return header
}

func (r *shellReader) binary(cmd *syntax.BinaryCmd, f flow) *Block {
	left := f
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		left.out = toOther
		r.stmt(cmd.X, left)
		f.diverted = true
		return r.stmt(cmd.Y, f)
	}
	left.tested = f.tested || cmd.Op == syntax.OrStmt
	prints := len(r.Prints)
	switch block := r.stmt(cmd.X, left); {
	case cmd.Op == syntax.AndStmt && len(r.Prints) > prints:
		f.block = block // printing does not fail, so what follows belongs with it
	case cmd.Op == syntax.OrStmt && prepares.MatchString(r.source(cmd.X)):
		f = f.under(Rescue, r.source(cmd.X))
	default:
		f = f.under(Branch, r.source(cmd.X))
	}
	return r.stmt(cmd.Y, f)
}
