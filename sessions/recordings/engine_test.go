package recordings

import (
	"testing"

	"hooklab/sessions"
)

func TestTheEngineAgreesWithEveryRecording(t *testing.T) {
	each(t, matching(t, "*/*.json"), 8, agreesWith(sessions.Play))
}

func agreesWith(player sessions.Player) func(*testing.T, recording) {
	return func(t *testing.T, r recording) {
		t.Helper()
		got, _ := r.play(t, player)
		for _, difference := range differences(r.Observed, got) {
			t.Errorf("%s\n%s", r.About, difference)
		}
	}
}
