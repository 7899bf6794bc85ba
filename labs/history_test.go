package labs_test

import (
	"testing"

	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

// Workspaces and submissions hold these commits, and are graded against them. A released history must never change,
// and nor must the files that it takes from elsewhere: change-tickets starts from the reference of protect-paths.
func TestReleasedHistoriesKeepTheirCommits(t *testing.T) {
	t.Parallel()
	for id, start := range map[string]string{
		"billing":        "a4d0d6709b06",
		"change-tickets": "67bf637daafc",
		"codex-guard":    "0d3ab2d81dd8",
		"decisions":      "30d2f0ffd10d",
		"fail-closed":    "1f0acd8b02dc",
		"first-hook":     "8bd3dd5ccbd4",
		"layers":         "abaf37752f5d",
		"matchers":       "b0439c2ba7e5",
		"never-loads":    "6345d31997c6",
		"paths":          "e8c66d0cbf96",
		"port-a-guard":   "2db985e8aba3",
		"protect-paths":  "0126229ea125",
		"stop-loop":      "b5d19df778f3",
		"ts-plugin":      "04c2daaa65ea",
		"who-hears":      "6dda6f59f422",
	} {
		lab, err := labs.Builtin().Find(id)
		st.Must(t, err)
		w, err := lab.Starter().Scratch(t.Context())
		st.Must(t, err)
		w.Remove()
		st.Equal(t, "the last commit of "+id, w.Commits[labs.StartCommit][:len(start)], start)
	}
}
