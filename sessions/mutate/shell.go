package mutate

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hooklab/sessions/hooks/script"
)

// parseShell is nil for code that does not parse.
func parseShell(code string) *syntax.File {
	file, err := syntax.NewParser().Parse(strings.NewReader(code), "")
	if err != nil {
		return nil
	}
	return file
}

func spanOf(node syntax.Node) script.Span { return between(node.Pos(), node.End()) }

func between(from, to syntax.Pos) script.Span {
	return script.Span{Start: int(from.Offset()), End: int(to.Offset())}
}

func spansOf[T syntax.Node](nodes []T) (spans []script.Span) {
	for _, node := range nodes {
		spans = append(spans, spanOf(node))
	}
	return spans
}

func (s *source) mutateShell(helpers []string) {
	file := parseShell(s.Text)
	if file == nil {
		s.skip(s.shown(), "its shell code does not parse")
		return
	}
	reasons := s.reasons()
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Stmt:
			s.shellReason(node, reasons)
		case *syntax.IfClause:
			s.shellIf(node)
		case *syntax.CaseClause:
			s.shellCase(node)
		case *syntax.BinaryCmd:
			s.shellList(node)
		case *syntax.BinaryTest:
			if node.Op == syntax.AndTest || node.Op == syntax.OrTest {
				s.dropEach(DropCondition, spansOf([]syntax.TestExpr{node.X, node.Y}))
			} else if pattern, ok := node.Y.(*syntax.Word); ok && node.Op == syntax.TsReMatch {
				s.dropAlternatives(spanOf(pattern))
			}
		case *syntax.WordIter:
			s.dropEach(DropPattern, spansOf(node.Items))
		case *syntax.ArrayExpr:
			s.dropEach(DropPattern, spansOf(node.Elems))
			for _, element := range node.Elems {
				s.shellPatterns(element.Value)
			}
		case *syntax.Assign:
			s.shellPatterns(node.Value)
		case *syntax.CallExpr:
			s.shellCall(node, helpers)
		case *syntax.Redirect:
			// Only bash splits the target of a redirection.
			s.shellPath(node.Word, strings.HasSuffix(script.Shebang(s.Text), "bash"))
		}
	}
}

func (s *source) shellIf(clause *syntax.IfClause) {
	if len(clause.Cond) > 0 {
		cond := between(clause.Cond[0].Pos(), clause.ThenPos)
		s.dropBranch(strings.TrimRight(s.code(cond), "; \t\n"), script.Patch{Span: cond, Text: "false; "})
	} else if len(clause.Then) > 0 {
		start := int(clause.Pos().Offset())
		s.dropBranch("else "+s.code(spanOf(clause.Then[0])), replace(start, start+len("else"), "elif false; then"))
	}
}

func (s *source) shellCase(clause *syntax.CaseClause) {
	for _, item := range clause.Items {
		patterns := spansOf(item.Patterns)
		s.dropEach(DropPattern, patterns)
		all := script.Span{Start: patterns[0].Start, End: patterns[len(patterns)-1].End}
		if len(item.Stmts) > 0 || item != clause.Items[len(clause.Items)-1] {
			name := s.code(all)
			if name == "*" {
				name = "* (default)"
			}
			s.dropBranch(name, script.Patch{Span: all, Text: "never-matches"})
			s.record(WidenPattern, name, "The pattern "+quote(name)+" matches anything.", script.Patch{Span: all, Text: "*"})
		}
	}
}

// shellList drops what follows && or ||. It is a branch, or one more condition.
func (s *source) shellList(pair *syntax.BinaryCmd) {
	if pair.Op != syntax.AndStmt && pair.Op != syntax.OrStmt {
		return
	}
	sides := spansOf([]*syntax.Stmt{pair.X, pair.Y})
	if isTest(pair.Y) {
		s.dropEach(DropCondition, sides)
	} else {
		s.dropBranch(pair.Op.String()+" "+s.code(sides[1]), script.Patch{Span: sides[1], Text: "true"})
	}
}

func isTest(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.TestClause:
		return true
	case *syntax.BinaryCmd:
		return isTest(cmd.Y)
	case *syntax.CallExpr:
		return len(cmd.Args) > 0 && slices.Contains([]string{"[", "test", "grep", "egrep"}, cmd.Args[0].Lit())
	}
	return false
}

func (s *source) shellCall(call *syntax.CallExpr, helpers []string) {
	if len(call.Args) == 0 {
		return
	}
	name := call.Args[0].Lit()
	if len(call.Args) > 1 && slices.Contains(helpers, name) {
		s.emptyReason(between(call.Args[1].Pos(), call.End()), `""`)
	}
	for _, arg := range call.Args {
		if name == "grep" || name == "egrep" || name == "rg" {
			s.shellPatterns(arg)
		} else if name == "echo" || name == "printf" {
			continue
		}
		s.shellPath(arg, true)
	}
}

// shellPatterns treats each quoted part of a word as a regular expression.
func (s *source) shellPatterns(word *syntax.Word) {
	if word == nil {
		return
	}
	for _, part := range word.Parts {
		span := spanOf(part)
		if code := s.code(span); strings.ContainsAny(code[:1], `'"`) && !strings.Contains(code, "$(") {
			s.dropAlternatives(script.Span{Start: span.Start + 1, End: span.End - 1})
		}
	}
}

// shellPath spoils a word that starts from the project's folder.
func (s *source) shellPath(word *syntax.Word, needsQuotes bool) {
	span := spanOf(word)
	code := s.code(span)
	at := projectDir.FindStringIndex(code)
	if at == nil || at[0] > 1 {
		return
	}
	name := code[at[1]:]
	if s.path == "" {
		name = "" // the hook's own name is in the id already
	}
	if relative := strings.Replace(projectDir.ReplaceAllString(code, "."), `"."`, ".", 1); s.hook.canMove(s.site) {
		s.record(RelativePath, name, "The path "+quote(code)+" is made relative.", script.Patch{Span: span, Text: relative})
	}
	if bare := strings.ReplaceAll(code, `"`, ""); needsQuotes {
		s.record(UnquotePath, name, "The path "+quote(code)+" loses its quotes.", script.Patch{Span: span, Text: bare})
	}
}

// shellReason empties the reason that a statement prints, and takes away the redirection that it relies on.
func (s *source) shellReason(stmt *syntax.Stmt, reasons []script.Print) {
	if stmt.Cmd == nil {
		return
	}
	cmd := spanOf(stmt.Cmd)
	i := slices.IndexFunc(reasons, func(p script.Print) bool { return cmd.Start <= p.Start && p.End <= cmd.End })
	// Any program's output is a reason, if the next thing that happens is exit 2.
	reason := script.Print{Text: s.code(cmd)}
	if i >= 0 {
		reason = reasons[i]
	} else if !thenRefuses.MatchString(s.Text[min(int(stmt.End().Offset()), len(s.Text)):]) {
		return
	}
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && reason.Span == cmd {
		if reason.Literal != cmd {
			s.record(EmptyReason, reason.Text, "The reason is left empty.", script.Patch{Span: cmd, Text: "true"})
		} else if len(call.Args) > 1 {
			s.emptyReason(between(call.Args[1].Pos(), call.End()), `""`)
		}
	}
	for _, redirect := range stmt.Redirs {
		if target := redirect.Word.Lit(); redirect.Op == syntax.DplOut && target == "2" || target == "/dev/stderr" {
			s.toStdout(reason, script.Patch{Span: spanOf(redirect)})
		}
	}
}

var thenRefuses = regexp.MustCompile(`^[\s;&]*exit 2\b`)
