package live

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents/copilot"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

var copilotProgram = program{
	command: "copilot", install: "npm install -g @github/copilot", protocol: chatCompletionsAPI{},
	prepare: prepareCopilot, onePrompt: true,
}

//go:embed copilot_observer.bash
var copilotObserver []byte

// copilotRouting variables choose an endpoint or a login, or send reports somewhere.
var copilotRouting = regexp.MustCompile(`^(COPILOT_\w+|(GH|GITHUB)_\w*(TOKEN|HOST)|OTEL_\w+|(?i:(HTTPS?|ALL)_PROXY))$`)

// copilotCLI is the adapter for Copilot CLI.
type copilotCLI struct {
	process proc.Spec
	hooks   []hooks.Hook
	runs    string // the observer's folder
	logged  int    // how many of its runs have been reported

	seen   copilotStep
	denied []hooks.Call
}

func prepareCopilot(in setting) (adapter, error) {
	host, site := in.host, in.host.AgentSite()
	if i := slices.IndexFunc(in.config.Hooks, func(h hooks.Hook) bool { return h.Scope == "policy" }); i >= 0 && site.System != "/" {
		return nil, fmt.Errorf("live mode cannot give Copilot CLI the policy in %s, since it reads only the machine's own%s",
			in.config.Hooks[i].File, instead)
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
	c := &copilotCLI{
		process: proc.Spec{Args: args, Dir: host.Dir(), Env: env}, hooks: in.config.Hooks, runs: filepath.Join(in.scratch, "runs"),
	}
	return c, errors.Join(workspace.WriteFile(observer, copilotObserver, 0o600), os.Mkdir(c.runs, 0o700), copilotHome(host, home))
}

// copilotHome fills the scratch home with no more of the user's than hooks and servers.
func copilotHome(host *hooks.Host, home string) error {
	site := host.AgentSite()
	user, settings := copilot.UserFolder(site), doc.Object()
	for _, m := range hooks.Peek(site, filepath.Join(user, "settings.json"), "").Root.Fields() {
		if m.Key == "hooks" || m.Key == "disableAllHooks" {
			settings = settings.With(m.Key, m.Value)
		}
	}
	trusted := doc.Object("trustedFolders", doc.Array(workspace.Top(host.Dir())))
	if host.Options.Untrusted {
		trusted = doc.Object()
	}
	return errors.Join(
		workspace.WriteFile(filepath.Join(home, "settings.json"), []byte(settings.JSON()), 0o600),
		workspace.WriteFile(filepath.Join(home, "config.json"), []byte(trusted.JSON()), 0o600),
		os.Symlink(filepath.Join(user, "hooks"), filepath.Join(home, "hooks")),
		os.Symlink(filepath.Join(user, "mcp-config.json"), filepath.Join(home, "mcp-config.json")),
	)
}

func (c *copilotCLI) spec(prompt string) proc.Spec {
	spec := c.process
	spec.Args = append(slices.Clone(spec.Args), "--prompt="+prompt)
	return spec
}

func (*copilotCLI) typed(string) string { return "" }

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

func (c *copilotCLI) denials() []hooks.Call { return c.denied }
