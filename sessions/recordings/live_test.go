//go:build live

package recordings

import (
	"os"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
)

// program is a real agent, as the live tests try it. Choose one with -run 'TestLive…/AGENT'.
type program struct {
	agent string
	// recordings are the patterns of those that it can play.
	recordings []string
	// every is n if only every nth recording is played, unless HOOKLAB_EXHAUSTIVE is set.
	every int
	// cases is how many are generated, unless HOOKLAB_CASES says; atOnce is how many are played at a time.
	cases, atOnce int
	// fill gives a generated case its hooks and its script.
	fill func(*generator)
	// loosen, if set, evens out what the engine is not meant to reproduce.
	loosen func(observed) observed
	// outline, if set, lists more of a trace to compare than a recording holds.
	outline func(*sessions.Trace) []string
}

// programs has each real agent. The file of an agent's generator adds its own.
var programs = []program{{
	agent: "claude", every: 4, cases: 12, atOnce: 6, fill: generateClaude, loosen: loosen, outline: outline,
	// Live mode gives the program a scratch CLAUDE_CONFIG_DIR, so the config-dir cases are for the engine alone.
	recordings: []string{"claude/*.json", "claude-streams/[st]*.json", "claude-extensions/*.json"},
}}

const bypass = "bypassPermissions"

func TestLiveModeAgreesWithEveryRecording(t *testing.T) {
	livetest.Require(t)
	for _, p := range programs {
		var paths []string
		for _, pattern := range p.recordings {
			for i, path := range matching(t, pattern) {
				if i%max(p.every, 1) == 0 || os.Getenv("HOOKLAB_EXHAUSTIVE") != "" {
					paths = append(paths, path)
				}
			}
		}
		each(t, paths, min(p.atOnce, 3), func(t *testing.T, r recording) {
			t.Helper()
			if r.Session.Get("permission_mode").Str() == bypass && os.Geteuid() == 0 {
				t.Log("not played: as root, the program refuses this mode")
				return
			}
			agreesWith(live.Play)(t, r)
		})
	}
}

// TestRecord fills in what the real program does, for each recording that does not say yet.
func TestRecord(t *testing.T) {
	livetest.Require(t)
	for _, p := range programs {
		each(t, matching(t, p.agent+"*/*.json"), min(p.atOnce, 3), func(t *testing.T, r recording) {
			t.Helper()
			if r.Observed.Version == "" {
				r.Observed, _ = r.play(t, live.Play)
				write(t, r, r.path)
			}
		})
	}
}
