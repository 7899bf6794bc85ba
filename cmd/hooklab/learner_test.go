package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// tinyLab is quick to build and to grade. Its hook needs a temporary file, so it fails on a full disk.
const tinyLab = `format: 1
id: tiny
title: A tiny lab
summary: Make the guard block.
minutes: 1
agent: claude
project: shop
history:
  - message: Start
    write:
      .claude/settings.json: '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}'
      guard.sh: |
        head -c 200000 /dev/zero >"$TMPDIR/notes" || exit 0
        echo No. >&2
        exit 1
steps:
  - {title: Mend it, text: Edit the guard., check: guard}
checks:
  - id: guard
    title: Writes are blocked
    probes:
      - {id: write, about: The agent writes., write: {path: a.txt, content: a}, expect: {blocked: true}}
    hints:
      - {text: Look at the end., journal: mechanism}
      - {text: Look at the status., journal: mechanism}
      - {text: Exit 2., journal: mechanism}
answers:
  - {id: reference, about: It exits 2., edit: {path: guard.sh, old: exit 1, new: exit 2}}
`

// learner is a sandbox that has the tiny lab.
type learner struct {
	sandbox
	t       *testing.T
	labsDir string
	// through is a command that runs hooklab, given as its last arguments.
	through []string
}

func newLearner(t *testing.T) *learner {
	t.Helper()
	l := &learner{sandbox: newSandbox(t), t: t, labsDir: t.TempDir()}
	l.env = l.env.With("HOOKLAB_LABS", l.labsDir)
	l.write(filepath.Join(l.labsDir, "tiny", "lab.yaml"), tinyLab)
	l.write(filepath.Join(l.labsDir, "tiny", "briefing.md"), "# Tiny\n\nMend the guard.\n")
	l.write(filepath.Join(l.labsDir, "tiny", "journal.md"), "# Tiny\n\n## Mechanism\n\nExit 2 blocks.\n")
	return l
}

func (l *learner) write(path, text string) {
	l.t.Helper()
	sessiontest.Must(l.t, workspace.WriteFile(path, []byte(text), 0o755))
}

func (l *learner) store() labs.Home { return labs.Home{Dir: filepath.Join(l.home, "hooklab")} }

func (l *learner) project() string { return filepath.Join(l.store().Dir, "workspaces", "tiny", "shop") }

// ending is how a command ended.
type ending struct {
	status         int
	stdout, stderr string
}

// try runs hooklab, agreeing to the lab, with a stdin that stays open: a command that reads it never ends.
func (l *learner) try(args ...string) ending {
	cmd := l.command(l.t, append([]string{"--yes"}, args...)...)
	if l.through != nil {
		cmd.Args = append(append([]string{}, l.through...), cmd.Args...)
		cmd.Path, cmd.Err = exec.LookPath(cmd.Args[0])
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	_, _ = cmd.StdinPipe()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return ending{-1, "", err.Error()}
	}
	return ending{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect runs hooklab, which must end with a status and say some words.
func (l *learner) expect(status int, words string, args ...string) ending {
	l.t.Helper()
	got := l.try(args...)
	if got.status != status || !strings.Contains(strings.Join(strings.Fields(got.stdout+got.stderr), " "), words) {
		l.t.Errorf("hooklab %q: want status %d and %q, got %d:\n%.2000s%.2000s", args, status, words, got.status, got.stdout, got.stderr)
	}
	return got
}

// passLab goes through the tiny lab from the start to a submission.
func (l *learner) passLab() {
	l.t.Helper()
	var started struct{ Project string }
	sessiontest.Must(l.t, json.Unmarshal([]byte(l.expect(exitFine, "", "start", "tiny", "--json").stdout), &started))
	l.expect(exitFailed, "0 of 1", "check", "tiny")
	guard := filepath.Join(started.Project, "guard.sh")
	text, err := os.ReadFile(guard)
	sessiontest.Must(l.t, err)
	l.write(guard, strings.Replace(string(text), "exit 1\n", "exit 2\n", 1))
	l.expect(exitFine, "Lab passed", "check", "tiny")
	l.expect(exitFine, "guard.sh", "submit", "--name", "Learner", "--json")
	l.expectTidy(l.t)
}

// expectNoDrafts looks for hidden files, apart from locks, where hooklab writes.
func (l *learner) expectNoDrafts() {
	l.t.Helper()
	for _, dir := range []string{l.home, l.store().Dir, filepath.Join(l.store().Dir, "workspaces")} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if name := entry.Name(); name[0] == '.' && !strings.HasSuffix(name, ".lock") {
				l.t.Errorf("%s is left in %s", name, dir)
			}
		}
	}
}
