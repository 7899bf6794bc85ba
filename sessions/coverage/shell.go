package coverage

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// command is what the text tells of one shell command. The log names it by its index.
type command struct {
	Line int    `json:"line"`
	Name string `json:"name"` // its first word, if that is literal
	Text string `json:"text"` // shown when no values were logged
	// Around is the text before, between and after the values. With none, the values are the command's words.
	Around    []string `json:"around"`
	Redirects string   `json:"redirects"`
	// Ends says that its status is logged, unless it ends the shell.
	Ends bool `json:"ends"`
	// Substitutes says that other commands run before its values are known, and Diverts that it redirects stdout.
	Substitutes bool `json:"substitutes"`
	Diverts     bool `json:"diverts"`
	setting
}

// setting is what a command inherits from the code around it.
type setting struct {
	Tested     bool `json:"tested"`
	Unheard    bool `json:"unheard"` // its stdout is not the script's
	InFunction bool `json:"in_function"`
	piped      bool
}

// edit replaces the source from one offset to another.
type edit struct {
	from, to uint
	text     string
}

// instrumenter adds calls to tracers/prelude.sh around each command. It only inserts and replaces within lines,
// and leaves the rest byte for byte, so that the script keeps its line numbers and its faults.
type instrumenter struct {
	id, source string
	functions  []string
	renames    []edit
	inserts    []edit
	commands   []command
}

// via expands to the launcher where one is needed, and otherwise to nothing.
const via = `${_hl_via:+"$_hl_via"} ${_hl_via:+"$_hl_shell"} `

// inPlace are the builtins that would act otherwise inside a function.
var inPlace = strings.Fields("set shift return break continue eval . source unset trap getopts caller command builtin")

// instrumentShell instruments a script up to its first syntax error, as far as a shell would run it.
func instrumentShell(id, source string) (string, script) {
	in := &instrumenter{id: id, source: source}
	var statements []*syntax.Stmt
	about := script{Language: Shell, Text: source}
	// The parser takes CRLF for a line end, and refuses what is not UTF-8. To a shell such bytes are parts of words.
	plain := []byte(source)
	for i, b := range plain {
		if b == '\r' || b >= utf8.RuneSelf {
			plain[i] = '%'
		}
	}
	for s, err := range syntax.NewParser().StmtsSeq(bytes.NewReader(plain)) {
		if err != nil {
			about.Unread = err.Error()
			break
		}
		statements = append(statements, s)
	}
	for _, s := range statements {
		in.survey(s)
	}
	for _, s := range statements {
		in.statement(s, setting{})
	}
	about.Commands = in.commands
	return apply(source, 0, uint(len(source)), append(in.inserts, in.renames...)), about
}

// apply gives a part of the source with the edits that lie in it. Those at one offset keep their order.
func apply(source string, from, to uint, edits []edit) string {
	var out strings.Builder
	byOffset := func(a, b edit) int { return cmp.Compare(a.from, b.from) }
	for _, e := range slices.SortedStableFunc(slices.Values(edits), byOffset) {
		if from <= e.from && e.to <= to {
			out.WriteString(source[from:e.from] + e.text)
			from = e.to
		}
	}
	return out.String() + source[from:to]
}

// survey finds the functions, and renames the variables that would give away the copy or our calls.
func (in *instrumenter) survey(s *syntax.Stmt) {
	for node := range syntax.Preorder(s) {
		if f, ok := node.(*syntax.FuncDecl); ok && f.Name != nil {
			in.functions = append(in.functions, f.Name.Value)
		}
		p, ok := node.(*syntax.ParamExp)
		if !ok || p.Param == nil || in.spelling(p.Param) != p.Param.Value {
			continue
		}
		e := edit{from: p.Param.Pos().Offset(), to: p.Param.End().Offset()}
		switch name := p.Param.Value; {
		case name == "0":
			e.text = "_hl_0"
		case name == "PIPESTATUS":
			e.text = "_hl_pipestatus"
		case name == "BASH_SOURCE" && (p.Index == nil || slices.Contains([]string{"0", "@", "*"}, in.spelling(p.Index))):
			e.text = "_hl_source_" + in.id
		case name == "BASH_SOURCE": // a caller's file, which is nearly always the script
			e.text, e.to = "_hl_0", p.Index.End().Offset()+1
		default:
			continue
		}
		if p.Short {
			e.text = "{" + e.text + "}"
		}
		in.renames = append(in.renames, e)
	}
}

func (in *instrumenter) spelling(node syntax.Node) string {
	return in.source[node.Pos().Offset():node.End().Offset()]
}

// renamed is a node's text, fit to be evaluated beside it.
func (in *instrumenter) renamed(node syntax.Node) string {
	return apply(in.source, node.Pos().Offset(), node.End().Offset(), in.renames)
}

func (in *instrumenter) insert(at syntax.Pos, text string) {
	in.inserts = append(in.inserts, edit{at.Offset(), at.Offset(), text})
}

// statement instruments the commands in a statement.
func (in *instrumenter) statement(s *syntax.Stmt, around setting) {
	around.Tested = around.Tested || s.Negated
	around.Unheard = around.Unheard || slices.ContainsFunc(s.Redirs, divertsStdout)
	tested := around
	tested.Tested = true
	switch cmd := s.Cmd.(type) {
	case nil, *syntax.CoprocClause:
	case *syntax.BinaryCmd:
		left := tested
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			around.piped = true
			left = around
			left.Unheard = true
		}
		in.statement(cmd.X, left)
		in.statement(cmd.Y, around)
	case *syntax.IfClause:
		for branch := cmd; branch != nil; branch = branch.Else {
			in.list(branch.Cond, tested)
			in.list(branch.Then, around)
		}
		in.redirects(s, around)
	case *syntax.WhileClause:
		in.list(cmd.Cond, tested)
		in.list(cmd.Do, around)
		in.redirects(s, around)
	case *syntax.FuncDecl:
		in.statement(cmd.Body, setting{InFunction: true})
	case *syntax.Block, *syntax.Subshell:
		in.inside(cmd, around)
		in.redirects(s, around)
	default:
		in.command(s, around)
	}
}

func (in *instrumenter) list(statements []*syntax.Stmt, around setting) {
	around.piped = false
	for _, s := range statements {
		in.statement(s, around)
	}
}

// redirects instruments the substitutions in a statement's redirections, but not in its here-documents.
func (in *instrumenter) redirects(s *syntax.Stmt, around setting) {
	for _, r := range s.Redirs {
		in.inside(r.Word, around)
	}
}

// inside instruments the statements that a node holds.
func (in *instrumenter) inside(node syntax.Node, around setting) {
	captured := around
	captured.Unheard = true
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			in.list([]*syntax.Stmt{node}, around)
		case *syntax.CmdSubst:
			if !node.Backquotes { // where quotes and backslashes follow other rules
				in.list(node.Stmts, captured)
			}
		case *syntax.ProcSubst:
			in.list(node.Stmts, captured)
		case *syntax.TimeClause: // which is no keyword in dash
		default:
			return true
		}
		return false
	})
}

func divertsStdout(r *syntax.Redirect) bool {
	output := []syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.DplOut, syntax.RdrAll, syntax.AppAll}
	return slices.Contains(output, r.Op) && (r.N == nil || r.N.Value == "1")
}

// command turns a command into { begin; values; command; end; }. Each added call is followed by "&& :",
// which lets it hand on a failing status without setting off set -e or an ERR trap.
func (in *instrumenter) command(s *syntax.Stmt, around setting) {
	from, to := s.Cmd.Pos(), s.Cmd.End()
	c := command{setting: around, Diverts: slices.ContainsFunc(s.Redirs, divertsStdout), Ends: !s.Background}
	for _, r := range s.Redirs {
		if from.After(r.Pos()) {
			from = r.Pos()
		}
		if r.Word.End().After(to) {
			to = r.Word.End()
		}
		c.Redirects += " " + in.source[r.Pos().Offset():r.Word.End().Offset()]
	}
	c.Line, c.Text = int(from.Line()), in.spelling(s.Cmd)
	index := len(in.commands)
	in.commands = append(in.commands, c)
	id := fmt.Sprintf("%s.%d", in.id, index)
	call := func(function string, words ...string) string {
		return strings.Join(append([]string{function, id, `"$?"`}, words...), " ") + " && :; "
	}

	p := in.plan(s.Cmd, &c, id)
	before, after := call("_hl_begin"), "; "
	if p.before != nil {
		before += call(cmp.Or(p.logger, "_hl_values"), p.before...)
	}
	if around.piped && c.Ends && !slices.Contains(in.functions, c.Name) {
		after = " && :; " // its own failure does not end a pipeline
	}
	if p.after != nil {
		after += call("_hl_values", p.after...)
	}
	if c.Ends {
		after += call("_hl_end")
	}
	in.commands[index] = c
	// In braces, a background command would no longer be the process that $! names.
	if !s.Background {
		before = "{ " + before
	}
	in.insert(from, before)
	in.inserts = append(in.inserts, p.opening...)
	in.inside(s.Cmd, around)
	in.inserts = append(in.inserts, p.closing...)
	in.redirects(s, around)
	if !s.Background {
		in.insert(to, after+"}")
	}
}
