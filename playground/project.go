// Package playground explores any project's hooks: a built-in sample's, a lab's or the user's own.
package playground

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// Project is something with hooks, seen through one agent.
type Project struct {
	Name  string
	Agent hooks.Agent
	// Site is the project where it lies, to read and edit. It is zero for a built-in configuration.
	Site  workspace.Site
	Stage labs.Stage
	// Own marks the user's own folder, whose commands run only with consent.
	Own bool
}

// OfWorkspace is a lab's workspace, or an editable copy of a built-in configuration.
func OfWorkspace(name string, w labs.Workspace, agent hooks.Agent) Project {
	return Project{Name: name, Agent: agent, Site: w.Sealed(), Stage: w.Stage}
}

// OfScene is one configuration of a built-in session.
func OfScene(scene *labs.Scene, config labs.SceneConfig, agent hooks.Agent) Project {
	return Project{Name: config.Name, Agent: agent, Stage: scene.Starter(agent, config).Stage}
}

// Conditions vary how a session or an event runs.
type Conditions struct {
	labs.Setting
	// Subfolder is a folder of the project for the agent to be in.
	Subfolder string
	// Without leaves out the hooks whose command holds any of these.
	Without []string
	// Player plays sessions; nil is hooklab's own engine.
	Player sessions.Player
}

// Play runs a session in a fresh copy.
func (p Project) Play(ctx context.Context, session labs.Session, c Conditions) (*sessions.Trace, error) {
	c.From, c.Folder = cmp.Or(c.From, session.From), cmp.Or(c.Folder, session.Folder)
	return p.use(ctx, session.Script, c, func(request sessions.Request) (*sessions.Trace, error) {
		if c.Player != nil {
			return c.Player(ctx, request)
		}
		return sessions.Play(ctx, request)
	})
}

// Fire sends one event in a fresh copy. A script, if given, is run in place of the configured hooks.
func (p Project) Fire(ctx context.Context, shot sessions.Shot, script string, c Conditions) (*sessions.Trace, error) {
	spec, err := sessions.FindEvent(p.Agent.Profile(), shot.Event)
	if err != nil {
		return nil, err
	}
	return p.use(ctx, sessions.Script{}, c, func(request sessions.Request) (*sessions.Trace, error) {
		if script != "" {
			hook, err := p.unwired(request.Site, script, spec.Name)
			if err != nil {
				return nil, err
			}
			request.Only = []hooks.Hook{hook}
		}
		return sessions.Fire(ctx, request, shot)
	})
}

// Sample is the payload that a shot would send, indented for editing, with {{project}} and {{home}} for the folders.
func (p Project) Sample(shot sessions.Shot) (string, error) {
	payload, err := sessions.Sample(sessions.Request{Agent: p.Agent, Site: workspace.Site{Project: "/{{project}}", Home: "/{{home}}"}}, shot)
	return strings.NewReplacer(`"/{{`, `"{{`, "-{{project}}", "-project").Replace(payload.Pretty()), err
}

func (p Project) use(ctx context.Context, script sessions.Script, c Conditions, run func(sessions.Request) (*sessions.Trace, error)) (*sessions.Trace, error) {
	set, err := p.Stage(ctx, c.Setting)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	script.Cwd = cmp.Or(hooks.Folder(c.Subfolder), script.Cwd)
	request := sessions.Request{Agent: p.Agent, Site: set.Site, Script: script}
	if c.Without != nil {
		if request.Only, err = without(p.Agent.Load(set.Site, set.Site.Project).Hooks, c.Without); err != nil {
			return nil, err
		}
	}
	return run(request)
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

// unwired makes a hook of a script. One that lies in the project runs from the copy.
func (p Project) unwired(in workspace.Site, script, event string) (hooks.Hook, error) {
	path, _ := filepath.Abs(script)
	if _, err := os.Stat(path); err != nil {
		path = workspace.Abs(p.Site.Project, script)
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return hooks.Hook{}, fmt.Errorf("there is no script %s; give the path of a file", script)
	}
	if rel, inside := workspace.Within(p.Site.Project, path); inside {
		path = filepath.Join(in.Project, rel)
	}
	return hooks.Hook{Event: event, Type: hooks.CommandType, Command: shell.Quote(path), Place: hooks.Place{File: script, Line: 1}}, nil
}
