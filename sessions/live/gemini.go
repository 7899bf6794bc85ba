package live

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/agents/gemini"
	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

var geminiProgram = program{
	command: "gemini", install: "npm install -g @google/gemini-cli", protocol: generateContentAPI,
	prepare: prepareGemini, onePrompt: true,
}

//go:embed gemini_observer.cjs
var geminiObserver []byte

// geminiMarker is a hook that does nothing. With it on every event, the observer sees each event's payload.
const geminiMarker = ": hooklab"

var (
	geminiProfile = gemini.Agent{}.Profile()
	geminiOffline = doc.Object(
		"privacy", doc.Object("usageStatisticsEnabled", false),
		"general", doc.Object("enableAutoUpdate", false, "enableAutoUpdateNotification", false),
		"telemetry", doc.Object("enabled", false),
		"tools", doc.Object("useRipgrep", false),
		"security", doc.Object("auth", doc.Object("selectedType", "gemini-api-key")),
	)
	// geminiUnpinned are the offline settings that no variable can hold against a file that outranks the user's.
	geminiUnpinned = []string{"privacy.usageStatisticsEnabled", "tools.useRipgrep", "security.auth.selectedType"}
	// geminiRouting variables choose an endpoint or a login, or send reports somewhere.
	geminiRouting = regexp.MustCompile(`^(GOOGLE_\w+|GEMINI_(API|CLI|TELEMETRY|SANDBOX)\w*|OTEL_\w+|(?i:(HTTPS?|ALL)_PROXY))$`)
	// geminiBlank are set to nothing, so that no .env file can set them.
	geminiBlank = []string{
		"GOOGLE_API_KEY", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_GCA", "GOOGLE_GENAI_API_VERSION",
		"GEMINI_API_KEY_AUTH_MECHANISM", "GEMINI_CLI_CUSTOM_HEADERS",
		"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy",
	}
)

// geminiCLI is the adapter for Gemini CLI.
type geminiCLI struct {
	base
	log    string            // the observer's, a line for each hook that has ended
	logged int               // how many of its lines have been reported
	home   *strings.Replacer // puts the user's home for the scratch one

	rules *engine.Conversation // of the first step, since the program loads its hooks once
	exit  int
}

func prepareGemini(in setting) (adapter, error) {
	host, site := in.host, in.host.AgentSite()
	system := gemini.SystemSettings(site)
	for _, path := range []string{filepath.Join(host.Dir(), ".gemini/settings.json"), system} {
		file := hooks.Peek(site, path, "")
		for _, key := range geminiUnpinned {
			keys := strings.Split(key, ".")
			if set := file.Root.Get(keys...); set != nil && set.Text != geminiOffline.Get(keys...).Text {
				return nil, fmt.Errorf("live mode cannot keep Gemini CLI offline while %s sets %s to %s; remove that%s",
					file.File, key, set.JSON(), strings.Replace(instead, ";", ", or", 1))
			}
		}
	}
	observer := filepath.Join(in.scratch, "observer.cjs")
	env := passedOn(host, geminiRouting)
	for _, name := range geminiBlank {
		env = env.With(name, "")
	}
	env = env.With("HOME", site.Home, "GEMINI_CLI_HOME", in.scratch, "GEMINI_CLI_SYSTEM_SETTINGS_PATH", system,
		"GEMINI_API_KEY", in.model.key, "GOOGLE_GEMINI_BASE_URL", in.model.url, "GEMINI_FORCE_FILE_STORAGE", "true",
		"GEMINI_TELEMETRY_ENABLED", "false", "GEMINI_SANDBOX", "false", "NO_COLOR", "1",
		"GEMINI_CLI_NO_RELAUNCH", "true", // or it loads itself twice, only to get a larger heap
		"HOOKLAB_NODE_OPTIONS", env.Get("NODE_OPTIONS"), "NODE_OPTIONS", "--require "+strconv.Quote(observer))
	args := []string{
		"--model=" + cmp.Or(host.Options.Model, gemini.DefaultModel), "--output-format=stream-json",
		"--approval-mode=" + gemini.ApprovalMode(host.Options),
		"--allowed-mcp-server-names=hooklab", // with no name at all, remote servers would be allowed too
	}
	for _, server := range in.config.Servers {
		if server.Command != "" && gemini.Approves(host.Options, server) { // to name a server also approves its tools
			args = append(args, "--allowed-mcp-server-names="+server.Name)
		}
	}
	g := &geminiCLI{log: observer + ".log", home: strings.NewReplacer(in.scratch, site.Home)}
	g.process = proc.Spec{Args: args, Dir: host.Dir(), Env: env}
	return g, errors.Join(workspace.WriteFile(observer, geminiObserver, 0o600), geminiHome(in))
}

// geminiHome fills the scratch home with the offline settings, and with no more of the user's than hooks and servers.
func geminiHome(in setting) error {
	site := in.host.AgentSite()
	path := filepath.Join(gemini.UserFolder(site), "settings.json")
	if i := slices.IndexFunc(in.config.Dropped, func(d hooks.Dropped) bool {
		return d.File == site.Show(path) && d.Fault == hooks.BadSyntax
	}); i >= 0 {
		return fmt.Errorf("%s is broken. %s %s", path, in.config.Dropped[i].Reason, in.config.Dropped[i].Fix)
	}
	user := hooks.Peek(site, path, "user").Root
	settings := geminiOffline.Merge(user.Only("hooksConfig", "mcpServers"))
	events := user.Get("hooks")
	marker := doc.Object("hooks", doc.Array(doc.Object("type", hooks.CommandType, "command", geminiMarker)))
	for _, name := range geminiProfile.EventNames() {
		groups := slices.Clone(events.Get(name).Elements())
		if lone := events.Get(name); lone.Is(doc.Map) {
			groups = append(groups, lone)
		}
		events = events.With(name, doc.Array(append(groups, marker)...))
	}
	files := map[string]string{"settings.json": settings.With("hooks", events).JSON()}
	if !in.host.Options.Untrusted {
		files["trustedFolders.json"] = doc.Object(site.Project, "TRUST_FOLDER").JSON()
	}
	for _, hook := range in.config.Hooks {
		if hook.Plugin != "" {
			link := filepath.Join("extensions", filepath.Base(hook.Plugin), ".gemini-extension-install.json")
			files[link] = doc.Object("type", "link", "source", hook.Plugin).JSON()
		}
	}
	return writeFiles(filepath.Join(in.scratch, ".gemini"), files)
}

func (*geminiCLI) caller(q *request) caller {
	switch {
	case geminiHandBack(q) != nil:
		return subagentModel
	case q.hasTools:
		return mainModel
	}
	return otherCaller
}

// geminiHandBack makes the call by which a subagent gives its result. It is nil for any other caller.
func geminiHandBack(q *request) func(result string) hooks.Call {
	const tool = "complete_task"
	i := slices.IndexFunc(q.declared, func(d *doc.Node) bool { return d.Get("name").Str() == tool })
	if i < 0 {
		return nil
	}
	return func(result string) hooks.Call {
		if q.declared[i].Get("parametersJsonSchema", "properties", "result", "type").Str() == "object" {
			return hooks.Call{Tool: tool, Input: doc.Object("result", doc.Object("response", result))}
		}
		return hooks.Call{Tool: tool, Input: doc.Object("result", result)}
	}
}
