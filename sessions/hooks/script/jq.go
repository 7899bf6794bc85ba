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

// jq notes the fields that a filter reads from the payload, and the object that it prints.
func (r *shellReader) jq(stmt *syntax.Stmt, call *syntax.CallExpr, words []string, f flow) {
	var operands []int
	for i := 1; i < len(words); i++ {
		if jqPair.MatchString(words[i]) {
			i += 2
		} else if !strings.HasPrefix(words[i], "-") && words[i] != "/dev/stdin" {
			operands = append(operands, i)
		}
	}
	reads := len(operands) <= 1 && !slices.ContainsFunc(words, jqDetached.MatchString)
	if reads {
		r.consume(call, f, true)
	}
	if len(operands) == 0 {
		return
	}
	filter := call.Args[operands[0]]
	if function := f.block.Within(Function); function != nil && f.in == fromCopy && r.source(filter) == `"$1"` {
		r.getters = append(r.getters, function.Name)
	} else if reads && f.in != fromOther {
		r.filter(filter)
	}
	query, _ := gojq.Parse(words[operands[0]]) // one that does not parse prints a Hole
	if object := jqValue(query); object.Is(doc.Map) {
		r.print(stmt, object.JSON(), f)
	} else {
		r.print(stmt, Hole, f)
	}
}

// filter notes the fields that a jq filter reads.
func (r *shellReader) filter(word *syntax.Word) {
	query, _ := gojq.Parse(r.value(word)) // one that does not parse reads none
	for _, path := range paths(query) {
		r.Fields = append(r.Fields, Field{spanOf(word), path, spanOf(word).Start})
	}
}

// paths lists what a filter reads from the top of its input.
func paths(q *gojq.Query) (all [][]string) {
	switch {
	case q == nil:
		return nil
	case q.Term != nil:
		return termPaths(q.Term)
	case q.Op != gojq.OpPipe:
		return append(paths(q.Left), paths(q.Right)...)
	}
	left := paths(q.Left)
	switch term := q.Left.Term; {
	case term == nil || len(q.Patterns) > 0:
	case term.Func != nil && term.Func.Name == "select":
		return append(left, paths(q.Right)...)
	case term.Index != nil && len(left) == 1:
		for _, rest := range paths(q.Right) {
			all = append(all, slices.Concat(left[0], rest))
		}
	}
	return append(left, all...)
}

func termPaths(t *gojq.Term) (all [][]string) {
	inner := []*gojq.Query{t.Query}
	switch {
	case t.Index != nil || t.Type == gojq.TermTypeIdentity:
		var path []string
		for _, suffix := range append([]*gojq.Suffix{{Index: t.Index}}, t.SuffixList...) {
			key := indexKey(suffix.Index)
			if key == "" && (suffix.Index != nil || suffix.Iter) {
				break
			} else if key != "" {
				path = append(path, key)
			}
		}
		if path != nil {
			all = append(all, path)
		}
	case t.Str != nil:
		inner = t.Str.Queries
	case t.Array != nil:
		inner = append(inner, t.Array.Query)
	case t.If != nil:
		inner = append(inner, t.If.Cond, t.If.Then, t.If.Else)
	case t.Func != nil && t.Func.Name == "select":
		inner = t.Func.Args
	case t.Object != nil:
		for _, pair := range t.Object.KeyVals {
			inner = append(inner, pair.Val)
		}
	}
	for _, q := range inner {
		all = append(all, paths(q)...)
	}
	return all
}

func indexKey(index *gojq.Index) string {
	switch {
	case index == nil:
		return ""
	case index.Str != nil:
		return index.Str.Str
	case index.Start != nil:
		return strings.ReplaceAll(jqValue(index.Start).Str(), Hole, "")
	}
	return index.Name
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
