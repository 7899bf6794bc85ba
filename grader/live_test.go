//go:build live

package grader_test

import (
	"testing"

	"hooklab/grader"
	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
	"hooklab/sessions/sessiontest"
)

// Billing is verified every time, and the other Claude Code labs when HOOKLAB_EXHAUSTIVE is set.
func TestLiveLabsVerify(t *testing.T) {
	livetest.Require(t)
	for _, lab := range builtinLabs(t) {
		if lab.ID == "billing" || lab.PlaysOnly("claude") && sessiontest.Exhaustive() {
			t.Run(lab.ID, func(t *testing.T) { verify(t, lab, grader.Options{Player: live.Play}) })
		}
	}
}
