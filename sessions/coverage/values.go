package coverage

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hooklab/sessions/shell"
)

// valuePlan is how a command's values get logged. No word with a side effect is ever expanded twice.
type valuePlan struct {
	before, after    []string // words to log before the command, or after it
	logger           string   // the function that logs those before, if not the usual one
	opening, closing []edit   // within the command
}

// plan chooses how to log a command's values, and completes its description.
func (in *instrumenter) plan(cmd syntax.Command, c *command, id string) valuePlan {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		c.Substitutes = !repeatable(cmd)
		if len(cmd.Args) == 0 {
			return in.assignments("", cmd.Assigns, c)
		}
		return in.call(cmd.Args, c, id)
	case *syntax.DeclClause:
		c.Substitutes = !repeatable(cmd)
		return in.assignments(cmd.Variant.Value+" ", cmd.Args, c)
	case *syntax.CaseClause:
		c.Ends, c.Text = false, in.source[cmd.Pos().Offset():cmd.Word.End().Offset()]+" in"
		return in.variables(cmd.Word, cmd.Pos(), c)
	case *syntax.ForClause:
		c.Ends, c.Text = false, in.source[cmd.Pos().Offset():cmd.Loop.End().Offset()]
		return in.variables(cmd.Loop, cmd.Pos(), c)
	case *syntax.TestClause:
		return in.variables(cmd, cmd.Pos(), c)
	}
	return valuePlan{}
}

// call plans for a simple command.
func (in *instrumenter) call(args []*syntax.Word, c *command, id string) (p valuePlan) {
	at := func(pos syntax.Pos, text string) []edit { return []edit{{pos.Offset(), pos.Offset(), text}} }
	c.Name = args[0].Lit()
	c.Ends = c.Ends && !slices.Contains([]string{"return", "break", "continue"}, c.Name)
	var words []string
	for _, arg := range args {
		words = append(words, in.renamed(arg))
	}
	// A copy of a word that spans lines would move the lines below.
	twice := !slices.ContainsFunc(args, func(w *syntax.Word) bool { return !repeatable(w) || w.Pos().Line() != w.End().Line() })
	program := args[0]
	if c.Name == "exec" && len(args) > 1 {
		program = args[1]
	}
	switch {
	case (c.Name == "." || c.Name == "source") && len(args) > 1 && !strings.HasPrefix(words[1], "<("):
		p.opening, p.closing = at(args[1].Pos(), `"$(_hl_source `+id+" "+c.Name+" "), at(args[1].End(), `)"`)
	case twice && !slices.Contains(inPlace, c.Name) && (program.Lit() == "" || mayStartScript(program.Lit())):
		p.before, p.logger, p.opening = words, "_hl_program", at(program.Pos(), via)
	case twice:
		p.before = words
	case !slices.Contains(inPlace, c.Name):
		p.opening = at(args[0].Pos(), "_hl_call "+id+` "$?" `)
	}
	return p
}

// assignments plans to log what variables hold once they have been set.
func (in *instrumenter) assignments(keyword string, assigns []*syntax.Assign, c *command) (p valuePlan) {
	text := keyword
	for _, a := range assigns {
		if a.Name == nil || a.Naked || a.Index != nil || a.Array != nil || a.Append {
			text += in.spelling(a) + " "
			continue
		}
		c.Around, p.after = append(c.Around, text+a.Name.Value+"="), append(p.after, `"${`+a.Name.Value+`-}"`)
		text = " "
	}
	c.Around = append(c.Around, strings.TrimRight(text, " "))
	return p
}

// harmless matches the expansions that cannot fail, once a plain one is given a default.
var harmless = regexp.MustCompile(`^\$(?:\{?(\w+|[?#])\}?|\{\w+:?-[\w ./-]*\})$`)

// variables plans to log the variables in a part of c.Text, which starts at a position.
// This suits tests and patterns, whose words are not expanded as a command's are.
func (in *instrumenter) variables(part syntax.Node, start syntax.Pos, c *command) (p valuePlan) {
	done := start.Offset()
	syntax.Walk(part, func(node syntax.Node) bool {
		whole := node
		if quoted, ok := node.(*syntax.DblQuoted); ok && len(quoted.Parts) == 1 {
			node = quoted.Parts[0]
		}
		switch node := node.(type) {
		case *syntax.ParamExp:
			if value := in.renamed(node); harmless.MatchString(value) {
				if name := harmless.FindStringSubmatch(value)[1]; name != "" && name != "?" && name != "#" {
					value = "${" + name + "-}"
				}
				c.Around, p.before = append(c.Around, in.source[done:whole.Pos().Offset()]), append(p.before, `"`+value+`"`)
				done = whole.End().Offset()
			}
			return false
		case *syntax.CmdSubst, *syntax.ProcSubst:
			return false
		}
		return true
	})
	c.Around = append(c.Around, c.Text[done-start.Offset():])
	return p
}

// repeatable reports whether expanding a node twice does no more than expanding it once.
func repeatable(node syntax.Node) bool {
	for part := range syntax.Preorder(node) {
		switch part.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.UnaryArithm, *syntax.BinaryArithm:
			return false
		}
	}
	return true
}

// filled is the command as it ran, given the values that were logged.
func (c command) filled(values []string) string {
	var text strings.Builder
	for i, value := range values {
		switch {
		case i < len(c.Around):
			text.WriteString(c.Around[i])
		case i > 0:
			text.WriteString(" ")
		}
		text.WriteString(showValue(value))
	}
	if len(values) < len(c.Around) {
		text.WriteString(c.Around[len(values)])
	}
	return text.String() + c.Redirects
}

// maxValue is how many bytes of a value the prelude logs: enough for a payload to reach its call.
const maxValue = 1000

var plainWord = regexp.MustCompile(`^[\w./:=@%+,!\[\]-]+$`)

func showValue(value string) string {
	if len(value) >= maxValue {
		value = strings.ToValidUTF8(value, "") + "…"
	}
	switch {
	case plainWord.MatchString(value):
		return value
	case strings.Contains(value, "'"):
		return shell.Quote(value)
	}
	return "'" + value + "'"
}
