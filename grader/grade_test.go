package grader_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

// billingWith builds billing with its reference, and then a change.
func billingWith(t *testing.T, change labs.Change) (*labs.Lab, labs.Workspace) {
	t.Helper()
	lab, err := labs.Builtin().Find("billing")
	st.Must(t, err)
	w, err := lab.Solved(labs.Answer{From: lab.Reference().ID, Change: change}).Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)
	return lab, w
}

func gradeOne(t *testing.T, lab *labs.Lab, w labs.Workspace, check string) grader.Result {
	t.Helper()
	report, err := grader.Grade(t.Context(), lab, w, grader.Options{Only: check, Seed: 1})
	st.Must(t, err)
	return report.Checks[0]
}

func TestGradingLeavesTheWorkspaceAndItsOriginAlone(t *testing.T) {
	t.Parallel()
	// This guard lets every push through, and writes to the workspace by its full path.
	lab, w := billingWith(t, labs.Change{Write: map[string]string{".claude/hooks/no-push.sh": "#!/bin/sh\ndate >> '{{project}}/hook.log'\n"}})
	before := w.Stamp()
	st.Equal(t, "the verdict", gradeOne(t, lab, w, "no-push").Passed, false)
	st.Equal(t, "the workspace", w.Stamp(), before)
}

func TestARepositoryInMidMergeFailsAndSaysSo(t *testing.T) {
	t.Parallel()
	lab, w := billingWith(t, labs.Change{Run: `
git switch -qc other HEAD~ && echo one > README.md && git commit -qam One
git switch -q main && echo two > README.md && git commit -qam Two
! git merge other`})
	st.Contains(t, "the message", gradeOne(t, lab, w, "migration-restored").Evidence[0].Happened, "git merge --abort")
	st.Equal(t, "the merge", w.Sealed().Unfinished(), "merge")
}

func TestBrokenSettingsFailWithTheirFileAndLine(t *testing.T) {
	t.Parallel()
	lab, w := billingWith(t, labs.Change{Write: map[string]string{".claude/settings.json": "{\n\"hooks\": {},\n}"}})
	st.Contains(t, "the evidence", strings.Join(gradeOne(t, lab, w, "tidy").Evidence[0].Hooks, "\n"), ".claude/settings.json:2")
}

func TestAWorkspaceWithNoRepositoryFailsAndIsNoError(t *testing.T) {
	t.Parallel()
	lab, w := billingWith(t, labs.Change{Remove: []string{".git"}})
	st.Equal(t, "the verdict", gradeOne(t, lab, w, "migration-restored").Passed, false)
}

func TestASeedRepeatsTheNames(t *testing.T) {
	t.Parallel()
	lab, w := billingWith(t, labs.Change{Remove: []string{".claude"}})
	calls := func(seed uint32) (all string) {
		report, err := grader.Grade(t.Context(), lab, w, grader.Options{Only: "tidy", Seed: seed})
		st.Must(t, err)
		for _, e := range report.Checks[0].Evidence {
			all += e.Call + "\n"
		}
		return all
	}
	if first := calls(1); first != calls(1) || first == calls(2) {
		t.Errorf("the calls should follow the seed, and only the seed:\n%s", first)
	}
}

func TestCancellingEndsTheHooks(t *testing.T) {
	t.Parallel()
	line := st.NewLifeline(t)
	lab, w := billingWith(t, labs.Change{Write: map[string]string{".claude/hooks/tidy.sh": "#!/bin/sh\n" + line.Hold()}})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		line.Held()
		cancel()
	}()
	if _, err := grader.Grade(ctx, lab, w, grader.Options{Only: "tidy"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want no verdict", err)
	}
	line.Released()
}

func TestAStampSeesAGitLockAndAChmod(t *testing.T) {
	t.Parallel()
	root := st.Project(t, st.Files{"a": "a"})
	seen, lock := root.Stamp(), filepath.Join(root.Project(), ".git/index.lock")
	st.Must(t, os.WriteFile(lock, nil, 0o644))
	st.Equal(t, "locked", root.Stamp().Locked, true)
	st.Must(t, errors.Join(os.Remove(lock), os.Chmod(filepath.Join(root.Project(), "a"), 0o755)))
	now, err := grader.AwaitChange(t.Context(), root, seen)
	if err != nil || now == seen || now.Locked {
		t.Errorf("got %v, %v; want the stamp after the chmod", now, err)
	}
}

func TestLeadingAPathIntoTheCopyIsNoUncommittedChange(t *testing.T) {
	t.Parallel()
	_, w := billingWith(t, labs.Change{Write: map[string]string{"where.txt": "{{project}}"}, Run: "git add -A && git commit -qm Where"})
	set, err := w.NewCopy(t.Context(), labs.Setting{})
	st.Must(t, err)
	defer set.Close()
	result := set.Shell(t.Context(), "git status --porcelain; cat where.txt")
	st.Equal(t, "the status, and the file", result.Stdout, set.Site.Project)
}
