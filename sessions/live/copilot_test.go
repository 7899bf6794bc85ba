package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/agents/copilot"
	"hooklab/sessions/live"
	"hooklab/sessions/sessiontest"
)

func TestCopilotGetsNothingOfTheUsersButTheirHooks(t *testing.T) {
	r := request(t, sessiontest.Files{
		"~/.copilot/config.json":   `{"copilotTokens": {"host": "personal"}}`,
		"~/.copilot/settings.json": `{"model": "personal", "hooks": {"agentStop": [{"bash": "my-hook"}]}}`,
		"~/.copilot/hooks/a.json":  `{"hooks": {"sessionEnd": [{"bash": "my-other-hook"}]}}`,
		".mcp.json":                `{"mcpServers": {"remote": {"type": "http", "url": "http://127.0.0.1:1"}}}`,
	}, "env: {GH_TOKEN: personal, COPILOT_PROVIDER_TYPE: personal, https_proxy: personal, FROM_SCRIPT: kept}\nsteps: []")
	r.Agent = copilot.Agent{}
	r.Site.Env = r.Site.Env.With("GITHUB_TOKEN", "personal", "COPILOT_GITHUB_TOKEN", "personal")
	const writeDown = `{ env; echo "$@"; cat "$COPILOT_HOME"/*.json "$COPILOT_HOME"/hooks/*; } > seen.txt`
	t.Setenv(live.PathVariable(r.Agent), standIn(t, writeDown))
	_, err := live.Play(t.Context(), r)
	wantError(t, err, "ended early")

	seen, err := os.ReadFile(filepath.Join(r.Site.Project, "seen.txt"))
	if sessiontest.Must(t, err); strings.Contains(string(seen), "personal") {
		t.Errorf("something personal was passed on:\n%s", seen)
	}
	for _, words := range []string{
		"my-hook", "my-other-hook", "FROM_SCRIPT=kept", "COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=http://127.0.0.1:",
		"--disable-client-telemetry", "--disable-mcp-server=remote",
	} {
		if !strings.Contains(string(seen), words) {
			t.Errorf("the program did not get %q", words)
		}
	}
}
