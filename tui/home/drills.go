package home

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/lab"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

const aboutDrills = `**Practice without end**

Four working hooks get one to three faults, chosen by a seed. You are told only the symptoms. The hints come from what was
planted.

A new drill takes the place of the last, whose files are kept.`

func (s *Screen) drillEntries() []entry {
	const section = "Drills"
	entries := []entry{link(section, "A new drill", aboutDrills, s.chooseLevel)}
	if record := s.progress.Lab(labs.DrillID); !record.Drill.IsZero() {
		last := link(section, "Drill "+record.Drill.String(), "Your latest drill, as you left it.", func() {
			if drill, err := labs.NewDrill(s.ctx, record.Drill); !s.app.Failed(err) {
				lab.Start(s.app, drill)
			}
		})
		if record.Status() == progress.Passed {
			last.Sign = view.Mark(true)
		}
		entries = append(entries, last)
	}
	return entries
}

func (s *Screen) chooseLevel() {
	var items []ui.Item
	for _, level := range labs.Levels() {
		items = append(items, ui.Item{Text: level.About + " (" + level.ID + ")"})
	}
	s.app.Choose("How hard?", "", items, func(i int) { s.askSeed(labs.Levels()[i]) })
}

func (s *Screen) askSeed(level labs.Level) {
	start := func(ctx context.Context, text string) (*labs.Lab, error) {
		seed, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return nil, errors.New("a seed is a whole number of up to nine digits, such as 17")
		}
		drill, err := labs.NewDrill(ctx, progress.Drill{Seed: uint32(seed), Level: level.ID})
		if err == nil {
			_, _, err = s.app.Home.StartDrill(ctx, s.app.Library, drill)
		}
		return drill, err
	}
	const about = "Take this one, or type the one that your facilitator gave you."
	q := ui.Question{Title: "The drill's seed", About: about, Text: fmt.Sprint(labs.NewDrillSeed()), Verb: "start"}
	ui.AskSlow(s.app.Window, q, start, func(drill *labs.Lab) { lab.Start(s.app, drill) })
}
