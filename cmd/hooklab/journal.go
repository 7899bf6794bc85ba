package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/view"
)

func init() { register(journalCommand) }

func journalCommand(a *app) *cobra.Command {
	var search string
	cmd := &cobra.Command{
		Use: "journal LAB [SECTION]", GroupID: learning, Args: takes(1, 2), ValidArgsFunction: a.completeLab,
		Short: "Read a lab's journal, or the shared one, which is called " + labs.TopicsID,
		Long: `Read a lab's journal, or the shared one, which is called topics.
The walk-through gives the answer away, so until you pass it is shown only when you name it.`,
		Example: `  hooklab journal billing
  hooklab journal topics exit-status
  hooklab journal topics --search stderr`,
		RunE: func(cmd *cobra.Command, args []string) error {
			journal, withheld, err := a.reading(cmd.Context(), args[0], append(args, "")[1])
			if err != nil {
				return err
			}
			journal.Sections = slices.DeleteFunc(journal.Sections, func(s labs.Section) bool { return !s.Mentions(search) })
			if len(journal.Sections) == 0 {
				tell("No section mentions %q.", search)
			}
			return a.report(journal, func(width int) string {
				var blocks []string
				for _, section := range journal.Sections {
					blocks = append(blocks, view.Prose(section.Markdown(), width))
				}
				for _, id := range withheld {
					blocks = append(blocks, view.Wrap(fmt.Sprintf("Left out, since it gives the answer away: hooklab journal %s %s", journal.ID, id), width))
				}
				return view.Blocks(blocks...)
			})
		},
	}
	cmd.Flags().StringVar(&search, "search", "", "show only the sections that hold these `words`")
	return cmd
}

// reading is one section of a journal, or all but the sections that it withholds.
func (a *app) reading(ctx context.Context, labID, sectionID string) (journal labs.Journal, withheld []string, err error) {
	journal = labs.Topics()
	if labID != labs.TopicsID {
		lab, err := a.home.FindLab(ctx, a.library, labID)
		if err != nil {
			return journal, nil, err
		}
		journal = lab.Journal
	}
	if sectionID != "" {
		section, err := journal.Section(sectionID)
		if err == nil && section.Spoils() {
			_, err = a.home.Progress().UpdateLab(labID, (*progress.Lab).SeeWalkThrough)
		}
		return labs.Journal{ID: labID, Sections: []labs.Section{section}}, nil, err
	}
	record, err := a.home.Progress().Load()
	journal.Sections = slices.DeleteFunc(slices.Clone(journal.Sections), func(s labs.Section) bool {
		hidden := s.Spoils() && !record.Lab(labID).MayReadWalkThrough()
		if hidden {
			withheld = append(withheld, s.ID)
		}
		return hidden
	})
	return journal, withheld, err
}
