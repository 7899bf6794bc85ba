package claude

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/shell"

	"mvdan.cc/sh/v3/syntax"
)

// doubt is how much of a command Claude Code cannot tell from its text.
type doubt int

const (
	nothing   doubt = iota
	someWords       // it knows the programs, but not all of their arguments
	anything
)

// quotedMessage is the way that models pass a commit message. The program reads it as plain text.
var quotedMessage = regexp.MustCompile(`(?s)\$\(cat <<'\w+'\n.*?\n\w+\n\s*\)`)

func doubtOf(command string) doubt {
	command = quotedMessage.ReplaceAllString(command, "text")
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nothing
	}
	for node := range syntax.Preorder(file) {
		if obscure(node) {
			return anything
		}
	}
	if line := shell.Read(command, nil); line.Opaque || unknownVariable(line) {
		return someWords
	}
	return nothing
}

func obscure(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.ForClause:
		for inner := range syntax.Preorder(node) {
			if _, varies := inner.(*syntax.ParamExp); varies {
				return true
			}
		}
	case *syntax.ProcSubst:
		return true
	case *syntax.Redirect:
		return node.Hdoc != nil && node.Word.Lit() != "" // an unquoted here-document
	case *syntax.CallExpr:
		return len(node.Args) > 0 && expands(node.Args[0].Parts) || slices.ContainsFunc(node.Args, func(word *syntax.Word) bool {
			return syntax.SplitBraces(&syntax.Word{Parts: slices.Clone(word.Parts)}) && strings.Contains(word.Lit(), ",")
		})
	}
	return false
}

func expands(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return expands(part.Parts)
		case *syntax.ParamExp, *syntax.CmdSubst:
			return true
		}
		return false
	})
}

// unknownVariable reports whether a line's meaning depends on the environment. $HOME is taken as known.
func unknownVariable(line shell.Line) bool {
	return slices.ContainsFunc(line.Variables, func(name string) bool { return name != "HOME" && !slices.Contains(line.Assigns, name) })
}
