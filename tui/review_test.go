package tui_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"hooklab/sessions/sessiontest"
	"hooklab/tui"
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
	d := open(tui.Options{Library: learner.Options.Library, Yes: true}).Expect("Seat 7 [✗] ✓", "Checks most failed")
	d.Press("enter", "enter").Expect("cat notes.txt ■ blocked", "No ␛[2J shell.").Press("esc")
	d.Select("From the starter").Expect("M guard.sh")
	d.Select("Why did nobody").Expect("It was quiet.", "Key A hook that fails").Press("m", "2")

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

	open(d.Options).Press("enter").Select("Why did nobody").Expect("Mark partly", "Comment Say how.")
}
