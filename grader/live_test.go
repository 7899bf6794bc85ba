//go:build live

package grader_test

import (
	"os"
	"testing"

	"hooklab/grader"
	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
)

// Billing is verified every time, and the other Claude Code labs when HOOKLAB_EXHAUSTIVE is set.
func TestLiveLabsVerify(t *testing.T) {
	livetest.Require(t)
	for _, lab := range builtinLabs(t) {
		if lab.ID == "billing" || lab.PlaysOnly("claude") && os.Getenv("HOOKLAB_EXHAUSTIVE") != "" {
			t.Run(lab.ID, func(t *testing.T) { verify(t, lab, grader.Options{Player: live.Play}) })
		}
	}
}
