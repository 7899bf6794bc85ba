package main

import (
	"strings"

	"github.com/spf13/cobra"

	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(listCommand) }

type listedLab struct {
	ID      string          `json:"id"`
	Title   string          `json:"title"`
	Status  progress.Status `json:"status"`
	Track   string          `json:"track"`
	Agent   string          `json:"agent"`
	Minutes int             `json:"minutes"`
	Missing []string        `json:"missing"` // programs that it needs and this machine lacks
}

func listCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "list", GroupID: learning, Args: takes(0, 0),
		Short: "List the labs, and how far you are",
		RunE: func(*cobra.Command, []string) error {
			all, err := a.library.All()
			if err != nil {
				return err
			}
			record, err := a.home.Progress().Load()
			if err != nil {
				return err
			}
			for _, broken := range a.library.Broken {
				tell("Left out: %v", broken)
			}
			var listed []listedLab
			for _, lab := range all {
				listed = append(listed, listedLab{lab.ID, lab.Title, record.Lab(lab.ID).Status(), lab.Track, lab.Agent.Profile().ID, lab.Minutes, lab.Missing()})
			}
			return a.report(map[string][]listedLab{"labs": listed}, func(width int) string {
				var lines []string
				for i, lab := range all {
					if i == 0 || lab.Track != all[i-1].Track {
						lines = append(lines, view.Heading.Render(view.Line(lab.Track, width)))
					}
					glyph, words := view.Status(lab, record.Lab(lab.ID))
					if len(listed[i].Missing) > 0 {
						words += view.Warn.Render(view.Line(", needs "+strings.Join(listed[i].Missing, " and "), width))
					}
					lines = append(lines, view.Spread("  "+glyph+" "+view.Pad(lab.ID, max(len(lab.ID), 16))+" "+view.Line(lab.Title, width), words, min(width, 80)))
				}
				return view.Lines(lines...)
			})
		},
	}
}
