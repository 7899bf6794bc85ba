package cohort_test

import (
	"os"
	"path/filepath"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

// feedbackFiles writes a class's feedback in a new folder.
func feedbackFiles(t *testing.T, class *cohort.Class) []string {
	t.Helper()
	dir := t.TempDir()
	_, err := class.WriteFeedback(dir)
	sessiontest.Must(t, err)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	return files
}

func TestTheLaterFeedbackIsKeptAndAnOldMarkIsNotSent(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	l := d.starts().record(func(r *progress.Lab) { r.Answers["why"] = "It just does." })
	l.submit("A")
	class := d.gather()
	_, err := class.SetMark(class.Learners[0].Work[0], "why", cohort.Mark{Credit: cohort.Wrong})
	sessiontest.Must(t, err)
	earlier := feedbackFiles(t, class)[0]
	l.record(func(r *progress.Lab) { r.Answers["why"] = "Others are failures." }).submit("A")
	for _, file := range []string{feedbackFiles(t, d.gather())[0], earlier} {
		_, err := cohort.TakeFeedback(l.home, file)
		sessiontest.Must(t, err)
	}
	kept, err := cohort.KeptFeedback(l.home)
	sessiontest.Must(t, err)
	if a, marked := kept.Labs[0].Answer("why"); marked || a.Text != "Others are failures." {
		t.Errorf("the learner sees %+v", a)
	}
}

func TestNamesakesGetTheirOwnFeedbackAndNoOtherFileIsReplaced(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.starts().submit("../A")
	d.starts().submit("../A")
	class := d.gather()
	files := feedbackFiles(t, class)
	if len(files) != 2 {
		t.Fatalf("the files are %q", files)
	}
	sessiontest.Must(t, os.WriteFile(files[0], []byte("My notes."), 0o644))
	written, err := class.WriteFeedback(filepath.Dir(files[0]))
	if text, _ := os.ReadFile(files[0]); written != 1 || err == nil || string(text) != "My notes." {
		t.Errorf("it wrote %d, said %v, and left %q", written, err, text)
	}
}
