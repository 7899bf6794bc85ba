package doc

import (
	"cmp"
	"fmt"
	"maps"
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

// checkLength counts the items of lists: by the column of their dashes, or by the brackets that they are in.
func checkLength(tokens token.Tokens) error {
	if len(tokens) <= maxTokens {
		return nil
	}
	dashes, commas := map[int]int{}, []int{0}
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceEntryType:
			maps.DeleteFunc(dashes, func(column, _ int) bool { return column > t.Position.Column })
			dashes[t.Position.Column]++
		case token.SequenceStartType, token.MappingStartType:
			commas = append(commas, 0)
		case token.SequenceEndType, token.MappingEndType:
			commas = commas[:max(len(commas)-1, 1)]
		case token.CollectEntryType:
			commas[len(commas)-1]++
		default:
		}
		if dashes[t.Position.Column] > maxListed || commas[len(commas)-1] > maxListed {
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
	keys := map[int]int{}
	for _, t := range tokens {
		isKey := t.NextType() == token.MappingValueType
		if !isKey && t.Type != token.SequenceEntryType {
			continue
		}
		maps.DeleteFunc(keys, func(column, _ int) bool { return column > t.Position.Column })
		if !isKey {
			continue
		}
		if keys[t.Position.Column]++; keys[t.Position.Column] > maxKeys {
			return Errorf(t.Position.Line, "one object has more than %d keys; split it, or write the file as JSON", maxKeys)
		}
	}
	return nil
}
