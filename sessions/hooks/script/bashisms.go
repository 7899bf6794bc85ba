package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// bashisms lists what a plain POSIX shell, such as dash, cannot run.
func bashisms(file *syntax.File) (found []Use) {
	for node := range syntax.Preorder(file) {
		if name := bashism(node); name != "" {
			found = append(found, Use{Span: spanOf(node), Name: name})
		}
	}
	return found
}

func bashism(node syntax.Node) string {
	when := func(holds bool, name string) string {
		if holds {
			return name
		}
		return ""
	}
	switch node := node.(type) {
	case *syntax.TestClause:
		return "[[ … ]]"
	case *syntax.ArithmCmd, *syntax.CStyleLoop, *syntax.LetClause:
		return "(( … )) or let"
	case *syntax.ArrayExpr:
		return "an array"
	case *syntax.ProcSubst:
		return "<( … )"
	case *syntax.Assign:
		return when(node.Append, "+=")
	case *syntax.FuncDecl:
		return when(node.RsrvWord, "the word function")
	case *syntax.DeclClause:
		return when(node.Variant.Value == "declare" || node.Variant.Value == "typeset", node.Variant.Value)
	case *syntax.BinaryCmd:
		return when(node.Op == syntax.PipeAll, "|&")
	case *syntax.Redirect:
		return when(node.Op == syntax.WordHdoc || node.Op == syntax.RdrAll || node.Op == syntax.AppAll, node.Op.String())
	case *syntax.ParamExp:
		changesCase := node.Exp != nil && strings.ContainsAny(node.Exp.Op.String(), "^,")
		return when(node.Repl != nil || node.Slice != nil || node.Index != nil || node.Excl || changesCase, "this form of ${…}")
	case *syntax.CallExpr:
		var words []string
		for _, arg := range node.Args {
			words = append(words, arg.Lit())
		}
		switch {
		case words == nil:
		case words[0] == "set":
			return when(slices.Contains(words, "pipefail"), "pipefail")
		case words[0] == "[" || words[0] == "test":
			return when(slices.Contains(words, "=="), "== in a test")
		default:
			return when(slices.Contains(strings.Fields("source shopt mapfile readarray pushd popd"), words[0]), words[0])
		}
	}
	return ""
}
