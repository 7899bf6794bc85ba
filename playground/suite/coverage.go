package suite

import (
	"context"
	"maps"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// Coverage is what the tests never reached.
type Coverage struct {
	Hooks      int            `json:"hooks"` // that loaded
	NeverFired []hooks.Hook   `json:"never_fired"`
	Files      []FileCoverage `json:"files"`
	// NotTraced says which hooks fired without their lines being seen, and why.
	NotTraced []string `json:"not_traced"`
}

// FileCoverage is a script's lines, over all the tests.
type FileCoverage struct {
	File     string `json:"file"`
	Lines    []int  `json:"lines"` // those that ran
	NeverRan []int  `json:"never_ran"`
}

// cover plays each trace again with its hooks traced, and adds up their lines.
func cover(ctx context.Context, traces []*sessions.Trace) (*Coverage, error) {
	var loaded []hooks.Hook
	for _, trace := range traces {
		if err := trace.Cover(ctx); err != nil {
			return nil, err
		}
		for _, hook := range trace.Config.Hooks {
			loaded = addHook(loaded, hook)
		}
	}
	c := &Coverage{Hooks: len(loaded), NeverFired: append([]hooks.Hook{}, loaded...), Files: []FileCoverage{}, NotTraced: []string{}}
	ran := map[string]map[int]bool{} // for each file, every line that could run
	for _, run := range fired(traces) {
		c.NeverFired = slices.DeleteFunc(c.NeverFired, sameHook(run.Hook))
		for _, file := range run.Coverage {
			if ran[file.Name] == nil {
				ran[file.Name] = map[int]bool{}
			}
			for _, line := range slices.Concat(file.Runnable, file.Lines) {
				ran[file.Name][line] = ran[file.Name][line] || slices.Contains(file.Lines, line)
			}
		}
		if run.Traced == nil {
			continue
		}
		for _, note := range run.Traced.Notes {
			if note = run.Name() + ": " + note; !slices.Contains(c.NotTraced, note) {
				c.NotTraced = append(c.NotTraced, note)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ran)) {
		file := FileCoverage{File: name, Lines: []int{}, NeverRan: []int{}}
		for _, line := range slices.Sorted(maps.Keys(ran[name])) {
			if ran[name][line] {
				file.Lines = append(file.Lines, line)
			} else {
				file.NeverRan = append(file.NeverRan, line)
			}
		}
		c.Files = append(c.Files, file)
	}
	return c, nil
}
