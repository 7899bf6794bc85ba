package suite_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/playground/suite"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestMain(m *testing.M) { st.AsUser(m) }

func project(t *testing.T) playground.Project {
	t.Helper()
	return playground.OfFolder(st.Dir(t, st.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`,
		"guard.sh":              "#!/bin/sh\nif grep -q 'git push\\|env'; then echo No. >&2; exit 2; fi\n",
		"src/a":                 "",
	}), nil)
}

func runFile(t *testing.T, p playground.Project, path string) *suite.Report {
	t.Helper()
	file, err := labs.LoadTests(path)
	st.Must(t, err)
	report, err := suite.Run(t.Context(), p, suite.Options{}, file)
	st.Must(t, err)
	return report
}

func TestASavedTestPassesUntilTheHookBreaks(t *testing.T) {
	t.Parallel()
	p := project(t)
	shots := []sessions.Shot{
		{Event: "PreToolUse", Action: hooks.Action{Shell: "git push # it's: \"late\""}},
		{Event: "PreToolUse", Action: hooks.Action{Shell: "true"}},
		{Event: "PreToolUse", Action: hooks.Action{Write: &hooks.Write{Path: p.Site.Project + "/.env", Content: "a: b\n"}}},
		{Event: "PreToolUse", Stdin: new(`{"cwd": "` + p.Site.Project + `/src", "tool_name": "Bash", "tool_input": {"command": "git push"}}`)},
	}
	var path string
	for _, shot := range shots {
		trace, err := p.Fire(t.Context(), shot, "", playground.Conditions{})
		st.Must(t, err)
		path, _, err = suite.Save(p, shot, playground.Conditions{}, trace)
		st.Must(t, err)
	}
	if saved, _ := os.ReadFile(path); strings.Contains(string(saved), p.Site.Project) || !strings.Contains(string(saved), "subfolder: src") {
		t.Errorf("the tests are not portable:\n%s", saved)
	}
	if r := runFile(t, p, path); !r.Passed || len(r.Tests) != len(shots) {
		t.Errorf("got %+v", r)
	}
	st.Sh(t, p.Site.Project, "chmod -x guard.sh")
	st.Same(t, "the failures with a dead hook", fmt.Sprint(runFile(t, p, path).Failed), fmt.Sprint(len(shots)))
}

var sample = doc.Object("shell", "ls", "expect", doc.Object("blocked", false))

func TestAppendKeepsTheFileAsItWasSaved(t *testing.T) {
	t.Parallel()
	const old, added = "- {shell: pwd, expect: {blocked: true}} # why\n", "- shell: ls\n  expect:\n    blocked: false\n"
	indent := func(text string) string {
		return "    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ") + "\n"
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
		return encoded
	}
	const nested = "  - shell: ls\n    expect:\n      blocked: false\n"
	for name, c := range map[string][2]string{
		"flush":         {"# Ours.\ntests:\n" + old, "# Ours.\ntests:\n" + old + added},
		"indented":      {"tests:\n" + indent(old), "tests:\n" + indent(old+added)},
		"spaced":        {"tests:\n" + old + "\n" + old, "tests:\n" + old + "\n" + old + "\n" + added},
		"no line end":   {"tests:\n" + strings.TrimSpace(old), "tests:\n" + old + added},
		"BOM and CRLF":  {"\uFEFF" + crlf("tests:\n"+old), "\uFEFF" + crlf("tests:\n"+old+added)},
		"UTF-16":        {wide("tests:\n" + old), wide("tests:\n" + old + added)},
		"an empty list": {"tests: []\n", "tests:\n" + nested},
		"no list":       {"tests:\n", "tests:\n" + nested},
		"a comment":     {"# Soon.\n", "# Soon.\n# Run these with: hooklab test\ntests:\n" + nested},
		"JSON":          {`{"tests": [] /* ours */}`, "{\"tests\": [\n    " + sample.JSON() + "] /* ours */}"},
		"a flow list":   {"tests: [{shell: pwd, expect: {blocked: true}}]\n"},
		"broken":        {"tests:\n- shell: [\n"},
		"another file":  {"name: CI\n"},
	} {
		path := filepath.Join(t.TempDir(), "tests")
		st.Must(t, os.WriteFile(path, []byte(c[0]), 0o600))
		_, err := suite.Append(path, sample)
		if refused := c[1] == ""; refused != (err != nil) {
			t.Errorf("%s: got %v", name, err)
		} else if refused {
			c[1] = c[0]
		}
		got, _ := os.ReadFile(path)
		st.Same(t, name, string(got), c[1])
	}
}

func TestAnyCommandSurvivesSaving(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "tests")
	rapid.Check(t, func(t *rapid.T) {
		command := rapid.OneOf(rapid.StringN(1, 12, -1), rapid.SampledFrom([]string{"true", "null", "no", "a ", ".5", "a #b", ".inf"})).Draw(t, "command")
		_ = os.Remove(path)
		if _, err := suite.Append(path, sample.With("shell", command)); err != nil {
			t.Fatal(err)
		}
		if file, err := labs.LoadTests(path); err != nil || file.Tests[0].Shell != command {
			t.Fatalf("read %+v, %v", file, err)
		}
	})
}

func TestReportsForCIKeepTextAsText(t *testing.T) {
	t.Parallel()
	p := project(t)
	path := filepath.Join(st.Dir(t, st.Files{"t.yaml": `tests:
  - {shell: git push, expect: {blocked: true}}
  - {about: "<a>, 100%\n::stop\e", shell: ls, expect: {blocked: true}}
`}), "t.yaml")
	report := runFile(t, p, path)
	data, err := report.JUnit()
	st.Must(t, err)
	var read struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	st.Must(t, xml.Unmarshal(data, &read))
	if read.Failures != 1 || read.Cases[0].Failure != "" || !strings.HasPrefix(read.Cases[1].Name, "<a>, 100%\n") || !strings.Contains(read.Cases[1].Failure, "went ahead, but should have been blocked") {
		t.Errorf("got %s", data)
	}
	lines := report.Annotations(filepath.Base)
	if len(lines) != 1 || strings.Contains(lines[0], "\n") || !strings.HasPrefix(lines[0], "::error file=t.yaml,line=3,title=<a>%2C 100%25%0A%3A%3Astop") {
		t.Errorf("got %q", lines)
	}
}

func TestATestThatWouldNotTryWhatWasMeantIsRefused(t *testing.T) {
	t.Parallel()
	for test, want := range map[string]string{
		`shell: null`:                    "makes none",
		`each: [a], shell: "{{ item }}"`: "write {{item}}",
		`each: [a], write: {path: a, content: "{{ Item }}"}`:                 "write {{item}}",
		`each: [{c: a}, {d: a}], fire: {event: before, shell: "{{item.c}}"}`: `no key "c"`,
		`each: [{c: a}], shell: "{{item}}"`:                                  "is not text",
		`each: null, shell: "{{item}}"`:                                      `under "each"`,
		`steps: [{read: "{{item}}"}]`:                                        `under "each"`,
		`shell: "rm {{ project }}/a"`:                                        "write {{project}}",
		`each: [{c: a}], shell: "{{item.c}} {{project}}"`:                    "<nil>",
		`write: {path: a.vue, content: "{{item.name}}"}`:                     "<nil>",
		`each: [a], write: {path: "{{item}}", content: "{{ item }}"}`:        "<nil>",
	} {
		path := filepath.Join(t.TempDir(), "t.yaml")
		st.Must(t, os.WriteFile(path, []byte("tests:\n  - {"+test+", expect: {blocked: false}}\n"), 0o600))
		_, err := labs.LoadTests(path)
		st.Contains(t, test, fmt.Sprint(err), want)
	}
}

func TestJUnitNamesAreUnique(t *testing.T) {
	t.Parallel()
	report := suite.Report{Tests: []suite.Result{{Name: "ls", File: "a"}, {Name: "ls (2)", File: "a"}, {Name: "ls", File: "b"}}}
	data, err := report.JUnit()
	st.Must(t, err)
	for _, name := range []string{"ls", "ls (2)", "ls (3)"} {
		st.Equal(t, name, strings.Count(string(data), `<testcase name="`+name+`"`), 1)
	}
}

// Consent does not show what these keys would run.
func TestALabsOwnKeysRunNothingInAUsersProject(t *testing.T) {
	t.Parallel()
	p, dir := project(t), t.TempDir()
	touch := `run: "touch ` + dir + `/ran"`
	st.Must(t, os.WriteFile(dir+"/inner.yaml", []byte("tests: [{expect: {"+touch+"}}]"), 0o644))
	st.Must(t, os.WriteFile(dir+"/tests.yaml", []byte(`tests:
- {serve: {port: 18741, `+touch+`}, shell: ls, expect: {blocked: false}}
- {install: {plugin: src, project: other, `+touch+`}, shell: ls, expect: {blocked: false}}
- {before: {files: .}, expect: {tests: inner.yaml}}`), 0o644))
	report := runFile(t, p, dir+"/tests.yaml")
	st.Equal(t, "the failures", report.Failed, 3)
	for _, result := range report.Tests {
		st.Contains(t, "what happened", result.Happened, "a lab")
	}
	if _, err := os.Stat(dir + "/ran"); err == nil {
		t.Error("a command ran")
	}
}
