package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/agents/codex"
	"hooklab/sessions/live"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestCodexGetsNothingOfTheUsersButTheirHooks(t *testing.T) {
	if shell := codex.AccountShell(workspace.Site{System: "/"}); !strings.HasSuffix(shell, "bash") && !strings.HasSuffix(shell, "zsh") {
		sessiontest.Skip(t, "the account's shell is "+shell)
	}
	r := request(t, sessiontest.Files{
		"~/.codex/auth.json": "personal",
		"~/.codex/config.toml": "model_provider = 'personal'\nnotify = ['personal']\nprojects.'/personal'.trust_level = 'trusted'\n" +
			"hooks.Stop = [{hooks = [{type = 'command', command = 'my-hook', timeout = 5}]}]\nmcp_servers.far.url = 'http://127.0.0.1:1'\n",
	}, "env: {OPENAI_API_KEY: personal, https_proxy: personal, FROM_SCRIPT: kept}\nsteps: []")
	r.Agent, r.Site.Env = codex.Agent{}, r.Site.Env.With("CODEX_API_KEY", "personal")
	t.Setenv(live.PathVariable(r.Agent), standIn(t, `{ env; echo "$@"; cat "$CODEX_HOME"/*; } > seen.txt`))
	_, err := live.Play(t.Context(), r)
	wantError(t, err, "ended early")

	seen, err := os.ReadFile(filepath.Join(r.Site.Project, "seen.txt"))
	if sessiontest.Must(t, err); strings.Contains(string(seen), "personal") {
		t.Errorf("something personal was passed on:\n%s", seen)
	}
	for _, words := range []string{"my-hook", "timeout = 5\n", "FROM_SCRIPT=kept", `base_url="http://127.0.0.1:`, `"far"={enabled=false}`} {
		sessiontest.Contains(t, "what it got", string(seen), words)
	}
}
