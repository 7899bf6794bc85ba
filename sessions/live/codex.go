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

	"hooklab/sessions/agents/codex"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

var codexProgram = program{
	command: "codex", install: "npm install -g @openai/codex", protocol: responsesAPI,
	prepare: prepareCodex, onePrompt: true, readsToEnd: true, overflows: true,
	typed: func(prompt string) string { return prompt },
}

//go:embed codex_observer.sh
var codexObserver []byte

var (
	codexProfile = codex.Agent{}.Profile()
	// codexPinned are given on the command line, which outranks every file.
	codexPinned = []string{
		"check_for_update_on_startup=false", `web_search="disabled"`, `cli_auth_credentials_store="file"`,
		`model_provider="scripted"`, "analytics.enabled=false", "feedback.enabled=false",
		`otel={exporter="none", trace_exporter="none", metrics_exporter="none"}`,
		"features={plugins=false, remote_plugin=false, apps=false, tool_suggest=false, api_key_model_discovery=false, " +
			"skill_mcp_dependency_install=false, daemon_auto_start=false, shell_snapshot=false}",
		"skills.bundled.enabled=false",
		// The sandbox puts a .git in each writable folder for a while, and sessions side by side would trip over that.
		"sandbox_workspace_write.exclude_slash_tmp=true",
	}
	// codexRouting variables choose an endpoint or a login, or send reports somewhere.
	codexRouting = regexp.MustCompile(`^((OPENAI|CODEX|OTEL)_\w+|(?i:(HTTPS?|ALL)_PROXY))$`)
)

// codexCLI is the adapter for Codex CLI.
type codexCLI struct {
	base
	config hooks.Config
	runs   string          // the observer's folder
	seen   map[string]bool // the runs in it that have been reported

	started bool
	step    codexStep
}

func prepareCodex(in setting) (adapter, error) {
	host, site, machine := in.host, in.host.AgentSite(), workspace.Site{System: "/"}
	shell := codex.AccountShell(machine)
	if name := filepath.Base(shell); name != "bash" && name != "zsh" {
		return nil, fmt.Errorf("live mode can follow Codex's hooks in bash and zsh, and your account's shell is %s%s", shell, instead)
	}
	if err := in.refuseManaged("managed", "Codex the managed settings"); err != nil {
		return nil, err
	}
	home, temp := filepath.Join(in.scratch, ".codex"), filepath.Join(in.scratch, "tmp")
	observer := filepath.Join(in.scratch, ".zshenv") // the name under which zsh finds it
	c := &codexCLI{config: in.config, runs: filepath.Join(in.scratch, "runs"), seen: map[string]bool{}}
	env := passedOn(host, codexRouting)
	env = env.With("HOME", site.Home, "CODEX_HOME", home, "TMPDIR", temp, "HOOKLAB_KEY", in.model.key,
		"BASH_ENV", observer, "ZDOTDIR", in.scratch, "HOOKLAB_RUNS", c.runs, "HOOKLAB_SHELL", shell, "HOOKLAB_PATH", env.Get("PATH"))
	files, reviewed, err := codex.UserLayer(site, host.Options, home)
	err = errors.Join(err, writeFiles(home, files))
	c.process = proc.Spec{Args: codexArgs(in, reviewed), Dir: host.Dir(), Env: env}
	return c, errors.Join(err, workspace.WriteFile(observer, codexObserver, 0o600), os.Mkdir(c.runs, 0o700), os.Mkdir(temp, 0o700))
}

func codexArgs(in setting, reviewed bool) []string {
	site := in.host.Site
	args := []string{
		"exec", "--json", "--skip-git-repo-check", "--sandbox=workspace-write",
		"--model=" + cmp.Or(in.host.Options.Model, codex.DefaultModel),
	}
	// The engine has no sandbox for commands. With these they can commit and push there too.
	for _, dir := range []string{site.Project, filepath.Join(site.Project, ".git"), site.Origin} {
		if _, err := site.Files.Stat(dir); err == nil {
			args = append(args, "--add-dir="+dir)
		}
	}
	if !reviewed {
		args = append(args, "--dangerously-bypass-hook-trust")
	}
	provider := `model_providers.scripted={name="scripted", base_url="%s/v1", wire_api="responses", env_key="HOOKLAB_KEY"}`
	for _, pinned := range append(slices.Clone(codexPinned), fmt.Sprintf(provider, in.model.url)) {
		args = append(args, "--config="+pinned)
	}
	var remote []string
	for _, server := range in.config.Servers {
		if server.Command == "" {
			remote = append(remote, doc.Value(server.Name).JSON()+"={enabled=false}")
		}
	}
	return append(args, "--config=mcp_servers={"+strings.Join(remote, ", ")+"}", "-")
}
