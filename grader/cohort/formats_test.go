package cohort_test

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

// These archives are what users have on their disks. Never write them again: add another for a new format.

func untar(t *testing.T, archive, dir string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "tar", "-xzf", archive, "--no-same-owner", "-C", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func oldRecord(t *testing.T, got progress.Lab) {
	t.Helper()
	want := progress.Lab{
		Started: got.Started, Passed: got.Passed, Checks: got.Checks, Seconds: 600, Page: 2, SawWalkThrough: true, SawReference: true,
		Hints: map[string]int{"guard": 2}, Answers: map[string]string{"guess": "Two", "why": "The others mean failure."},
	}
	if got.Started.IsZero() || !reflect.DeepEqual(got, want) {
		t.Errorf("the record is %+v", got)
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.inbox = "testdata/format-1.hooklab"
	untar(t, "testdata/home-format-1.tar.gz", d.home.Dir)

	record, err := d.home.Progress().Load()
	sessiontest.Must(t, err)
	oldRecord(t, record.Lab("tiny"))
	if record.Name != "First Learner" || record.Last != "tiny" || record.Lab("tiny").Status() != progress.Passed || !record.Lab("tiny").Checks["data"] {
		t.Errorf("progress is %+v", record)
	}
	if !d.home.Consent().Given("/labs/tiny", "digest") {
		t.Error("consent is lost")
	}
	w, err := d.home.Find("tiny")
	sessiontest.Must(t, err)
	if heads, err := w.Repo().Git(t.Context(), "ls-remote", "origin", "main"); len(w.Commits) != 2 || !strings.HasPrefix(heads, w.Commits[labs.StartCommit]) {
		t.Errorf("origin has %q, %v, and the facts are %+v", heads, err, w.Facts)
	}
	if receipt, err := submission.Write(t.Context(), d.home, "", t.TempDir()); err != nil || len(receipt.Labs[0].Files) != 4 {
		t.Errorf("submitting from it gives %+v, %v", receipt, err)
	}

	class := d.review(cohort.Options{})
	d.expect(class, cohort.Passed)
	l := class.Learners[0]
	oldRecord(t, l.Work[0].Record)
	marks, err := class.Marks()
	sessiontest.Must(t, err)
	if a := l.Work[0].Answers(marks)[1]; l.ID != record.Learner || l.Submitted.IsZero() || a.Stale || a.Mark != (cohort.Mark{Credit: cohort.Right, Comment: "Just so."}) {
		t.Errorf("%+v has the answer %+v", l, a)
	}
}

// The first release wrote this archive: a home in which billing is half mended, its submission, and a mark for that.
func TestWhatTheFirstReleaseWroteOpensWhole(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "python3")
	d := newFacilitator(t)
	untar(t, "testdata/first-release.tar.gz", d.home.Dir)
	d.inbox = filepath.Join(d.home.Dir, "seat-1.hooklab")
	class := d.review(cohort.Options{})
	d.expect(class, cohort.Failed)
	work := class.Learners[0].Work[0]

	all, err := d.home.Progress().Load()
	sessiontest.Must(t, err)
	record := all.Lab("billing")
	w, err := d.home.Start(t.Context(), work.Lab)
	sessiontest.Must(t, err)
	report, err := grader.Grade(t.Context(), work.Lab, w, grader.Options{Only: "no-push"})
	sessiontest.Must(t, err)
	if !report.Passed || !record.Checks["no-push"] || !work.Report.Checks[1].Passed {
		t.Errorf("the mended guard is lost: the home gives %+v, its record %v, and the submission %+v", report, record.Checks, work.Report)
	}
	for _, r := range []progress.Lab{record, work.Record} {
		if r.Started.IsZero() || r.Hints["tidy"] != 2 || r.Answers["noticing"] != "By firing an event." {
			t.Errorf("the record is %+v", r)
		}
	}

	feedback, err := cohort.TakeFeedback(d.home, feedbackFiles(t, class)[0])
	sessiontest.Must(t, err)
	if a, _ := feedback.Labs[0].Answer("noticing"); a.Mark != (cohort.Mark{Credit: cohort.Partly, Comment: "Which one?"}) {
		t.Errorf("the mark is %+v", a)
	}
}
