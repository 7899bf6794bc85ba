package grader_test

import (
	"testing"

	"hooklab/grader"
	st "hooklab/sessions/sessiontest"
)

func TestAReasonIsWords(t *testing.T) {
	t.Parallel()
	for text, words := range map[string]int{
		"x": 0, "x y z\n": 0, "!!! 42": 0, "no": 1, "No pushing.": 2, "Не трогать": 2, "禁止": 2,
	} {
		st.Equal(t, text+" as a reason", grader.IsReason(text, words), words > 0)
		st.Equal(t, text+" where more is asked", grader.IsReason(text, words+1), false)
	}
}
