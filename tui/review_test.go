package tui_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
	"hooklab/tui"
	"hooklab/tui/review"
	"hooklab/tui/shared"
	"hooklab/tui/tuitest"
)

func TestALearnerHandsInAndAFacilitatorMarks(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		sessiontest.Skip(t, "submissions can be confined only on Linux")
	}
	learner, w := openVault(t)
	sessiontest.Write(t, w.Root, sessiontest.Files{"guard.sh": "#!/bin/sh\necho 'No \x1b[2J shell.' >&2\nexit 2\n"})
	learner.Await("Fails again").Select("Questions").Press("enter", "down", "enter", "It was quiet.", "enter", "esc")
	learner.Press("u", "Seat 7", "enter").Expect("vault")
	files, _ := filepath.Glob(filepath.Join(learner.Options.Home.Dir, "*.hooklab"))
	inbox := t.TempDir()
	sessiontest.Must(t, os.Rename(files[0], filepath.Join(inbox, "seat-7.hooklab")))

	open := func(o tui.Options) *tuitest.Driver {
		return tuitest.Start(t, o).Select("Review a class").Press("enter", "ctrl+u", inbox, "enter")
	}
	d := open(tui.Options{Library: learner.Options.Library, Yes: true}).Expect("Seat 7 [1/2]", "Checks most failed")
	d.Press("tab").Expect("Seat 7 [✗] ✓")
	d.Press("enter", "enter").Expect("cat notes.txt ■ blocked", "No ␛[2J shell.").Press("esc")
	d.Select("From the starter").Expect("M guard.sh")
	d.Select("Why did nobody").Expect("It was quiet.", "Key A hook that fails").Press("2")

	// Neither a comment nor a path is lost when it cannot be written.
	marks, _ := filepath.Glob(filepath.Join(d.Options.Home.Dir, "*", "marks.json"))
	mend := damage(t, marks[0])
	d.Press("c", "Say how.", "enter").Expect("damaged", "▎Say how.")
	mend()
	gradebook := filepath.Join(t.TempDir(), "marks.csv")
	d.Press("enter", "esc", "x", "1", "ctrl+u", "testdata/vault/lab.yaml/marks.csv", "enter").Expect("▎testdata/vault/lab.yaml/marks.csv")
	d.Press("ctrl+u", gradebook, "enter").Expect("Wrote")
	written, _ := os.ReadFile(gradebook)
	sessiontest.Contains(t, "the gradebook", string(written), "Seat 7")

	open(d.Options).Press("enter").Select("Why did nobody").Expect("Mark ◐ partly right", "Comment Say how.")
}

func TestScreensOfAClassThatGoesRoundOnce(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		sessiontest.Skip(t, "submissions can be confined only on Linux")
	}
	inbox := cohort.Inbox{Paths: []string{t.TempDir()}, Roster: filepath.Join(t.TempDir(), "class.csv")}
	sessiontest.Must(t, os.WriteFile(inbox.Roster, []byte("Name\nSeat 7\nSeat 8\nSeat 9\n"), 0o644))
	handIn := func(home labs.Home, name, answer string) {
		_, err := home.Progress().UpdateLab("vault", func(r *progress.Lab) { r.Answers["why"], r.Seconds = answer, 0 })
		sessiontest.Must(t, err)
		_, err = submission.Write(t.Context(), home, name, inbox.Paths[0])
		sessiontest.Must(t, err)
	}
	learner, _ := openVault(t)
	learner.Press("esc")
	handIn(learner.Options.Home, "Seat 7", "It was quiet.")
	d := tuitest.Start(t, tui.Options{Library: learner.Options.Library, Yes: true, First: func(app *shared.App) {
		app.Push(review.New(app, cohort.Options{}, inbox))
	}}).Expect("1 handed in · 2 missing")

	// A file that arrives is graded with no key pressed.
	vault, err := d.Options.Library.Find("vault")
	sessiontest.Must(t, err)
	other := labs.Home{Dir: t.TempDir()}
	_, _, err = other.Reset(t.Context(), vault, true)
	sessiontest.Must(t, err)
	handIn(other, "Seat 8", "Nobody looked.")
	d.Await("2 handed in · 1 missing").Golden("review").Press("tab").Golden("review-checks")
	d.Press("right", "enter").Golden("review-learner").Press("esc")

	// Each mark takes one key.
	d.Press("m", "c", "Say what was quiet.", "enter").Golden("review-marking").Press("2", "3").Expect("Every answer is marked")
	outbox := t.TempDir()
	d.Press("esc", "x", "4", "ctrl+u", outbox, "enter").Expect("Wrote")
	files, _ := filepath.Glob(filepath.Join(outbox, "seat-7-*"))
	_, err = cohort.TakeFeedback(learner.Options.Home, files[0])
	sessiontest.Must(t, err)
	learner.OpenLab("vault").Select("Feedback").Golden("feedback").Select("Questions").Press("enter", "down")
	learner.Expect("You wrote It was quiet.", "partly right", "Say what was quiet.").ExpectNo("Nobody looked.")
}
