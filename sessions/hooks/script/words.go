package script

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	bareEscape   = regexp.MustCompile(`(?s)\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([\"$`\\\\])")
	topLevel     = regexp.MustCompile(`^\$\(\s*git rev-parse --show-toplevel\b`)
	ownFolder    = regexp.MustCompile(`^\$\(\s*(cd (-- )?"?\$\()?dirname (-- )?"?\$\{?(0|BASH_SOURCE(\[0\])?)\}?"?\)("?\s*(&>\s*/dev/null\s*)?&& pwd( -P)?\s*\))?$`)
)

// value is a word as the shell would expand it, with a Hole for each part that cannot be known.
func (r *shellReader) value(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	text := r.parts(word.Parts, bareEscape)
	if strings.HasPrefix(r.source(word), "~/") {
		return r.variable("HOME") + text[1:]
	}
	return text
}

func (r *shellReader) parts(parts []syntax.WordPart, escape *regexp.Regexp) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(escape.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(r.parts(part.Parts, quotedEscape))
		default:
			b.WriteString(r.expansion(part))
		}
	}
	return b.String()
}

// hereText is the body of a here-document. A quoted delimiter leaves it as it is.
func (r *shellReader) hereText(stmt *syntax.Stmt) string {
	for _, redirect := range stmt.Redirs {
		if redirect.Hdoc != nil && strings.ContainsAny(r.source(redirect.Word), `'"\`) {
			return redirect.Hdoc.Lit()
		} else if redirect.Hdoc != nil {
			return r.parts(redirect.Hdoc.Parts, hereEscape)
		}
	}
	return ""
}

var hereEscape = regexp.MustCompile("\\\\([$`\\\\])")

func (r *shellReader) expansion(part syntax.WordPart) string {
	param, _ := part.(*syntax.ParamExp)
	switch text := r.source(part); {
	case text == "$(pwd)":
		return r.variable("PWD")
	case topLevel.MatchString(text):
		return cmp.Or(r.Project, Hole)
	case r.Path != "" && (ownFolder.MatchString(text) || text == "${0%/*}"):
		return filepath.Dir(r.Path)
	case param == nil || param.Param == nil:
	case strings.Trim(text, "${}") == param.Param.Value, defaulted(param):
		return r.variable(param.Param.Value)
	}
	return Hole
}

func defaulted(param *syntax.ParamExp) bool {
	return param.Exp != nil && strings.ContainsAny(param.Exp.Op.String(), "-=?")
}

func (r *shellReader) variable(name string) string {
	if value, set := r.values[name]; set {
		return value
	}
	switch {
	case name == "PWD" && !r.Moved:
		return "."
	case name == "PWD" || r.Env == nil:
		return Hole
	}
	return cmp.Or(r.Env(name), Hole)
}

// maxValue keeps a script that doubles a variable again and again from filling memory.
const maxValue = 1 << 14

func (r *shellReader) assign(a *syntax.Assign) {
	if a.Name == nil {
		return
	}
	name, value := a.Name.Value, r.value(a.Value)
	if a.Value != nil && strings.Trim(r.source(a.Value), `"${}:-`) == name && strings.Contains(r.source(a.Value), "$") {
		return // it is given to itself, and still comes from outside
	}
	if old, set := r.values[name]; set && old != value || a.Value == nil || a.Append || len(value) > maxValue {
		value = Hole
	}
	r.values[name] = value
}

// expansions notes the variables, literals and substitutions in a node.
func (r *shellReader) expansions(node syntax.Node, f flow) {
	syntax.Walk(node, func(node syntax.Node) bool {
		captured := flow{block: f.block, diverted: f.diverted, out: toOther, tested: true}
		switch node := node.(type) {
		case *syntax.CmdSubst:
			if strings.Contains(r.source(node), "/dev/stdin") {
				r.consume(node, f, false)
			}
			r.list(node.Stmts, captured)
			return false
		case *syntax.ProcSubst:
			r.list(node.Stmts, captured)
			return false
		case *syntax.Assign:
			r.assign(node)
		case *syntax.WordIter:
			r.values[node.Name.Value] = Hole
		case *syntax.ParamExp:
			r.parameter(node, f)
		case *syntax.Word:
			r.Words = append(r.Words, Use{Span: spanOf(node), Name: r.value(node)})
		}
		return true
	})
}

func (r *shellReader) parameter(param *syntax.ParamExp, f flow) {
	if param.Param == nil {
		return
	}
	use := Use{Span: spanOf(param), Name: param.Param.Value, Optional: defaulted(param) && param.Exp.Word != nil && !strings.Contains(param.Exp.Op.String(), "?")}
	if use.Name == "*" {
		use.Name, use.Optional = "1", true
	}
	if position, err := strconv.Atoi(use.Name); err != nil {
		r.Variables = append(r.Variables, use)
	} else if position > 0 {
		r.argument(use, f)
	}
}

// argument notes a use of the script's arguments, or else of a function's.
func (r *shellReader) argument(use Use, f flow) {
	if function := f.block.Within(Function); function != nil {
		r.takers = append(r.takers, function.Name)
	} else if !r.shifted {
		use.Optional = use.Optional || strings.Contains(r.Text, "$#")
		r.Arguments = append(r.Arguments, use)
	}
}

// noteUnquoted records the expansions in a word that give a folder's path and stand outside quotes.
func (r *shellReader) noteUnquoted(word *syntax.Word) {
	for _, part := range word.Parts {
		switch part.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			if value := r.expansion(part); filepath.IsAbs(value) {
				r.Unquoted = append(r.Unquoted, Use{Span: spanOf(part), Name: value})
			}
		}
	}
}
