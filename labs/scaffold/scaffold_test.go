package scaffold_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"hooklab/labs"
	"hooklab/labs/scaffold"
	"hooklab/sessions/doc"
	"hooklab/sessions/sessiontest"
)

func validator(t *testing.T) func(yaml string) error {
	t.Helper()
	data, err := scaffold.Schema()
	sessiontest.Must(t, err)
	var schema jsonschema.Schema
	sessiontest.Must(t, json.Unmarshal(data, &schema))
	resolved, err := schema.Resolve(nil)
	sessiontest.Must(t, err)
	return func(yaml string) error {
		root, err := doc.Parse([]byte(yaml))
		sessiontest.Must(t, err)
		var value any
		sessiontest.Must(t, json.Unmarshal([]byte(root.JSON()), &value))
		return resolved.Validate(value)
	}
}

func definition(t *testing.T, lab *labs.Lab) string {
	t.Helper()
	data, err := fs.ReadFile(lab.Assets, "lab.yaml")
	sessiontest.Must(t, err)
	return string(data)
}

func newLab(t *testing.T, folder string) *labs.Lab {
	t.Helper()
	made, err := scaffold.New(filepath.Join(t.TempDir(), folder))
	sessiontest.Must(t, err)
	lab, err := labs.LoadDir(made.Dir)
	sessiontest.Must(t, err)
	return lab
}

func TestSchemaAcceptsEveryLab(t *testing.T) {
	t.Parallel()
	all, err := labs.Builtin().All()
	sessiontest.Must(t, err)
	validate := validator(t)
	for _, lab := range append(all, newLab(t, "new")) {
		if err := validate(definition(t, lab)); err != nil {
			t.Errorf("%s: %v", lab.ID, err)
		}
	}
}

func TestSchemaAgreesWithLoading(t *testing.T) {
	t.Parallel()
	validate, original := validator(t), definition(t, newLab(t, "new"))
	for _, c := range []struct {
		old, new string
		sound    bool
	}{
		{"minutes: 10", "minuts: 10", false},
		{"minutes: 10", "minutes: ten", false},
		{"minutes: 10", `minutes: "10"`, true},
		{"minutes: 10", "minutes:", true},
		{"format: 1", "", false},
		{"files: starter", "file: starter", false},
		{"files: starter", "files: [starter]", true},
		{"{blocked: false}", "{bloked: false}", false},
		{"{blocked: false}", "{blocked: perhaps}", false},
		{"{blocked: false}", "[{blocked: no}, {fired: 1}]", true},
		{"{blocked: false}", "{fired: {min: 1}, told: [a, b], files: README.md}", true},
		{"{blocked: false}", "{fired: {least: 1}}", false},
		{"{blocked: false}", "{fired: some}", false},
		{"{blocked: false}", "{files: [{path: a, hass: b}]}", false},
		{`write: {path: "{{word}}.md", content: notes}`, "steps: {shell: ls, if_blocked: {say: no}}", true},
		{`write: {path: "{{word}}.md", content: notes}`, "steps: {shell: ls, if_blocked: {sya: no}}", false},
	} {
		changed := strings.Replace(original, c.old, c.new, 1)
		loadErr, schemaErr := doc.Decode("lab.yaml", []byte(changed), &labs.Lab{}), validate(changed)
		if changed == original || (loadErr == nil) != c.sound || (schemaErr == nil) != c.sound {
			t.Errorf("%q: loading says %v, and the schema says %v", c.new, loadErr, schemaErr)
		}
	}
}

func TestAnyFolderNameGivesAnID(t *testing.T) {
	t.Parallel()
	for folder, id := range map[string]string{"My First Lab": "my-first-lab", "007": "007", "null": "null", "実験": "my-lab"} {
		if got := newLab(t, folder).ID; got != id {
			t.Errorf("%s gives the id %q, not %q", folder, got, id)
		}
	}
}

func TestNewWritesOverNothing(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "lab.yaml")
	sessiontest.Must(t, os.WriteFile(file, []byte("mine"), 0o644))
	for _, dir := range []string{filepath.Dir(file), file, filepath.Join(t.TempDir(), "billing")} {
		if _, err := scaffold.New(dir); err == nil {
			t.Errorf("%s was accepted", dir)
		}
	}
	if text, _ := os.ReadFile(file); string(text) != "mine" {
		t.Errorf("the file now holds %q", text)
	}
}

func TestAMistakeInALabHasItsLine(t *testing.T) {
	t.Parallel()
	lab := newLab(t, "new")
	original := definition(t, lab)
	for old, mistake := range map[string]string{
		`id: "new"`: "id: New", "agent: claude": "agent: clod", "project: shop": "project: a/b", "minutes: 10": "compare: t0",
		"answer: 2": "anwser: 2", "{blocked: false}": "{blocked: perhaps}",
	} {
		sessiontest.Must(t, os.WriteFile(lab.File, []byte(strings.Replace(original, old, mistake, 1)), 0o644))
		before, _, _ := strings.Cut(original, old)
		want := fmt.Sprintf("%s:%d: ", lab.File, 1+strings.Count(before, "\n"))
		if _, err := labs.LoadDir(lab.Dir); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, not %s", mistake, err, want)
		}
	}
}
