package cohort_test

import (
	"testing"

	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

func TestEachDrillIsGradedAgainstItsOwnSeed(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	solved, err := labs.NewDrill(t.Context(), progress.Drill{Seed: 1})
	sessiontest.Must(t, err)
	// All three hand in the answer to the first one's drill.
	for name, drill := range map[string]progress.Drill{
		"Seat 1": solved.Drill, "Seat 2": {Seed: 2, Level: "easy"}, "Seat 10": {Seed: 1, Level: "fiendish"},
	} {
		d.learner(solved.Solved(solved.Reference())).record(func(r *progress.Lab) { r.Drill = drill }).submit(name)
	}
	class := d.review(cohort.Options{})
	d.expect(class, cohort.Passed, cohort.Failed, cohort.NotGraded)
	sessiontest.Contains(t, "the problem", class.Learners[2].Work[0].Problem, `no level "fiendish"`)
	sessiontest.Equal(t, "the gradebook's drill", firstRow(t, class)["drill"], "1 (medium)")
	if len(class.Labs) != 1 || len(class.WorkOn(class.Labs[0])) != 2 {
		t.Errorf("the drills are not one lab of the class: %v", class.Labs)
	}
}
