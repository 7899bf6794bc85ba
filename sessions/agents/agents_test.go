package agents_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { st.Seeded(m) }

func TestFindAndDetect(t *testing.T) {
	t.Parallel()
	_, err := agents.Find("curser")
	st.Contains(t, "error", fmt.Sprint(err), `did you mean "cursor"`)
	var found []string
	for _, agent := range agents.Detect(st.Folder(t, st.Files{".claude/notes.md": "", ".cfactory/hooks.json": ""}).Project) {
		found = append(found, agent.Profile().ID)
	}
	st.Equal(t, "hook files come first", strings.Join(found, " "), "cfactory claude")
}

// misjudged gives each event of each agent these answers, with no process run,
// and says what is amiss in the first outcome that breaks a rule of all agents.
func misjudged(t testing.TB, site workspace.Site, answers []proc.Result) string {
	t.Helper()
	for _, agent := range agents.All {
		host := &hooks.Host{Site: site, Group: new(proc.Group), StandIn: func(spec proc.Spec) proc.Result { return answers[len(spec.Args[1])-1] }}
		conversation := engine.Start(t.Context(), agent, host)
		for _, spec := range agent.Profile().Events {
			host.Only = nil
			for i := range answers {
				host.Only = append(host.Only, hooks.Hook{Event: spec.Name, Type: hooks.CommandType, Command: strings.Repeat(":", i+1)})
			}
			out := conversation.Send(spec.Name, "{}", agent.Call(hooks.Action{Shell: "ls"}))
			if fault := amiss(out); fault != "" {
				return fmt.Sprintf("%s %s: %s: %+v", agent.Profile().ID, spec.Name, fault, out)
			}
		}
	}
	return ""
}

const notice = "For the user."

func amiss(out hooks.Outcome) string {
	refusals := 0
	for _, run := range out.Runs() {
		if run.Why == "" || run.Basis == "" {
			return "a run is not explained"
		}
		if run.Heard == hooks.Model && strings.Contains(run.Message, notice) && !strings.Contains(out.Heard(), notice) {
			return "the model is said to have heard what only the user saw"
		}
		refusals += hooks.Count(run.Effect == hooks.Blocked, run.Effect == hooks.Asked, run.Effect == hooks.Halted)
	}
	if (out.Denied || out.StopBlocked) && refusals == 0 {
		return "it is blocked, but no hook is said to have done it"
	}
	for _, words := range out.Feedback {
		if !strings.Contains(out.Heard(), words) {
			return "feedback did not reach the model"
		}
	}
	return ""
}

func TestAnyAnswersAreExplained(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, nil)
	values := rapid.SampledFrom([]any{"allow", "deny", "ask", "block", "words", " ", true, false, nil, 1, doc.Object("command", "x")})
	object := func(keys ...string) *rapid.Generator[*doc.Node] {
		return rapid.Custom(func(t *rapid.T) *doc.Node {
			n := doc.Object()
			for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 0, 3).Draw(t, "keys") {
				n = n.With(key, values.Draw(t, key))
			}
			return n
		})
	}
	flat := object("permission", "agent_message", "user_message", "updated_input", "followup_message", "additional_context", "env", "continue", "decision", "reason")
	nested := object("permissionDecision", "permissionDecisionReason", "updatedInput", "additionalContext")
	answer := rapid.Custom(func(t *rapid.T) proc.Result {
		output := flat.Draw(t, "flat")
		both := output.With("systemMessage", notice, "hookSpecificOutput", nested.Draw(t, "nested").With("hookEventName", "PreToolUse"))
		return proc.Result{
			Stdout: rapid.SampledFrom([]string{output.JSON(), both.JSON(), "", "text"}).Draw(t, "stdout"),
			Stderr: rapid.SampledFrom([]string{"", "why\n"}).Draw(t, "stderr"), Exit: rapid.SampledFrom([]int{0, 0, 0, 1, 2, 3, 127}).Draw(t, "exit"),
		}
	})
	rapid.Check(t, func(rt *rapid.T) {
		if fault := misjudged(t, site, rapid.SliceOfN(answer, 1, 3).Draw(rt, "answers")); fault != "" {
			rt.Fatal(fault)
		}
	})
}

func FuzzAnswer(f *testing.F) {
	site := st.Folder(f, nil)
	f.Add(`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","updatedInput":{}},"decision":"block","reason":"a"}`, "", uint8(0))
	f.Add(`{"permission":"ask","agent_message":"a","env":{"A":"b"},"followup_message":"c","continue":false}`, "why", uint8(0))
	f.Fuzz(func(t *testing.T, stdout, stderr string, exit uint8) {
		st.Equal(t, "fault", misjudged(t, site, []proc.Result{{Stdout: stdout, Stderr: stderr, Exit: int(exit % 5)}}), "")
	})
}
