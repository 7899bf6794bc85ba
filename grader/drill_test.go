package grader_test

import (
	"fmt"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

func TestADrillFailsJustWhereItsFaultsAreAndPassesWithout(t *testing.T) {
	seeds := uint32(3) // one of each level
	if sessiontest.Exhaustive() {
		seeds = 200
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			lab, err := labs.NewDrill(t.Context(), progress.Drill{Seed: seed})
			sessiontest.Must(t, err)
			grade := func(starter labs.Starter) *grader.Report {
				w, err := starter.Scratch(t.Context())
				sessiontest.Must(t, err)
				defer w.Remove()
				report, err := grader.Grade(t.Context(), lab, w, grader.Options{})
				sessiontest.Must(t, err)
				return report
			}
			start, undone := grade(lab.Starter()), grade(lab.Solved(lab.Reference()))
			if start.Passed {
				t.Error("it passes as it starts")
			}
			for i, check := range lab.Checks {
				if sound := len(check.Hints) == 1; start.Checks[i].Passed != sound {
					t.Errorf("%s starts with %q, and its last hint is %q", check.ID, start.Checks[i].Message, check.Hints[len(check.Hints)-1].Text)
				}
				if !undone.Checks[i].Passed {
					t.Errorf("with its faults undone it fails %s: %s", check.ID, undone.Checks[i].Message)
				}
			}
		})
	}
}

// This covers the seeds that no test tries.
func TestEveryFaultThatADrillCanHaveIsCaught(t *testing.T) {
	lab, err := labs.NewDrill(t.Context(), progress.Drill{})
	sessiontest.Must(t, err)
	levels := labs.Levels()
	if !sessiontest.Exhaustive() {
		levels = levels[len(levels)-1:] // the subtlest
	}
	var kinds []string
	for _, level := range levels {
		for _, kind := range level.Kinds {
			kinds = append(kinds, ":"+string(kind))
		}
	}
	v := grader.Verification{Passed: true, Seed: grader.NewSeed()}
	sessiontest.Must(t, v.Mutate(t.Context(), lab, grader.Options{}, kinds))
	for _, missed := range v.Mutants.Missed {
		t.Errorf("no check fails with %s", missed.ID)
	}
	if t.Logf("%d faults are caught", v.Mutants.Caught); v.Mutants.Caught == 0 {
		t.Error("no fault was tried")
	}
}
