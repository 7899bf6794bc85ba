package sessions_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func decode(text string) (script sessions.Script, err error) {
	err = doc.Decode("s.yaml", []byte(text), &script)
	return script, err
}

func TestMistakesInAScript(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"prompt: Hello":                      `s.yaml:1: a script needs a list of "steps"`,
		"steps:\n  - say: a\n  - shel: ls":   `s.yaml:3: unknown key "shel": did you mean "shell"?`,
		"steps:\n  - shell: ls\n    read: a": "s.yaml:2: this step does several things",
		"steps:\n  - shell:":                 "s.yaml:2: this step does nothing",
		"steps:\n  - say: a\n  -\n":          "s.yaml:3: ",
		"steps:\n  - edit: {path: a}":        `s.yaml:2: an edit needs`,
		"steps: [{shell: ls, input: {}}]":    `beside "tool"`,
		"steps: [{compact: now}]":            "choose from auto, manual",
		"mode: interactiv\nsteps: []":        `did you mean "interactive"?`,
		"cwd: ../up\nsteps: []":              "inside the project",

		"steps: [{mcp: {server: a, tool: b, input: c}}]": `"input" should be an object`,
	} {
		_, err := decode(text)
		st.Contains(t, text, fmt.Sprint(err), want)
	}
}

func TestLimitsOfAScript(t *testing.T) {
	t.Parallel()
	long := func(n int) string { return "steps:\n" + strings.Repeat("  - think: a\n", n) }
	deep := func(n int) string {
		return "steps: " + strings.Repeat("[{think: a, if_told: ", n) + "[]" + strings.Repeat("}]", n)
	}
	st.Equal(t, "the longest", len(st.Play(t, agents.All[0], nil, long(sessions.MaxSteps)).Steps), sessions.MaxSteps)
	st.Script(t, deep(sessions.MaxNesting))
	for text, want := range map[string]string{long(sessions.MaxSteps + 1): "limit is 10000", deep(sessions.MaxNesting + 1): "limit is 32"} {
		_, err := decode(text)
		st.Contains(t, "error", fmt.Sprint(err), want)
	}
}

// FuzzScript walks whatever loads, with every call refused. Nothing is run.
func FuzzScript(f *testing.F) {
	f.Add("steps:\n  - edit: {path: a, old: b}\n    if_blocked: &x [{say: a}, {subagent: b}]\n  - {tool: T, input: {a: [1]}, if_blocked: *x}")
	f.Add(`{"env": {"A": 1}, "answers": [{"output": null}], "steps": [{"mcp": {"server": "a", "tool": "b"}}, {"prompt": ""}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		script, err := decode(text)
		if err != nil {
			if doc.Locate(err).Line < 1 {
				t.Fatalf("%q: the error has no line: %v", text, err)
			}
			return
		}
		last, walk := 0, sessions.NewWalk(script.Rewrite(strings.Clone).Steps)
		for move, more := walk.Next(); more; move, more = walk.Next() {
			if move.Forms() != 1 || move.Order <= last {
				t.Fatalf("%q: after %d came %+v", text, last, move)
			}
			last = move.Order
			walk.React(move, hooks.Outcome{Denied: true})
		}
	})
}
