// Package playground explores any project's hooks: a built-in sample's, a lab's or the user's own.
package playground

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/playground/inventory"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Project is something with hooks, seen through one agent.
type Project struct {
	Name  string
	Agent hooks.Agent
	// Site is the project where it lies, to read and edit. It is zero for a built-in configuration.
	Site    workspace.Site
	NewCopy labs.Copier
	// Own marks the user's own folder, whose commands run only with consent.
	Own bool

	original *workspace.Original // of the user's own folder
	inPlace  bool
	narrowed bool        // the user has named its plugins, so others that it holds are no concern
	aside    labs.Copier // if it is in place, what still makes copies
	// copierFor is set for a project that has other files for each agent.
	copierFor func(hooks.Agent) labs.Copier
	// newReusable, if set, makes a copy that knows when the project has changed.
	newReusable func() reusable
}

// OfWorkspace is a lab's workspace, or an editable copy of a built-in configuration.
func OfWorkspace(name string, w labs.Workspace, agent hooks.Agent) Project {
	newReusable := func() reusable { return &smallCopy{newCopy: w.NewCopy, source: w.Stamp} }
	return Project{Name: name, Agent: agent, Site: w.Sealed(), NewCopy: w.NewCopy, newReusable: newReusable}
}

// OfScene is one configuration of a built-in session.
func OfScene(scene *labs.Scene, config labs.SceneConfig, agent hooks.Agent) Project {
	copierFor := func(agent hooks.Agent) labs.Copier { return scene.Starter(agent, config).NewCopy }
	return Project{Name: config.Name, copierFor: copierFor}.For(agent)
}

// Play runs a session in a fresh copy.
func (p Project) Play(ctx context.Context, session labs.Session, c Conditions) (*sessions.Trace, error) {
	if !p.inPlace { // a folder itself is played as it is
		c.From, c.Folder = cmp.Or(c.From, session.From), cmp.Or(c.Folder, session.Folder)
	}
	p.NewCopy = session.Around(p.NewCopy, session.Assets, labs.Change{})
	if c.Player == nil {
		c.Player = sessions.Play
	}
	return p.useTwice(ctx, session.Script, c, c.Player, sessions.Play)
}

// runFunc plays a session, or fires an event.
type runFunc func(sessions.Request) (*sessions.Trace, error)

// use runs something in a fresh copy, and warns of what may be wrong with that copy.
func (p Project) use(ctx context.Context, script sessions.Script, c Conditions, run runFunc) (*sessions.Trace, error) {
	trace, err := p.useOnce(ctx, script, c, run)
	if err == nil && p.NeedsCopy(trace) {
		trace, err = p.useOnce(ctx, script, c, run)
	}
	if err == nil {
		trace.Warnings = append(trace.Warnings, p.Warnings(ctx, trace)...)
	}
	return trace, err
}

func (p Project) useOnce(ctx context.Context, script sessions.Script, c Conditions, run runFunc) (_ *sessions.Trace, err error) {
	if script.Options, err = c.apply(p, script.Options); err != nil {
		return nil, err
	}
	set, err := p.NewCopy(ctx, c.Setting)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	request := sessions.Request{Agent: p.Agent, Site: set.Site, Script: script.Rewrite(p.Portable)}
	if c.HooksOnly {
		request.PreApproved, request.SkipTool = true, func(hooks.Call) bool { return true }
	}
	if c.WithoutPrograms != nil {
		scratch, err := workspace.NewScratch("path")
		if err != nil {
			return nil, err
		}
		defer scratch.Remove()
		if request.Site.Env, err = request.Site.Env.WithoutPrograms(scratch.Dir, c.WithoutPrograms); err != nil {
			return nil, err
		}
	}
	if c.Without != nil {
		if request.Only, err = without(p.load(set.Site, script.Options).Hooks, c.Without); err != nil {
			return nil, err
		}
	}
	return run(request)
}

// load is what the agent loads when it is started with some options.
func (p Project) load(site workspace.Site, options hooks.Options) hooks.Config {
	dir := filepath.Join(site.Project, string(options.For(p.Agent.Profile()).Cwd))
	return p.Agent.Load(site, dir, options)
}

// Inventory finds the project's hooks wherever they live: one agent's, or with nil every agent's.
func (p Project) Inventory(ctx context.Context, only hooks.Agent) *inventory.Inventory {
	if p.narrowed {
		return inventory.TakeTop(p.Site, p.Agent)
	}
	site := p.Site
	site.Plugins = nil // they are found where they lie, and so get a group each
	return inventory.Take(ctx, site, only)
}

// Portable replaces the project's own path with {{project}}, so that a call that spells it out is about the copy.
func (p Project) Portable(text string) string {
	return workspace.ReplacePath(text, p.Site.Project, "{{project}}")
}

func without(all []hooks.Hook, names []string) ([]hooks.Hook, error) {
	kept := append([]hooks.Hook{}, all...)
	for _, name := range names {
		named := func(h hooks.Hook) bool { return strings.Contains(h.Text(), name) }
		if !slices.ContainsFunc(all, named) {
			return nil, fmt.Errorf("no hook's command holds %q, so there is nothing to leave out; check the spelling", name)
		}
		kept = slices.DeleteFunc(kept, named)
	}
	return kept, nil
}
