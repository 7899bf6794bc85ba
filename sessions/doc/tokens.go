package doc

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// maxKeys bounds a YAML object, as the parser's time grows with the square of its keys.
const maxKeys = 2000

// Each token costs the parser some hundreds of bytes, so a file is refused early if it passes both these.
// One of them alone is no fault: a script may have this many steps, however long they are.
const maxTokens, maxListed = 250_000, 10_000

var tooLong = fmt.Sprintf("a list passes the limit of %d items; split the file, or write it as JSON", maxListed)

// tokenise reads ever longer beginnings of a text, so that one of too many tokens is refused before they are all made.
func tokenise(text string) (token.Tokens, error) {
	for end := 0; ; {
		// A mark starts two tokens at most, and a long quoted text may hold any number of marks.
		for marks := 0; end < len(text) && marks < maxTokens/2; end++ {
			if strings.IndexByte("-:,[]{}?#&*!\"'\n", text[end]) >= 0 {
				marks++
			}
		}
		tokens := lexer.Tokenize(text[:end])
		if err := cmp.Or(checkLength(tokens), checkDepth(tokens), checkWidth(tokens)); err != nil {
			return nil, err
		}
		if end == len(text) {
			return tokens, nil
		}
	}
}

// columns counts the marks in each column that is still open, from left to right.
type columns []struct{ at, count int }

// add closes the columns to the right of one, adds to its count, and returns that.
func (c *columns) add(at, n int) int {
	for len(*c) > 0 && (*c)[len(*c)-1].at > at {
		*c = (*c)[:len(*c)-1]
	}
	if len(*c) == 0 || (*c)[len(*c)-1].at < at {
		*c = append(*c, columns{{at: at}}...)
	}
	last := &(*c)[len(*c)-1]
	last.count += n
	return last.count
}

// checkLength counts the items of lists: by the column of their dashes, or by the brackets that they are in.
func checkLength(tokens token.Tokens) error {
	if len(tokens) <= maxTokens {
		return nil
	}
	dashes, commas := columns{}, []int{0}
	for _, t := range tokens {
		listed := 0
		switch t.Type {
		case token.SequenceEntryType:
			listed = dashes.add(t.Position.Column, 1)
		case token.SequenceStartType, token.MappingStartType:
			commas = append(commas, 0)
		case token.SequenceEndType, token.MappingEndType:
			commas = commas[:max(len(commas)-1, 1)]
		case token.CollectEntryType:
			commas[len(commas)-1]++
		default:
		}
		if listed > maxListed || commas[len(commas)-1] > maxListed {
			return Errorf(t.Position.Line, "%s", tooLong)
		}
	}
	return nil
}

// checkDepth refuses deep nesting before the parser spends time on it.
func checkDepth(tokens token.Tokens) error {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		dashes++
		if t.Type != token.SequenceEntryType {
			dashes = 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		default:
		}
		if brackets+dashes > maxDepth {
			return tooDeep(t.Position.Line)
		}
	}
	return nil
}

// checkWidth counts the keys in each column. Anything further left starts a new object.
func checkWidth(tokens token.Tokens) error {
	var keys columns
	for _, t := range tokens {
		if t.Type == token.SequenceEntryType {
			keys.add(t.Position.Column, 0)
		} else if t.NextType() == token.MappingValueType && keys.add(t.Position.Column, 1) > maxKeys {
			return Errorf(t.Position.Line, "one object has more than %d keys; split it, or write the file as JSON", maxKeys)
		}
	}
	return nil
}
