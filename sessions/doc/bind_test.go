package doc_test

import (
	"errors"
	"fmt"
	"testing"

	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

type part struct {
	doc.Source
	Name string `doc:"name"`
}

func (*part) ShorthandKey() string { return "name" }

func (p *part) Validate() error {
	if p.Name == "" {
		return errors.New("a part needs a name")
	}
	return nil
}

type whole struct {
	Title string            `doc:"title"`
	Count int               `doc:"count"`
	Ready bool              `doc:"ready"`
	Tags  []string          `doc:"tags"`
	Env   map[string]string `doc:"env"`
	Parts []part            `doc:"parts"`
}

func TestBindIsEasyAboutValues(t *testing.T) {
	t.Parallel()
	var w whole
	st.Must(t, doc.Decode("f", []byte("$schema: x\ntitle: 1.50\ncount: '3'\nready: yes\ntags: one\nenv: {A: 1}\nparts:\n  - a\n  - name: b"), &w))
	st.Equal(t, "values", fmt.Sprintln(w.Title, w.Count, w.Ready, w.Tags, w.Env, w.Parts[0].Name, w.Parts[1].Line()), "1.50 3 true [one] map[A:1] a 9\n")
}

func TestBindNamesMistakes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"count: 1\ntitel: x":      `f:2: unknown key "titel": did you mean "title"?`,
		"colour: x":               "choose from count, env, parts",
		"count: 1.5":              `f:1: "count" should be a whole number`,
		"ready: maybe":            `"ready" should be true or false`,
		"title: {a: b}":           "put it in quotes",
		"env: [a]":                `"env" should be an object, not a list`,
		"parts:\n  - a\n  - {}\n": "f:3: a part needs a name",
		"- a":                     "the file should be an object",
	} {
		st.Contains(t, text, fmt.Sprint(doc.Decode("f", []byte(text), new(whole))), want)
	}
}

func TestNodesBehaveAsInJavaScript(t *testing.T) {
	t.Parallel()
	n := parse(t, `{"a": 1, "b": "<&>", "a": 2}`)
	st.Equal(t, "the last of two keys", n.Get("a").Float(), 2)
	st.Equal(t, "merged in place", n.With("c", nil, "b", true).JSON(), `{"a":2,"b":true,"c":null}`)
	st.Equal(t, "the original is kept", n.Without("a").JSON(), `{"b":"<&>"}`)
	st.Equal(t, "absent", n.Get("x", "y").Str(), "")
}
