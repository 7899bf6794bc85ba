package mutate

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks/script"
)

// code mutates Python and JavaScript, which are alike in all that hooks do.
type code struct {
	*source
	tokens []script.Token
	python bool
}

var (
	// entryTest tells a script that is run from one that is imported. It is no part of the hook's rules.
	entryTest = regexp.MustCompile(`__name__|require\.main|import\.meta`)
	literal   = regexp.MustCompile("^[a-zA-Z]{0,2}[\"'`/](.*)[\"'`/][a-z]*$")
	stream    = regexp.MustCompile(`\bstderr\b|^console\.(error|warn)`)
	// beforeList is what a bracket follows when it opens a list, and not a call or an index.
	beforeList = strings.Fields("= ( [ { , : in of return ? || && ?? => or and")
)

func (s *source) mutateCode(helpers []string) {
	c := code{source: s, tokens: s.Tokens(), python: s.Language == script.Python}
	reasons := s.reasons()
	listEnd := 0
	for i, t := range c.tokens {
		if r := slices.IndexFunc(reasons, func(p script.Print) bool { return p.Start == t.Start }); r >= 0 {
			c.reason(reasons[r], i)
		}
		switch before := c.text(i - 1); {
		case before == ".":
		case t.Text == "":
			interpolates := i+1 < len(c.tokens) && c.tokens[i+1].Start < t.End
			if at := literal.FindStringSubmatchIndex(c.code(t.Span)); at != nil && !interpolates {
				c.dropAlternatives(script.Span{Start: t.Start + at[2], End: t.Start + at[3]})
			}
		case t.Pair > i && i > listEnd && slices.Contains(beforeList, before):
			if items := c.split(i+1, t.Pair, ","); c.isPatternList(items) {
				c.dropEach(DropPattern, items)
				listEnd = t.Pair
			}
		case slices.Contains(helpers, t.Text) && c.text(i+1) == "(" && before != "def" && before != "function":
			c.emptyArgument(i + 1)
		case c.python && t.First:
			c.pythonBranch(i)
		case !c.python:
			c.javaScriptBranch(i)
		}
	}
}

func (c code) text(i int) string {
	if i < 0 || i >= len(c.tokens) {
		return "\n"
	}
	return c.tokens[i].Text
}

// next is the index of the first token with that text, outside brackets, or else the limit.
func (c code) next(from, limit int, text string) int {
	for from < limit && c.text(from) != text {
		from = max(from, c.tokens[from].Pair) + 1
	}
	return min(from, limit)
}

// span covers some tokens. A string ends later than the tokens that it interpolates.
func (c code) span(from, to int) script.Span {
	span := c.tokens[from].Span
	for _, t := range c.tokens[from:to] {
		span.End = max(span.End, t.End)
	}
	return span
}

// split cuts some tokens at a separator, outside brackets.
func (c code) split(from, to int, separator string) (items []script.Span) {
	for from < to {
		end := c.next(from, to, separator)
		if end > from {
			items = append(items, c.span(from, end))
		}
		from = end + 1
	}
	return items
}

// pattern is a string or regular expression, perhaps compiled, perhaps the first of a record.
var pattern = regexp.MustCompile("^([(\\[]\\s*|\\{\\s*\\w+:\\s*|re\\.compile\\(\\s*)*[a-zA-Z]{0,2}[\"'`/]")

// isPatternList tells a list of names or patterns from an object, or from the arguments of a program.
func (c code) isPatternList(items []script.Span) bool {
	flags := 0
	for _, item := range items {
		code := c.code(item)
		if !pattern.MatchString(code) || objectKey.MatchString(code) {
			return false
		} else if strings.HasPrefix(code[1:], "-") {
			flags++
		}
	}
	return len(items) > 1 && (flags == 0 || flags == len(items))
}

var objectKey = regexp.MustCompile(`^("[^"]*"|'[^']*')\s*:`)

// reason spoils the print that starts at a token.
func (c code) reason(p script.Print, i int) {
	if at := stream.FindAllStringIndex(c.code(p.Span), -1); at != nil {
		last, text := at[len(at)-1], "stdout"
		if strings.HasPrefix(c.code(p.Span), "console") {
			last, text = at[0], "console.log"
		}
		c.toStdout(p, replace(p.Start+last[0], p.Start+last[1], text))
	}
	c.emptyArgument(c.next(i, len(c.tokens)-1, "("))
}

// emptyArgument empties the first argument of the call whose bracket is at i.
func (c code) emptyArgument(i int) {
	if args := c.split(i+1, c.tokens[i].Pair, ","); args != nil {
		c.emptyReason(args[0], `""`)
	}
}

// condition drops the branch under the tokens between two others, and each part of its condition.
func (c code) condition(opener, closer int, never, or, and string) {
	if closer <= opener+1 {
		return
	}
	whole := c.span(opener+1, closer)
	if entryTest.MatchString(c.code(whole)) {
		return
	}
	c.dropBranch(c.code(whole), script.Patch{Span: whole, Text: never})
	parts := c.split(opener+1, closer, or)
	if len(parts) == 1 {
		parts = c.split(opener+1, closer, and)
	}
	c.dropEach(DropCondition, parts)
}

func (c code) pythonBranch(i int) {
	if !slices.Contains([]string{"if", "elif", "else", "except"}, c.text(i)) || c.inBrackets(i) {
		return
	}
	switch t, colon := c.tokens[i], c.next(i, len(c.tokens), ":"); {
	case colon == len(c.tokens):
	case t.Text == "if" || t.Text == "elif":
		c.condition(i, colon, " False", "or", "and")
	case t.Text == "except":
		c.dropBranch(c.code(c.span(i, colon)), script.Patch{Span: c.span(i, colon), Text: "except ()"})
	case t.Text == "else" && colon+1 < len(c.tokens):
		c.dropElse(i, strings.TrimSpace(c.Line(c.tokens[colon+1].Start)))
	}
}

// dropElse drops the else of an if. That of a loop or a try can take no condition, and is left.
func (c code) dropElse(i int, body string) {
	column := func(j int) int { return c.tokens[j].Start - strings.LastIndexByte(c.Text[:c.tokens[j].Start], '\n') }
	for j := i - 1; j >= 0; j-- {
		if c.tokens[j].First && column(j) == column(i) {
			if c.text(j) == "if" || c.text(j) == "elif" {
				c.dropBranch("else "+body, script.Patch{Span: c.tokens[i].Span, Text: "elif False"})
			}
			return
		}
	}
}

func (c code) inBrackets(i int) bool {
	return slices.ContainsFunc(c.tokens[:i], func(t script.Token) bool { return t.Pair > i })
}

func (c code) javaScriptBranch(i int) {
	if i+2 >= len(c.tokens) {
		return
	}
	switch t, next := c.tokens[i], c.tokens[i+1]; {
	case t.Text == "if" && next.Text == "(":
		c.condition(i+1, next.Pair, "false", "||", "&&")
	case t.Text == "else" && next.Text != "if":
		body := strings.TrimSpace(c.Line(c.tokens[i+2].Start))
		c.dropBranch("else "+body, script.Patch{Span: t.Span, Text: "else if (false)"})
	case t.Text == "case" && next.Text != ":":
		label := c.span(i+1, c.next(i, len(c.tokens), ":"))
		c.dropBranch("case "+c.code(label), script.Patch{Span: label, Text: "NaN"})
	case t.Text == "catch" && (next.Text == "(" || next.Text == "{"):
		if brace := c.next(i, len(c.tokens), "{"); brace < len(c.tokens) {
			end := c.tokens[brace].End
			c.dropBranch(c.code(c.span(i, brace)), replace(end, end, ` throw new Error("not caught");`))
		}
	}
}
