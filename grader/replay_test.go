package grader_test

import (
	"testing"

	"hooklab/labs"
	"hooklab/sessions/coverage"
	st "hooklab/sessions/sessiontest"
)

func TestEvidenceCanBeTracedAfterGrading(t *testing.T) {
	t.Parallel()
	const guard = ".claude/hooks/no-push.sh"
	lab, w := billingWith(t, labs.Change{Write: map[string]string{guard: "#!/bin/sh\necho No.\nexit 1\nexit 2\n"}})
	evidence, _ := gradeOne(t, lab, w, "no-push").Steppable()
	for _, f := range evidence.Trace.Frames() {
		for _, run := range f.Runs() {
			if run.Fired && run.Script == guard {
				report, err := evidence.Trace.Coverage(t.Context(), run)
				st.Must(t, err)
				st.Equal(t, "the decision", *report.Decided, coverage.Decision{File: guard, Line: 3, How: coverage.Exited, Step: 2})
				st.Equal(t, "the warning", report.Differs, "")
				return
			}
		}
	}
	t.Fatal("the guard did not fire")
}
