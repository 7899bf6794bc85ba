package main

import (
	"context"

	"github.com/spf13/cobra"

	"hooklab/playground/inventory"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/tui/view"
)

func init() { register(hooksCommand) }

type hookList struct {
	Hooks   []loadedHook  `json:"hooks"`
	Dropped []droppedHook `json:"dropped"`
	inventory.Coverage
}

type loadedHook struct {
	hooks.Hook
	origin
}

type droppedHook struct {
	hooks.Dropped
	origin
}

type origin struct {
	Agent string `json:"agent"`
	Group *group `json:"group,omitempty"` // nil for what loads at the top of the project
}

type group struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	Path string `json:"path"`
}

func hooksCommand(a *app) *cobra.Command {
	var t target
	cmd := &cobra.Command{
		Use: "hooks", GroupID: exploring, Args: takes(0, 0),
		Short: "List the hooks that load, and what is dropped and why",
		Long: `List the hooks that load from every layer, and each file or entry that the agent drops.
It also finds those of the repository's plugins and skills, and of projects in its subfolders.
It runs nothing. With no --agent, it covers every agent that the project has files for.`,
		Example: `  hooklab hooks
  hooklab hooks --plugin plugins/guard
  hooklab hooks --dir ../api --agent cursor --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			take, err := t.inventory(cmd.Context(), a)
			if err != nil {
				return err
			}
			found := take()
			result := hookList{Coverage: found.Coverage}
			for _, g := range found.Groups {
				from := origin{Agent: g.Agent.Profile().ID}
				if !g.IsTop() {
					from.Group = &group{g.Kind, g.Name, g.Path}
				}
				for _, hook := range g.Config.Hooks {
					result.Hooks = append(result.Hooks, loadedHook{hook, from})
				}
				for _, dropped := range g.Config.Dropped {
					result.Dropped = append(result.Dropped, droppedHook{dropped, from})
				}
			}
			return a.report(result, func(width int) string { return view.Inventory(found, width) })
		},
	}
	t.bind(cmd, a)
	return cmd
}

// inventory gives the way to find the project's hooks as they are then: those of the agent that --agent names, or else all.
func (t *target) inventory(ctx context.Context, a *app) (take func() *inventory.Inventory, err error) {
	project, err := t.project(ctx, a)
	var only hooks.Agent
	if t.agent != "" || t.lab != "" && agents.Detect(project.Site.Project) == nil {
		only = project.Agent
	}
	return func() *inventory.Inventory { return project.Inventory(ctx, only) }, err
}
