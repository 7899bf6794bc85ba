package hooks

import "hooklab/sessions/workspace"

// Extensible is an Agent whose hooks also come in folders that people pass around: plugins and skills.
type Extensible interface {
	// Offered lists the folders of the plugins that the project is, or that it offers as a marketplace.
	// It leaves out those that the agent's settings turn on or off.
	Offered(site workspace.Site) []string
	// IsPlugin reports whether a folder has any part of a plugin.
	IsPlugin(site workspace.Site, dir string) bool
	// Bundles loads each plugin and skill among a project's files, whether or not anything turns it on.
	Bundles(site workspace.Site, files []string) []Bundle
}

// Bundle is one plugin, skill or subagent, or the list of a marketplace.
type Bundle struct {
	Kind, Name string
	Path       string // relative to the project
	Config     Config
}

// Unexamined is a file that has or may have hooks, which could not be looked at.
type Unexamined struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}
