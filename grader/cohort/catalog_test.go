package cohort_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

type labCase struct {
	lab *labs.Lab
	grader.Case
}

// classOfCases is every lab's right answers and wrong turns. Unless HOOKLAB_EXHAUSTIVE is set, it is a sample of one of each.
func classOfCases(t *testing.T) (cases []labCase) {
	t.Helper()
	all, err := labs.Builtin().All()
	sessiontest.Must(t, err)
	for _, lab := range all {
		for _, c := range grader.Cases(lab) {
			cases = append(cases, labCase{lab, c})
		}
	}
	if sessiontest.Exhaustive() {
		return cases
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return []labCase{
		cases[slices.IndexFunc(cases, func(c labCase) bool { return c.Right })],
		cases[slices.IndexFunc(cases, func(c labCase) bool { return c.WrongTurn != "" })],
	}
}

func verdicts(report *grader.Report) (lines []string) {
	for _, check := range report.Checks {
		lines = append(lines, fmt.Sprintf("%s passed=%t turn=%s", check.ID, check.Passed, check.WrongTurn))
		for _, e := range check.Failures() {
			lines = append(lines, "fails "+e.Test)
		}
	}
	return append(lines, fmt.Sprint(report.Passed, report.Score))
}

func TestReviewAgreesWithCheck(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	const seed = 7
	d, checked := newFacilitator(t), map[string][]string{}
	for _, c := range classOfCases(t) {
		name := c.lab.ID + " " + c.Name
		if missing := append(c.lab.Missing(), labs.Missing(c.Needs)...); len(missing) > 0 {
			t.Run(name, func(t *testing.T) { sessiontest.Need(t, missing...) })
			continue
		}
		l := d.learner(c.Starter)
		report, err := grader.Grade(t.Context(), c.lab, l.Workspace, grader.Options{Seed: seed})
		sessiontest.Must(t, err)
		checked[name] = verdicts(report)
		l.submit(name)
		workspace.RemoveAll(l.home.Dir)
	}
	if len(checked) == 0 {
		return
	}
	class := d.review(cohort.Options{Seed: seed})
	if len(class.Learners) != len(checked) {
		t.Fatalf("%d of %d were reviewed: %v", len(class.Learners), len(checked), class.Rejected)
	}
	for _, l := range class.Learners {
		if report, err := l.Work[0].Evidence(); err != nil {
			t.Errorf("%s: %v", l.Name, err)
		} else if got := verdicts(report); !slices.Equal(got, checked[l.Name]) {
			t.Errorf("%s:\nreview %q\ncheck  %q", l.Name, got, checked[l.Name])
		}
	}
	t.Logf("compared %d cases", len(checked))
}
