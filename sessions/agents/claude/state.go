package claude

import (
	"path/filepath"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// stateFile holds the user's MCP servers among the program's own state, so a fault in it is not reported as a hook's.
func stateFile(site workspace.Site) hooks.File {
	return hooks.Peek(site, filepath.Join(site.Home, ".claude.json"), "user")
}

// Trusted reports whether the user has accepted the project's folder, as an interactive session makes them do.
// Until then the allow rules in its shared settings count for nothing. Its hooks run either way.
func Trusted(host *hooks.Host) bool {
	return host.Options.Mode == hooks.Interactive || stateFile(host.Site).Root.Get("projects", host.Site.Project, "hasTrustDialogAccepted").True()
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
