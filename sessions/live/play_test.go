package live_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/live"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func request(t *testing.T, files sessiontest.Files, script string) sessions.Request {
	t.Helper()
	r := sessions.Request{Agent: claude.Agent{}, Site: sessiontest.Project(t, files).Sealed()}
	sessiontest.Must(t, doc.Decode("script.yaml", []byte(script), &r.Script))
	return r
}

// standIn makes a shell script the program that live mode finds.
func standIn(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "claude")
	sessiontest.Must(t, workspace.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755))
	t.Setenv(live.PathVariable(claude.Agent{}), path)
	return path
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("want an error with %q, got %v", words, err)
	}
}

func TestFindingTheProgram(t *testing.T) {
	program := standIn(t, "exit 0")
	t.Setenv("PATH", t.TempDir())
	for _, named := range []string{"", "claude", program + "-gone", filepath.Dir(program)} {
		t.Setenv(live.PathVariable(claude.Agent{}), named)
		_, err := live.Find(claude.Agent{})
		if wantError(t, err, live.PathVariable(claude.Agent{})); !errors.Is(err, live.ErrNotInstalled) {
			t.Errorf("with %q: %v is not ErrNotInstalled", named, err)
		}
	}
	t.Setenv(live.PathVariable(claude.Agent{}), "")
	t.Setenv("PATH", filepath.Dir(program))
	if found, err := live.Find(claude.Agent{}); found != program {
		t.Errorf("found %q on PATH, error %v", found, err)
	}
}

func TestWhatCannotBePlayedLiveIsRefused(t *testing.T) {
	standIn(t, "exit 1")
	const plain = "steps: [{say: Done.}]"
	otherAgent, chosenHooks := request(t, nil, plain), request(t, nil, plain)
	otherAgent.Agent, chosenHooks.Only = droid.Agent{}, []hooks.Hook{}
	managed := `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`
	for words, r := range map[string]sessions.Request{
		"only, not Droid":    otherAgent,
		"only the hooks in":  chosenHooks,
		"within a subagent":  request(t, nil, "steps: [{subagent: {task: One., steps: [{subagent: Two.}]}}]"),
		"nobody can approve": request(t, nil, "mode: interactive\napprove: true\n"+plain),
		"managed settings": request(t, sessiontest.Files{
			"/etc/claude-code/managed-settings.json": managed, "/Library/Application Support/ClaudeCode/managed-settings.json": managed,
		}, plain),
	} {
		_, err := live.Play(t.Context(), r)
		wantError(t, err, words)
	}
}

func TestAProgramThatFailsIsQuoted(t *testing.T) {
	for script, words := range map[string]string{
		"echo 'unknown option' >&2; exit 1":                                  "unknown option",
		`echo '{"type":"result","is_error":true,"result":"no credit"}'; cat`: "no credit",
		"echo not json": "ended early",
	} {
		standIn(t, script)
		_, err := live.Play(t.Context(), request(t, nil, "steps: [{shell: ls}]"))
		wantError(t, err, words)
	}
}

func TestTheProgramGetsNothingOfTheUsersButTheirHooks(t *testing.T) {
	standIn(t, `{ env; echo "$@"; find "$HOME" -type f -exec cat {} +; } > seen.txt`)
	r := request(t, sessiontest.Files{
		"~/.claude/.credentials.json": "private",
		"~/.claude.json":              `{"primaryApiKey": "private"}`,
		"~/.claude/settings.json": `{"env": {"A": "private"}, "apiKeyHelper": "private", "disableAllHooks": false, "permissions": {"deny": ["WebFetch"]},
			"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "my-hook"}]}]}}`,
	}, "env: {ANTHROPIC_AUTH_TOKEN: private, FROM_SCRIPT: kept}\nsteps: []")
	for _, name := range []string{"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN", "AWS_PROFILE", "HTTPS_PROXY"} {
		t.Setenv(name, "private")
	}
	t.Setenv("HOME", r.Site.Home)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(r.Site.Home, ".claude"))
	r.Site = workspace.InPlace(r.Site.Project)
	_, err := live.Play(t.Context(), r)
	wantError(t, err, "ended early")

	data, err := os.ReadFile(filepath.Join(r.Site.Project, "seen.txt"))
	sessiontest.Must(t, err)
	seen := strings.ReplaceAll(string(data), "/private/", "/") // where macOS keeps temporary folders
	if strings.Contains(seen, "private") {
		t.Errorf("something private was passed on:\n%s", seen)
	}
	for _, words := range []string{"my-hook", "WebFetch", "disableAllHooks", "FROM_SCRIPT=kept", "ANTHROPIC_BASE_URL=http://127.0.0.1:", "DISABLE_TELEMETRY=1"} {
		if !strings.Contains(seen, words) {
			t.Errorf("the program did not get %q", words)
		}
	}
}

func TestAnotherVersionOfTheProgramIsNamed(t *testing.T) {
	const rejects = `echo '{"type":"result"}'`
	pinned := claude.Agent{}.Profile().Version
	warnings := func() string {
		trace, err := live.Play(t.Context(), request(t, nil, "steps: []"))
		sessiontest.Must(t, err)
		return strings.Join(trace.Warnings, "\n")
	}
	for said, want := range map[string]string{
		pinned + " (Claude Code)": "", "9.0.1 (Claude Code)": "This is Claude Code 9.0.1", "what?": "does not say its version",
	} {
		standIn(t, `[ "$1" != --version ] || exec echo '`+said+"'\n"+rejects)
		if got := warnings(); !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("a program that says %q got the warning %q", said, got)
		}
	}
	folder := filepath.Join(t.TempDir(), "node_modules/claude")
	sessiontest.Must(t, workspace.WriteFile(folder+"/package.json", []byte(`{"version": "8.0.2-linux"}`), 0o644))
	sessiontest.Must(t, workspace.WriteFile(folder+"/bin/claude", []byte("#!/bin/sh\n"+rejects), 0o755))
	t.Setenv(live.PathVariable(claude.Agent{}), folder+"/bin/claude")
	if got := warnings(); !strings.Contains(got, "8.0.2, and hooklab's rules were checked against "+pinned) {
		t.Errorf("a program from npm got the warning %q", got)
	}
}

func TestARequestThatCannotBeKeptBackIsRefused(t *testing.T) {
	standIn(t, "exit 1")
	const (
		events = `{"PreToolUse": [{"hooks": [{"type": "http", "url": "http://127.1:1/", "onFailure": "block"}]}]}`
		skill  = "---\nhooks: " + events + "\n---\n"
	)
	for words, r := range map[string]sessions.Request{
		"adds its own allowedHttpHookUrls": request(t, sessiontest.Files{
			".claude/settings.json": `{"hooks": ` + events + `}`, ".claude/settings.local.json": `{"allowedHttpHookUrls": ["*"]}`,
		}, "steps: []"),
		"onFailure would then block": request(t, sessiontest.Files{".claude/skills/s/SKILL.md": skill}, "steps: []"),
		"cannot answer":              request(t, sessiontest.Files{".claude/skills/s/SKILL.md": skill}, "answers: [{output: x}]\nsteps: []"),
	} {
		_, err := live.Play(t.Context(), r)
		wantError(t, err, words)
	}
}
