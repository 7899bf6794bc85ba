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
	learner, w := openBilling(t)
	sessiontest.Write(t, w.Root, sessiontest.Files{".claude/hooks/no-push.sh": "#!/bin/sh\necho 'No \x1b[2J shell.' >&2\nexit 2\n"})
	learner.Select("Questions").Press("enter").Select("A matcher matches").Press("enter", "By provoking it.", "enter", "esc")
	learner.Press("u", "Seat 7", "enter").Expect("billing")
	files, _ := filepath.Glob(filepath.Join(learner.Options.Home.Dir, "*.hooklab"))
	inbox := t.TempDir()
	sessiontest.Must(t, os.Rename(files[0], filepath.Join(inbox, "seat-7.hooklab")))

	open := func(o tui.Options) *tuitest.Driver {
		return tuitest.Start(t, o).Select("Review a class").Press("enter", "ctrl+u", inbox, "enter")
	}
	d := open(tui.Options{}).Expect("Seat 7 [✗] ✗ ✗ ✗ ✗", "Checks most failed")
	d.Press("space").Expect("no-push/blocks-everything").Press("right", "enter").Expect("Every Bash call is refused")
	d.Press("enter").Expect("git status ✗ blocked", "No ␛[2J shell.").Press("esc")
	d.Select("From the starter").Expect("M .claude/hooks/no-push.sh")
	d.Select("noticing").Expect("By provoking it.", "Key Not by waiting").Press("m", "2", "c", "Say how.", "enter", "esc")
	gradebook := filepath.Join(t.TempDir(), "marks.csv")
	d.Press("x", "1", "ctrl+u", gradebook, "enter").Expect("Wrote")
	written, _ := os.ReadFile(gradebook)
	sessiontest.Contains(t, "the gradebook", string(written), "Seat 7")

	open(d.Options).Press("enter").Select("noticing").Expect("Mark partly", "Comment Say how.")
}
