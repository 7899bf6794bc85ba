package main

import (
	"context"

	"github.com/spf13/cobra"

	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
	"hooklab/tui/view"
)

func init() { register(hooksCommand) }

type loadedHook struct {
	hooks.Hook
	Agent string `json:"agent"`
}

type droppedHook struct {
	hooks.Dropped
	Agent string `json:"agent"`
}

func hooksCommand(a *app) *cobra.Command {
	var t target
	cmd := &cobra.Command{
		Use: "hooks", GroupID: exploring, Args: takes(0, 0),
		Short: "List the hooks that load, and what is dropped and why",
		Long: `List the hooks that load from every layer, and each file or entry that the agent drops.
It runs nothing. With no --agent, it covers every agent that the project has files for.`,
		Example: `  hooklab hooks
  hooklab hooks --dir ../api --agent cursor --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			site, covered, err := t.survey(cmd.Context(), a)
			if err != nil {
				return err
			}
			var result struct {
				Hooks   []loadedHook  `json:"hooks"`
				Dropped []droppedHook `json:"dropped"`
			}
			var configs []hooks.Config
			for _, agent := range covered {
				config := doctor.Own(agent, agent.Load(site, site.Project), covered)
				configs = append(configs, config)
				for _, hook := range config.Hooks {
					result.Hooks = append(result.Hooks, loadedHook{hook, agent.Profile().ID})
				}
				for _, dropped := range config.Dropped {
					result.Dropped = append(result.Dropped, droppedHook{dropped, agent.Profile().ID})
				}
			}
			return a.report(result, func(width int) string {
				var blocks []string
				for i, agent := range covered {
					blocks = append(blocks, view.Loaded(agent.Profile(), configs[i], width))
				}
				return view.Blocks(blocks...)
			})
		},
	}
	t.bind(cmd, a)
	return cmd
}

// survey is the project where it lies, and the agent that --agent names or else all that it has files for.
func (t *target) survey(ctx context.Context, a *app) (workspace.Site, []hooks.Agent, error) {
	project, err := t.project(ctx, a)
	if err != nil {
		return workspace.Site{}, nil, err
	}
	if detected := agents.Detect(project.Site.Project); t.agent == "" && len(detected) > 0 {
		return project.Site, detected, nil
	}
	return project.Site, []hooks.Agent{project.Agent}, nil
}
