package live

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"

	"github.com/google/uuid"
)

var claudeProfile = claude.Agent{}.Profile()

var claudeProgram = program{
	command: "claude", install: "npm install -g @anthropic-ai/claude-code", protocol: messagesAPI, prepare: prepareClaude,
	typed: claudePrompt, nests: true,
}

// claudeCode is the adapter for Claude Code.
type claudeCode struct {
	base
	options hooks.Options
	ownURLs *strings.Replacer // of http hooks, for those of their stand-ins

	situation engine.Situation
	seen      reported // in the present step
	cwd       string   // as the program last told the model
	started   map[string]*startedHook
	results   map[string]toolResult // by the call's id
	finished  []*hooks.Run          // hooks whose words may yet reach whoever's turn it is
	foretold  []string              // context that the trace has already, and the next request will carry

	delegation *delegation // while the script's subagent is at work
}

func prepareClaude(in setting) (adapter, error) {
	host := in.host
	if err := in.refuseManaged("managed", "Claude Code the managed settings"); err != nil {
		return nil, err
	}
	if claude.PermissionMode(host.Options) == "bypassPermissions" && os.Geteuid() == 0 {
		return nil, errors.New("as root, Claude Code refuses bypassPermissions, so run this as another user" + instead)
	}
	requests, ownURLs, err := confineRequests(in)
	if err != nil {
		return nil, err
	}
	// Otherwise plan mode has a model judge each command.
	env, settings, err := seal(host, in.scratch, in.model, requests.With("useAutoModeDuringPlan", false))
	c := &claudeCode{
		options: host.Options, ownURLs: ownURLs, situation: engine.Situation{Session: uuid.New()},
		started: map[string]*startedHook{}, results: map[string]toolResult{},
	}
	args := []string{
		"-p", "--permission-mode", claude.PermissionMode(host.Options), "--settings", settings,
		"--session-id", c.situation.Session.String(),
		"--input-format", "stream-json", "--output-format", "stream-json",
		"--verbose", "--include-hook-events", "--include-partial-messages",
	}
	if name := host.Options.Model; name != "" {
		args = append(args, "--model="+name)
	}
	for _, rule := range claude.AllowedTools(host.Options) {
		args = append(args, "--allowedTools="+rule)
	}
	for _, dir := range slices.Concat(host.Site.Plugins, host.Options.PluginDirs) {
		args = append(args, "--plugin-dir="+workspace.Abs(host.Site.Project, dir))
	}
	if err == nil {
		env, err = lendExtensions(in, env)
	}
	c.process = proc.Spec{Args: args, Dir: host.Dir(), Env: env}
	return c, err
}

// lendExtensions lets the program find the user's skills, subagents and plugins from its scratch folder.
func lendExtensions(in setting, env proc.Env) (_ proc.Env, err error) {
	site, config := in.host.AgentSite(), filepath.Join(in.scratch, ".claude")
	for _, name := range []string{"skills", "commands", "agents"} {
		err = errors.Join(err, os.Symlink(filepath.Join(claude.ConfigDir(site), name), filepath.Join(config, name)))
	}
	if !slices.ContainsFunc(in.config.Hooks, func(h hooks.Hook) bool { return h.PluginID != "" }) {
		return env, err
	}
	if site.Files == (workspace.Files{}) {
		return env.With(claude.PluginsVar, claude.PluginsDir(site)), err
	}
	// The program notes each marketplace in its records, and the path of a copy must not enter the user's.
	for _, name := range []string{"known_marketplaces.json", "installed_plugins.json"} {
		if record := hooks.Peek(site, filepath.Join(claude.PluginsDir(site), name), "user").Root; record != nil {
			err = errors.Join(err, workspace.WriteFile(filepath.Join(config, "plugins", name), []byte(record.JSON()), 0o600))
		}
	}
	return env, err
}

func claudePrompt(prompt string) string {
	return doc.Object("type", "user", "message", doc.Object("role", "user", "content", prompt)).JSON() + "\n"
}

func (*claudeCode) marker(q *request) string {
	return doc.Object("type", "control_request", "request_id", q.id, "request", doc.Object("subtype", "mcp_status")).JSON() + "\n"
}

func (c *claudeCode) caller(q *request) caller {
	q.subagent = q.header.Get("X-Claude-Code-Agent-Id")
	switch event, text := question(q); {
	case !q.hasTools && event != "":
		c.noteQuestion(q)
	case strings.Contains(text, "CRITICAL: Respond with TEXT ONLY"):
		q.reply <- reply{text: claude.Summary}
		return served
	case q.subagent != "" && q.hasTools:
		return subagentModel
	// A hook may start a Claude Code of its own, which inherits our address.
	case q.hasTools && q.header.Get("X-Claude-Code-Session-Id") == c.situation.Session.String():
		return mainModel
	}
	return otherCaller
}

var (
	offline = map[string]string{
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_TELEMETRY": "1", "DISABLE_ERROR_REPORTING": "1",
		"DISABLE_AUTOUPDATER": "1",
	}
	// routing variables choose an endpoint, a provider or a login, or send reports somewhere.
	routing = regexp.MustCompile(`^(ANTHROPIC_\w+|CLAUDE_CODE_(USE_|OAUTH_|API_|ENABLE_TELEMETRY)\w*|OTEL_\w+|\w*BETA_TRACING\w*|(?i:(HTTPS?|ALL)_PROXY))$`)
	// alwaysBlank covers a routing variable that is added to the settings while the session runs.
	alwaysBlank = []string{
		"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_UNIX_SOCKET", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_OAUTH_TOKEN",
		"CLAUDE_CODE_ENABLE_TELEMETRY",
		"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY", "CLAUDE_CODE_USE_MANTLE",
		"CLAUDE_CODE_USE_GATEWAY",
		"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy",
	}
	// helpers are the settings that name a command for fetching credentials.
	helpers = []string{"apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper", "proxyAuthHelper"}
)

// seal prepares a scratch home and an environment in which the program can reach only the scripted model.
// The file of settings that it returns outranks the project's.
func seal(host *hooks.Host, home string, model *model, settings *doc.Node) (env proc.Env, settingsFile string, err error) {
	config := filepath.Join(home, ".claude")
	pinned := map[string]string{
		"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": model.key, "CLAUDE_CONFIG_DIR": config, "CLAUDE_CODE_TMPDIR": home,
		// With this, the program ignores an endpoint or a provider in any settings file.
		"CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1",
	}
	maps.Copy(pinned, offline)
	env = passedOn(host, routing).WithAll(pinned).With("HOME", home, "XDG_RUNTIME_DIR", home)
	if host.Site.Home != proc.Inherited().Get("HOME") {
		env = env.With("HOME", host.Site.Home) // a scratch home already, and the one that ~ should mean
	}
	trust := doc.Object("hasTrustDialogAccepted", claude.Trusted(host.AgentSite(), host.Options))
	state := doc.Object("projects", doc.Object(host.Site.Project, trust))

	// The program has found its own files by the time it reads this, and hooks need the site's home.
	variables := doc.Object("HOME", host.Site.Home)
	for _, name := range append(projectRouting(host), alwaysBlank...) {
		variables = variables.With(name, "")
	}
	for name, value := range pinned {
		variables = variables.With(name, value)
	}
	settings = settings.With("env", variables)
	for _, key := range helpers {
		settings = settings.With(key, "")
	}
	return env, filepath.Join(home, "pinned.json"), writeFiles(home, map[string]string{
		"pinned.json":           settings.JSON(),
		".claude/settings.json": claude.UserLayer(host.AgentSite()).JSON(),
		".claude/.claude.json":  state.JSON(),
	})
}

// projectRouting lists the routing variables that the project's settings hold.
func projectRouting(host *hooks.Host) (names []string) {
	for _, file := range []string{"settings.json", "settings.local.json"} {
		settings := hooks.Peek(host.Site, filepath.Join(host.Dir(), ".claude", file), "project")
		for _, variable := range settings.Root.Get("env").Fields() {
			if routing.MatchString(variable.Key) {
				names = append(names, variable.Key)
			}
		}
	}
	return names
}
