package labs_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

func newDrill(t *testing.T, seed uint32, level string) *labs.Lab {
	t.Helper()
	lab, err := labs.NewDrill(t.Context(), progress.Drill{Seed: seed, Level: level})
	sessiontest.Must(t, err)
	return lab
}

// Learners have drills under way, and facilitators make them again from the seed. So these must never change.
func TestASeedGivesTheSameDrillEverywhere(t *testing.T) {
	t.Parallel()
	sum := sha256.New()
	for seed := range uint32(30) {
		lab := newDrill(t, seed, "")
		fmt.Fprintln(sum, lab.Drill, lab.History[0].Write, lab.History[0].Modes)
	}
	sessiontest.Equal(t, "the digest of 30 drills", fmt.Sprintf("%.8x", sum.Sum(nil)), "0f9d4b619b907f73")

	w, err := newDrill(t, 17, "hard").Starter().Scratch(t.Context())
	sessiontest.Must(t, err)
	defer w.Remove()
	sessiontest.Equal(t, "the commit of drill 17", w.Commits[labs.StartCommit], "28f33fc1f301bfe9bb8143ce413760d884eab68b")
}

func TestEachKindOfFaultComesUpWithItsHints(t *testing.T) {
	t.Parallel()
	for _, level := range labs.Levels() {
		left := slices.Clone(level.Kinds)
		for seed := uint32(0); len(left) > 0; seed++ {
			if seed == 100 {
				t.Fatalf("%s never plants %s", level.ID, left)
			}
			lab, hinted := newDrill(t, seed, level.ID), 0
			for _, fault := range lab.Faults {
				if i := slices.Index(left, fault.Kind); i >= 0 {
					left = slices.Delete(left, i, i+1)
				}
			}
			for _, check := range lab.Checks {
				_, err := lab.Journal.Section(check.Hints[0].Journal)
				sessiontest.Must(t, err)
				if len(check.Hints) == 4 {
					hinted++
					sessiontest.Contains(t, "the briefing", lab.Briefing, check.Hints[0].Text)
				}
			}
			sessiontest.Equal(t, "the checks with four hints in "+lab.Title, hinted, level.Faults)
		}
	}
}
