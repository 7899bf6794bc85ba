package cursor

import (
	"path/filepath"
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Cursor is the Cursor editor and its command-line agent.
var Cursor = &Agent{
	profile: hooks.Profile{
		ID: "cursor", Name: "Cursor", Basis: hooks.Documented,
		Folder: ".cursor", ProjectVar: "CURSOR_PROJECT_DIR", MCPFormat: mcpFormat, ReadsFirst: true,
		Markers: []string{".cursor/hooks.json", ".cursor/hooks"},
		Events:  slices.Concat(agentEvents, editorEvents), Tools: toolset,
	},
	borrowed: hooks.Documented, version: "2026.10.22", versionVar: "CURSOR_VERSION",
	strictOutput: true, readsClaude: true, needsTrust: true,
	joinsContext: true, quietAllow: true, eitherReason: true,
	resolveServer: resolveServer, toolOutput: recordedOutput, deadInPrintMode: []string{subagentStart, subagentStop},

	sources: func(site workspace.Site, root string) []source {
		return []source{
			beside("enterprise", managedFile(site, "cursor", "Cursor")),
			// The folder that the dashboard syncs to is not documented.
			beside("team", filepath.Join(site.Home, ".cursor/managed/hooks.json")),
			{scope: projectScope, path: filepath.Join(root, ".cursor/hooks.json"), dir: root},
			beside("user", filepath.Join(site.Home, ".cursor/hooks.json")),
		}
	},
	serverFiles: func(site workspace.Site, root string) []source {
		return []source{
			beside(projectScope, filepath.Join(root, ".cursor/mcp.json")),
			beside("user", filepath.Join(site.Home, ".cursor/mcp.json")),
		}
	},
}
