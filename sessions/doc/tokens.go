package doc

import (
	"maps"

	"github.com/goccy/go-yaml/token"
)

// maxKeys bounds a YAML object, as the parser's time grows with the square of its keys.
const maxKeys = 2000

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
