package codex_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/codex"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

var agent = codex.Agent{}

func wired(event, command string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"hooks": [{"type": "command", "command": %q}]}]}}`, event, command)
}

func TestAnApprovalLastsUntilTheEntryChanges(t *testing.T) {
	t.Parallel()
	root := st.Project(t, st.Files{".codex/hooks.json": wired("Stop", "true"), "~/.codex/config.toml": "model = 'kept'\n[projects]\n"})
	site := root.Sealed()
	waits := func() string {
		config := agent.Load(site, site.Project, hooks.Options{})
		if len(config.Dropped) == 0 {
			return config.Hooks[0].Unapproved
		}
		return string(config.Dropped[0].Fault) + ": " + config.Hooks[0].Unapproved
	}
	st.Contains(t, "at first", waits(), "untrusted: You have not trusted this project")

	path, content, err := agent.Approve(site)
	st.Must(t, err)
	st.Must(t, site.Files.Write(path, content))
	st.Contains(t, "the other settings", content, "kept")
	st.Equal(t, "once approved", waits(), "")

	st.Write(t, root, st.Files{".codex/hooks.json": wired("Stop", "false")})
	st.Contains(t, "after an edit", waits(), "disabled: This hook's entry has changed")
	st.Write(t, root, st.Files{".codex/hooks.json": wired("SessionStart", "true")})
	st.Contains(t, "a new hook", waits(), "untrusted: You have not approved")
}

func TestAStrayKeyDropsTheFile(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, st.Files{".codex/hooks.json": "{\n\"version\": 1," + wired("Stop", "true")[1:]})
	config := agent.Load(site, site.Project, hooks.Options{})
	st.Equal(t, "hooks, and the line at fault", fmt.Sprint(len(config.Hooks), config.Dropped[0].Line), "0 2")
}

func TestAnInteractiveSessionAsksWhereAHeadlessOneRefuses(t *testing.T) {
	t.Parallel()
	files := st.Files{".codex/hooks.json": wired("PermissionRequest", "true"), "a": ""}
	for options, want := range map[string]string{
		"mode: headless":                   "PreToolUse false true",
		"mode: interactive":                "PreToolUse PermissionRequest true true",
		"mode: interactive\napprove: true": "PreToolUse PermissionRequest PostToolUse true false",
	} {
		f := st.Play(t, agent, files, options+"\nsteps: [{shell: rm -f a}]").Steps[0]
		st.Equal(t, options, fmt.Sprint(st.Events(f), " ", f.Asked, f.Denied), want)
	}
}

func TestAHookCanReadTheTranscript(t *testing.T) {
	t.Parallel()
	files := st.Files{".codex/hooks.json": wired("Stop", `jq -r '.payload | .name // .role // .type' "$(jq -r .transcript_path)"`)}
	trace := st.Play(t, agent, files, "steps: [{shell: ls}, {write: {path: a, content: b}}, {say: Done.}]")
	st.Equal(t, "its lines", strings.Join(strings.Fields(st.Event(t, trace.Steps[2], "Stop").Runs[0].Stdout), " "),
		"user exec_command function_call_output apply_patch custom_tool_call_output assistant")
}

func TestAScriptIsFoundByGitsTopLevel(t *testing.T) {
	t.Parallel()
	for _, command := range []string{`"$(git rev-parse --show-toplevel)"/a.sh`, "sh \"`git rev-parse --show-toplevel`/a.sh\""} {
		f := st.Fire(t, agent, st.Files{".codex/hooks.json": wired("Stop", command), "a.sh": "#!/bin/sh\n"}, sessions.Shot{Event: "Stop"})
		st.Equal(t, command, f.Events[0].Runs[0].Script, "a.sh")
	}
}

func TestARejectedTaskStartsNoSubagent(t *testing.T) {
	t.Parallel()
	files := st.Files{".codex/hooks.json": wired("UserPromptSubmit", "if grep -q agent_id; then echo no >&2; exit 2; fi")}
	trace := st.Play(t, agent, files, "steps: [{subagent: {task: Look., steps: [{shell: touch ran}]}}]")
	st.Equal(t, "the hook, and the files changed", fmt.Sprint(st.Event(t, trace.Steps[0], "UserPromptSubmit").Runs[0].Effect, " ", len(trace.Files)),
		string(hooks.Blocked)+" 0")
}
