package playground

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// gaps is nil for a project that is not isolated, or cannot be. The run then says why.
func (p Project) gaps(ctx context.Context) *workspace.Gaps {
	if p.original == nil || p.inPlace {
		return nil
	}
	gaps, err := p.original.Gaps(ctx)
	if err != nil {
		return nil
	}
	return &gaps
}

// Warnings say where a run in the user's own project may differ from the real one, or may have reached the original.
// The traces add the scripts that they ran to those of the project's hooks.
func (p Project) Warnings(ctx context.Context, traces ...*sessions.Trace) []string {
	gaps := p.gaps(ctx)
	if gaps == nil {
		return nil
	}
	found := newScripts(p.Site)
	if gaps.WhyCopy != "" {
		found.addConfig(p.load(p.Site, hooks.Options{}))
		for _, trace := range traces {
			addRunScripts(found, trace)
		}
	}
	return append(gaps.Warnings, p.namingOriginal(gaps, found)...)
}

// addRunScripts adds those of a trace's hooks, and those that its shell commands name.
func addRunScripts(found scripts, trace *sessions.Trace) {
	for _, f := range trace.Frames() {
		if f.Kind == sessions.ToolFrame && f.Reached && !f.Denied && f.Input.Get("command") != nil {
			found.addCommand(f.Text, nil)
		}
		for _, run := range f.Runs() {
			if run.Fired && run.Script != "" {
				found.read(workspace.Abs(found.site.Project, run.Script), true)
			}
		}
	}
}

// namingOriginal has a line for each script with a path that a copy cannot redirect.
func (p Project) namingOriginal(gaps *workspace.Gaps, all ...scripts) (lines []string) {
	const line = "%s names the original's path. What it reads or writes there is your real project and not the copy, " +
		"so the verdict may be wrong."
	for _, found := range all {
		for _, path := range slices.Sorted(maps.Keys(found.texts)) {
			if gaps.Misses(path, found.texts[path]) {
				lines = append(lines, fmt.Sprintf(line, p.Site.Show(path)))
			}
		}
	}
	return lines
}

// disclosedGaps is what the user should know of the isolation before agreeing to a run.
func (p Project) disclosedGaps(all ...scripts) []string {
	gaps := p.gaps(context.Background())
	if gaps == nil {
		return nil
	}
	lines := slices.Concat(gaps.Warnings, p.namingOriginal(gaps, all...))
	const shown = 10
	for _, link := range gaps.Links[:min(len(gaps.Links), shown)] {
		lines = append(lines, fmt.Sprintf("The link %s leads out of the project, to %s, where a change is real.", link.Name, link.Target))
	}
	if more := len(gaps.Links) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("So do %d more links.", more))
	}
	return lines
}

// NeedsCopy reports whether a run failed only for being under an overlay. It is then worth running again, and will be in a copy.
func (p Project) NeedsCopy(trace *sessions.Trace) bool {
	if p.original == nil || p.inPlace || trace == nil {
		return false
	}
	for _, f := range trace.Frames() {
		outputs := []string{f.Told}
		for _, run := range f.Runs() {
			outputs = append(outputs, run.Stdout, run.Stderr)
		}
		if slices.ContainsFunc(outputs, p.original.GiveUpOverlay) {
			return true
		}
	}
	return false
}
