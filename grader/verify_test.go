package grader_test

import (
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

const soundLab = `format: 1
title: Say hello
history: {write: {a: ""}}
checks:
  - id: hello
    title: It says hello
    probes: {id: said, expect: {files: {path: a, has: hello}}}
    hints: {text: Say it., journal: words}
    wrong_turns: {id: shouts, say: Quietly., fails: said, shows: HELLO, example: {write: {a: HELLO}}}
answers:
  - {id: reference, write: {a: hello}}
  - {id: other, run: echo hello there > a}
`

func TestVerifyFindsEachKindOfUnsoundLab(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, changed, problem string }{
		{"", "", ""},
		{`{a: ""}`, "{a: hello}", "the starter already passes"},
		{"echo hello there", "echo bye", "it should pass, but fails hello"},
		{"echo hello there > a", "exit 3", "cannot build"},
		{"{a: HELLO}", "{a: hello}", "it should fail hello, but passes"},
		{"{a: HELLO}", "{a: bye}", "is taken for no known wrong turn"},
		{", example: {write: {a: HELLO}}", "", `no "example"`},
		{"  - {id: other, run: echo hello there > a}\n", "", "add a second right answer"},
	} {
		site := st.Folder(t, st.Files{"lab.yaml": strings.Replace(soundLab, c.old, c.changed, 1), "briefing.md": "Hello.", "journal.md": "## Words"})
		lab, err := labs.LoadDir(site.Project)
		st.Must(t, err)
		v, err := grader.Verify(t.Context(), lab, grader.Options{})
		st.Must(t, err)
		problems := ""
		for _, proof := range v.Proofs {
			problems += proof.Problem
		}
		st.Equal(t, "passing with "+c.changed, v.Passed, c.problem == "")
		st.Contains(t, "the problems", problems, c.problem)
	}
}
