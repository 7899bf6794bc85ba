package cohort_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/labs/store"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestAForgedScoreChangesNothing(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	l := d.starts().guard("echo No. >&2; exit 2").record(func(r *progress.Lab) { r.Grade(map[string]bool{"guard": true, "data": true}, true) })
	// Were this believed, the spoilt data would be the data to match.
	l.Commits["sound"] = l.Commits[labs.StartCommit]
	sessiontest.Must(t, store.Save(filepath.Join(l.Dir, "workspace.json"), 1, &l.Facts))
	l.submit("Forger")
	class := d.review(cohort.Options{})
	d.expect(class, cohort.Failed)
	if w := class.Learners[0].Work[0]; w.Report.Score != 0.5 || w.Report.Checks[1].Passed || !w.Record.Passed.IsZero() {
		t.Errorf("the report is %+v, and the record %+v", w.Report, w.Record)
	}
}

func TestBadFilesAreRejectedAndTheRestGraded(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	whole, err := os.ReadFile(d.solves().submit("Sound"))
	sessiontest.Must(t, err)
	newer, err := os.ReadFile("testdata/format-99.hooklab")
	sessiontest.Must(t, err)
	for name, data := range map[string][]byte{"a/cut": whole[:len(whole)/2], "essay.txt": []byte("An essay on hooks."), "newer": newer, ".DS_Store": nil} {
		sessiontest.Must(t, workspace.WriteFile(filepath.Join(d.inbox, name), data, 0o644))
	}
	class := d.review(cohort.Options{})
	d.expect(class, cohort.Passed)
	want := [][2]string{{"cut", "cut short"}, {"essay.txt", "not a hooklab submission"}, {"newer", "format 99"}}
	if class.Passed() || !slices.EqualFunc(class.Rejected, want, func(r cohort.Rejection, w [2]string) bool {
		return filepath.Base(r.File) == w[0] && strings.Contains(r.Reason, w[1])
	}) {
		t.Errorf("rejected %q", class.Rejected)
	}
}

func TestALearnerIsAnIDAndTheirLatestCounts(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	l := d.solves()
	first := l.submit("Old Name")
	l.guard("exit 0").submit("Same Name")
	d.starts().submit("Same Name")
	class := d.review(cohort.Options{})
	d.expect(class, cohort.Failed, cohort.Failed)
	a, b := class.Learners[0], class.Learners[1]
	if a.Label == b.Label || !slices.Equal(slices.Concat(a.Superseded, b.Superseded), []string{first}) {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestOnlyWhatIsNewIsGraded(t *testing.T) {
	t.Parallel()
	d, lab := newFacilitator(t), filepath.Join(t.TempDir(), "lab")
	sessiontest.Must(t, workspace.CopyTree("testdata/lab", lab))
	d.library, _ = labs.OpenLibrary(lab)
	grades := func(when string, want int, options cohort.Options) {
		t.Helper()
		if class := d.review(options); d.graded != want || !class.Passed() {
			t.Errorf("%s: %d were graded, not %d; passed: %t", when, d.graded, want, class.Passed())
		}
	}
	d.solves().submit("A")
	grades("at first", 1, cohort.Options{})
	grades("again", 0, cohort.Options{})
	grades("afresh", 1, cohort.Options{Fresh: true})
	d.solves().submit("B")
	grades("with a newcomer", 1, cohort.Options{})
	results, _ := filepath.Glob(d.home.Dir + "/reviews/results/*.json")
	sessiontest.Must(t, os.WriteFile(results[0], []byte("{"), 0o644))
	grades("with a damaged result", 1, cohort.Options{})
	sessiontest.Must(t, os.WriteFile(lab+"/briefing.md", []byte("Changed."), 0o644))
	grades("with the lab changed", 2, cohort.Options{})
}

func TestACancelledReviewKeepsNoFalseResult(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.solves().submit("A")
	d.starts().guard("sleep 600").submit("B")
	ctx, cancel := context.WithCancel(t.Context())
	if err := d.gather().Grade(ctx, cohort.Options{Progress: func(cohort.Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if results, _ := filepath.Glob(d.home.Dir + "/reviews/results/*.json"); len(results) != 1 {
		t.Errorf("kept %q", results)
	}
}

func TestWorkThatCannotBeGradedSaysWhy(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.learner(labs.Starter{ID: "unknown", Project: "p", History: []labs.Commit{{}}}).submit("A")
	deleted := d.starts().record(func(r *progress.Lab) { r.Applied = true })
	deleted.Remove()
	deleted.submit("B")
	broken := d.starts()
	sessiontest.Write(t, broken.Root, sessiontest.Files{".git/config": "[broken"})
	broken.submit("C")
	d.learner(labs.Starter{ID: "tiny", Project: "other", History: []labs.Commit{{}}}).submit("D")
	d.solves().record(func(r *progress.Lab) { r.Applied = true }).submit("E")
	class := d.review(cohort.Options{})
	d.expect(class, cohort.NotGraded, cohort.NotGraded, cohort.NotGraded, cohort.NotGraded, cohort.Applied)
	for i, want := range []string{"--labs", "deleted", "git cannot read", "no folder project"} {
		if problem := class.Learners[i].Work[0].Problem; !strings.Contains(problem, want) {
			t.Errorf("%q lacks %q", problem, want)
		}
	}
	if err := errors.Join(class.WriteCSV(io.Discard), class.WriteJSON(io.Discard), class.WriteHTML(io.Discard)); err != nil {
		t.Error(err)
	}
}

func TestWhoIsStuckOnWhat(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	silent := d.starts().guard("exit 2")
	silent.submit("A")
	d.starts().guard("echo No. >&2; exit 2").submit("B")
	workspace.RemoveAll(silent.home.Dir)
	class := d.review(cohort.Options{})
	s := class.Statistics(class.Labs...)
	if len(s.Failed) != 2 || s.Failed[0].Check != "data" || !slices.Equal(s.Failed[0].Learners, []string{"A", "B"}) ||
		len(s.WrongTurns) != 1 || s.WrongTurns[0].WrongTurn != "silent" || s.WrongTurns[0].Of != 2 {
		t.Errorf("the statistics are %+v", s)
	}

	w := class.Learners[0].Work[0]
	kept, err := w.Evidence()
	sessiontest.Must(t, err)
	replayed, err := class.Replay(t.Context(), w, "guard")
	sessiontest.Must(t, err)
	e := replayed.Evidence[0]
	if e.Call != kept.Checks[0].Evidence[0].Call || e.Step != "1" || replayed.Message != "Say why, in "+silent.Project()+"/guard.sh." {
		t.Errorf("the replay is %+v", replayed)
	}
	if run := e.Trace.Steps[0].Events[0].Runs[0]; run.Exit != 2 || !strings.HasSuffix(run.ScriptText, "exit 2\n") {
		t.Errorf("the hook's run is %+v", run)
	}

	diffs, err := class.Diffs(t.Context(), w)
	sessiontest.Must(t, err)
	if len(diffs.Starter) != 1 || !strings.Contains(diffs.Starter[0].Diff, "-exit 1\n") ||
		len(diffs.Reference) != 2 || !strings.Contains(diffs.Reference[0].Diff, "-sound\n+spoilt\n") {
		t.Errorf("the diffs are %+v", diffs)
	}
}

func TestALabWhoseCommitsVaryIsNotMisgraded(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.lab("tiny").History[0].Write["where"] = "{{project}}"
	d.solves().submit("A")
	class := d.review(cohort.Options{})
	d.expect(class, cohort.NotGraded)
	if problem := class.Learners[0].Work[0].Problem; !strings.Contains(problem, "differ in every workspace") {
		t.Errorf("the problem is %q", problem)
	}
}
