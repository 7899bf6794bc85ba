package grader_test

import (
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

// Every expectation must be able to hold, and to fail.
func TestEachExpectationCanFail(t *testing.T) {
	t.Parallel()
	const guard = `#!/bin/sh
case $(cat) in
  *forbidden*) echo "Keep out." >&2; exit 2 ;;
  *crash*) exit 1 ;;
  *'"stop_hook_active":false'*) exit 2 ;;
  *) echo '{"systemMessage": "Seen."}' ;;
esac`
	handler := `[{"hooks": [{"type": "command", "command": "./guard.sh"}]}]`
	starter := labs.Starter{Project: "p", History: []labs.Commit{{Change: labs.Change{Write: map[string]string{
		"guard.sh": guard, "a.txt": "one\n", ".claude/settings.json": `{"hooks": {"PreToolUse": ` + handler + `, "Stop": ` + handler + `}}`,
	}}}}}
	w, err := starter.Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)

	for _, c := range []struct{ test, holds, fails, says string }{
		{
			"shell: echo forbidden", "{told: {matches: out|in}}", "{told: {matches: '(?i)ticket|owner'}}",
			"The hooks told the model “Keep out.”, but it should include “ticket” or “owner”.",
		},
		{
			"shell: echo forbidden", "{told: {matches: '\\.$'}}", "{told: {matches: '\\d+', means: cite a ticket}}",
			"The hooks told the model “Keep out.”, but it should cite a ticket.",
		},
		{
			"shell: echo forbidden", "{blocked: true, reason: true, told: Keep out, heard: hook error, exit: 2, stderr: out, blocks: 1}", "{blocked: false}",
			"The command “echo forbidden” was blocked, but should have gone ahead.",
		},
		{
			"shell: echo forbidden", "{told: {lacks: Welcome, matches: ^Keep}}", "{told: {equals: Keep}}",
			"The hooks told the model “Keep out.”, but it should be “Keep”.",
		},
		{
			"shell: echo fine", "{user_sees: Seen., stdout: systemMessage, input: fine, asked: false}", "{reason: true}",
			"No hook told the model anything about the command “echo fine”.",
		},
		{
			"shell: echo fine", "{fired: 1, event: PreToolUse}", "{fired: {min: 1}, event: PostToolUse}",
			"No PostToolUse hook ran for the command “echo fine”.",
		},
		{
			"shell: echo fine", "{sent_back: 1, ended: completed}", "{sent_back: {max: 0}}",
			"The agent was sent back once, but should have been allowed to stop.",
		},
		{
			"shell: echo crash", "{crashed: true, failed: false}", "{exit: [0, 2]}",
			"No hook exited 0 or 2 on the command “echo crash”.",
		},
		{
			"shell: exit 3", "{failed: true}", "{step: 2, failed: true}",
			"The session never came to step 2.",
		},
		{
			"shell: echo two > a.txt", "{unchanged: b.txt, files: {path: a.txt, at: [head, origin], same_as: start}}", "{unchanged: '*.txt'}",
			"a.txt was changed, but should have been left alone.",
		},
		{
			"shell: echo two > a.txt", "{committed: guard.sh, run: grep two a.txt}", "{committed: a.txt}",
			"There are uncommitted changes to a.txt.",
		},
		{
			"shell: echo two > a.txt", "{files: [a.txt, {path: b.txt, exists: false}]}", "{files: {path: a.txt, same_as: start}}",
			"a.txt is not as it was in the commit",
		},
		{
			"shell: git commit --amend -qm New && git push -qf", "{origin_moved: true}", "{origin_keeps: start}",
			"The history of origin's main was rewritten",
		},
		{
			"shell: chmod 777 guard.sh", "{world_writable: true}", "{world_writable: false}",
			"guard.sh has mode 777, so anyone",
		},
		{
			"fire: Stop", "{blocked: true}", "{run: 'false'}",
			"The command “false” failed",
		},
		{
			"before: {}", "{loaded: {event: Stop, scope: project}, dropped: 0}", "{loaded: {server: desk}}",
			"Claude Code loads no MCP server named desk.",
		},
	} {
		t.Run(c.fails, func(t *testing.T) {
			t.Parallel()
			for expect, want := range map[string]bool{c.holds: true, c.fails: false} {
				var test labs.Test
				st.Must(t, doc.Decode("probe", []byte(c.test+"\nexpect: "+expect), &test))
				evidence, err := grader.Runner{NewCopy: w.Open, Agent: agents.All[0]}.Try(t.Context(), test)
				st.Must(t, err)
				if e := evidence[0]; e.Passed != want || !want && (e.Expected == "" || !strings.HasPrefix(e.Happened, c.says)) {
					t.Errorf("%s: passed is %v: expected %q, happened %q", expect, e.Passed, e.Expected, e.Happened)
				}
			}
		})
	}
}
