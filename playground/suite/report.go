package suite

import (
	"path/filepath"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// Result is how one test came out, for one of its items and one of its agents.
type Result struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	grader.Evidence
	Seconds float64 `json:"seconds"`
	// Skipped and KnownFailure say why a test that has not passed does not fail the run.
	Skipped      string `json:"skipped,omitempty"`
	KnownFailure string `json:"known_failure,omitempty"`
	// BlockedBy is what refused the test's call, if anything did.
	BlockedBy hooks.Refuser `json:"blocked_by,omitempty"`
	// Note says how a test that passed may prove less than it seems to.
	Note string `json:"note,omitempty"`
}

// Fails reports whether the result fails the run.
func (r Result) Fails() bool { return !r.Passed && r.Skipped == "" && r.KnownFailure == "" }

// Details are the call, why the test failed, and each hook's part.
func (r Result) Details() string {
	return strings.TrimSpace(strings.Join(append([]string{r.Call, r.Summary()}, r.Hooks...), "\n"))
}

// refusal finds what refused the call that a test is about, and warns where the test does not care that no hook did.
func refusal(test labs.Test, e grader.Evidence) (by hooks.Refuser, note string) {
	if e.Trace == nil {
		return "", ""
	}
	for _, f := range e.Trace.Frames() {
		if f.ID == e.Step {
			by = f.RefusedBy()
		}
	}
	if e.Passed && by == hooks.ByRule && !slices.ContainsFunc(test.Expect, func(e labs.Expect) bool { return e.BlockedBy != "" }) {
		note = "The agent's permission check refused this, and no hook did, so it passes with every hook dead. " +
			"Say which you mean, with blocked_by: hook or blocked_by: rule."
	}
	return by, note
}

// Report is how all the tests came out.
type Report struct {
	Passed        bool     `json:"passed"`
	Failed        int      `json:"failed"`
	Skipped       int      `json:"skipped"`
	KnownFailures int      `json:"known_failures"`
	Tests         []Result `json:"tests"`
	// OutsideHooks are the user's own and the managed hooks that fired in a test.
	OutsideHooks []hooks.Hook    `json:"outside_hooks"`
	Agents       []AgentTotal    `json:"agents,omitempty"`
	Coverage     *Coverage       `json:"coverage,omitempty"`
	Mutants      *grader.Mutants `json:"mutants,omitempty"`
	Notes        []string        `json:"notes,omitempty"`
	// Warnings are as a trace's.
	Warnings []string `json:"warnings,omitempty"`
}

func (r *Report) add(results []Result) {
	r.Tests = append(r.Tests, results...)
	for _, result := range results {
		r.Failed += hooks.Count(result.Fails())
		r.Skipped += hooks.Count(result.Skipped != "")
		r.KnownFailures += hooks.Count(result.KnownFailure != "")
		for i := range r.Agents {
			r.Agents[i].add(result)
		}
	}
}

func (r *Report) finish() {
	r.Passed, r.OutsideHooks = r.Failed == 0, []hooks.Hook{}
	for _, run := range fired(r.traces()) {
		if filepath.IsAbs(run.File) && run.Scope != "" {
			r.OutsideHooks = addHook(r.OutsideHooks, run.Hook)
		}
	}
}

func (r *Report) traces() (traces []*sessions.Trace) {
	for _, result := range r.Tests {
		if result.Trace != nil {
			traces = append(traces, result.Trace)
		}
	}
	return traces
}

// fired lists every run of a hook.
func fired(traces []*sessions.Trace) (runs []*hooks.Run) {
	for _, trace := range traces {
		for _, f := range trace.Frames() {
			for _, run := range f.Runs() {
				if run.Fired {
					runs = append(runs, run)
				}
			}
		}
	}
	return runs
}

// sameHook returns a test for one configured hook, in any copy of its project.
func sameHook(a hooks.Hook) func(hooks.Hook) bool {
	return func(b hooks.Hook) bool {
		return a.File == b.File && a.Line == b.Line && a.Event == b.Event && a.Matcher == b.Matcher && a.Text() == b.Text()
	}
}

func addHook(all []hooks.Hook, hook hooks.Hook) []hooks.Hook {
	if slices.ContainsFunc(all, sameHook(hook)) {
		return all
	}
	return append(all, hook)
}
