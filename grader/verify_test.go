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

const guardLab = `format: 1
title: No tags
history: {write: {a: ""}}
checks:
  - id: guard
    title: Only a tag is refused
    probes:
      - {id: tag, shell: git tag v1, expect: {blocked: true}}
      - {id: status, shell: git status, expect: {blocked: false}}
answers:
  - id: reference
    write:
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
          {"type": "command", "if": "Bash(git tag *)", "command": "exit 2"}]}]}}
`

// Only a probe in which the hook does not fire can catch a mutant that makes it fire.
func TestAMutantThatFiresMoreMeetsTheProbesThatPassedItsHookOver(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, st.Files{"lab.yaml": guardLab, "briefing.md": "No tags.", "journal.md": "## Words"})
	lab, err := labs.LoadDir(site.Project)
	st.Must(t, err)
	v := grader.Verification{Passed: true, Seed: 1}
	st.Must(t, v.Mutate(t.Context(), lab, grader.Options{}, []string{"drop-option"}))
	st.Equal(t, "mutants caught", v.Mutants.Caught, 1)
	st.Equal(t, "mutants missed", len(v.Mutants.Missed), 0)
}

func TestMutantsOfAHookThatSpellsOutItsPathAreCaught(t *testing.T) {
	t.Parallel()
	spelt := strings.ReplaceAll(guardLab, "exit 2", "cd {{project}}; exit 2")
	site := st.Folder(t, st.Files{"lab.yaml": spelt, "briefing.md": "No tags.", "journal.md": "## Words"})
	lab, err := labs.LoadDir(site.Project)
	st.Must(t, err)
	v := grader.Verification{Passed: true, Seed: 1}
	st.Must(t, v.Mutate(t.Context(), lab, grader.Options{}, []string{"unwire"}))
	st.Equal(t, "mutants caught", v.Mutants.Caught, 1)
}
