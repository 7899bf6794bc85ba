package grader_test

import (
	"slices"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/sessiontest"
)

func builtinLabs(t testing.TB) []*labs.Lab {
	t.Helper()
	all, err := labs.Builtin().All()
	sessiontest.Must(t, err)
	return all
}

func verify(t *testing.T, lab *labs.Lab, options grader.Options) {
	t.Helper()
	sessiontest.Need(t, lab.Needs...)
	v, err := grader.Verify(t.Context(), lab, options)
	sessiontest.Must(t, err)
	for _, proof := range v.Proofs {
		if !proof.Passed {
			t.Errorf("seed %d: %s:%d: %s: %s", v.Seed, proof.File, proof.Line, proof.Case, proof.Problem)
		} else if proof.Skipped != "" {
			t.Run(proof.Case, func(t *testing.T) { sessiontest.Skip(t, proof.Skipped) })
		}
	}
}

// When exhaustive, each lab is verified whole. Otherwise just its reference is graded.
func TestBuiltinLabsVerify(t *testing.T) {
	for _, lab := range builtinLabs(t) {
		t.Run(lab.ID, func(t *testing.T) {
			if lab.Track != "Basics" {
				sessiontest.Long(t)
			}
			t.Parallel()
			if sessiontest.Exhaustive() {
				verify(t, lab, grader.Options{})
				return
			}
			sessiontest.Need(t, lab.Needs...)
			w, err := lab.Solved(lab.Reference()).Scratch(t.Context())
			sessiontest.Must(t, err)
			defer w.Remove()
			report, err := grader.Grade(t.Context(), lab, w, grader.Options{})
			sessiontest.Must(t, err)
			for _, check := range report.Checks {
				if !check.Passed {
					t.Errorf("seed %d: the reference fails %s: %s", report.Seed, check.ID, check.Message)
				}
			}
		})
	}
}

// When exhaustive, an incident is mutated too. Keep the list short, for CI's sake: `make mutants` does them all.
func TestBuiltinLabsMissNoMutant(t *testing.T) {
	ids := []string{"first-hook"}
	if sessiontest.Exhaustive() {
		ids = append(ids, "billing")
	}
	for _, id := range ids {
		lab, err := labs.Builtin().Find(id)
		sessiontest.Must(t, err)
		v := grader.Verification{Passed: true, Seed: grader.NewSeed()}
		sessiontest.Must(t, v.Mutate(t.Context(), lab, grader.Options{}, nil))
		if !v.Passed || v.Mutants.Caught == 0 {
			t.Errorf("%s, seed %d: %+v %+v", id, v.Seed, v.Proofs, v.Mutants)
		}
	}
}

func TestBuiltinLabsLeadFromAFirstHookToCI(t *testing.T) {
	tracks := []string{"Basics", "Incidents", "Going further", "Other agents", "Into CI"}
	for _, lab := range builtinLabs(t) {
		at := slices.Index(tracks, lab.Track)
		if at < 0 {
			t.Fatalf("%s, with the order %d, is in the track %q; one of %q should come there", lab.ID, lab.Order, lab.Track, tracks)
		}
		tracks = tracks[at:]
	}
}

// The format asks less of a lab than the curriculum does.
func TestBuiltinLabsAreComplete(t *testing.T) {
	for _, lab := range builtinLabs(t) {
		var turns []string
		for _, check := range lab.Checks {
			if len(check.Hints) != 4 {
				t.Errorf("%s: %s has %d hints, not four", lab.ID, check.ID, len(check.Hints))
			}
			for _, turn := range check.WrongTurns {
				turns = append(turns, turn.ID)
			}
		}
		for _, id := range []string{"blocks-everything", "does-nothing", "samples-only"} {
			if !slices.Contains(turns, id) {
				t.Errorf("%s has no wrong turn %s", lab.ID, id)
			}
		}
		for _, id := range []string{"mechanism", "walk-through", "wrong-turns", "cheat-sheet", "further-reading"} {
			if _, err := lab.Journal.Section(id); err != nil {
				t.Errorf("%s: %v", lab.ID, err)
			}
		}
		open := slices.ContainsFunc(lab.Questions, labs.Question.Open)
		predicts := slices.ContainsFunc(lab.Steps, func(s labs.Step) bool { return s.Question != "" })
		if !open || !predicts || lab.Summary == "" || lab.Minutes == 0 {
			t.Errorf("%s needs an open question, a step with a prediction, a summary and minutes", lab.ID)
		}
	}
}
