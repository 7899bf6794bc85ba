package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/gemini"
	"hooklab/sessions/live"
	"hooklab/sessions/sessiontest"
)

// geminiRequest is request for Gemini CLI, with a stand-in that writes down all that it is given.
func geminiRequest(t *testing.T, files sessiontest.Files, script string) sessions.Request {
	t.Helper()
	r := request(t, files, script)
	r.Agent = gemini.Agent{}
	t.Setenv(live.PathVariable(r.Agent), standIn(t, `{ env; find "$GEMINI_CLI_HOME" -name '*.json' -exec cat {} +; } > seen.txt`))
	return r
}

func TestGeminiGetsNothingOfTheUsersButTheirHooks(t *testing.T) {
	r := geminiRequest(t, sessiontest.Files{
		"~/.gemini/oauth_creds.json": "personal",
		"~/.gemini/settings.json": `{"security": {"auth": {"selectedType": "personal"}},
			"hooks": {"AfterAgent": [{"hooks": [{"type": "command", "command": "my-hook"}]}]}}`,
	}, "env: {GOOGLE_API_KEY: personal, https_proxy: personal, FROM_SCRIPT: kept}\nsteps: []")
	r.Site.Env = r.Site.Env.With("GEMINI_API_KEY", "personal", "GOOGLE_APPLICATION_CREDENTIALS", "personal")
	_, err := live.Play(t.Context(), r)
	wantError(t, err, "ended early")

	seen, err := os.ReadFile(filepath.Join(r.Site.Project, "seen.txt"))
	if sessiontest.Must(t, err); strings.Contains(string(seen), "personal") {
		t.Errorf("something personal was passed on:\n%s", seen)
	}
	for _, words := range []string{"my-hook", "FROM_SCRIPT=kept", "GOOGLE_GEMINI_BASE_URL=http://127.0.0.1:", "usageStatisticsEnabled"} {
		if !strings.Contains(string(seen), words) {
			t.Errorf("the program did not get %q", words)
		}
	}
}

func TestWhatGeminiCannotPlayOfflineIsRefused(t *testing.T) {
	for _, c := range []struct{ settings, script, words string }{
		{`{"privacy": {"usageStatisticsEnabled": true}}`, "steps: []", "sets privacy.usageStatisticsEnabled to true"},
		{`{"security": {"auth": {"selectedType": "vertex-ai"}}}`, "steps: []", "sets security.auth.selectedType"},
		{`{}`, "steps: [{say: Done.}, {prompt: More.}]", "takes one prompt"},
	} {
		_, err := live.Play(t.Context(), geminiRequest(t, sessiontest.Files{".gemini/settings.json": c.settings}, c.script))
		wantError(t, err, c.words)
	}
}
