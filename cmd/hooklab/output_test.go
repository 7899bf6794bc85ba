package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	st "hooklab/sessions/sessiontest"
)

// Every reporting command meets escape sequences in a hook's command, its output, a file's name and a lab,
// with a stdin that never ends. Each must finish, keep them from the terminal, and give JSON alone.
func TestEveryCommandKeepsTextAsTextAndJSONAsJSON(t *testing.T) {
	t.Parallel()
	const wild = `\u001b[2J\u009b\u0007`
	project := st.Project(t, st.Files{
		".claude/settings.json": `{"hooks": {"` + wild + `": [], "PreToolUse": [{"matcher": "Bash|` + wild + `", "hooks": [{"type": "command", "command": "./guard.sh # ` + wild + `"}]}]}}`,
		"guard.sh":              "#!/bin/sh\nprintf '\\033]0;title\\007' | tee \"$(printf 'a\\033[2J')\" >&2\nexit 2\n",
		"s.yaml":                `{title: "` + wild + `", steps: [{shell: "echo ` + wild + `"}, {say: "` + wild + `"}]}`,
		"hooklab.test.yaml":     `tests: [{about: "` + wild + `", shell: ls, expect: {blocked: false}}]`,
		"wild/briefing.md":      "\x1b[2J &#27;[2J",
		"wild/journal.md":       "## \x1b[2J {#a}\n\n\x1b[2J",
		"wild/lab.yaml": strings.ReplaceAll(`{format: 1, title: W, track: W, history: {write: {a: W}}, steps: {title: W, text: W},
  checks: {id: W, title: W, probes: {id: p, about: W, expect: {files: {path: a, has: fine}}}, hints: {text: W, journal: a}},
  questions: {id: W, ask: W, key: W}, answers: {id: W, about: W, write: {a: fine}}}`, "W", `"`+wild+`"`),
	}).Project()
	box := newSandbox(t)
	box.env = box.env.With("HOOKLAB_LABS", filepath.Join(project, "wild"))
	endless, held, err := os.Pipe()
	st.Must(t, err)
	defer endless.Close()
	defer held.Close()
	for _, line := range []string{
		"setup", "list", "start wild", "briefing wild", "check wild -v", "hint wild", "journal wild", "key wild", "solution wild",
		"answer wild", "solution wild --apply", "debrief wild", "reset wild",
		"submit --name Seat --out work.hooklab", "review work.hooklab --trust", "lab verify wild", "clean",
		"hooks", "doctor", "run s.yaml -v", "compare s.yaml --dir .", "fire PreToolUse", "probe --path .env", "test",
	} {
		for _, format := range []string{"--json=false", "--json"} {
			var stdout, stderr bytes.Buffer
			cmd := box.command(t, append(strings.Fields(line), "--yes", format)...)
			cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = project, endless, &stdout, &stderr
			_ = cmd.Run()
			switch raw := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }; {
			case cmd.ProcessState.ExitCode() > exitFailed:
				t.Errorf("%q %s could not do its job: %q", line, format, stderr.String())
			case strings.ContainsFunc(stdout.String()+stderr.String(), raw):
				t.Errorf("%q %s printed a control character: %q", line, format, stdout.String()+stderr.String())
			case format == "--json" && !json.Valid(stdout.Bytes()):
				t.Errorf("%q --json printed %q", line, stdout.String())
			}
		}
	}
}

func TestBillingWorksInFoldersWithSpacesAndAccents(t *testing.T) {
	st.Long(t)
	t.Parallel()
	box := newSandbox(t)
	box.scratch = filepath.Join(box.scratch, "tmp [é]")
	st.Must(t, os.Mkdir(box.scratch, 0o755))
	box.env = box.env.With("TMPDIR", box.scratch)
	project, err := box.command(t, "solution", "billing", "--apply", "--yes").Output()
	st.Must(t, err)
	if output, err := box.command(t, "check", "billing").CombinedOutput(); err != nil {
		t.Errorf("the reference fails: %s", output)
	}
	job := exec.Command(filepath.Join(strings.TrimSpace(string(project)), "bin/nightly-cleanup"))
	job.Env = box.env
	output, _ := job.CombinedOutput()
	st.Contains(t, "the job's result", string(output), `"command":"git push origin main"`)
}
