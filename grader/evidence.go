package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// Evidence is how one try of one test came out. All from Expected on is set only for a failure.
type Evidence struct {
	Test   string `json:"probe"`
	About  string `json:"about,omitempty"`
	Agent  string `json:"agent"`
	Passed bool   `json:"passed"`
	Call   string `json:"call,omitempty"`
	// StateOnly says that the test played nothing, so About is how things should be and not something that was done.
	StateOnly bool `json:"state_only,omitempty"`
	// Expected is the expectation that did not hold, as a phrase. It is for scripts: people are shown Happened.
	Expected string `json:"expected,omitempty"`
	// Happened is a sentence on what went wrong, which stands by itself.
	Happened string `json:"happened,omitempty"`
	// Uncommitted is a sentence on the changes that a test of HEAD did not see, if they would alter its result.
	// It comes before all else, since the rest is about files that have changed since.
	Uncommitted string `json:"uncommitted,omitempty"`
	// Pattern is the regular expression that some text did not match, if that is what went wrong.
	Pattern string `json:"pattern,omitempty"`
	// Cause says what the hooks that bear on it did: how they ended and what they printed, or why they did not run.
	// It has a line for each.
	Cause string `json:"cause,omitempty"`
	// Runs are the hooks at the step that failed. The likeliest cause is first.
	Runs []HookRun `json:"runs,omitempty"`
	// Hooks explains each hook at the step that failed, and what did not load.
	Hooks []string `json:"hooks,omitempty"`

	Line   int             `json:"-"` // of the test
	Trace  *sessions.Trace `json:"-"` // nil if the test only looked at files
	Step   string          `json:"-"` // the id of the frame to open the trace at
	Before labs.Change     `json:"-"` // the test's set-up, with its names drawn
	// Surrounded says that it had a server or another project, without which its calls mean something else.
	Surrounded bool `json:"-"`

	observed string // see miss
}

// Crash is the error of the hook that most likely caused the failure, or nil.
func (e Evidence) Crash() *Crash {
	if len(e.Runs) == 0 || !e.Runs[0].Suspect {
		return nil
	}
	return e.Runs[0].Crash
}

// Summary is what went wrong and why, in a sentence or a few. Work that is not committed comes first, and then a crash.
func (e Evidence) Summary() string {
	if e.Uncommitted != "" {
		return e.Uncommitted + " In that commit: " + e.Happened
	}
	if e.Crash() != nil {
		return e.Cause + " " + e.Happened
	}
	return strings.TrimSpace(e.Happened + " " + strings.ReplaceAll(e.Cause, "\n", " "))
}

// miss is an expectation that did not hold.
type miss struct {
	// Labs match these two phrases with "shows", so their words are part of the lab format and cannot change.
	expected, observed string
	// sentence is what people read.
	sentence string
}

// checker tests one expectation against what a test left behind.
type checker struct {
	scratch *labs.Copy
	agent   hooks.Agent
	trace   *sessions.Trace
	frames  []*sessions.Frame // those in focus

	reasonWords int

	missed  *miss             // the first
	scope   []*sessions.Frame // where to look for its cause; until there is a miss, for that of the next
	pattern string            // that it did not match
}

func (c *checker) require(holds bool, expected, observed, sentence string) {
	if !holds && c.missed == nil {
		c.missed = &miss{expected, observed, sentence}
	}
}

// either tests a flag, with the miss for when it should be true and the one for when it should be false.
func (c *checker) either(want *bool, got bool, wantedTrue, wantedFalse miss) {
	m := wantedTrue
	if got {
		m = wantedFalse
	}
	c.require(want == nil || *want == got, m.expected, m.observed, m.sentence)
}

func (c *checker) count(want *labs.Count, got int, what, sentence string) {
	if want != nil {
		c.require(want.Holds(got), fmt.Sprintf("%s: %s", what, want), fmt.Sprint("the number was ", got), sentence)
	}
}

// text tests some text. Its name is a noun for it, and source opens a sentence that quotes it: "The model heard".
func (c *checker) text(want *labs.Text, got, name, source string) {
	if want == nil {
		return
	}
	observed, said, link := "it was "+quote(got), source+" "+quote(strings.TrimSpace(got)), "in which"
	if strings.TrimSpace(got) == "" {
		observed, said, link = "there was nothing", source+" nothing", "so"
	}
	for _, part := range want.Has {
		c.require(strings.Contains(got, part), fmt.Sprintf("%s to include %s", name, quote(part)), observed,
			fmt.Sprintf("%s, %s %s is missing.", said, link, quote(part)))
	}
	for _, part := range want.Lacks {
		c.require(!strings.Contains(got, part), fmt.Sprintf("%s not to include %s", name, quote(part)), observed,
			fmt.Sprintf("%s %s, which should not include %s.", source, quote(lineWith(got, part)), quote(part)))
	}
	if c.missed == nil && !want.Matches.In(got) {
		c.pattern = string(want.Matches)
		c.require(false, fmt.Sprintf("%s to match /%s/", name, want.Matches), observed,
			fmt.Sprintf("%s, but it should %s.", said, patternDemand(*want, got)))
	}
	if want.Equals != nil && got != *want.Equals {
		c.require(false, fmt.Sprintf("%s to be %s", name, quote(*want.Equals)), observed,
			source+" "+difference(got, *want.Equals)+".")
	}
}

// lookAt says which frames would hold the cause if one of the next expectations failed.
// If none passes the test, those in focus would.
func (c *checker) lookAt(holdsCause func(*sessions.Frame) bool) {
	if c.missed != nil || c.trace == nil {
		return
	}
	c.scope = c.frames
	if frames := keep(c.trace.Frames(), holdsCause); len(frames) > 0 {
		c.scope = frames
	}
}

func noFrame(*sessions.Frame) bool { return false }

func endsSession(f *sessions.Frame) bool { return f.Ended != "" }

// unreached reports whether the session ended before the step in focus, which then says nothing of its hooks.
func (c *checker) unreached() bool { return len(c.frames) == 1 && !c.frames[0].Reached }

// lookNowhere says that no hook's run would be the cause if one of the next expectations failed.
func (c *checker) lookNowhere() {
	if c.missed == nil {
		c.scope = nil
	}
}

// keep returns the items that pass a test.
func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

// evaluate tests the expectations in order, and keeps the first that does not hold.
func (e *Evidence) evaluate(ctx context.Context, r Runner, scratch *labs.Copy, t trial) {
	e.Passed = true
	for _, expect := range t.Expect {
		c := &checker{scratch: scratch, agent: t.agent, trace: e.Trace, reasonWords: t.reasonWords}
		c.focus(expect.Step)
		c.scope = c.frames
		c.checkStep(expect)
		c.checkHooks(expect)
		c.checkSession(expect)
		c.checkState(ctx, expect)
		c.checkTests(ctx, r, t, expect.Tests)
		if len(c.frames) == 1 {
			e.Call, e.Step = strings.TrimSpace(c.frames[0].Label()+" "+c.frames[0].Text), c.frames[0].ID
		}
		if t.Session != "" {
			e.Call = "session " + t.Session
		}
		if c.missed != nil {
			e.fail(c, suspects(t.agent.Profile(), c.scope, expect, t.Expect))
			return
		}
	}
}

// fail records the checker's miss, and the hooks' part in it.
func (e *Evidence) fail(c *checker, suspected []*hooks.Run) {
	short := func(text string) string { return text }
	if c.scratch != nil {
		short = strings.NewReplacer(c.scratch.Site.Project+"/", "", c.scratch.Root.Dir, "…").Replace
	}
	e.Passed, e.Pattern, e.Hooks = false, c.pattern, nil
	e.Expected, e.observed, e.Happened = short(c.missed.expected), short(c.missed.observed), short(c.missed.sentence)
	for _, line := range c.explain() {
		e.Hooks = append(e.Hooks, short(line))
	}
	if len(c.scope) == 0 {
		return
	}
	e.Runs = c.hookRuns(suspected, short)
	e.Cause = short(c.cause(e.Runs))
	if len(e.Runs) > 0 && e.Runs[0].Suspect {
		e.Step = cmp.Or(e.Runs[0].Step, e.Step)
	}
}

// focus picks the frames that a step's id stands for. The default is the last call, or else the last step.
func (c *checker) focus(id string) {
	if c.trace == nil {
		return
	}
	all := c.trace.Frames()
	switch id {
	case "all":
		c.frames = all
	case "":
		c.frames = all[:1]
		for _, f := range c.trace.Steps {
			if !f.InBranch() && (f.Kind == sessions.ToolFrame || c.frames[0].Kind != sessions.ToolFrame) {
				c.frames = []*sessions.Frame{f}
			}
		}
	default:
		c.frames = keep(all, func(f *sessions.Frame) bool { return f.ID == id || f.Batch == id })
		c.require(len(c.frames) > 0, "step "+id+" to be played", "it was not", "The session never came to step "+id+".")
	}
}

// explain has a line on each hook in focus, and on each thing that did not load.
func (c *checker) explain() (lines []string) {
	if c.trace == nil {
		return nil
	}
	add := func(line string) {
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	frames := c.frames
	if c.unreached() {
		frames = c.scope
	}
	for _, f := range frames {
		for event, run := range f.Runs() {
			add(fmt.Sprintf("%s %s (%s:%d): %s", event.Name, run.Name(), run.File, run.Line, run.Why))
		}
		add(f.Note)
		for _, dropped := range f.Dropped() {
			add(notLoaded(dropped))
		}
	}
	for _, dropped := range c.trace.Config.Dropped {
		add(fmt.Sprintf("%s:%d: %s", dropped.File, dropped.Line, dropped.Reason))
	}
	if lines == nil && !c.unreached() {
		return []string{"No hook is configured for this step's events."}
	}
	return lines
}
