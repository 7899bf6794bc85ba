package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
	"mvdan.cc/sh/v3/syntax"

	"hooklab/sessions/doc"
)

var (
	jqPair = regexp.MustCompile(`^--(arg|argjson|slurpfile|rawfile)$`)
	// With these flags, the filter's input is not the JSON on stdin as it stands.
	jqDetached = regexp.MustCompile(`^(--(null-input|slurp|raw-input|from-file)|-[a-zA-Z]*[nsRf][a-zA-Z]*)$`)
)

// jq notes whether a filter reads stdin, and the object that it prints.
func (r *shellReader) jq(stmt *syntax.Stmt, words []string, f flow) {
	var operands []string
	for i := 1; i < len(words); i++ {
		if jqPair.MatchString(words[i]) {
			i += 2
		} else if !isFlag(words[i]) && words[i] != "/dev/stdin" {
			operands = append(operands, words[i])
		}
	}
	if len(operands) <= 1 && !slices.ContainsFunc(words, jqDetached.MatchString) {
		r.consume(stmt.Cmd, f, true)
	}
	query, _ := gojq.Parse(append(operands, "")[0]) // one that does not parse prints a Hole
	if object := jqValue(query); object.Is(doc.Map) {
		r.print(stmt, object.JSON(), f)
	} else {
		r.print(stmt, Hole, f)
	}
}

// jqValue is the value that a filter spells out.
func jqValue(q *gojq.Query) *doc.Node {
	if q == nil || q.Term == nil {
		return doc.Value(Hole)
	}
	switch t := q.Term; {
	case t.Type == gojq.TermTypeTrue || t.Type == gojq.TermTypeFalse:
		return doc.Value(t.Type == gojq.TermTypeTrue)
	case t.Type == gojq.TermTypeString && t.Str.Queries == nil:
		return doc.Value(t.Str.Str)
	case t.Object != nil:
		object := doc.Object()
		for _, pair := range t.Object.KeyVals {
			key := strings.TrimPrefix(pair.Key, "$")
			if pair.KeyString != nil {
				key = pair.KeyString.Str
			}
			object = object.With(key, jqValue(pair.Val))
		}
		return object
	}
	return doc.Value(Hole)
}
