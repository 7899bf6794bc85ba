package sessions_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestFireRaisesOneEventAndRunsNoTool(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		f := st.Fire(t, agent, wired(agent, hooks.BeforeTool, ""), sessions.Shot{Event: "before", Action: hooks.Action{Shell: "touch made"}})
		st.Equal(t, "events", st.Events(f), agent.Profile().EventAt(hooks.BeforeTool).Name)
		st.Equal(t, "command, changes and verdict", fmt.Sprintln(f.Text, len(f.Changes), f.Verdict()), "touch made 0 not blocked\n")
	}
}

func TestFirePutsTheFileInPlaceForAnAfterEvent(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		for want, action := range map[string]hooks.Action{
			"new":     {Write: &hooks.Write{Path: "a", Content: "new"}},
			"one two": {Edit: &hooks.Edit{Path: "a", Old: "1", New: "one"}},
			"1 two":   {Write: &hooks.Write{Path: "../home/a", Content: "outside"}},
		} {
			files := wired(agent, hooks.AfterTool, "cat a; cat ~/a 2>/dev/null; true")
			files["a"] = "1 two"
			found := st.Fire(t, agent, files, sessions.Shot{Event: "after", Action: action}).Events[0].Runs[0].Stdout
			st.Equal(t, "the hook finds", strings.TrimSuffix(found, "\n"), want) // a patch ends each line
		}
	}
}

func TestFireSendsRawInputAsItIs(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		if agent.Profile().PluginsOnly {
			continue // a plugin has arguments, and no stdin
		}
		for _, raw := range []string{"", "not JSON\n", "[1]", `{"tool_name": "Other", "tool_input": 5}`} {
			f := st.Fire(t, agent, wired(agent, hooks.AfterTool, "cat"), sessions.Shot{Event: "after", Stdin: &raw})
			st.Equal(t, "stdin", f.Events[0].Runs[0].Stdout, raw)
		}
	}
}

func TestSample(t *testing.T) {
	t.Parallel()
	request := sessions.Request{Agent: droid.Agent{}, Site: st.Folder(t, nil)}
	payload, err := sessions.Sample(request, sessions.Shot{Event: "stop", With: doc.Object("stop_hook_active", true)})
	st.Must(t, err)
	st.Equal(t, "written over", payload.Get("stop_hook_active").True(), true)
	_, err = sessions.Sample(request, sessions.Shot{Event: "pretooluse"})
	st.Contains(t, "error", fmt.Sprint(err), `did you mean "PreToolUse"`)
}
