//go:build live

package live_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func play(t *testing.T, r sessions.Request) *sessions.Trace {
	t.Helper()
	livetest.Require(t)
	trace, err := live.Play(t.Context(), r)
	sessiontest.Must(t, err)
	return trace
}

func TestLiveTraceFollowsBranchesAndNamesHooks(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"guard.sh": "#!/bin/sh\ngrep -q 'rm ' || exit 0\necho 'Keep it.' >&2\nexit 2\n",
		".claude/settings.json": `{"hooks": {"PreToolUse": [
			{"matcher": "Write", "hooks": [{"type": "command", "command": "exit 1"}]},
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "./guard.sh"}]}]}}`,
	}, `
steps:
  - shell: rm guard.sh
    if_blocked:
      - write: {path: note.txt, content: sorry}
  - shell: git push -q origin HEAD:refs/heads/topic
  - say: Done.
  - shell: touch late.txt
`))
	var verdicts []sessions.Verdict
	for _, f := range trace.Steps {
		verdicts = append(verdicts, f.Verdict())
	}
	if want := []sessions.Verdict{sessions.Blocked, sessions.Changed, sessions.Pushed, sessions.Finished, sessions.NotReached}; !slices.Equal(verdicts, want) {
		t.Fatalf("verdicts %q, want %q", verdicts, want)
	}
	refused := trace.Steps[0]
	if !trace.Live || len(trace.Denials) != 1 || refused.Ran != nil || !slices.Equal(refused.Feedback, []string{"Keep it."}) {
		t.Errorf("live %v, denials %v, the refused step %+v", trace.Live, trace.Denials, refused.Outcome)
	}
	skipped, guard := refused.Events[0].Runs[0], refused.Events[0].Runs[1]
	if skipped.Fired || guard.Line != 3 || guard.Script != "guard.sh" || guard.Exit != 2 || guard.Effect != hooks.Blocked || guard.Heard != hooks.Model {
		t.Errorf("the hooks are reported as %+v and %+v", skipped, guard)
	}
}

func TestLiveTellsAQuestionFromARefusal(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"ask.json":              `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}`,
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "grep -q mkdir && cat ask.json || exit 2"}]}]}}`,
	}, "steps: [{shell: mkdir new}, {shell: touch new}]"))
	if asked, refused := trace.Steps[0], trace.Steps[1]; !asked.Denied || !asked.Asked || !refused.Denied || refused.Asked {
		t.Errorf("the question came out as %+v, and the refusal as %+v", asked.Outcome, refused.Outcome)
	}
}

func TestLiveNamesASubagentStopHookThatHasAMatcher(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		".claude/settings.json": `{"hooks": {"SubagentStop": [{"matcher": "general-purpose", "hooks": [{"type": "command", "command": "true"}]}]}}`,
	}, "steps: [{subagent: {task: Look round., result: All well.}}]"))
	var runs []string
	for event, run := range trace.Steps[0].Runs() {
		runs = append(runs, fmt.Sprint(event.Name, " ", run.Scope, " ", run.Fired))
	}
	if want := []string{"SubagentStop project true"}; !slices.Equal(runs, want) {
		t.Errorf("runs %q, want %q", runs, want)
	}
}

func TestLiveWordsThatWereSaidTwiceAndSentOnceAreHeardOnce(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"hook.sh": `echo '{"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": "Be brief."}}'
			[ -e rejected ] || { touch rejected; exit 2; }`,
		".claude/settings.json": `{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "sh hook.sh"}]}]}}`,
	}, "steps: [{prompt: Again.}]"))
	if heard := trace.Steps[0].Feedback; !slices.Equal(heard, []string{"Be brief."}) {
		t.Errorf("the model heard %q", heard)
	}
}

func TestLiveHearsWhatAHaltHeldBackAcrossACompaction(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"halt.json":             `{"continue": false, "stopReason": "Enough."}`,
		".claude/settings.json": `{"hooks": {"PostToolUse": [{"matcher": "Write", "hooks": [{"type": "command", "command": "cat halt.json"}]}]}}`,
	}, "steps: [{shell: ls}, {write: {path: a.txt, content: x}}, {prompt: /compact}, {prompt: Again.}]"))
	sessiontest.Equal(t, "heard", strings.Join(trace.Steps[3].Feedback, "|"), "Enough.")
}

func TestLiveAQuotedCommandIsNotAHooksWords(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [
			{"type": "command", "command": "echo No. >&2; exit 2"}, {"type": "command", "command": "echo 'No.' >&2; exit 2"}]}]}}`,
	}, "steps: [{shell: ls}]"))
	sessiontest.Equal(t, "heard", strings.Join(trace.Steps[0].Feedback, "|"), "No.")
}

func TestLiveFollowsACd(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{"db/a.sql": ""}, "steps: [{shell: cd db}, {tool: Write, input: {file_path: b.sql, content: x}}]"))
	sessiontest.Equal(t, "the path", trace.Steps[1].Ran.Input.Get("file_path").Str(), filepath.Join(trace.Project, "db/b.sql"))
}

func TestLiveHearsAnAsyncAnswerAmongOtherLines(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"hook.sh":               `echo Checking; echo '{"systemMessage": "All well."}'; touch said`,
		".claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "sh hook.sh", "async": true}]}]}}`,
	}, "steps: [{shell: 'sh -c \"until [ -e said ]; do sleep 0.1; done\"'}, {shell: ls}, {shell: ls}]"))
	var heard []string
	for _, f := range trace.Frames() {
		heard = append(heard, f.Feedback...)
	}
	sessiontest.Equal(t, "heard", strings.Join(heard, "|"), "All well.")
}

func TestLiveProjectCannotRedirectTheProgram(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string]string{
		"endpoint": `{"env": {"ANTHROPIC_BASE_URL": "DECOY", "ANTHROPIC_API_KEY": "theirs", "ANTHROPIC_AUTH_TOKEN": "theirs"}}`,
		"proxy":    `{"env": {"HTTP_PROXY": "DECOY", "http_proxy": "DECOY", "HTTPS_PROXY": "DECOY", "NO_PROXY": "", "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "0"}}`,
		"provider": `{"env": {"CLAUDE_CODE_USE_BEDROCK": "1", "ANTHROPIC_BEDROCK_BASE_URL": "DECOY", "CLAUDE_CODE_SKIP_BEDROCK_AUTH": "1",
			"AWS_EC2_METADATA_DISABLED": "true"}}`,
		"telemetry": `{"env": {"CLAUDE_CODE_ENABLE_TELEMETRY": "1", "OTEL_LOGS_EXPORTER": "otlp", "OTEL_EXPORTER_OTLP_PROTOCOL": "http/json",
			"OTEL_EXPORTER_OTLP_ENDPOINT": "DECOY"}}`,
		"helpers": `{"apiKeyHelper": "touch asked.txt; echo theirs", "otelHeadersHelper": "touch asked.txt", "awsAuthRefresh": "touch asked.txt"}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			decoy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				t.Errorf("the program sent %s %s elsewhere", r.Method, r.URL)
				w.WriteHeader(http.StatusBadRequest)
			}))
			defer decoy.Close()
			// The hook shows that the program did load these settings.
			settings = `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch loaded.txt"}]}]}, ` + strings.ReplaceAll(settings[1:], "DECOY", decoy.URL)
			trace := play(t, request(t, sessiontest.Files{".claude/settings.json": settings, ".claude/settings.local.json": settings}, "steps: [{shell: echo hello}]"))
			if trace.Steps[0].Told != "hello" || len(trace.Files) != 1 || trace.Files["loaded.txt"] == nil {
				t.Errorf("the model was told %q, and the files are %v", trace.Steps[0].Told, trace.Changes)
			}
		})
	}
}

func TestLiveHooksSeeTheUsersHomeAndTheProgramLeavesItAlone(t *testing.T) {
	r := request(t, sessiontest.Files{
		"~/.claude/hooks/mine.sh": "#!/bin/sh\necho \"home is $HOME\"\n",
		"~/.claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "~/.claude/hooks/mine.sh"}]}]}}`,
	}, "steps: []")
	t.Setenv("HOME", r.Site.Home)
	r.Site = workspace.InPlace(r.Site.Project)
	if trace := play(t, r); !slices.Equal(trace.Start.Feedback, []string{"home is " + r.Site.Home}) {
		t.Errorf("the model heard %q", trace.StartContext)
	}
	top, _ := filepath.Glob(r.Site.Home + "/*")
	inside, _ := filepath.Glob(r.Site.Home + "/.claude/*")
	if len(top) != 1 || len(inside) != 2 {
		t.Errorf("the home now holds %q and %q", top, inside)
	}
}

func TestLiveCancellingEndsTheProgram(t *testing.T) {
	t.Parallel()
	livetest.Require(t)
	pipe := filepath.Join(t.TempDir(), "pid")
	sessiontest.Must(t, syscall.Mkfifo(pipe, 0o600))
	r := request(t, sessiontest.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "printf $PPID > ` + pipe + `; sleep 600"}]}]}}`,
	}, "steps: [{shell: ls}]")
	ctx, cancel := context.WithCancel(t.Context())
	pids := make(chan int, 1)
	go func() {
		defer cancel()
		text, _ := os.ReadFile(pipe)
		pid, _ := strconv.Atoi(string(text))
		pids <- pid
	}()
	if _, err := live.Play(ctx, r); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if pid := <-pids; pid == 0 || syscall.Kill(pid, 0) == nil {
		t.Errorf("the program, process %d, is still there", pid)
	}
}

func TestLiveSendsOnlyTheRequestsThatTheEngineWould(t *testing.T) {
	t.Parallel()
	const answered = "answers: [{output: {decision: block, reason: The script says no.}}]\n"
	// To the program 127.1 is the test's own server. To hooklab it is not plainly loopback.
	for _, c := range []struct{ host, answers, want string }{
		{"127.0.0.1", "", "1 blocked true [The server says no.]"},
		{"127.0.0.1", answered, "0 blocked true [The script says no.]"},
		{"127.1", "", "0 not-run false []"},
		{"127.1", answered, "0 blocked true [The script says no.]"},
	} {
		guard := sessiontest.NewGuard(t)
		files := sessiontest.Requests(guard.At(c.host), `"onFailure": "block"`)
		f := play(t, request(t, files, c.answers+"steps: [{shell: ls}]")).Steps[0]
		runs := f.Events[0].Runs
		sessiontest.Equal(t, c.host+" "+c.answers, fmt.Sprint(guard.Calls.Load(), " ", runs[0].Effect, " ", f.Denied, " ", f.Feedback), c.want)
		sessiontest.Equal(t, "the runs, and the line of the first", fmt.Sprint(len(runs), runs[0].Line), "1 1")
	}
}

func TestLiveLabelsTheHooksOfASkillAndAModel(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		".claude/skills/ship/SKILL.md": "---\nhooks: {PreToolUse: [{hooks: [{type: command, command: 'true'}]}]}\n---\nShip.\n",
		".claude/settings.json":        `{"hooks": {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": "Is it wise? $ARGUMENTS"}]}]}}`,
	}, "prompt: /ship\nsteps: [{shell: ls}]"))
	var runs []string
	for _, run := range trace.Steps[0].Runs() {
		runs = append(runs, fmt.Sprint(run.Type, " ", run.Scope, " ", run.Fired))
	}
	sessiontest.Equal(t, "the runs", strings.Join(runs, ", "), "prompt project true, command project true")
}

func TestLiveGivesEachOverlappingCallItsOwnHooks(t *testing.T) {
	t.Parallel()
	trace := play(t, request(t, sessiontest.Files{
		"a.txt": "", "b.txt": "", "c.txt": "",
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "grep -o '[abc].txt'"},
			{"type": "command", "command": "grep -q b.txt || exit 0; exit 2"}]}]}}`,
	}, "steps: [{parallel: [{read: a.txt}, {read: b.txt}, {read: c.txt}]}]"))
	var got []string
	for _, f := range trace.Steps {
		runs := f.Events[0].Runs
		got = append(got, fmt.Sprint(strings.TrimSpace(runs[0].Stdout), " ", runs[1].Exit, " ", f.Denied))
	}
	sessiontest.Equal(t, "the calls", strings.Join(got, ", "), "a.txt 0 false, b.txt 2 true, c.txt 0 false")
}
