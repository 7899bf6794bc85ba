package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

// guarded plays one command past one guard, which is that script.
func guarded(t *testing.T, agent hooks.Agent, script string) *sessions.Frame {
	t.Helper()
	wiring := hooks.Wiring{Moment: hooks.BeforeTool, Tools: []hooks.ToolKind{hooks.ShellTool}, Script: "guard.sh"}
	file, config := agent.Wire([]hooks.Wiring{wiring})
	return st.Play(t, agent, st.Files{file: config.JSON(), "guard.sh": "#!/bin/sh\n" + script}, "steps: [{shell: ls}]").Steps[0]
}

func TestColourTellsTheLesson(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"echo No. >&2; exit 2":       Good.Render("■ blocked"),
		"echo No. >&2; exit 1":       Bad.Render("✗ hook broke"),
		"case":                       Bad.Render("✗ blocked"), // a syntax error exits 2 as well
		`echo '{"decision": "deny"'`: Warn.Render("! ignored"),
		"exit 0":                     Muted.Render("→ ran"),
	} {
		st.Equal(t, script, Verdict(guarded(t, agents.All[0], script)), want)
	}
}

func TestTheLifecycleIsInEachAgentsOwnWords(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		if agent.Profile().PluginsOnly {
			continue // it runs no scripts
		}
		p, f := agent.Profile(), guarded(t, agent, "echo No. >&2; exit 2")
		picture := ansi.Strip(Lifecycle(p, f, 200))
		way := strings.Join(strings.Fields(strings.NewReplacer("─", "", "┄", "", "▶", "").Replace(picture)), " ")
		for event := range f.Runs() {
			st.Contains(t, p.Name, way, fmt.Sprintf("%s %s %s model", event.Name, f.Tool, p.EventAt(hooks.AfterTool).Name))
		}
		st.Contains(t, p.Name, way, "■ guard.sh refused")
		for width := 20; width < 90; width++ {
			if line := misfit(Lifecycle(p, f, width), width); line != "" {
				t.Errorf("%s at %d cells has the line %q", p.Name, width, line)
			}
		}
	}
}
