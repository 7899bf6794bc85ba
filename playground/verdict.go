package playground

import (
	"context"
	"slices"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
)

// Verdict is the grader's report on a lab, with the doctor's findings beside each check that fails.
type Verdict struct {
	*grader.Report
	Checks []Check `json:"checks"` // in place of the report's own
}

// Check is the verdict on one check.
type Check struct {
	grader.Result
	// Findings are the doctor's on the hooks that its failures point to, those on the first failure first.
	Findings []doctor.Finding `json:"findings"`
}

// Grade checks a lab's workspace, and asks the doctor about each failure.
func Grade(ctx context.Context, lab *labs.Lab, w labs.Workspace, options grader.Options) (*Verdict, error) {
	// The doctor reads while the tests wait for their processes, so that a verdict takes no longer for it.
	usual := make(chan []doctor.Finding, 1)
	go func() { usual <- doctor.Examine(w.Sealed(), lab.Agent) }()
	report, err := grader.Grade(ctx, lab, w, options)
	byAgent := map[string][]doctor.Finding{lab.Agent.Profile().ID: <-usual}
	if err != nil {
		return nil, err
	}
	examine := func(id string) []doctor.Finding {
		if _, done := byAgent[id]; !done {
			if agent, err := agents.Find(id); err == nil {
				byAgent[id] = doctor.Examine(w.Sealed(), agent)
			}
		}
		return byAgent[id]
	}
	verdict := &Verdict{Report: report}
	for _, result := range report.Checks {
		check := Check{Result: result}
		for _, e := range result.Failures() {
			for _, f := range examine(e.Agent) {
				known := func(g doctor.Finding) bool { return g.Rule == f.Rule && g.File == f.File && g.Line == f.Line }
				if bearsOn(f, e) && !slices.ContainsFunc(check.Findings, known) {
					check.Findings = append(check.Findings, f)
				}
			}
		}
		verdict.Checks = append(verdict.Checks, check)
	}
	return verdict, nil
}

// pathRules are the doctor's rules on paths that work here and now, and may not elsewhere.
var pathRules = []string{"relative-path", "unquoted-path", "hard-coded-path"}

// bearsOn reports whether a finding may explain a failure.
func bearsOn(f doctor.Finding, e grader.Evidence) bool {
	if f.Severity == doctor.Note || e.Trace == nil || e.Uncommitted != "" {
		return false
	}
	if len(f.Hooks) == 0 { // something did not load, which matters when no hook ran in its place
		return e.Cause != "" && !slices.ContainsFunc(e.Runs, func(r grader.HookRun) bool { return r.Suspect && r.Fired })
	}
	return slices.ContainsFunc(e.Runs, func(run grader.HookRun) bool {
		// The files are not compared, since a path outside the project differs in each copy.
		named := slices.ContainsFunc(f.Hooks, func(c doctor.Concern) bool {
			return c.Event == run.Event && c.Line == run.Line && (c.Command == run.Command || c.File == run.File)
		})
		started := run.Fired && run.Script != "" && (run.Crash == nil || run.Crash.Line > 0)
		switch {
		case !named || !run.Suspect:
			return false
		case !run.Fired:
			return f.File != run.Script // a hook that never ran was not let down by its script
		case started && f.File == run.File:
			return !slices.Contains(pathRules, f.Rule) // nor one that started by the path to it
		}
		return true
	})
}
