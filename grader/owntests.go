package grader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hooklab/labs"
)

// checkTests runs the learner's own tests, to see that they pass or that they catch a fault.
func (c *checker) checkTests(ctx context.Context, r Runner, probe trial, want *labs.TestsExpect) {
	if want == nil || c.missed != nil {
		return
	}
	c.lookNowhere()
	own, err := r.ownTests(c.scratch, probe, want.File)
	var failure *Evidence
	if err == nil {
		failure, err = own.firstFailure(ctx, want.Catch)
	}
	switch {
	case err != nil:
		c.require(false, "tests that can be run", err.Error(), "Your tests could not be run: "+closed(err.Error()))
	case want.Catch != nil:
		c.require(failure != nil, "a test to catch the fault", "none did",
			"No test in "+want.File+" noticed: none fails with this fault and passes without it.")
	case failure != nil:
		place := fmt.Sprintf("%s:%d", want.File, failure.Line)
		c.require(false, "the tests to pass", place+" failed: "+failure.text(), "Your test at "+place+" fails. "+failure.Summary())
	}
}

// ownTests are a learner's tests, ready to be run on the project as a probe has set it up.
type ownTests struct {
	runner Runner
	trials []trial
	assets labs.Assets // the lab's, for a fault
}

func (r Runner) ownTests(scratch *labs.Copy, probe trial, name string) (own ownTests, err error) {
	if r.grading || !scratch.OfLab {
		return own, errors.New(`only a lab's probe can expect something of "tests"; take that key out`)
	}
	path, err := scratch.Root.Resolve(name)
	if err != nil {
		return own, err
	} else if _, err := os.Stat(path); err != nil {
		return own, errors.New("there is no " + name)
	}
	file, err := labs.LoadTests(path)
	if err != nil {
		return own, err
	}
	own.assets, own.runner = r.Assets, Runner{
		NewCopy: probe.Around(r.NewCopy, r.Assets, probe.Before), Agent: probe.agent, Session: file.Session,
		Assets: labs.Assets{FS: os.DirFS(filepath.Dir(path))}, grading: true,
	}
	for _, test := range file.Tests {
		if test.Skip.Given() || test.KnownFailure.Given() {
			continue
		}
		more, err := own.runner.expand(test.Test)
		if err != nil {
			return own, file.At(test.Test, err)
		}
		own.trials = append(own.trials, more...)
	}
	if own.trials == nil {
		return own, errors.New("every test in " + name + " is skipped or known to fail")
	}
	return own, nil
}

// firstFailure is nil if all the tests pass. Given a fault, it counts only a test that the fault makes fail.
// The tests run one after another, in the slot of their probe.
func (o ownTests) firstFailure(ctx context.Context, fault *labs.Change) (*Evidence, error) {
	tried := o.runner
	var planting error
	if fault != nil {
		broken := labs.Surroundings{}.Around(o.runner.NewCopy, o.assets, *fault)
		tried.NewCopy = func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
			scratch, err := broken(ctx, setting)
			planting = err
			return scratch, err
		}
	}
	for _, t := range o.trials {
		evidence, err := tried.run(ctx, t)
		switch err = cmp.Or(err, planting); { // a fault that could not be planted has not been caught
		case err != nil:
			return nil, err
		case evidence.Passed:
			continue
		case fault == nil:
			return &evidence, nil
		}
		if sound, err := o.runner.run(ctx, t); err != nil || sound.Passed {
			return &evidence, err
		}
	}
	return nil, nil
}
