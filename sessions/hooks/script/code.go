package script

import (
	"regexp"
	"slices"
	"strings"
)

// code reads Python and JavaScript, which are alike in all that hooks do.
type code struct {
	*Script
	tokens   []token
	assigned map[string][]int // for each name, where the values given to it start
	changed  map[string]bool  // names whose values may be changed in place
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\d_$]*$`)

func readCode(s *Script) {
	c := code{Script: s, tokens: tokenise(s.Language, strings.ToValidUTF8(s.Text, "?")), assigned: map[string][]int{}, changed: map[string]bool{}}
	if s.Language == Python {
		c.indent()
	} else {
		c.brace(0, len(c.tokens), &Block{})
	}
	for i, t := range c.tokens {
		if c.isName(i) && c.at(i+1).text == "=" && c.at(i-1).text != "(" && c.at(i-1).text != "," {
			c.assigned[t.text] = append(c.assigned[t.text], i+2)
		} else if c.match(i+1, "[", ".", "+=") > 0 {
			c.changed[t.text] = true
		}
	}
	for i := range c.tokens {
		c.input(i)
		c.print(i)
		c.exit(i)
		c.module(i)
	}
}

func (c *code) at(i int) token {
	if i < 0 || i >= len(c.tokens) {
		return token{text: "\n", pair: i, first: true}
	}
	return c.tokens[i]
}

// isName reports whether a token is a name that stands alone, as opposed to a property.
func (c *code) isName(i int) bool {
	return identifier.MatchString(c.at(i).text) && c.at(i-1).text != "." && c.at(i-1).text != "?."
}

// match gives the index after the first of some phrases that starts at i, or 0. Spaces part a phrase's tokens.
func (c *code) match(i int, phrases ...string) int {
	if c.at(i-1).text == "." {
		return 0
	}
	for _, phrase := range phrases {
		next := i
		for word := range strings.SplitSeq(phrase, " ") {
			if next++; c.at(next-1).text != word {
				next = 0
				break
			}
		}
		if next > 0 {
			return next
		}
	}
	return 0
}

var joiners = strings.Fields(`. ?. ?? || && + ? : = => \`)

// end is the index after the expression that starts at i.
func (c *code) end(i int) int {
	for start := i; i < len(c.tokens); i = max(i, c.tokens[i].pair) + 1 {
		t := c.tokens[i]
		joined := slices.Contains(joiners, t.text) || slices.Contains(joiners, c.at(i-1).text) && c.at(i-1).text != ":" || t.quoted && c.at(start-1).text == "("
		if t.text == "," || t.text == ";" || t.pair < i || i > start && t.first && !joined {
			break
		}
	}
	return min(i, len(c.tokens))
}

func (c *code) span(from, to int) Span {
	span := c.at(from).Span
	for i := from; i < to; i++ {
		span.End = max(span.End, c.at(i).End)
	}
	return span
}

func (c *code) source(from, to int) string {
	span := c.span(from, to)
	return c.Text[span.Start:span.End]
}

// indent gives each token of Python its block.
func (c *code) indent() {
	blocks, columns := []*Block{{}}, []int{-1}
	for i := 0; i < len(c.tokens); {
		start, column := i, c.tokens[i].Start-lineStart(c.Text, c.tokens[i].Start)
		for column <= columns[len(columns)-1] {
			blocks, columns = blocks[:len(blocks)-1], columns[:len(columns)-1]
		}
		heads := slices.Contains(strings.Fields("if elif else for while try except finally with def class async match case"), c.tokens[i].text)
		for i < len(c.tokens) && (i == start || !c.tokens[i].first || c.at(i-1).text == `\`) {
			for last := max(i, c.tokens[i].pair); i <= last; i++ {
				c.tokens[i].block = blocks[len(blocks)-1]
			}
			if heads && c.at(i-1).text == ":" {
				blocks, columns = append(blocks, blocks[len(blocks)-1].open(c.source(start, i))), append(columns, column)
				heads = false
			}
		}
	}
}

// brace gives each token of JavaScript its block.
func (c *code) brace(from, to int, block *Block) {
	for i := from; i < to; i++ {
		t, before := c.tokens[i], c.at(i-1)
		c.tokens[i].block = block
		header := func() string { return c.Text[min(lineStart(c.Text, c.at(before.pair).Start), t.Start):t.Start] }
		switch {
		case t.pair > i && (t.text == "{" || t.text == "(" && before.text == "catch" && c.at(i-2).text == "."):
			c.brace(i+1, t.pair, block.open(header()))
			i = t.pair - 1
		case i > from && t.text != "if" && (before.text == "else" || before.text == ")" && c.at(before.pair-1).text == "if"):
			if end := min(c.end(i), to); end > i {
				c.brace(i, end, block.open(header()))
				i = end - 1
			}
		}
	}
}

// module notes an import of a local file.
func (c *code) module(i int) {
	next := c.match(i, "from", "import (", "import", "require (")
	switch t := c.at(next); {
	case next == 0:
	case c.Language == JavaScript && strings.HasPrefix(t.value, "."):
		c.Imports = append(c.Imports, t.value)
	case c.Language == Python && c.at(i).first:
		words := strings.Fields(strings.ReplaceAll(c.Line(t.Start), ",", " "))
		for _, word := range words[min(1, len(words)):] {
			path := strings.ReplaceAll(strings.TrimLeft(word, "."), ".", "/")
			c.Imports = append(c.Imports, path, strings.ReplaceAll(strings.TrimLeft(words[1], "."), ".", "/")+"/"+path)
		}
	}
}
