package labs

import (
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	st "hooklab/sessions/sessiontest"
)

const smallLab = `format: 1
title: Say hello
history: {name: first, write: {a: ""}}
steps:
  - {title: Look, text: "See [words](#words).", check: hello, question: guess}
checks:
  - id: hello
    title: It says hello
    probes:
      - {id: said, from: first, shell: ls, expect: {files: {path: a, matches: hello}}}
    hints: {text: Say it., journal: "topics#stdin"}
    wrong_turns: {id: shouts, say: Quietly., fails: said, example: {from: reference}}
questions: {id: guess, ask: Which?, choices: [a, b], answer: 2, key: Because.}
answers: {id: reference, write: {a: hello}}
`

func loadText(definition string) (*Lab, error) {
	return load(fstest.MapFS{
		"lab.yaml": {Data: []byte(definition)}, "briefing.md": {Data: []byte("Hello.")},
		"journal.md": {Data: []byte("\uFEFF## Words\r\n\r\n```sh\r\n## no heading\r\n```\r\n## The answer {#walk-through}\r\n")},
	}, "small", "small")
}

func TestAJournalIsCutAtItsHeadings(t *testing.T) {
	lab, err := loadText(smallLab)
	st.Must(t, err)
	st.Equal(t, "sections", len(lab.Journal.Sections), 2)
	st.Contains(t, "the first", lab.Journal.Sections[0].Text, "## no heading")
	st.Equal(t, "the second spoils", lab.Journal.Sections[1].Spoils(), true)
}

func TestAMistakeInALabHasItsFileAndLine(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"format: 1", "format: 2\nnovelty: 1", "lab.yaml:1: it is in format 2"},
		{"title: Say", "titel: Say", `lab.yaml:2: unknown key "titel": did you mean "title"`},
		{"(#words)", "(#wards)", `lab.yaml:5: there is no journal section "wards"`},
		{"check: hello", "check: hullo", `lab.yaml:5: there is no check "hullo"`},
		{"from: first", "from: frist", `lab.yaml:10: there is no commit "frist"`},
		{"matches: hello", `matches: "(("`, "lab.yaml:10: error parsing regexp"},
		{"{files: {path: a, matches: hello}}", "{step: 1}", "lab.yaml:10: this expects nothing"},
		{"shell: ls", "shell: ls, read: a", "lab.yaml:10: give just one"},
		{"topics#stdin", "topics#stdn", "lab.yaml:11: there is no journal section"},
		{"fails: said", "fails: sad", `lab.yaml:12: there is no probe "sad"`},
		{"answer: 2", "answer: 3", "lab.yaml:13: "},
		{"{id: reference,", "{id: reference, from: reference,", "lab.yaml:14: there is no earlier answer"},
	} {
		if _, err := loadText(strings.Replace(smallLab, c.old, c.changed, 1)); err == nil {
			t.Errorf("%q was accepted", c.changed)
		} else {
			st.Contains(t, "the error", err.Error(), "small/"+c.want)
		}
	}
}

// loadsOrExplains is the property: a lab either has all that the rest of hooklab relies on, or a reason.
func loadsOrExplains(t interface{ Fatalf(string, ...any) }, definition string) {
	lab, err := loadText(definition)
	if err != nil {
		if !strings.Contains(err.Error(), "small/") {
			t.Fatalf("the error names no file: %v", err)
		}
		return
	}
	if lab.Agent == nil || len(lab.Checks) == 0 || len(lab.Solved(lab.Reference()).History) == 0 {
		t.Fatalf("an unusable lab loaded:\n%s", definition)
	}
}

func TestMain(m *testing.M) { st.Seeded(m) }

func TestADamagedLabLoadsOrExplains(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.IntRange(0, len(smallLab)).Draw(t, "from")
		to := min(from+rapid.IntRange(0, 30).Draw(t, "length"), len(smallLab))
		loadsOrExplains(t, smallLab[:from]+rapid.SampledFrom([]string{"", "~", "[]", "{}", "\n", ": ", "- ", "-1", "*a", `"`}).Draw(t, "patch")+smallLab[to:])
	})
}

func FuzzLab(f *testing.F) {
	f.Add(smallLab)
	f.Fuzz(func(t *testing.T, definition string) { loadsOrExplains(t, definition) })
}
