package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	localLink = regexp.MustCompile(`\]\(([\w./-]+\.(?:md|svg)|LICENSE)`)
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../docs/*/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			st.Must(t, err)
			all[path] = string(text)
		}
	}
	return all
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestEveryCommandIsInTheDocs(t *testing.T) {
	page := pages(t)["../../docs/commands.md"]
	for _, cmd := range rootCommand().Commands() {
		if !cmd.Hidden && !strings.Contains(page, "`"+cmd.Name()) {
			t.Errorf("commands.md lacks %s", cmd.Name())
		}
	}
}

// examples turns a page's code blocks into one shell script. Those for --live, and those for
// contributors, are run by the live tests and by CI.
func examples(t *testing.T, page string, files st.Files) (script string) {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		switch language, text := block[1], block[2]; {
		case language == "sh" && strings.HasPrefix(text, "hooklab ") && !strings.Contains(text, "--live"):
			script += text
		case language == "yaml" && strings.Contains(text, "\nsteps:"):
			files["example.yaml"], script = text, script+"hooklab run example.yaml\n"
		case language == "yaml" && strings.HasPrefix(text, "# hooklab.test.yaml"):
			files["hooklab.test.yaml"], script = text, script+"hooklab test\n"
		case language == "yaml" && strings.HasPrefix(text, "- id:"):
			st.Must(t, doc.Decode("the example", []byte(text), new([]labs.Check)))
		}
	}
	return script
}

// prelude holds each example to its exit status. Those that find something in the small project exit 1.
const prelude = `hooklab() {
	case "$*" in
	"check billing" | probe\ * | review\ *) want=1 ;;
	*) want=0 ;;
	esac
	got=0
	"$BINARY" --yes "$@" || got=$?
	[ $got = $want ]
}
`

// Each page's examples are run in order, in a small project.
func TestTheDocsExamplesRun(t *testing.T) {
	st.Long(t)
	t.Parallel()
	for path, page := range pages(t) {
		files := st.Files{
			".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`,
			"guard.sh":              "#!/bin/sh\nif grep -Eq 'push|env|migrations'; then echo No. >&2; exit 2; fi\n",
			"src/main.py":           "",
			"stop.json":             `{"stop_hook_active": false}`,
		}
		script := examples(t, page, files)
		if script == "" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if strings.Contains(script, "review inbox") {
				if runtime.GOOS != "linux" {
					st.Skip(t, "submissions can be confined only on Linux")
				}
				script = "hooklab start first-hook; mkdir inbox; hooklab submit --name Seat --out inbox\n" + script
			}
			cmd := exec.Command("sh", "-exc", prelude+script)
			cmd.Dir, cmd.Env = st.Project(t, files).Project(), newSandbox(t).env.With("BINARY", built(t))
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output[max(len(output)-1500, 0):])
			}
		})
	}
}
