//go:build live

package recordings

import (
	"testing"

	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
)

func TestLiveModeAgreesWithEveryRecording(t *testing.T) {
	livetest.Require(t)
	each(t, "claude/*.json", 3, agreesWith(live.Play))
	// Live mode gives the program a scratch CLAUDE_CONFIG_DIR, so the config-dir cases are for the engine alone.
	each(t, "claude-streams/[st]*.json", 3, agreesWith(live.Play))
}

// TestRecord fills in what the real program does, for each recording that does not say yet.
func TestRecord(t *testing.T) {
	livetest.Require(t)
	each(t, "claude/*.json", 3, func(t *testing.T, r recording) {
		t.Helper()
		if r.Observed.Version == "" {
			r.Observed, _ = r.play(t, live.Play)
			write(t, r, r.path)
		}
	})
}
