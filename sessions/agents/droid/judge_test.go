package droid_test

import (
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestAnswersBeforeATool(t *testing.T) {
	t.Parallel()
	deny, denied := specific("permissionDecision", "deny"), "Error: Tool execution denied by hook"
	for name, c := range map[string]struct {
		commands []string
		told     string
	}{
		"deny on exit 1":         {[]string{deny + "; exit 1"}, denied},
		"deny on exit 2":         {[]string{deny + "; echo no >&2; exit 2"}, denied},
		"deny on exit 4":         {[]string{deny + "; echo no >&2; exit 4"}, ran},
		"text before the JSON":   {[]string{"echo checking; " + deny}, ran},
		"upper case":             {[]string{specific("permissionDecision", "DENY")}, ran},
		"ask hides deny":         {[]string{specific("permissionDecision", "ask"), deny}, ran},
		"a signal is exit 1":     {[]string{"printf oops >&2; kill -TERM $$"}, "oops\n\n" + ran},
		"first exit 1 is silent": {[]string{"exit 1", "echo late >&2; exit 1"}, ran},
		"silent exit 2":          {[]string{"echo why; exit 2"}, "Error: Tool execution blocked by hook"},
		"exit 3 beats all":       {[]string{deny, "exit 2", "exit 3"}, ""},
		"rewrite and warning":    {[]string{"printf mind >&2; exit 1", specific("updatedInput", doc.Object("command", "printf ran"))}, "mind\n\n" + ran},
	} {
		st.Equal(t, name, play(t, on("PreToolUse", c.commands...), touch).Steps[0].Told, c.told)
	}
}

func TestAbortedTurns(t *testing.T) {
	t.Parallel()
	halt := says("continue", false)
	for name, c := range map[string]struct {
		event    string
		commands []string
		events   string
	}{
		"silent exit 3":         {"PreToolUse", []string{"exit 3"}, "PreToolUse"},
		"exit 3 after continue": {"PreToolUse", []string{halt, "exit 3"}, "PreToolUse"},
		"exit 3 after the tool": {"PostToolUse", []string{"echo why >&2; exit 3"}, "PreToolUse PostToolUse Stop"},
		"continue on exit 1":    {"PostToolUse", []string{halt + "; exit 1"}, "PreToolUse PostToolUse Stop"},
	} {
		files := on(c.event, c.commands...)
		files[user] = events("Stop", "echo back >&2; exit 2").JSON()
		trace := play(t, files, "steps: [{shell: touch made}, {say: Done}]")
		st.Equal(t, name, st.Events(trace.Steps[0]), c.events)
		st.Equal(t, name+": the tool ran", trace.Files["made"] != nil, c.event == "PostToolUse")
		st.Equal(t, name+": heard", trace.Steps[0].Heard(), "")
		st.Equal(t, name+": went on", trace.Steps[1].Reached, false)
	}
}

func TestAnswersAtOtherEvents(t *testing.T) {
	t.Parallel()
	block := says("decision", "block", "reason", "why", "continue", false)
	for _, c := range []struct {
		event, command, heard, shown string
		verdict                      sessions.Verdict
	}{
		{"PostToolUse", "exit 2", "[Hook Feedback] PostToolUse hook reported an issue", "", sessions.NotBlocked},
		{"PostToolUse", specific("additionalContext", "note") + "; exit 1", "note", "", sessions.Told},
		{"UserPromptSubmit", "printf no >&2; exit 3", "", "no", sessions.Blocked},
		{"UserPromptSubmit", says("decision", "block", "reason", "why"), "", "", sessions.NotBlocked},
		{"UserPromptSubmit", "echo note; exit 1", "", "", sessions.NotBlocked},
		{"SessionStart", says("continue", false), `{"continue":false}`, "", sessions.Told},
		{"Stop", block, "why", "", sessions.SentBack},
		{"Stop", block + "; exit 1", "", "", sessions.NotBlocked},
		{"Stop", "exit 2", "Stop hook requested continuation", "", sessions.SentBack},
		{"Stop", "echo no >&2; exit 3", "", "", sessions.NotBlocked},
		{"PreToolUse", says("systemMessage", "hi"), "", "hi", sessions.NotBlocked},
		{"PreCompact", "printf no >&2; exit 2", "", "no", sessions.NotBlocked},
	} {
		f := st.Fire(t, droid.Agent{}, on(c.event, c.command), sessions.Shot{Event: c.event})
		st.Equal(t, c.event+" "+c.command, [3]string{f.Heard(), strings.Join(f.Notices, ""), string(f.Verdict())}, [3]string{c.heard, c.shown, string(c.verdict)})
	}
}

func TestSubagentStopSendsTheSubDroidBack(t *testing.T) {
	t.Parallel()
	const script = "steps: [{subagent: {task: Look, result: Found}}]"
	f := play(t, on("SubagentStop", "$stop_hook_active || exit 2"), script).Steps[0]
	st.Equal(t, "events", st.Events(f), "PreToolUse SubagentStop SubagentStop PostToolUse")
	st.Equal(t, "the caller hears", f.Heard(), "Found")
	st.Contains(t, "never yielding", play(t, on("SubagentStop", "exit 2"), script).Steps[0].Note, "30 times")
}

func TestMatchersAreUnanchoredJavaScript(t *testing.T) {
	t.Parallel()
	for matcher, want := range map[string]bool{
		"": true, "*": true, "xecut": true, "^(?!Read)": true, "Read|Execute": true,
		"execute": false, "(?i)execute": false, "Read,Execute": false, "Read | Execute": false, "Bash": false, "*Execute": false,
	} {
		st.Equal(t, matcher, droid.Agent{}.Matches(matcher, "Execute"), want)
	}
}

func TestHooksStayInTheStartFolder(t *testing.T) {
	t.Parallel()
	files := st.Files{user: events("PostToolUse", `echo $0 $PWD $FACTORY_PROJECT_DIR $DROID_PLUGIN_ROOT "[$CLAUDE_ENV_FILE]"`).JSON(), "sub/a": ""}
	trace := play(t, files, "cwd: sub\nsteps: [{shell: cd ..}]")
	got := st.Event(t, trace.Steps[0], "PostToolUse").Runs[0].Stdout
	st.Equal(t, "report", strings.ReplaceAll(got, trace.Project, ""), "sh /sub /sub /PLUGIN_ROOT_NOT_EXPANDED_ERROR []\n")
}

func TestPermissionPromptFollowsAutonomy(t *testing.T) {
	t.Parallel()
	const risky = "\nsteps: [{tool: Execute, input: {command: touch made, riskLevel: medium}}]"
	for options, want := range map[string][2]bool{"autonomy: low": {true, true}, "autonomy: low\napprove: true": {true, false}, "autonomy: medium": {}} {
		f := play(t, nil, options+risky).Steps[0]
		st.Equal(t, options+": asked and denied", [2]bool{f.Asked, f.Denied}, want)
	}
}

func TestSearchOptions(t *testing.T) {
	t.Parallel()
	trace := play(t, st.Files{"a.txt": "A.B", "b.txt": "axb"}, `steps:
  - {tool: Glob, input: {patterns: ["*.txt"], excludePatterns: [b.txt]}}
  - {tool: Grep, input: {pattern: a.b, fixed_string: true, case_insensitive: true}}`)
	for _, f := range trace.Steps {
		st.Equal(t, f.Tool, f.Told, "./a.txt")
	}
}

func TestCompactionStartsTheSessionAgain(t *testing.T) {
	t.Parallel()
	files := st.Files{project: strings.Replace(events("SessionStart", "echo rules").JSON(), "[{", `[{"matcher":"compact",`, 1)}
	trace := play(t, files, "steps: [{compact: auto}]")
	st.Equal(t, "at the start", trace.Start.Events[0].Runs[0].Effect, hooks.Skipped)
	st.Equal(t, "after compaction", trace.Steps[0].Heard(), "rules")
}
