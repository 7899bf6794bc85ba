package claude

import (
	"context"
	"path/filepath"
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// stateFile holds the user's MCP servers among the program's own state, so a fault in it is not reported as a hook's.
func stateFile(site workspace.Site) hooks.File {
	return hooks.Peek(site, filepath.Join(site.Home, ".claude.json"), "user")
}

// Trusted reports whether the user has accepted the project's folder, as an interactive session makes them do.
func Trusted(host *hooks.Host) bool {
	return host.Options.Mode == hooks.Interactive || stateFile(host.Site).Root.Get("projects", host.Site.Project, "hasTrustDialogAccepted").True()
}

// allowRules leaves out those that came with a project that is not trusted. Its hooks run either way.
func (c *conversation) allowRules(ctx context.Context) []string {
	allow := c.settings.allow
	own := slices.Concat(AllowedTools(c.host.Options), allow["user"], allow["managed"])
	if len(allow["project"])+len(allow["local"]) == 0 || Trusted(c.host) {
		return slices.Concat(own, allow["project"], allow["local"])
	}
	if tracked, _ := (workspace.Repo{Dir: c.host.Site.Project}).Line(ctx, "ls-files", filepath.Join(c.host.Dir(), ".claude/settings.local.json")); tracked != "" {
		return own
	}
	return append(own, allow["local"]...)
}

func (s *settings) loadServers(site workspace.Site, dir string, layers map[string]hooks.File) {
	user := stateFile(site)
	local := user.Place
	local.Scope = "local"
	s.AddServers(local, user.Root.Get("projects", dir, "mcpServers"))
	project := s.Read(site, filepath.Join(dir, ".mcp.json"), "project", settingsDialect, hooks.Documented)
	servers := project.Root.Get("mcpServers")
	for _, file := range layers {
		for _, name := range file.Root.Get("disabledMcpjsonServers").Strings() {
			servers = servers.Without(name)
		}
	}
	s.AddServers(project.Place, servers)
	s.AddServers(user.Place, user.Root.Get("mcpServers"))
}
