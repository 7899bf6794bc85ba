// Package playground explores any project's hooks: a built-in sample's, a lab's or the user's own.
package playground

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hooklab/labs"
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
	aside    labs.Copier // if it is in place, what still makes copies
	// keep, if set, makes a keeper that knows when the project has changed.
	keep func() keeper
}

// OfWorkspace is a lab's workspace, or an editable copy of a built-in configuration.
func OfWorkspace(name string, w labs.Workspace, agent hooks.Agent) Project {
	keep := func() keeper { return &restager{stage: w.NewCopy, source: w.Stamp} }
	return Project{Name: name, Agent: agent, Site: w.Sealed(), NewCopy: w.NewCopy, keep: keep}
}

// OfScene is one configuration of a built-in session.
func OfScene(scene *labs.Scene, config labs.SceneConfig, agent hooks.Agent) Project {
	return Project{Name: config.Name, Agent: agent, NewCopy: scene.Starter(agent, config).NewCopy}
}

// Play runs a session in a fresh copy.
func (p Project) Play(ctx context.Context, session labs.Session, c Conditions) (*sessions.Trace, error) {
	if !p.inPlace { // a folder itself is played as it is
		c.From, c.Folder = cmp.Or(c.From, session.From), cmp.Or(c.Folder, session.Folder)
	}
	if c.Player == nil {
		c.Player = sessions.Play
	}
	return p.useTwice(ctx, session.Script, c, c.Player, sessions.Play)
}

func (p Project) use(ctx context.Context, script sessions.Script, c Conditions, run func(sessions.Request) (*sessions.Trace, error)) (trace *sessions.Trace, err error) {
	if script.Options, err = c.apply(p, script.Options); err != nil {
		return nil, err
	}
	set, err := p.NewCopy(ctx, c.Setting)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	request := sessions.Request{Agent: p.Agent, Site: set.Site, Script: script.Rewrite(p.Portable)}
	if c.Without != nil {
		if request.Only, err = without(p.load(set.Site, script.Options).Hooks, c.Without); err != nil {
			return nil, err
		}
	}
	return run(request)
}

// load is what the agent loads when it is started with some options.
func (p Project) load(site workspace.Site, options hooks.Options) hooks.Config {
	return p.Agent.Load(site, filepath.Join(site.Project, string(options.For(p.Agent.Profile()).Cwd)))
}

// Portable replaces the project's own path with {{project}}, so that a call that spells it out is about the copy.
func (p Project) Portable(text string) string {
	return replacePath(text, p.Site.Project, "{{project}}")
}

// replacePath replaces a folder's path wherever it is not just part of another's.
func replacePath(text, dir, with string) string {
	if len(dir) < 2 || !strings.Contains(text, dir) {
		return text
	}
	inName := func(r rune, _ int) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r)
	}
	parts := strings.Split(text, dir)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, after := range parts[1:] {
		if inName(utf8.DecodeLastRuneInString(parts[i])) || inName(utf8.DecodeRuneInString(after)) {
			out.WriteString(dir + after)
		} else {
			out.WriteString(with + after)
		}
	}
	return out.String()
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
