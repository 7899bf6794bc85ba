package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Test is a lab's kind of test, with the keys that only a project's tests have.
type Test struct {
	labs.Test
	Skip         Excuse `doc:"skip"`
	KnownFailure Excuse `doc:"known_failure"`
}

// Validate implements doc.Validator. It hides this package's keys from the grader, which reads the test again.
func (t *Test) Validate() error { return t.revise(t.Node.Without("skip").Without("known_failure")) }

// revise reads the test again from a changed node, which keeps the test's line.
func (t *Test) revise(node *doc.Node) error {
	node.Line, t.Test = t.Line(), labs.Test{}
	return doc.Bind(node, &t.Test)
}

// Excuse is true, false, or a reason.
type Excuse string

func (e Excuse) given() bool { return e != "" && e != "false" && e != "no" }

func (e Excuse) text(otherwise string) string {
	if e == "true" || e == "yes" {
		return otherwise
	}
	return string(e)
}

func (t Test) name() string {
	return cmp.Or(t.About, t.ID, t.Shell, t.Path(), fmt.Sprint("the test on line ", t.Line()))
}

// event is the one that the test is about.
func (t Test) event() string {
	if t.Fire != nil {
		return t.Fire.Event
	}
	return string(hooks.BeforeTool)
}

// mentions reports whether the test's name, or anything that it tries, holds a text in any case.
func (t Test) mentions(text string) bool {
	var holds func(n *doc.Node) bool
	holds = func(n *doc.Node) bool {
		return strings.Contains(strings.ToLower(n.Str()), strings.ToLower(text)) || slices.ContainsFunc(n.Elements(), holds) ||
			slices.ContainsFunc(n.Fields(), func(m doc.Member) bool { return holds(m.Value) })
	}
	return holds(t.Node.Without("expect"))
}
