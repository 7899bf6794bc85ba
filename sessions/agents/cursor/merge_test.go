package cursor_test

import (
	"maps"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	st "hooklab/sessions/sessiontest"
)

// layered has one hook in each program's highest source, and one in the project.
func layered(event, high, low string) st.Files {
	files := on(event, low)
	files["/etc/cursor/hooks.json"] = config(event, entry(high))
	files["/etc/cfactory/hooks.json"] = config(event, entry(high))
	return files
}

func TestDenyBeatsAskBeatsAllow(t *testing.T) {
	t.Parallel()
	for _, agent := range both {
		for _, c := range [][3]string{{"allow", "deny", "deny"}, {"deny", "allow", "deny"}, {"ask", "deny", "deny"}, {"allow", "ask", "ask"}} {
			files := layered("beforeShellExecution", says("permission", c[0]), says("permission", c[1]))
			f := st.Play(t, agent, files, "approve: true\n"+touch).Steps[0]
			st.Equal(t, c[0]+" over "+c[1], [2]bool{f.Denied, f.Asked}, [2]bool{c[2] == "deny", c[2] == "ask"})
			for i, run := range st.Event(t, f, "beforeShellExecution").Runs {
				st.Equal(t, c[i]+" is overruled", run.Effect == hooks.Ignored, c[i] != c[2])
			}
		}
	}
}

func TestWhoseFieldsWin(t *testing.T) {
	t.Parallel()
	for agent, want := range map[hooks.Agent]struct{ message, other string }{cursor.Cursor: {"high\nlow", "low"}, cursor.CFactory: {"high", "high"}} {
		play := func(event string, answer func(word string) string, script string) *sessions.Frame {
			return st.Play(t, agent, layered(event, answer("high"), answer("low")), script).Steps[0]
		}
		f := play("preToolUse", func(w string) string { return says("permission", "deny", "agent_message", w, "user_message", w) }, touch)
		st.Equal(t, "agent_message", f.Told, want.message)
		st.Equal(t, "user_message", strings.Join(f.Notices, "\n"), want.message)
		f = play("preToolUse", func(w string) string { return says("updated_input", doc.Object("command", "printf "+w)) }, touch)
		st.Equal(t, "updated_input", f.Told, want.other)
		f = play("stop", func(w string) string { return says("followup_message", w) }, "steps: [{say: Done}]")
		st.Equal(t, "followup_message", f.Told, want.other)
	}
}

func TestEnforcedDeny(t *testing.T) {
	t.Parallel()
	const cache = "~/.cache/cfactory/org/acme/"
	for name, c := range map[string]struct {
		files    st.Files
		option   string
		enforced bool
	}{
		"off":    {},
		"option": {option: "enforce: true\n", enforced: true},
		"cache":  {files: st.Files{cache + "config.json": `{"hooks": {"enforce": true}}`}, enforced: true},
	} {
		files := on("preToolUse", says("permission", "allow"))
		files[cache+"hooks/hooks.json"] = config("preToolUse", entry(says("permission", "deny")))
		maps.Copy(files, c.files)
		f := st.Play(t, cursor.CFactory, files, c.option+touch).Steps[0]
		st.Equal(t, name+": denied", f.Denied, true)
		st.Equal(t, name+": enforced", strings.Contains(f.Events[0].Runs[1].Why, "enforced"), c.enforced)
	}
}

func TestLoopLimit(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		keys      []any
		followups int
	}{
		"default": {nil, 5},
		"two":     {[]any{"loop_limit", 2}, 2},
		"zero":    {[]any{"loop_limit", 0}, 0},
		"null":    {[]any{"loop_limit", nil}, sessions.MaxRepeats},
	} {
		trace := st.Play(t, cursor.Cursor, on("stop", says("followup_message", "again"), c.keys...), "steps: []")
		st.Equal(t, name, len(trace.End.Feedback), c.followups)
		st.Equal(t, name+" is endless", strings.Contains(trace.End.Note, "for ever"), name == "null")
	}
}

func TestLoopCountStartsAgainWithEachPrompt(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.CFactory, on("stop", says("followup_message", "again"), "loop_limit", 1), "steps: [{say: a}, {say: b}, {prompt: More}, {say: c}]")
	for i, want := range map[int]string{0: "0", 1: "1", 3: "0"} {
		st.Equal(t, "loop_count", st.Payload(t, trace.Steps[i], "stop").Get("loop_count").Text, want)
		st.Equal(t, "sent back", trace.Steps[i].StopBlocked, want == "0")
	}
}

func TestExit2DoesNotBlockStop(t *testing.T) {
	t.Parallel()
	f := st.Play(t, cursor.Cursor, on("stop", "echo more >&2; exit 2"), "steps: [{say: Done}]").Steps[0]
	st.Equal(t, "verdict", f.Verdict(), sessions.Finished)
}

func TestSubagentFollowsUpOnlyWhenCompleted(t *testing.T) {
	t.Parallel()
	files := on("subagentStop", says("followup_message", "check it"), "loop_limit", 1)
	trace := st.Play(t, cursor.Cursor, files, "steps: [{subagent: {task: Look, result: Found}}, {subagent: Look again}]")
	st.Equal(t, "first", trace.Steps[0].Heard(), "Found\ncheck it")
	st.Equal(t, "over the limit", trace.Steps[1].Heard(), "")
	f := st.Fire(t, cursor.Cursor, files, sessions.Shot{Event: "subagentStop", With: doc.Object("status", "error")})
	st.Equal(t, "after an error", f.Heard(), "")
}

func TestStatesAndPluginHooks(t *testing.T) {
	t.Parallel()
	files := st.Files{project: config("preToolUse",
		entry("true"), entry("exit 1"), entry("exit 2"), entry("true", "matcher", "Read"), doc.Object("type", "prompt", "prompt", "Safe?"))}
	for agent, want := range map[hooks.Agent]string{cursor.CFactory: "preToolUse tool.execute.before success error denied skipped start", cursor.Cursor: ""} {
		event := st.Play(t, agent, files, touch).Steps[0].Events[0]
		shown := event.PluginHooks
		for _, run := range event.Runs {
			shown = append(shown, run.State)
		}
		st.Equal(t, agent.Profile().ID, strings.TrimSpace(strings.Join(shown, " ")), want)
	}
}
