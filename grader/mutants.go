package grader

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"hooklab/labs"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
)

// Mutants is how well some tests notice small faults in the hooks that they test.
type Mutants struct {
	Caught      int              `json:"caught"`
	Missed      []Missed         `json:"missed"`
	Equivalent  int              `json:"equivalent"` // not caught, and listed as doing no harm
	NotExamined []mutate.Skipped `json:"not_examined"`
}

// Missed is a mutant that passes every test.
type Missed struct {
	mutate.Mutant
	Lab string `json:"lab,omitempty"`
}

// NoMutants is an empty count, whose lists are not null in JSON.
func NoMutants() *Mutants { return &Mutants{Missed: []Missed{}, NotExamined: []mutate.Skipped{}} }

// Add takes in another count.
func (m *Mutants) Add(more *Mutants) {
	m.Caught, m.Equivalent = m.Caught+more.Caught, m.Equivalent+more.Equivalent
	m.Missed, m.NotExamined = append(m.Missed, more.Missed...), append(m.NotExamined, more.NotExamined...)
}

// Planter gives copies of the project with a mutant in it, until release is called.
type Planter func(ctx context.Context, mutant mutate.Mutant) (newCopy labs.Copier, release func(), err error)

// TryMutants returns, for each mutant, the first evidence against it, or nil if it passes every test.
// A test that fails with no mutant proves nothing, and is left out.
func (r Runner) TryMutants(
	ctx context.Context, tests []labs.Test, mutants []mutate.Mutant, plant Planter,
) ([]*Evidence, error) {
	order, err := r.baselines(ctx, tests)
	if err != nil {
		return nil, err
	}
	return Each(ctx, mutants, func(mutant mutate.Mutant) (*Evidence, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		newCopy, release, err := plant(ctx, mutant)
		if err != nil {
			return nil, err
		}
		defer release()
		mutated := r
		mutated.NewCopy = newCopy
		for _, b := range order.likeliestFirst(mutant) {
			if evidence, err := mutated.run(ctx, b.trial); err != nil {
				return nil, err
			} else if !evidence.Passed {
				order.noteCatch(b, mutant)
				evidence.Trace = nil
				return &evidence, nil
			}
		}
		return nil, nil
	})
}

// baseline is a trial, and how it went with no mutant.
type baseline struct {
	trial
	took  time.Duration
	runs  []meeting
	text  string // what its hooks were sent, and what they printed
	blind bool   // it sees a hook only when that hook fires
	// caught are the mutants that it has caught so far.
	caught []mutate.Mutant
}

// meeting is a hook that an event could have fired, and the name that its matcher was tested against.
type meeting struct {
	*hooks.Run
	subject string
}

// trialOrder guesses which trial will catch a mutant, since a caught mutant costs only the trials before that one.
type trialOrder struct {
	sync.Mutex
	baselines []*baseline
}

func (r Runner) baselines(ctx context.Context, tests []labs.Test) (*trialOrder, error) {
	var trials []trial
	for _, test := range tests {
		more, err := r.expand(test)
		if err != nil {
			return nil, err
		}
		trials = append(trials, more...)
	}
	all, err := Each(ctx, trials, func(t trial) (*baseline, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		start := time.Now()
		evidence, err := r.run(ctx, t)
		if err != nil || !evidence.Passed {
			return nil, err
		}
		b := &baseline{trial: t, took: time.Since(start)}
		if evidence.Trace == nil {
			return b, nil
		}
		b.blind = !slices.ContainsFunc(t.Expect, func(e labs.Expect) bool {
			return e.Loaded != nil || e.Dropped != nil || e.Files != nil || e.Run != "" || e.Tests != nil
		})
		for _, frame := range evidence.Trace.Frames() {
			for event, run := range frame.Runs() {
				b.runs = append(b.runs, meeting{run, event.Subject})
				b.text += event.Stdin + run.Stdout + run.Stderr
			}
		}
		return b, nil
	})
	return &trialOrder{baselines: slices.DeleteFunc(all, func(b *baseline) bool { return b == nil })}, err
}

func (o *trialOrder) noteCatch(b *baseline, mutant mutate.Mutant) {
	o.Lock()
	defer o.Unlock()
	b.caught = append(b.caught, mutant)
}

// likeliestFirst leaves out the trials that could not notice a mutant.
func (o *trialOrder) likeliestFirst(mutant mutate.Mutant) (order []*baseline) {
	o.Lock()
	defer o.Unlock()
	scores := map[*baseline]int{}
	for _, b := range o.baselines {
		if score, possible := b.score(mutant); possible {
			order, scores[b] = append(order, b), score
		}
	}
	slices.SortStableFunc(order, func(a, b *baseline) int {
		return cmp.Or(scores[b]-scores[a], cmp.Compare(a.took, b.took))
	})
	if firesMore(mutant) {
		return newToolsFirst(order, mutant)
	}
	return order
}

// firesMore reports whether a mutant makes its hook fire where it did not.
func firesMore(m mutate.Mutant) bool {
	return m.Kind == mutate.WidenMatcher || m.Kind == mutate.DropOption
}

// newToolsFirst brings forward one trial for each tool that the hook passed over. A hook that is harmless on one call
// of a tool is most likely harmless on the next.
func newToolsFirst(order []*baseline, mutant mutate.Mutant) []*baseline {
	var first, rest []*baseline
	seen := map[string]bool{}
	for _, b := range order {
		known := len(seen)
		for _, run := range b.runsOf(mutant) {
			if !run.Fired {
				seen[run.subject] = true
			}
		}
		if len(seen) > known {
			first = append(first, b)
		} else {
			rest = append(rest, b)
		}
	}
	return append(first, rest...)
}

// runsOf picks the hooks that a mutant alters.
func (b *baseline) runsOf(m mutate.Mutant) []meeting {
	return keep(b.runs, func(run meeting) bool {
		return slices.ContainsFunc(m.Hooks, func(h hooks.Hook) bool {
			// A hook's text can hold a copy's own port or folder, and the path of a file outside the project always does.
			return h.Event == run.Event && (h.Text() == run.Text() || h.Scope == run.Scope && h.Line == run.Line)
		})
	})
}

var codeWord = regexp.MustCompile(`\pL{2,}`)

func (b *baseline) score(m mutate.Mutant) (score int, possible bool) {
	if slices.ContainsFunc(b.Expect, func(e labs.Expect) bool { return e.Tests != nil && e.Tests.Catch == nil }) {
		return 8 + len(b.caught), true // it runs a whole file of tests
	}
	var passedOver, fired, acted bool
	for _, run := range b.runsOf(m) {
		passedOver, fired = passedOver || !run.Fired, fired || run.Fired
		acted = acted || run.Fired && run.Effect != hooks.Passed
	}
	switch m.Kind {
	case mutate.WidenMatcher:
		return hooks.Count(passedOver), passedOver || !b.blind
	case mutate.DropOption:
		return hooks.Count(passedOver, fired, acted), passedOver || fired || !b.blind
	case mutate.AlwaysRefuse, mutate.WidenPattern:
		score = 8 * hooks.Count(fired && !acted)
	case mutate.UnquotePath:
		score = 8 * hooks.Count(fired, acted, strings.Contains(b.Folder, " "))
	case mutate.RelativePath:
		score = 8 * hooks.Count(fired, acted, b.Subfolder != "" || strings.Contains(b.text, `"cd `))
	default:
		score = 8 * hooks.Count(fired, acted)
	}
	// A test of a pattern most likely holds its words, and a test that caught its neighbour runs the same code.
	words := codeWord.FindAllString(m.Removed(), -1)
	absent := func(word string) bool { return !strings.Contains(b.text, word) }
	neighbour := func(caught mutate.Mutant) bool { return caught.File == m.File && caught.Line == m.Line }
	score += 6 * hooks.Count(words != nil && !slices.ContainsFunc(words, absent))
	score += hooks.Count(slices.ContainsFunc(b.caught, neighbour))
	return score, fired || !b.blind || m.Kind == mutate.ChangeEvent
}
