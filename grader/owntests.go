package grader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hooklab/labs"
)

// checkTests runs the learner's own tests, to see that they pass or that they catch a fault.
func (c *checker) checkTests(ctx context.Context, r Runner, probe trial, want *labs.TestsExpect) {
	if want == nil || c.missed != nil {
		return
	}
	c.lookNowhere()
	own, err := r.ownTests(ctx, c.scratch, probe, want.File)
	var failure *Evidence
	if err == nil && want.Catch == nil {
		failure, err = own.firstFailure()
	} else if err == nil {
		own.likeliestFirst(probe.About)
		failure, err = own.firstToCatch(ctx, *want.Catch)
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
	trials []ownTrial
	assets labs.Assets // the lab's, for a fault
}

// ownTrial is one of a learner's tests.
type ownTrial struct {
	trial
	// sound runs it with no fault, or gives the result that a probe with the same set-up already has.
	sound func() (Evidence, error)
}

// soundKey is all that a learner's test depends on, in one workspace and with no fault.
type soundKey struct {
	labs.Surroundings
	before, agent, file string
	trial               int
}

func (r Runner) ownTests(ctx context.Context, scratch *labs.Copy, probe trial, name string) (own ownTests, err error) {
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
	shared := cmp.Or(r.soundRuns, new(sync.Map))
	key := soundKey{Surroundings: probe.Surroundings, before: fmt.Sprintf("%#v", probe.Before), agent: probe.agent.Profile().ID, file: name}
	for _, test := range file.Tests {
		if test.Skip.Given() || test.KnownFailure.Given() {
			continue
		}
		more, err := own.runner.expand(test.Test)
		if err != nil {
			return own, file.At(test.Test, err)
		}
		for _, t := range more {
			key.trial = len(own.trials)
			sound, _ := shared.LoadOrStore(key, sync.OnceValues(func() (Evidence, error) { return own.runner.run(ctx, t) }))
			own.trials = append(own.trials, ownTrial{t, sound.(func() (Evidence, error))})
		}
	}
	if own.trials == nil {
		return own, errors.New("every test in " + name + " is skipped or known to fail")
	}
	return own, nil
}

// likeliestFirst puts first the tests whose calls have most words in common with the account of a fault.
// The order changes no verdict, only how many tests are run before one notices.
func (o ownTests) likeliestFirst(fault string) {
	fault = strings.ToLower(fault)
	shared := func(t ownTrial) int {
		var words []string
		for _, key := range t.Node.Fields() {
			if !slices.Contains([]string{"about", "each", "expect"}, key.Key) {
				words = append(words, longWord.FindAllString(strings.ToLower(key.Key+" "+key.Value.JSON()), -1)...)
			}
		}
		slices.Sort(words)
		return len(keep(slices.Compact(words), func(word string) bool { return strings.Contains(fault, word) }))
	}
	slices.SortStableFunc(o.trials, func(a, b ownTrial) int { return shared(b) - shared(a) })
}

var longWord = regexp.MustCompile(`\pL{4,}`)

// firstFailure is nil if all the tests pass. They run one after another, in the slot of their probe.
func (o ownTests) firstFailure() (*Evidence, error) {
	for _, t := range o.trials {
		if evidence, err := t.sound(); err != nil || !evidence.Passed {
			return &evidence, err
		}
	}
	return nil, nil
}

// firstToCatch is nil unless some test fails with a fault, and passes without it.
func (o ownTests) firstToCatch(ctx context.Context, fault labs.Change) (*Evidence, error) {
	var planting error
	broken, tried := labs.Surroundings{}.Around(o.runner.NewCopy, o.assets, fault), o.runner
	tried.NewCopy = func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
		scratch, err := broken(ctx, setting)
		planting = err
		return scratch, err
	}
	for _, t := range o.trials {
		evidence, err := tried.run(ctx, t.trial)
		if err = cmp.Or(err, planting); err != nil { // a fault that could not be planted has not been caught
			return nil, err
		} else if evidence.Passed {
			continue
		}
		if sound, err := t.sound(); err != nil || sound.Passed {
			return &evidence, err
		}
	}
	return nil, nil
}
