package cursor

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"

	"github.com/joho/godotenv"
)

// Cursor is the Cursor editor and its command-line agent.
var Cursor = &Agent{
	profile: hooks.Profile{
		ID: "cursor", Name: "Cursor", Basis: hooks.Documented,
		Folder: ".cursor", ProjectVar: "CURSOR_PROJECT_DIR", MCPFormat: mcpFormat, ReadsFirst: true,
		Markers: []string{".cursor/hooks.json", ".cursor/hooks"},
		Events:  slices.Concat(agentEvents, editorEvents), Tools: toolset, Keys: hooks.SnakeCaseKeys,
		SubagentTool: taskTool, SubagentType: subagentType, SubagentHooksTellParent: true,
	},
	borrowed: hooks.Documented, version: "2026.10.22", versionVar: "CURSOR_VERSION",
	strictOutput: true, readsClaude: true, needsTrust: true,
	joinsContext: true, quietAllow: true, eitherReason: true,
	resolveServer: resolveServer, toolOutput: recordedOutput, deadInPrintMode: []string{subagentStart, subagentStop},

	sources: func(a *Agent, site workspace.Site, root string) []hooks.Source {
		return []hooks.Source{
			source("enterprise", managedFile(site, "cursor", "Cursor"), "", a.readHooks),
			// The folder that the dashboard syncs to is not documented.
			source("team", filepath.Join(site.Home, ".cursor/managed/hooks.json"), "", a.readHooks),
			source(projectScope, filepath.Join(root, ".cursor/hooks.json"), root, a.readHooks),
			source("user", filepath.Join(site.Home, ".cursor/hooks.json"), "", a.readHooks),
			source(projectScope, filepath.Join(root, ".cursor/mcp.json"), "", hooks.ReadServers),
			source("user", filepath.Join(site.Home, ".cursor/mcp.json"), "", hooks.ReadServers),
		}
	},
}

// resolveServer fills in Cursor's variables and reads a server's envFile. That env beats the file is assumed.
func resolveServer(s *hooks.Session, server hooks.Server) (hooks.Server, error) {
	known := map[string]string{
		"workspaceFolder": s.Dir, "workspaceFolderBasename": filepath.Base(s.Dir), "userHome": s.Site.Home,
		"pathSeparator": "/", "/": "/",
	}
	fill := tools.Placeholders(func(name string) (string, bool) {
		if variable, ok := strings.CutPrefix(name, "env:"); ok {
			return s.Env.Get(variable), true
		}
		value, ok := known[name]
		return value, ok
	})
	server = server.RewriteCommand(fill).RewriteEnv(fill)
	if server.EnvFile == "" {
		return server, nil
	}
	data, err := doc.ReadFile(workspace.Abs(s.Dir, fill(server.EnvFile)))
	if err != nil {
		return server, fmt.Errorf("its envFile cannot be read: %w", err)
	}
	env, err := godotenv.UnmarshalBytes(data)
	if err != nil {
		// The library's message quotes the file, which holds secrets.
		return server, fmt.Errorf("its envFile %s should have one NAME=value a line", server.EnvFile)
	}
	maps.Copy(env, server.Env)
	server.Env = env
	return server, nil
}
