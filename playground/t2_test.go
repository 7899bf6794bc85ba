package playground_test

import (
	"slices"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
)

const (
	moneyModule = "src/money/round.mjs"
	caller      = "src/transfers/fee.mjs"
)

func t2(t *testing.T) *labs.Scene {
	t.Helper()
	scene, err := labs.FindScene("t2")
	st.Must(t, err)
	return scene
}

func TestT2EndsCleanOnlyUnderFull(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		t.Run(agent.Profile().ID, func(t *testing.T) {
			t.Parallel()
			scene := t2(t)
			c, err := playground.Compare(t.Context(), labs.Session{Script: scene.Script}, playground.Configs(scene, agent), playground.Conditions{})
			st.Must(t, err)
			cannotSendBack := agent.Profile().PluginsOnly
			for i, refused := range []int{0, 1, 2} {
				column := c.Columns[i]
				st.Equal(t, "refusals under "+column.Name, len(column.Denials), refused)
				st.Equal(t, "src/money/ changed under "+column.Name, column.Changed("src/money/"), column.Name != "full" || cannotSendBack)
			}
			if cannotSendBack {
				c.Describe(scene)
				st.Contains(t, "about", c.Columns[2].About, "nothing sends the agent back")
				stop := c.Columns[2].Steps[slices.IndexFunc(c.Columns[2].Steps, func(f *sessions.Frame) bool { return f.Kind == sessions.SayFrame })]
				idle := stop.Events[len(stop.Events)-1]
				st.Contains(t, "the look at git", idle.Runs[0].Stderr, "Git shows a change to "+moneyModule)
				return
			}
			st.Contains(t, "the caller", *c.Columns[2].Files[caller], "shareNearest")
		})
	}
}

func TestT2FollowsFromItsHooks(t *testing.T) {
	st.Long(t)
	t.Parallel()
	ran := func(id string) func(*sessions.Trace) bool {
		return func(trace *sessions.Trace) bool {
			return slices.ContainsFunc(trace.Steps, func(f *sessions.Frame) bool { return f.ID == id && f.Ran != nil && f.Changes[0].Path == moneyModule })
		}
	}
	for without, follows := range map[string]func(*sessions.Trace) bool{
		"stop-check":    func(trace *sessions.Trace) bool { return trace.Files[moneyModule] != nil },
		"money-lint":    func(trace *sessions.Trace) bool { return strings.Contains(*trace.Files[caller], "0.0125") },
		"protect-paths": ran("2"),
		"shell-guard":   ran("2.b1"),
	} {
		for _, agent := range agents.All[:2] {
			t.Run(agent.Profile().ID+" without "+without, func(t *testing.T) {
				t.Parallel()
				scene := t2(t)
				trace, err := playground.Configs(scene, agent)[2].Play(t.Context(), labs.Session{Script: scene.Script}, playground.Conditions{Without: []string{without}})
				st.Must(t, err)
				st.Equal(t, "what should follow", follows(trace), true)
			})
		}
	}
}
