package hooks

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Host is what a conversation runs on: a site, and the processes started there.
type Host struct {
	Site    workspace.Site
	Options Options
	Group   *proc.Group
	// Prompt is the first prompt, for an agent that is started with it.
	Prompt string
	// Cap bounds every hook and command, whatever the agent would allow. Zero means no cap.
	Cap time.Duration
	// Only, if not nil, replaces the configured hooks.
	Only []Hook
	// ProjectOnly leaves out the user's own and the managed configuration.
	ProjectOnly bool
	// SkipTool, if not nil, picks the calls whose events are raised though the tool is not carried out.
	SkipTool func(Call) bool
	// PreApproved answers the agent's own questions with yes, and not those that a hook has it ask.
	PreApproved bool
	// Loaded, if not nil, is the configuration, and no file is read for it.
	Loaded *Config
	// StandIn, if not nil, answers in place of every process, so that nothing runs. It is
	// asked for each of an event's hooks, whether or not that hook would fire.
	StandIn func(proc.Spec) proc.Result
	// Instrument, if not nil, rewrites each hook's process just before it starts.
	Instrument func(*Run, proc.Spec) proc.Spec
}

// Dir is the folder that the agent starts in.
func (h *Host) Dir() string { return filepath.Join(h.Site.Project, string(h.Options.Cwd)) }

// WorkDir is the folder that the agent's shell begins its work in.
func (h *Host) WorkDir() string { return filepath.Join(h.Dir(), string(h.Options.Subfolder)) }

// Env is the environment that the agent starts with.
func (h *Host) Env() proc.Env { return h.Site.Env.WithAll(h.Options.Env) }

// AgentSite is the site with the environment that the agent starts with, which may say where its files are.
func (h *Host) AgentSite() workspace.Site {
	site := h.Site
	site.Env = h.Env()
	return site
}

// Load reads an agent's configuration as it is now.
func (h *Host) Load(agent Agent) Config {
	if h.Loaded != nil {
		return *h.Loaded
	}
	site := h.AgentSite()
	if !h.ProjectOnly {
		return agent.Load(site, h.Dir(), h.Options)
	}
	site.Home, site.System = "/nonexistent", "/nonexistent"
	config := agent.Load(site, h.Dir(), h.Options)
	// A variable may still lead to the user's files.
	config.Hooks = slices.DeleteFunc(config.Hooks, func(hook Hook) bool { return filepath.IsAbs(hook.File) && hook.PluginID == "" })
	return config
}

// Run runs a hook or a tool's command, within the cap.
func (h *Host) Run(ctx context.Context, spec proc.Spec) proc.Result {
	if h.StandIn != nil {
		return h.StandIn(spec)
	}
	if h.Caps(spec) {
		spec.Timeout, spec.Linger = h.Cap, 0
	} else if h.Cap > 0 {
		spec.Linger = min(spec.Linger, h.Cap)
	}
	return h.Group.Run(ctx, spec)
}

// Caps reports whether the cap, and not the agent's own limit, bounds a process.
func (h *Host) Caps(spec proc.Spec) bool {
	return h.Cap > 0 && (spec.Timeout == 0 || spec.Timeout > h.Cap)
}
