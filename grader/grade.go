// Package grader decides whether a workspace meets its checks. A check is
// sessions or events played in fresh copies, plus expectations.
package grader

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions"
)

// Report is the verdict on a workspace.
type Report struct {
	Lab    string   `json:"lab"`
	Passed bool     `json:"passed"`
	Score  float64  `json:"score"` // the share of the required checks that pass, from 0 to 1
	Seed   uint32   `json:"seed"`
	Checks []Result `json:"checks"`

	ofReference bool // the workspace that was graded held the applied reference
}

// Result is the verdict on one check.
type Result struct {
	ID        string     `json:"id"`
	Title     string     `json:"title"`
	Extension bool       `json:"extension"`
	Passed    bool       `json:"passed"`
	Message   string     `json:"message"`
	WrongTurn string     `json:"wrong_turn,omitempty"` // its id, if the message names one
	Evidence  []Evidence `json:"evidence"`             // failures first, and first of them the one that Message is about

	fits string // the first wrong turn whose marks are there, even if a crash kept it from being named
}

// Options are the choices in grading. The zero value is the engine with a random seed.
type Options struct {
	Seed   uint32
	Player sessions.Player
	// Only, if set, is the one check to grade.
	Only string
}

// ErrChanged says that a workspace changed while it was copied, so no verdict on the copy can be trusted.
var ErrChanged = errors.New("the workspace kept changing while it was being copied; try again when it is quiet")

// Grade checks a workspace. It works on a copy, and changes nothing in the workspace or its origin.
func Grade(ctx context.Context, lab *labs.Lab, w labs.Workspace, options Options) (*Report, error) {
	if err := lab.Ready(); err != nil {
		return nil, err
	}
	frozen, err := freeze(ctx, w)
	if err != nil {
		return nil, err
	}
	defer frozen.Remove()
	runner := labRunner(lab, frozen, options)
	runner.LaterCopy, runner.soundRuns = w.NewCopy, new(sync.Map)
	checks := slices.DeleteFunc(slices.Clone(lab.Checks), func(c labs.Check) bool { return options.Only != "" && c.ID != options.Only })
	tests := make([][]labs.Test, len(checks))
	for i, check := range checks {
		tests[i] = check.Tests
	}
	evidence, err := runner.tryGroups(ctx, tests)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(checks))
	for i, check := range checks {
		results[i] = newResult(check, evidence[i])
		results[i].Message = w.Fill(results[i].Message)
	}
	report := &Report{Lab: lab.ID, Seed: runner.Seed, Checks: results, ofReference: w.Reference}
	passed, required := report.Count()
	report.Passed, report.Score = passed == required, float64(passed)/float64(max(required, 1))
	return report, nil
}

func labRunner(lab *labs.Lab, frozen labs.Workspace, options Options) Runner {
	options.Seed = cmp.Or(options.Seed, NewSeed())
	return Runner{
		NewCopy: frozen.Open, Agent: lab.Agent, Assets: lab.Assets, Session: lab.Session,
		ReasonWords: lab.ReasonWords, Options: options,
	}
}

// freeze copies a workspace at a moment when nothing is changing it.
func freeze(ctx context.Context, w labs.Workspace) (labs.Workspace, error) {
	for range 5 {
		before := w.Stamp()
		frozen, err := w.Freeze(ctx)
		if err != nil || w.Stamp() == before {
			return frozen, err
		}
		frozen.Remove()
	}
	return w, ErrChanged
}

// Count is how many of the required checks pass, and how many there are.
func (r *Report) Count() (passed, required int) {
	for _, check := range r.Checks {
		if !check.Extension {
			required++
			if check.Passed {
				passed++
			}
		}
	}
	return passed, required
}

// Record notes the verdict in a learner's record.
func (r *Report) Record(record *progress.Lab) {
	verdicts := map[string]bool{}
	for _, check := range r.Checks {
		verdicts[check.ID] = check.Passed
	}
	record.Applied = r.ofReference
	record.Grade(verdicts, r.Passed)
}

// Failures is the evidence against the check.
func (r Result) Failures() []Evidence {
	return slices.DeleteFunc(slices.Clone(r.Evidence), func(e Evidence) bool { return e.Passed })
}

// Steppable is the first failure that has a trace to step through.
func (r Result) Steppable() (Evidence, bool) {
	for _, e := range r.Failures() {
		if e.Trace != nil {
			return e, true
		}
	}
	return Evidence{}, false
}

// Headline is the sentence that a failed check leads with: work that is not committed, a hook's crash, the wrong
// turn, or else what happened. Only a wrong turn's is Markdown.
func (r Result) Headline() (text string, markdown bool) {
	switch {
	case r.Passed || len(r.Evidence) == 0:
		return r.Message, r.WrongTurn != ""
	case r.Evidence[0].Uncommitted != "":
		return r.Evidence[0].Uncommitted, false
	case r.Evidence[0].Crash() != nil:
		return r.Evidence[0].Cause, false
	case r.WrongTurn != "":
		return r.Message, true
	}
	return r.Evidence[0].Happened, false
}

// newResult sums up a check's evidence, with the failure that best shows the cause first.
func newResult(check labs.Check, evidence []Evidence) Result {
	result := Result{ID: check.ID, Title: check.Title, Extension: check.Extension, Evidence: evidence}
	failures := result.Failures()
	if result.Passed = len(failures) == 0; result.Passed {
		result.Message = check.Title
		return result
	}
	lead := result.nameWrongTurn(check.WrongTurns, failures)
	if lead < 0 {
		if lead = slices.IndexFunc(failures, func(e Evidence) bool { return e.Uncommitted != "" }); lead < 0 {
			lead = max(slices.IndexFunc(failures, func(e Evidence) bool { return e.Crash() != nil }), 0)
		}
		result.Message = failures[lead].Summary()
	}
	passes := keep(evidence, func(e Evidence) bool { return e.Passed })
	result.Evidence = slices.Concat(failures[lead:lead+1], failures[:lead], failures[lead+1:], passes)
	return result
}
