package hooks

import "hooklab/sessions/workspace"

// Configurable is an Agent in which what loads depends on how it is started.
type Configurable interface {
	// LoadWith is Load for an agent that is started with some options, such as PluginDirs.
	LoadWith(site workspace.Site, dir string, options Options) Config
}

// Extensible is an Agent whose hooks also come in folders that people pass around: plugins and skills.
type Extensible interface {
	Configurable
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

// Load reads what an agent loads when it starts in dir with some options.
func Load(agent Agent, site workspace.Site, dir string, options Options) Config {
	if configurable, ok := agent.(Configurable); ok {
		return configurable.LoadWith(site, dir, options)
	}
	return agent.Load(site, dir)
}
