package playground_test

import (
	"slices"
	"testing"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground/doctor"
	"hooklab/sessions/sessiontest"
)

func TestTheDoctorNamesTheFaultOfAnEasyDrill(t *testing.T) {
	t.Parallel()
	seeds := uint32(6)
	if sessiontest.Exhaustive() {
		seeds = 200
	}
	for seed := range seeds {
		lab, err := labs.NewDrill(t.Context(), progress.Drill{Seed: seed, Level: "easy"})
		sessiontest.Must(t, err)
		rules := func(starter labs.Starter) (ids []string) {
			w, err := starter.Scratch(t.Context())
			sessiontest.Must(t, err)
			defer w.Remove()
			for _, finding := range doctor.Examine(w.Sealed(), lab.Agent) {
				ids = append(ids, finding.Rule)
			}
			return ids
		}
		sound := rules(lab.Solved(lab.Reference()))
		if !slices.ContainsFunc(rules(lab.Starter()), func(rule string) bool { return !slices.Contains(sound, rule) }) {
			t.Errorf("seed %d: the doctor says nothing of %s", seed, lab.Faults[0].ID)
		}
	}
}
