package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/tui/view"
)

func init() { register(compareCommand) }

func compareCommand(a *app) *cobra.Command {
	var t target
	cmd := &cobra.Command{
		Use: "compare SESSION", GroupID: exploring, Args: takes(1, 1),
		Short: "Play a session under each hook configuration, side by side",
		Long: `Play a session under each hook configuration, side by side.
--lab or --dir adds that project as the column "yours". A lab's own session is
played on its starter and on your workspace.`,
		Example: `  hooklab compare t2
  hooklab compare t2 --agent claude --json
  hooklab compare t2 --lab protect-paths`,
		RunE: func(cmd *cobra.Command, args []string) error {
			session, err := a.findSession(cmd.Context(), args[0], t.lab)
			if err != nil {
				return err
			}
			projects, err := a.columns(cmd.Context(), t, session)
			if err != nil {
				return err
			}
			comparison, err := playground.Compare(cmd.Context(), session.Session, projects, playground.Conditions{Player: t.live.player()})
			if err != nil {
				return err
			}
			if session.scene != nil {
				comparison.Describe(session.scene)
			}
			return a.report(comparison, func(width int) string {
				title := view.Dots(cmp.Or(session.Title, args[0]), projects[0].Agent.Profile().Title())
				yours := comparison.Columns[len(comparison.Columns)-1] // only the user's own project has warnings
				return view.Blocks(view.Heading.Render(view.Line(title, width)), table(view.NewGrid(comparison, width)),
					view.Warnings(yours.Warnings, width))
			})
		},
	}
	t.bind(cmd, a)
	t.live.bind(cmd)
	return cmd
}

// columns are the projects to play a session in.
func (a *app) columns(ctx context.Context, t target, session namedSession) (projects []playground.Project, err error) {
	if session.lab != nil && t.dir == "" {
		t.lab = cmp.Or(t.lab, session.lab.ID)
	}
	if t.dir+t.lab != "" {
		yours, err := t.runnable(ctx, a, playground.Conditions{}.Intent(session.Session))
		if err != nil {
			return nil, err
		}
		yours.Name, t.agent = playground.Yours, yours.Agent.Profile().ID
		projects = append(projects, yours)
	}
	if session.lab != nil {
		if _, err := a.runnableLab(ctx, session.lab.ID); err != nil {
			return nil, err
		}
		starter := playground.Project{Name: "starter", Agent: projects[0].Agent, NewCopy: session.lab.Starter().NewCopy}
		return append([]playground.Project{starter}, projects...), nil
	}
	scene := session.scene
	if scene == nil {
		if scene, err = labs.FindScene(labs.MainScene); err != nil {
			return nil, err
		}
	}
	agent, err := t.sceneAgent(scene)
	return append(playground.Configs(scene, agent), projects...), err
}

func table(grid view.Grid) string {
	lines := []string{grid.Head(-1)}
	for row := range grid.Rows {
		lines = append(lines, grid.Row(row, true))
	}
	lines = append(lines, "")
	lines = append(lines, grid.Outcomes()...)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
