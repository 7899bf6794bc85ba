package grader

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// The limits on what evidence keeps, since a hook may print megabytes and a Stop hook may run for ever.
const (
	maxStream = 4000
	maxRuns   = 20
	maxCauses = 3
)

// HookRun is what one hook did at a step that failed.
type HookRun struct {
	Name    string       `json:"name"`
	Event   string       `json:"event"`
	Command string       `json:"command"`
	File    string       `json:"file"` // the configuration that wires it in
	Line    int          `json:"line"`
	Script  string       `json:"script,omitempty"`
	Step    string       `json:"step"`
	Fired   bool         `json:"fired"`
	Exit    int          `json:"exit"`
	Stdout  string       `json:"stdout"`
	Stderr  string       `json:"stderr"`
	Effect  hooks.Effect `json:"effect"`
	Why     string       `json:"why"`
	Crash   *Crash       `json:"crash,omitempty"`
	// Suspect says that the hook was in a place to cause the failure. A formatter is not, when a guard's test fails.
	Suspect bool `json:"suspect"`

	kind   string // the hook's type
	status int    // of an http hook's response
}

// Culprit finds in the trace the hook that most likely caused the failure. All are nil if there is none.
func (e Evidence) Culprit() (*sessions.Frame, *hooks.Event, *hooks.Run) {
	if e.Trace == nil || len(e.Runs) == 0 || !e.Runs[0].Suspect {
		return nil, nil, nil
	}
	first := e.Runs[0]
	for _, f := range e.Trace.Frames() {
		for event, run := range f.Runs() {
			sameHook := event.Name == first.Event && run.File == first.File && run.Line == first.Line
			if f.ID == first.Step && sameHook && run.Effect == first.Effect {
				return f, event, run
			}
		}
	}
	return nil, nil, nil
}

// suspects picks, among the hooks of some frames, those that were in a place to make an expectation fail.
func suspects(profile hooks.Profile, frames []*sessions.Frame, missed labs.Expect, all []labs.Expect) []*hooks.Run {
	var runs, guards, others []*hooks.Run
	for _, f := range frames {
		for event, run := range f.Runs() {
			switch moment := momentOf(profile, event.Name); {
			case missed.Event != "" && event.Name != missed.Event, missed.SentBack != nil && moment != hooks.AtStop:
				continue
			case moment == hooks.BeforeTool:
				guards = append(guards, run)
			default:
				others = append(others, run)
			}
			runs = append(runs, run)
		}
	}
	with := func(effects ...hooks.Effect) []*hooks.Run {
		return keep(runs, func(r *hooks.Run) bool { return slices.Contains(effects, r.Effect) })
	}
	groups := [][]*hooks.Run{with(hooks.Blocked, hooks.Halted), others, guards}
	switch {
	case missed.Crashed != nil && !*missed.Crashed:
		groups = slices.Insert(groups, 0, with(hooks.Failed))
	case slices.ContainsFunc(all, testsGuard):
		// A hook that objects after the tool may be a guard on the wrong event.
		late := keep(others, func(r *hooks.Run) bool { return r.Exit != 0 })
		groups = slices.Insert(groups, 1, keep(guards, func(r *hooks.Run) bool { return r.Fired }), late, guards)
	}
	for _, group := range groups {
		if fired := keep(group, func(r *hooks.Run) bool { return r.Fired }); len(fired) > 0 {
			return fired
		} else if len(group) > 0 {
			return nearMisses(group, frames)
		}
	}
	return nil
}

var notInName = regexp.MustCompile(`\W+`)

// nearMisses narrows hooks that did not fire to those whose matcher has a word of the call, if any has.
func nearMisses(skipped []*hooks.Run, frames []*sessions.Frame) []*hooks.Run {
	calls := ""
	for _, f := range frames {
		calls += strings.ToLower(f.Tool + " " + f.Text + " ")
	}
	near := keep(skipped, func(r *hooks.Run) bool {
		inCall := func(word string) bool { return word != "" && strings.Contains(calls, word) }
		return slices.ContainsFunc(notInName.Split(strings.ToLower(r.Matcher), -1), inCall)
	})
	if len(near) == 0 {
		return skipped
	}
	return near
}

// testsGuard reports whether an expectation is one that only a hook before the tool can meet.
func testsGuard(e labs.Expect) bool {
	wanted := func(flag *bool) bool { return flag != nil && *flag }
	return wanted(e.Blocked) || wanted(e.Asked) || e.Input != nil || e.Blocks != nil && !e.Blocks.Holds(0) ||
		e.Unchanged != nil || e.OriginMoved != nil
}

// hookRuns lists the hooks in scope: suspects first, and among those the ones that crashed, and then that spoke.
func (c *checker) hookRuns(suspected []*hooks.Run, short func(string) string) (runs []HookRun) {
	for _, f := range c.scope {
		for event, run := range f.Runs() {
			r := HookRun{
				Name: short(run.Name()), Event: event.Name, Command: run.Text(), File: run.File, Line: run.Line,
				Script: run.Script, Step: f.ID, Fired: run.Fired, Exit: run.Exit, Effect: run.Effect, Why: short(run.Why),
				kind: run.Type, status: run.Status,
				Stdout: clip(short(run.Stdout), maxStream), Stderr: clip(short(run.Stderr), maxStream),
				Crash: c.findCrash(run, short), Suspect: slices.Contains(suspected, run),
			}
			if !slices.ContainsFunc(runs, r.repeats) {
				runs = append(runs, r)
			}
		}
	}
	rank := func(r HookRun) int {
		return 4*hooks.Count(r.Suspect) + 2*hooks.Count(r.Crash != nil) + hooks.Count(r.Exit != 0 || r.Stdout+r.Stderr != "")
	}
	slices.SortStableFunc(runs, func(a, b HookRun) int { return rank(b) - rank(a) })
	return runs[:min(len(runs), maxRuns)]
}

// repeats reports whether the same hook did just the same before.
func (r HookRun) repeats(earlier HookRun) bool {
	r.Step, r.Crash = earlier.Step, earlier.Crash
	return r == earlier
}

// cause says what the suspects did. If one crashed, that is all that it says.
func (c *checker) cause(runs []HookRun) string {
	suspected := keep(runs, func(r HookRun) bool { return r.Suspect })
	if len(suspected) > 0 && suspected[0].Crash != nil {
		return suspected[0].Crash.Sentence
	}
	var sentences []string
	add := func(sentence string) {
		if sentence != "" && len(sentences) < maxCauses && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	if len(suspected) == 0 || !suspected[0].Fired { // what does not load may have been meant to run
		for _, dropped := range c.trace.Config.Dropped {
			add(notLoaded(dropped))
		}
	}
	for _, run := range suspected {
		add(run.account())
	}
	for _, f := range c.scope {
		add(f.Note)
		for _, dropped := range f.Dropped() {
			add(notLoaded(dropped))
		}
	}
	switch {
	case len(sentences) > 0 || c.unreached():
		return strings.Join(sentences, "\n")
	case len(c.trace.Config.Hooks) == 0:
		return c.agent.Profile().Name + " loads no hooks."
	}
	return "No hook is wired to this step's events."
}

func notLoaded(d hooks.Dropped) string {
	return fmt.Sprintf("%s:%d: %s", d.File, d.Line, closed(d.Reason))
}

// account says how a hook ended and what it answered, or why it did not run. Only a command has an exit status and streams.
func (r HookRun) account() string {
	name := hookName(r.Name, r.Script)
	if !r.Fired {
		return fmt.Sprintf("%s did not run. %s", name, r.Why)
	}
	switch r.kind {
	case hooks.CommandType, "":
		return name + " " + r.processAccount()
	case hooks.HTTPType:
		return name + " " + r.requestAccount()
	case hooks.PluginType:
		if r.Effect == hooks.Ignored { // the reason holds the fix, which in a lab is the answer
			return name + " ran, to no effect."
		}
		return name + " ran. " + r.Why
	}
	return fmt.Sprintf("%s was given the answer %s. %s", name, quote(oneLine(r.Stdout)), r.Why)
}

func (r HookRun) requestAccount() string {
	switch body := oneLine(r.Stdout); {
	case r.status == 0:
		return "got no response: " + closed(oneLine(r.Stderr))
	case body == "":
		return fmt.Sprintf("got status %d from its server, with no body.", r.status)
	default:
		return fmt.Sprintf("got status %d from its server, with the body %s.", r.status, quote(body))
	}
}

func (r HookRun) processAccount() string {
	var printed []string
	for _, stream := range [][2]string{{r.Stderr, "stderr"}, {r.Stdout, "stdout"}} {
		if text := oneLine(stream[0]); text != "" {
			printed = append(printed, quote(text)+" on "+stream[1])
		}
	}
	return fmt.Sprintf("exited %d and printed %s.", r.Exit, cmp.Or(strings.Join(printed, " and "), "nothing"))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// hookName opens a sentence about a hook: its script's name, or else the start of its command.
func hookName(name, script string) string {
	if script != "" {
		return name
	}
	return "The hook " + quote(clip(name, 60))
}
