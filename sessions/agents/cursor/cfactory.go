package cursor

import (
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	managedScope      = "managed"
	organisationScope = "organisation"
)

// CFactory reads Cursor's format from its own places, and has plugins beside it.
var CFactory = &Agent{
	profile: hooks.Profile{
		ID: "cfactory", Name: "CFactory", Basis: hooks.Documented,
		Folder: ".cfactory", ProjectVar: "CFACTORY_PROJECT_DIR", MCPFormat: mcpFormat,
		Markers: []string{".cfactory/hooks.json", ".cfactory/hooks"},
		Events:  agentEvents, Tools: toolset,
	},
	borrowed: hooks.Assumed, version: "1", versionVar: "CFACTORY_VERSION",
	highestWins: true, enforced: enforced, toolOutput: documentedOutput,
	plugins: map[string]string{
		preToolUse: "tool.execute.before", postToolUse: "tool.execute.after", beforePrompt: "chat.message",
		preCompact: "experimental.session.compacting", afterResponse: "experimental.text.complete",
	},

	sources: func(site workspace.Site, root string) []source {
		all := []source{beside(managedScope, managedFile(site, "cfactory", "cfactory"))}
		for _, cache := range organisations(site) {
			all = append(all, beside(organisationScope, filepath.Join(cache, "hooks/hooks.json")))
		}
		return append(all,
			source{scope: projectScope, path: filepath.Join(root, ".cfactory/hooks.json"), dir: root},
			source{scope: "cursor", path: filepath.Join(root, ".cursor/hooks.json"), dir: root},
			beside("global", filepath.Join(site.Home, ".config/cfactory/hooks.json")),
			source{scope: "user", path: filepath.Join(site.Home, ".cursor/hooks.json"), movesTo: "~/.config/cfactory/hooks.json"},
		)
	},
	serverFiles: func(site workspace.Site, root string) []source {
		return []source{
			beside(projectScope, filepath.Join(root, ".cfactory/mcp.json")),
			beside("cursor", filepath.Join(root, ".cursor/mcp.json")),
			beside("global", filepath.Join(site.Home, ".config/cfactory/mcp.json")),
		}
	},
}

// organisations lists the caches that org sync has filled.
func organisations(site workspace.Site) (caches []string) {
	dir := filepath.Join(site.Home, ".cache/cfactory/org")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		caches = append(caches, filepath.Join(dir, entry.Name()))
	}
	return caches
}

// enforced takes a config.json in the cache for the answer of /api/config.
func enforced(host *hooks.Host) bool {
	return host.Options.Enforce || slices.ContainsFunc(organisations(host.Site), func(cache string) bool {
		config := hooks.Peek(host.Site, filepath.Join(cache, "config.json"), organisationScope).Root
		return config.Get("hooks", "enforce").True() || config.Get("cfactory.org.hooks.enforce").True()
	})
}

// publish adds what a program with plugins shows of an event: its plugin hooks, and each run's hooks.run state.
func (a *Agent) publish(event *hooks.Event, answers []*answer) {
	if a.plugins == nil {
		return
	}
	event.PluginHooks = []string{event.Name}
	if also := a.plugins[event.Name]; also != "" {
		event.PluginHooks = append(event.PluginHooks, also)
	}
	for _, run := range event.Runs {
		run.State = "skipped"
		if run.Effect == hooks.NotRun {
			run.State = "start" // how it would end is not known
		}
	}
	for _, said := range answers {
		switch {
		case said.decision == deny:
			said.State = "denied"
		case said.Effect == hooks.Failed || said.Exit != 0:
			said.State = "error"
		default:
			said.State = "success"
		}
	}
}
