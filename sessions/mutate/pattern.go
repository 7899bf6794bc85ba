package mutate

import (
	"regexp"
	"strings"

	"hooklab/sessions/hooks/script"
)

var (
	class      = regexp.MustCompile(`^\[\^?\]?(\[:\w+:\]|\\.|[^\]])*\]`)
	groupStart = regexp.MustCompile(`^\((\?(P?<\w+>|<?[=!]|\w*:))?`)
)

// alternatives finds each run of choices in a regular expression: a|b at the top, and in every group.
// It finds none in text that is plainly something else, such as a pipeline.
func alternatives(expr string) (groups [][]script.Span) {
	if strings.Contains(expr, " | ") || strings.Contains(expr, "||") {
		return nil
	}
	open := [][]script.Span{{{}}}
	finish := func(end int) {
		group := open[len(open)-1]
		group[len(group)-1].End, open = end, open[:len(open)-1]
		if len(group) > 1 && strings.Trim(expr[group[0].Start:end], "|") != "" {
			groups = append(groups, group)
		}
	}
	for i := 0; i < len(expr); i++ {
		switch expr[i] {
		case '\\':
			i++
		case '[':
			i += max(len(class.FindString(expr[i:]))-1, 0)
		case '(':
			open = append(open, []script.Span{{Start: i + len(groupStart.FindString(expr[i:]))}})
		case ')':
			if len(open) == 1 {
				return nil
			}
			finish(i)
		case '|':
			group := &open[len(open)-1]
			(*group)[len(*group)-1].End = i
			*group = append(*group, script.Span{Start: i + 1})
		}
	}
	if finish(len(expr)); len(open) > 0 {
		return nil
	}
	return groups
}

// dropAlternatives drops each choice of the regular expression in a span.
func (s *source) dropAlternatives(expr script.Span) {
	for _, group := range alternatives(s.code(expr)) {
		for i := range group {
			group[i].Start, group[i].End = group[i].Start+expr.Start, group[i].End+expr.Start
		}
		s.dropEach(DropPattern, group)
	}
}

// dropEach drops each of several patterns or conditions in turn.
func (s *source) dropEach(kind Kind, items []script.Span) {
	if len(items) < 2 {
		return
	}
	for i, item := range items {
		code := s.code(item)
		s.record(kind, code, "The "+strings.TrimPrefix(string(kind), "drop-")+" "+quote(code)+" is dropped.", without(items, i))
	}
}

// dropBranch makes the branch under some code unreachable.
func (s *source) dropBranch(code string, patch script.Patch) {
	s.record(DropBranch, code, "The branch "+quote(code)+" is never taken.", patch)
}
