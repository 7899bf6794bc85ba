package labs

import (
	"os"
	"path/filepath"
	"testing"

	st "hooklab/sessions/sessiontest"
)

func TestAHomeCanBeMoved(t *testing.T) {
	lab, err := loadText(smallLab)
	st.Must(t, err)
	old, moved := Home{filepath.Join(t.TempDir(), "old")}, Home{filepath.Join(t.TempDir(), "café home")}
	first, err := old.Start(t.Context(), lab)
	st.Must(t, err)
	st.Must(t, os.Rename(old.Dir, moved.Dir))
	w, err := moved.Start(t.Context(), lab)
	st.Must(t, err)
	st.Must(t, w.asCopy(nil).Shell(t.Context(), "git commit -q --allow-empty -m Work && git push -q").Failure())

	// The same lab has the same commits wherever it is built, which review relies on.
	again, err := lab.Starter().Scratch(t.Context())
	st.Must(t, err)
	defer again.Remove()
	st.Equal(t, "the starter's commit", again.Commits[StartCommit], first.Commits[StartCommit])
}

func TestAChangeCannotLeaveItsWorkspace(t *testing.T) {
	outside := t.TempDir()
	for _, change := range []Change{
		{Write: map[string]string{"../../escaped": "x"}},
		{Write: map[string]string{"link/escaped": "x"}},
	} {
		starter := Starter{Project: "p", History: []Commit{{Change: Change{Run: "ln -s '" + outside + "' link"}}}, Changes: []Change{change}}
		if w, err := starter.Scratch(t.Context()); err == nil {
			w.Remove()
			t.Errorf("%v was applied", change.Write)
		}
	}
	if _, err := os.Stat(filepath.Join(outside, "escaped")); err == nil {
		t.Error("a file was written outside")
	}
}
