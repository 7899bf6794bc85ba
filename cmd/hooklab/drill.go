package main

import (
	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(drillCommand) }

type startedDrill struct {
	progress.Drill
	Project string `json:"project"`
	Kept    string `json:"kept"`
}

func drillCommand(a *app) *cobra.Command {
	var drill progress.Drill
	cmd := &cobra.Command{
		Use: "drill", GroupID: learning, Args: takes(0, 0),
		Short: "Build working hooks with faults planted in them, and print their path",
		Long: `Build a project whose hooks have one to three faults planted in them, and print its path. A seed and a level
give the same drill on any machine. It is then the lab "drill", for briefing, check, hint, reset and solution.
A new drill takes the place of the last, whose files are kept.`,
		Example: `  cd "$(hooklab drill --level easy)"
  hooklab drill --seed 17
  hooklab check drill`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("seed") {
				drill.Seed = labs.NewDrillSeed()
			}
			lab, err := labs.NewDrill(cmd.Context(), drill)
			if err != nil {
				return err
			}
			w, kept, err := a.home.StartDrill(cmd.Context(), a.library, lab)
			if tellKept(kept); err != nil {
				return err
			}
			tell("%s has %s. Read the symptoms with `hooklab briefing drill`, and grade your work with `hooklab check drill`.",
				lab.Title, view.Plural(len(lab.Faults), "fault"))
			return a.report(startedDrill{lab.Drill, w.Project(), kept}, func(int) string { return view.Safe(w.Project()) })
		},
	}
	cmd.Flags().Uint32Var(&drill.Seed, "seed", 0, "choose the drill by this `number` (default: a random one)")
	cmd.Flags().StringVar(&drill.Level, "level", "", "easy, medium or hard (default: chosen by the seed)")
	return cmd
}
