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
}
