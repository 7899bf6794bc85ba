package cursor

import (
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
		Markers: []string{".cfactory/hooks.json", ".cfactory/hooks", ".cfactory/plugins", ".cfactory/plugin"},
		Events:  assumed(agentEvents), Tools: toolset, Keys: hooks.SnakeCaseKeys, PluginHooks: pluginHooks(),
		SubagentTool: taskTool, SubagentType: subagentType, SubagentHooksTellParent: true,
	},
	borrowed: hooks.Assumed, version: "1", versionVar: "CFACTORY_VERSION",
	highestWins: true, enforced: enforced, toolOutput: documentedOutput,
	plugins: olderHooks,

	sources: func(a *Agent, site workspace.Site, root string) []hooks.Source {
		all := []hooks.Source{source(managedScope, managedFile(site, "cfactory", "cfactory"), "", a.readHooks)}
		for _, cache := range organisations(site) {
			all = append(all, source(organisationScope, filepath.Join(cache, "hooks/hooks.json"), "", a.readHooks))
		}
		return append(all,
			source(projectScope, filepath.Join(root, ".cfactory/hooks.json"), root, a.readHooks),
			source("cursor", filepath.Join(root, ".cursor/hooks.json"), root, a.readHooks),
			source("global", filepath.Join(site.Home, ".config/cfactory/hooks.json"), "", a.readHooks),
			a.unread("user", filepath.Join(site.Home, ".cursor/hooks.json"), "~/.config/cfactory/hooks.json"),
			source(projectScope, filepath.Join(root, ".cfactory/mcp.json"), "", hooks.ReadServers),
			source("cursor", filepath.Join(root, ".cursor/mcp.json"), "", hooks.ReadServers),
			source("global", filepath.Join(site.Home, ".config/cfactory/mcp.json"), "", hooks.ReadServers),
		)
	},
}

// assumed marks the events whose matchers only Cursor's pages describe.
func assumed(events []hooks.EventSpec) (marked []hooks.EventSpec) {
	for _, event := range events {
		if event.Name != beforeShell {
			event.Basis = hooks.Assumed
		}
		marked = append(marked, event)
	}
	return marked
}

// organisations lists the caches that org sync has filled.
func organisations(site workspace.Site) (caches []string) {
	dir := filepath.Join(site.Home, ".cache/cfactory/org")
	entries, _ := site.Files.ReadDir(dir)
	for _, entry := range entries {
		caches = append(caches, filepath.Join(dir, entry.Name()))
	}
	return caches
}

// enforced takes a config.json in the cache for the answer of /api/config.
func enforced(s *hooks.Session) bool {
	return s.Options.Enforce || slices.ContainsFunc(organisations(s.Site), func(cache string) bool {
		config := hooks.Peek(s.Site, filepath.Join(cache, "config.json"), organisationScope).Root
		return config.Get("hooks", "enforce").True() || config.Get("cfactory.org.hooks.enforce").True()
	})
}

// publish adds what a program with plugins shows of an event: its plugin hooks, and each run's hooks.run state.
func (a *Agent) publish(event *hooks.Event, answers []*hooks.Answer) {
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
		said.State = stateOf(*said)
	}
}

func stateOf(said hooks.Answer) string {
	switch {
	case said.Verdict == deny:
		return "denied"
	case said.Effect == hooks.Failed || said.Exit != 0:
		return "error"
	}
	return "success"
}
