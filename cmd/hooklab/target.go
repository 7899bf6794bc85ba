package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// target is the flags that choose a project and an agent.
type target struct {
	dir, lab, agent string
	plugins         []string
	// These are set only by commands that run something.
	config  string
	inPlace bool
	live    liveFlag
}

func (t *target) bind(cmd *cobra.Command, a *app) {
	flags := cmd.Flags()
	flags.StringVar(&t.dir, "dir", "", "the project's `folder` (default: the current project)")
	flags.StringVar(&t.lab, "lab", "", "use this `lab`'s workspace")
	flags.StringVar(&t.agent, "agent", "", strings.Join(agents.IDs(), ", ")+" (default: detected from the files)")
	flags.StringArrayVar(&t.plugins, "plugin", nil, "load the plugin in this `folder`: one of a marketplace's, or one from elsewhere")
	cmd.MarkFlagsMutuallyExclusive("dir", "lab")
	cmd.MarkFlagsMutuallyExclusive("plugin", "lab")
	_ = cmd.MarkFlagDirname("plugin")
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(agents.IDs(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("lab", func(cmd *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
		return a.completeLab(cmd, nil, word)
	})
}

// bindRunning is bind for a command that runs hooks.
func (t *target) bindRunning(cmd *cobra.Command, a *app) {
	t.bind(cmd, a)
	cmd.Flags().StringVar(&t.config, "config", "", "use a built-in hook configuration: none, file-guard, full, or yours for your edited copy")
	cmd.Flags().BoolVar(&t.inPlace, "in-place", false, "run in the folder itself, not in a scratch copy")
	cmd.MarkFlagsMutuallyExclusive("config", "dir")
	cmd.MarkFlagsMutuallyExclusive("config", "lab")
	cmd.MarkFlagsMutuallyExclusive("config", "plugin")
}

// offerAllAgents is for a command that calls takeAllAgents.
func offerAllAgents(cmd *cobra.Command) {
	flag := cmd.Flags().Lookup("agent")
	flag.Usage = strings.Replace(flag.Usage, " (", ", or "+playground.AllAgents+" (", 1)
}

// takeAllAgents reports whether --agent asks for all, and then leaves the project's own agent to be detected.
func (t *target) takeAllAgents() bool {
	all := t.agent == playground.AllAgents
	if all {
		t.agent = ""
	}
	return all
}

// chosenAgent is the agent that --agent names, or else one of those that suit the project.
func (t *target) chosenAgent(suited ...hooks.Agent) (hooks.Agent, error) {
	if t.agent == playground.AllAgents {
		return nil, errors.New("only fire and test take --agent all; name one of " + strings.Join(agents.IDs(), ", "))
	}
	return agents.Find(cmp.Or(t.agent, t.live.agentID(suited...)))
}

// sceneAgent is chosenAgent for a built-in session.
func (t *target) sceneAgent(scene *labs.Scene) (hooks.Agent, error) {
	usual, err := agents.Find(scene.AgentID)
	if err != nil {
		return nil, err
	}
	return t.chosenAgent(usual)
}

// project resolves the flags. Nothing of the project's has run when it returns.
func (t *target) project(ctx context.Context, a *app) (playground.Project, error) {
	if t.dir+t.lab+t.config == "" && t.plugins == nil {
		t.lab = a.labHere()
	}
	switch {
	case t.lab != "":
		return t.labProject(ctx, a)
	case t.config != "":
		return t.sceneProject(a)
	}
	dir, err := playground.FindFolder(t.dir)
	agent, agentErr := t.chosenAgent(agents.Detect(dir)...)
	if err := errors.Join(agentErr, err); err != nil {
		return playground.Project{}, err
	}
	return playground.WithPlugins(dir, agent, t.plugins)
}

// labHere is the lab whose workspace the current folder lies in, or "".
func (a *app) labHere() string {
	here, _ := os.Getwd()
	for _, id := range append(a.library.IDs(), labs.DrillID) {
		if w, err := a.home.Find(id); err == nil && workspace.Contains(w.Dir, here) {
			return id
		}
	}
	return ""
}

// placed is project with --in-place applied.
func (t *target) placed(ctx context.Context, a *app) (playground.Project, error) {
	p, err := t.project(ctx, a)
	if err == nil && p.Own && p.Site.Plugins == nil {
		if offered := playground.Offered(p.Site); len(offered) > 1 {
			tell("This marketplace has %d plugins. To load one, add --plugin %s or the like.", len(offered), offered[0])
		}
	}
	if err == nil && t.inPlace {
		return p.InPlace()
	}
	return p, err
}

// runnable is placed for a command that will run its hooks, with consent where that is needed.
func (t *target) runnable(ctx context.Context, a *app, intents ...playground.Intent) (playground.Project, error) {
	p, err := t.placed(ctx, a)
	if err != nil {
		return p, err
	}
	return p, a.allow(ctx, p, intents...)
}

func (t *target) labProject(ctx context.Context, a *app) (p playground.Project, err error) {
	lab, err := a.runnableLab(ctx, t.lab)
	if err != nil {
		return p, err
	}
	agent, err := t.chosenAgent(lab.Agent)
	if err != nil {
		return p, err
	}
	w, err := a.home.Find(lab.ID)
	if errors.Is(err, labs.ErrNoWorkspace) {
		w, err = a.home.Start(ctx, lab)
	}
	return playground.OfWorkspace(lab.ID, w, agent), err
}

func (t *target) sceneProject(a *app) (p playground.Project, err error) {
	scene, err := labs.FindScene(labs.MainScene)
	if err != nil {
		return p, err
	}
	agent, err := t.sceneAgent(scene)
	if err != nil {
		return p, err
	}
	if t.config == playground.Yours {
		w, err := a.home.Find(scene.CopyID(agent))
		if errors.Is(err, labs.ErrNoWorkspace) {
			err = errors.New("you have no edited copy for this agent yet; press e on the app's Compare screen to make one")
		}
		return playground.OfWorkspace(playground.Yours, w, agent), err
	}
	config, err := scene.Config(t.config)
	return playground.OfScene(scene, config, agent), err
}
