package doctor_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hooklab/playground/doctor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/sessiontest"
)

// Each section of testdata/cases is one hook. Its heading is
//
//	AGENT EVENT MATCHER FORM WANT: what it shows
//
// FORM says what the body is: a script (sh, py, js), a command (cmd), or keys of the handler (keys).
// WANT is quiet, or the one rule that fails. With ! the repair must cure it; with = a repair would be
// a guess, so there must be none; with ? it must be a note. With ~ the hook is run too, and a finding needs evidence.
// A line "+++ PATH" starts another file, and <CR> stands for a carriage return.
func TestDoctorCases(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no cases to try")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		sessiontest.Must(t, err)
		for i, section := range archive.Files {
			heading, name, _ := strings.Cut(section.Name, ": ")
			if strings.HasSuffix(heading, "~") && i%6 != 0 && !sessiontest.Exhaustive() {
				continue // running is slow, so take a sample
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				words := strings.Fields(heading)
				a := agent(t, words[0])
				checkCase(t, a, caseFiles(t, a, words[1], words[2], words[3], string(section.Data)), words[4])
			})
		}
	}
}

func checkCase(t *testing.T, a hooks.Agent, files sessiontest.Files, want string) {
	t.Helper()
	site := project(t, files)
	found := doctor.Examine(site, a)
	want, runs := strings.CutSuffix(want, "~")
	if runs {
		found = diagnose(t, site, a)
	}
	t.Log(describe(found))
	rule, failing := strings.TrimRight(want, "!?="), rulesOf(failures(found))
	switch {
	case want == "quiet" || strings.HasSuffix(want, "?"):
		if len(failing) > 0 || want != "quiet" && !slices.Contains(rulesOf(found), rule) {
			t.Errorf("want %s", want)
		}
	case !slices.Equal(failing, []string{rule}):
		t.Errorf("want %s", want)
	case runs:
		if !slices.ContainsFunc(failures(found), func(f doctor.Finding) bool { return f.Evidence != nil && !f.Fixable }) {
			t.Error("want evidence, and no repair")
		}
	case strings.HasSuffix(want, "="):
		if diff := mend(t, site, found).Diff(); diff != "" {
			t.Errorf("want no repair, got\n%s", diff)
		}
	case strings.HasSuffix(want, "!"):
		repair := mend(t, site, found)
		if left := failures(doctor.Examine(site, a)); len(left) > 0 {
			t.Errorf("after\n%s%s", repair.Diff(), describe(left))
		}
	}
}

func caseFiles(t *testing.T, a hooks.Agent, event, matcher, form, body string) sessiontest.Files {
	t.Helper()
	files := sessiontest.Files{"ok.sh": "#!/bin/sh\n"}
	parts := strings.Split(strings.ReplaceAll(body, "<CR>", "\r"), "+++ ")
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "\n")
		files[name] = text
	}
	root := `"${` + a.Profile().ProjectVar + `}"/`
	if a.Profile().ProjectVar == "" {
		root = `"` + a.Profile().ProjectFolder() + `"/`
	}
	handler := doc.Object("type", "command", "command", root+"ok.sh")
	switch body = parts[0]; form {
	case "cmd":
		handler = handler.With("command", strings.TrimSpace(body))
	case "keys":
		keys, err := doc.ParseJSON([]byte("{"+body+"}"), doc.Lenient)
		sessiontest.Must(t, err)
		handler = handler.Merge(keys)
	default:
		files["hook."+form] = body
		handler = handler.With("command", map[string]string{"sh": "bash ", "py": "python3 ", "js": "node "}[form]+root+"hook."+form)
	}
	path, model := a.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Script: "ok.sh"}})
	if a.(hooks.Known).Facts().GroupKeys != nil {
		handler = doc.Object("hooks", doc.Array(handler))
	}
	if matcher != "-" {
		handler = handler.With("matcher", strings.ReplaceAll(matcher, "·", " "))
	}
	config := doc.Object(event, doc.Array(handler))
	if model.Get("hooks") != nil {
		config = model.With("hooks", config)
	}
	files[path] = config.Pretty()
	return files
}
