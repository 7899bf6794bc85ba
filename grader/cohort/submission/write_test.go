package submission_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func started(t *testing.T) (labs.Home, labs.Workspace) {
	t.Helper()
	home := labs.Home{Dir: t.TempDir()}
	w, err := home.Start(t.Context(), &labs.Lab{ID: "a", Project: "project", History: []labs.Commit{{Message: "Start"}}})
	sessiontest.Must(t, err)
	return home, w
}

func TestAWorkspaceComesBackAsItWas(t *testing.T) {
	t.Parallel()
	home, w := started(t)
	sessiontest.Write(t, w.Root, sessiontest.Files{"run.sh": "#!/bin/sh\n", "open": "", "naïve name\n": "x", "~/.claude/settings.json": "{}", "/etc/managed": "{}"})
	in := func(name string) string { return filepath.Join(w.Project(), name) }
	sessiontest.Must(t, errors.Join(os.Chmod(in("open"), 0o666), os.Symlink("run.sh", in("near")), os.Symlink(in("run.sh"), in("spelt")),
		os.Symlink(t.TempDir(), in("far")), syscall.Mkfifo(in("pipe"), 0o644)))
	_, err := home.Progress().UpdateLab("a", func(l *progress.Lab) {
		l.Hints["c"], l.Answers["q"], l.Seconds, l.SawReference = 2, "because", 90, true
	})
	sessiontest.Must(t, err)

	// Written into the workspace twice, it must not hold itself.
	_, err = submission.Write(t.Context(), home, "Learner", w.Project())
	sessiontest.Must(t, err)
	receipt, err := submission.Write(t.Context(), home, "", w.Project())
	sessiontest.Must(t, err)
	if got := receipt.Labs[0].LeftOut; !slices.Equal(got, []string{"project/far", "project/pipe"}) {
		t.Errorf("left out %q", got)
	}
	f, err := submission.Open(receipt.File)
	sessiontest.Must(t, err)
	defer f.Close()
	back := workspace.Root{Dir: t.TempDir(), Name: w.Name}
	s, err := submission.Unpack(f, "a", back.Dir)
	sessiontest.Must(t, err)

	if r := s.Labs[0].Record; s.Name != "Learner" || s.Labs[0].Was != w.Dir || r.Hints["c"] != 2 || r.Answers["q"] != "because" || r.Seconds != 90 || !r.SawReference {
		t.Errorf("the manifest is %+v", s.Manifest)
	}
	var changed []string
	for _, change := range workspace.Compare(t.Context(), w.Root, back) {
		changed = append(changed, change.Status+" "+change.Path)
	}
	if !slices.Equal(changed, []string{"D far", "D learner.hooklab", "M spelt"}) {
		t.Errorf("the differences are %q", changed)
	}
	if target, _ := os.Readlink(filepath.Join(back.Project(), "spelt")); target != "run.sh" {
		t.Errorf("the spelt-out link leads to %q", target)
	}
	if heads, err := back.Repo().Git(t.Context(), "ls-remote", "origin", "main"); !strings.HasPrefix(heads, w.Commits[labs.StartCommit]) {
		t.Errorf("origin has %q, %v", heads, err)
	}
	if _, err := os.Stat(back.Bin()); err == nil {
		t.Error("bin was packed")
	}
}

func TestAFailedSubmissionLosesNothing(t *testing.T) {
	t.Parallel()
	home, w := started(t)
	out := t.TempDir()
	receipt, err := submission.Write(t.Context(), home, "Learner", out)
	sessiontest.Must(t, err)
	before, _ := os.ReadFile(receipt.File)
	huge := filepath.Join(w.Project(), "huge")
	sessiontest.Must(t, errors.Join(os.WriteFile(huge, nil, 0o644), os.Truncate(huge, submission.MaxSize+1)))
	if _, err := submission.Write(t.Context(), home, "", out); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("an oversize workspace gives %v", err)
	}
	other, _ := started(t)
	if _, err := submission.Write(t.Context(), other, "Learner", out); err == nil || !strings.Contains(err.Error(), "not a submission of yours") {
		t.Errorf("a namesake's file gives %v", err)
	}
	after, _ := os.ReadFile(receipt.File)
	if entries, _ := os.ReadDir(out); len(entries) != 1 || !slices.Equal(before, after) {
		t.Errorf("the folder holds %v, or the file has changed", entries)
	}
}
