package live

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/agents/copilot"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

var copilotProgram = program{
	command: "copilot", install: "npm install -g @github/copilot", protocol: chatCompletionsAPI,
	prepare: prepareCopilot, onePrompt: true,
}

//go:embed copilot_observer.bash
var copilotObserver []byte

// copilotRouting variables choose an endpoint or a login, or send reports somewhere.
var copilotRouting = regexp.MustCompile(`^(COPILOT_\w+|(GH|GITHUB)_\w*(TOKEN|HOST)|OTEL_\w+|(?i:(HTTPS?|ALL)_PROXY))$`)

// copilotCLI is the adapter for Copilot CLI.
type copilotCLI struct {
	base
	hooks  []hooks.Hook
	runs   string // the observer's folder
	logged int    // how many of its runs have been reported

	seen copilotStep
}

func prepareCopilot(in setting) (adapter, error) {
	host, site := in.host, in.host.AgentSite()
	if err := in.refuseManaged("policy", "Copilot CLI the policy"); err != nil {
		return nil, err
	}
	// The program unpacks a quarter of a gigabyte at its first start, so it keeps its usual cache.
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("live mode needs a cache folder for Copilot CLI: %w", err)
	}
	observer, home := filepath.Join(in.scratch, "observer.bash"), filepath.Join(in.scratch, ".copilot")
	env := passedOn(host, copilotRouting).With("HOME", site.Home, "BASH_ENV", observer,
		"HOOKLAB_USER_FOLDER", copilot.UserFolder(site),
		"COPILOT_HOME", home, "COPILOT_CACHE_HOME", filepath.Join(cache, "copilot"),
		"COPILOT_OFFLINE", "true", "COPILOT_AUTO_UPDATE", "false", "COPILOT_MODEL", "scripted",
		"COPILOT_PROVIDER_BASE_URL", in.model.url+"/v1", "COPILOT_PROVIDER_API_KEY", in.model.key)
	args := []string{"--output-format=json", "--no-auto-update", "--disable-builtin-mcps", "--disable-client-telemetry"}
	if copilot.AllowsAll(host.Options) {
		args = append(args, "--allow-all-tools")
	}
	for _, server := range in.config.Servers {
		if server.Command == "" {
			args = append(args, "--disable-mcp-server="+server.Name)
		}
	}
	c := &copilotCLI{hooks: in.config.Hooks, runs: filepath.Join(in.scratch, "runs")}
	c.process = proc.Spec{Args: args, Dir: host.Dir(), Env: env}
	return c, errors.Join(workspace.WriteFile(observer, copilotObserver, 0o600), os.Mkdir(c.runs, 0o700), copilotHome(host, home))
}

// copilotHome fills the scratch home with no more of the user's than hooks and servers.
func copilotHome(host *hooks.Host, home string) error {
	site := host.AgentSite()
	user := copilot.UserFolder(site)
	settings := hooks.Peek(site, filepath.Join(user, "settings.json"), "").Root.Only("hooks", "disableAllHooks")
	trusted := doc.Object("trustedFolders", doc.Array(workspace.Top(host.Dir())))
	if host.Options.Untrusted {
		trusted = doc.Object()
	}
	return errors.Join(
		writeFiles(home, map[string]string{"settings.json": settings.JSON(), "config.json": trusted.JSON()}),
		os.Symlink(filepath.Join(user, "hooks"), filepath.Join(home, "hooks")),
		os.Symlink(filepath.Join(user, "mcp-config.json"), filepath.Join(home, "mcp-config.json")),
	)
}

func (c *copilotCLI) caller(q *request) caller {
	switch kind := q.header.Get("X-Interaction-Type"); {
	case kind == "conversation-subagent":
		c.seen.briefing = cmp.Or(c.seen.briefing, strings.Join(q.texts, "\n"))
		return subagentModel
	case q.hasTools && kind != "conversation-compaction":
		return mainModel
	}
	return otherCaller
}
