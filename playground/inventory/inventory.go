// Package inventory finds every hook in a repository: the project's own, and those of its plugins, its skills and the
// projects in its subfolders. It reads files, and runs none of them.
package inventory

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// ProjectKind is the kind of a group that an agent loads when it starts in the group's folder.
const ProjectKind = "project"

// Group is the hooks that one agent takes from one place. Its files are named from the top of the repository.
type Group struct {
	hooks.Bundle
	Agent hooks.Agent
}

// IsTop reports whether the group is what an agent loads at the top.
func (g Group) IsTop() bool { return g.Kind == ProjectKind && g.Path == "." }

// Inventory is all that was found. The groups at the top come first, and no hook is in two groups.
type Inventory struct {
	Site   workspace.Site
	Groups []Group
	Coverage

	projects []project
	seen     map[string]bool   // each hook and each dropped entry
	resolved map[string]string // each file that was read, to where it really lies
}

// Coverage says how much a report has looked at.
type Coverage struct {
	Examined    int                `json:"examined"` // hooks
	NotExamined []hooks.Unexamined `json:"not_examined"`
}

// project is a folder that agents may be started in.
type project struct {
	site   workspace.Site
	agents []hooks.Agent
}

// Take finds the hooks of one agent, or with nil of every agent, throughout a project.
func Take(ctx context.Context, site workspace.Site, only hooks.Agent) *Inventory {
	inv := TakeTop(site, only)
	listing := workspace.List(ctx, site.Project, isVendored)
	files, setAside := splitFixtures(listing.Files)
	candidates := agents.All
	if only != nil {
		candidates = []hooks.Agent{only}
	}
	for _, agent := range candidates {
		if extensible, ok := agent.(hooks.Extensible); ok {
			for _, bundle := range extensible.Bundles(site, files) {
				inv.add(Group{bundle, agent})
			}
		}
	}
	for _, dir := range subprojects(files, candidates) {
		inner := project{site: site}
		inner.site.Project = filepath.Join(site.Project, dir)
		for _, agent := range agents.Detect(inner.site.Project) {
			if only == nil || only.Profile().ID == agent.Profile().ID {
				inner.agents = append(inner.agents, agent)
			}
		}
		inv.addProject(inner)
	}
	inv.noteUnread(listing, files, setAside)
	return inv
}

// TakeTop is Take for only what loads when an agent starts at the top of the project.
func TakeTop(site workspace.Site, only hooks.Agent) *Inventory {
	inv := &Inventory{Site: site, seen: map[string]bool{}, resolved: map[string]string{}}
	top := project{site, agents.Detect(site.Project)}
	if only != nil || top.agents == nil {
		top.agents = []hooks.Agent{cmp.Or(only, agents.All[0])}
	}
	inv.addProject(top)
	return inv
}

func (inv *Inventory) addProject(p project) {
	path := inv.Site.Show(p.site.Project)
	for _, agent := range p.agents {
		config := doctor.Own(agent, agent.Load(p.site, p.site.Project, hooks.Options{}), p.agents)
		if path != "." {
			config = inv.fromSubproject(config, p)
		}
		inv.add(Group{hooks.Bundle{Kind: ProjectKind, Name: path, Path: path, Config: config}, agent})
	}
	inv.projects = append(inv.projects, p)
}

// fromSubproject keeps what lies in a project's own folder, and so leaves out the user's hooks, which the top has.
func (inv *Inventory) fromSubproject(all hooks.Config, p project) (own hooks.Config) {
	for _, hook := range all.Hooks {
		if filepath.IsLocal(hook.File) {
			hook.File = inv.rename(p, hook.File)
			own.Hooks = append(own.Hooks, hook)
		}
	}
	for _, dropped := range all.Dropped {
		if filepath.IsLocal(dropped.File) {
			dropped.File = inv.rename(p, dropped.File)
			own.Dropped = append(own.Dropped, dropped)
		}
	}
	for _, unread := range all.Unexamined {
		if filepath.IsLocal(unread.File) {
			own.Unexamined = append(own.Unexamined, hooks.Unexamined{File: inv.rename(p, unread.File), Reason: unread.Reason})
		}
	}
	return own
}

// rename names a project's file from the top.
func (inv *Inventory) rename(p project, file string) string {
	return inv.Site.Show(workspace.Abs(p.site.Project, file))
}

// add takes in what is new in a group. One below the top that has nothing to show is left out.
func (inv *Inventory) add(g Group) {
	var fresh []string
	isOld := func(parts ...any) bool {
		key := fmt.Sprintln(g.Agent.Profile().ID, parts)
		fresh = append(fresh, key)
		return inv.seen[key]
	}
	c := &g.Config
	c.Hooks = slices.DeleteFunc(c.Hooks, func(h hooks.Hook) bool {
		if h.Skill+h.Subagent != "" {
			h.File = inv.resolve(h.File)
		}
		return isOld(h.File, h.Line, h.Event, h.Text())
	})
	c.Dropped = slices.DeleteFunc(c.Dropped, func(d hooks.Dropped) bool { return isOld(d.File, d.Line, d.Reason) })
	for _, key := range fresh {
		inv.seen[key] = true
	}
	for _, unread := range c.Unexamined {
		inv.note(unread.File, unread.Reason)
	}
	for _, d := range c.Dropped {
		if !slices.ContainsFunc(c.Hooks, func(h hooks.Hook) bool { return h.File == d.File }) {
			inv.note(d.File, "The hooks that it keeps from loading were not read.")
		}
	}
	if inv.Examined += len(c.Hooks); g.IsTop() || len(c.Hooks)+len(c.Dropped) > 0 {
		inv.Groups = append(inv.Groups, g)
	}
}

func (inv *Inventory) note(file, reason string) {
	if entry := (hooks.Unexamined{File: file, Reason: reason}); !slices.Contains(inv.NotExamined, entry) {
		inv.NotExamined = append(inv.NotExamined, entry)
	}
}

// Examine gives the doctor's findings on every group.
func (inv *Inventory) Examine(ctx context.Context) []doctor.Finding {
	found := doctor.Examine(inv.Site, inv.projects[0].agents...)
	found = append(found, inv.examineBundles()...)
	for _, p := range inv.projects[1:] {
		for _, f := range doctor.Examine(p.site, p.agents...) {
			f.Hooks = slices.DeleteFunc(f.Hooks, func(c doctor.Concern) bool { return !filepath.IsLocal(c.File) })
			for i, concern := range f.Hooks {
				f.Hooks[i].File = inv.rename(p, concern.File)
			}
			if len(f.Hooks) > 0 || filepath.IsLocal(f.File) {
				f.File = inv.rename(p, f.File)
				found = append(found, f)
			}
		}
	}
	return doctor.Merge(append(found, doctor.CheckScripts(ctx, inv.Subjects())...))
}

// Subjects lists every hook, with what is needed to run it.
func (inv *Inventory) Subjects() (all []doctor.Subject) {
	for _, g := range inv.Groups {
		subject := doctor.Subject{Site: inv.Site, Agent: g.Agent, Config: g.Config}
		if g.Kind == ProjectKind && !g.IsTop() {
			subject.Dir = hooks.Folder(g.Path)
		}
		for _, subject.Hook = range g.Config.Hooks {
			all = append(all, subject)
		}
	}
	return all
}

// examineBundles uses every core, since a marketplace has hundreds and none depends on another.
func (inv *Inventory) examineBundles() []doctor.Finding {
	found, slots := make([][]doctor.Finding, len(inv.Groups)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, g := range inv.Groups {
		if g.Kind != ProjectKind {
			slots <- struct{}{}
			running.Go(func() {
				found[i] = doctor.ExamineConfig(inv.Site, g.Agent, g.Config)
				<-slots
			})
		}
	}
	running.Wait()
	return slices.Concat(found...)
}
