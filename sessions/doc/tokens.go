package doc

import (
	"fmt"
	"maps"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// maxKeys bounds a YAML object, as the parser's time grows with the square of its keys.
const maxKeys = 2000

// maxTokens bounds a YAML file, as each token costs the parser some hundreds of bytes.
const maxTokens = 250_000

var tooLong = fmt.Sprintf("it passes the limit of %d keys, values and marks, which is room for a script's 10000 steps; "+
	"split it, or write it as JSON", maxTokens)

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
		if len(tokens) > maxTokens {
			return nil, Errorf(tokens[maxTokens].Position.Line, "%s", tooLong)
		}
		if end == len(text) {
			return tokens, nil
		}
	}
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
