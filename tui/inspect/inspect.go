// Package inspect shows one step of a trace: why it went as it did, the hook's script line by line, its stdin and
// output, what the model was told, and the diff. The lab, the stepper and the playground all use it.
package inspect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// part is one thing to see of a step. Its key is its number, counted from 1.
type part int

const (
	why part = iota
	stdin
	output
	model
	script
	diff
	partCount
)

var partNames = [partCount]string{"why", "stdin", "output", "model", "script", "diff"}

// Inspector shows a step in as many panels as fit, or else in one, with tabs.
type Inspector struct {
	// Preface, if set, leads the explanation.
	Preface ui.Text

	trace *sessions.Trace
	frame *sessions.Frame
	runs  []*hooks.Run  // the most telling first
	run   int           // the one whose script and streams are shown
	crash *grader.Crash // that hook's, which gives a line to edit before there is a trace

	chosen part // the tab, or the panel that scrolls
	panes  [partCount]ui.Pane
	script scriptPanel
}

// Open prepares the inspector for a screen. Ask, if not nil, stands between the user's key and a traced run;
// without it, a hook is traced as soon as its script is in view.
func (in *Inspector) Open(ctx context.Context, app *shared.App, ask func(then func())) {
	in.script.ctx, in.script.app, in.script.ask = ctx, app, ask
}

// Show turns to a frame of a trace, or to none.
func (in *Inspector) Show(trace *sessions.Trace, f *sessions.Frame) {
	if trace == in.trace && f == in.frame {
		return
	}
	in.trace, in.frame, in.runs = trace, f, nil
	if f != nil {
		for _, run := range f.Runs() {
			in.runs = append(in.runs, run)
		}
	}
	in.runs = view.MostTellingFirst(in.runs)
	in.chooseRun(0)
}

// ShowEvidence turns to the step of a test, and to the hook that most likely caused it to fail.
func (in *Inspector) ShowEvidence(e grader.Evidence) {
	if e.Trace == in.trace {
		return
	}
	f, _, culprit := e.Culprit()
	if f == nil && e.Trace != nil {
		frames := e.Trace.Frames()
		if i := slices.IndexFunc(frames, func(f *sessions.Frame) bool { return f.ID == e.Step }); i >= 0 {
			f = frames[i]
		}
	}
	in.Show(e.Trace, f)
	in.chooseRun(max(slices.Index(in.runs, culprit), 0))
	in.crash = e.Crash()
}

func (in *Inspector) chooseRun(i int) {
	in.run, in.crash = i, nil
	for p := range in.panes {
		in.panes[p].Reset()
	}
	// What comes before the call is the same every time.
	in.panes[stdin].Seek(2, view.CallKeys...)
	in.script.show(in.trace, in.hook())
}

// hook is the chosen hook, or nil if the step has none.
func (in *Inspector) hook() *hooks.Run {
	if len(in.runs) == 0 {
		return nil
	}
	return in.runs[in.run]
}

// HasHook reports whether the step has a script to show.
func (in *Inspector) HasHook() bool { return in.hook() != nil }

// event is the chosen hook's, or else the step's first. It is nil if the step raises none.
func (in *Inspector) event() *hooks.Event {
	for event, run := range in.frame.Runs() {
		if run == in.hook() {
			return event
		}
	}
	if len(in.frame.Events) == 0 {
		return nil
	}
	return in.frame.Events[0]
}

// Focused reports whether the arrow keys are stepping through the script.
func (in *Inspector) Focused() bool { return in.script.stepping }

// Place is the line that the script panel marks, or where the hook is configured if its script did not run.
func (in *Inspector) Place() shared.Place {
	at := in.script.place()
	if crash := in.crash; at.Line == 0 && crash != nil && crash.Line > 0 {
		return shared.Place{File: crash.File, Line: crash.Line}
	}
	return at
}

// FocusKeys come before all a screen's others, since they take the arrows and esc while the script has the focus.
func (in *Inspector) FocusKeys() []ui.Key { return in.script.focusKeys() }

// HookKeys step through the script, and turn to the step's other hooks.
func (in *Inspector) HookKeys() []ui.Key {
	turn := func(by int) func() { return func() { in.chooseRun((in.run + by + len(in.runs)) % len(in.runs)) } }
	several := len(in.runs) > 1
	return []ui.Key{
		ui.Bind("n", "line by line", "Step through the script, a line at a time (N goes back)", func() {
			in.chosen = script
			in.script.step(1)
		}).If(in.HasHook() && in.hook().Fired),
		ui.Bind(".", "next hook", "Show the next of this step's hooks (, goes back)", turn(1)).If(several),
		ui.Bind(",", "", "", turn(-1)).If(several),
	}
}

// Keys are HookKeys, and those that choose a part and scroll it. Next are further keys for the next part.
func (in *Inspector) Keys(next string) []ui.Key {
	var keys []ui.Key
	for p := range partCount {
		keys = append(keys, ui.Bind(fmt.Sprint(int(p)+1), "", "", func() { in.choose(p) }))
	}
	keys[0].Label, keys[0].Shown = "view", "1-6"
	keys[0].Help = "See why each hook did what it did, its stdin, its output, what the model was told, the script, or the diff"
	return slices.Concat(keys, in.HookKeys(), []ui.Key{
		ui.Bind("] "+next, "", "The next of those views ([ goes back)", func() { in.choose(in.chosen + 1) }),
		ui.Bind("[", "", "", func() { in.choose(in.chosen - 1) }),
	}, ui.PageKeys(func(pages int) {
		if in.chosen == script {
			in.script.page(pages)
		} else {
			in.panes[in.chosen].Page(pages)
		}
	}))
}

func (in *Inspector) choose(p part) {
	in.chosen = (p + partCount) % partCount
	in.script.stepping = in.script.stepping && in.chosen == script
}

// Lifecycle is the picture of the step.
func (in *Inspector) Lifecycle(width int) string {
	if in.frame == nil {
		return ""
	}
	var profile hooks.Profile
	if agent, err := agents.Find(in.trace.Agent); err == nil {
		profile = agent.Profile()
	}
	return view.Lifecycle(profile, in.frame, width)
}

// text is any part but the script, for a panel with that many lines to fill.
func (in *Inspector) text(p part, height int) ui.Text {
	return func(width int) string {
		switch {
		case p == why:
			return in.explain(width, height)
		case p == stdin && in.event() == nil:
			return ui.Note("This step raises no event.")(width)
		case p == stdin:
			return view.Stdin(in.event(), width)
		case p == output && in.hook() == nil:
			return ui.Note("No hook is configured for this step.")(width)
		case p == output:
			return view.Streams(in.hook(), width)
		case p == model:
			return view.Heard(in.frame, width)
		default:
			return view.Diff(in.trace, in.frame, width)
		}
	}
}

// explain cuts the picture to its first line where it would push the words out of view.
func (in *Inspector) explain(width, height int) string {
	const roomy = 12
	preface, picture, words := "", in.Lifecycle(width), view.Why(in.trace, in.frame, width)
	if in.Preface != nil {
		preface = in.Preface(width)
	}
	words = view.Lines(words, view.Warnings(in.trace.Warnings, width))
	if height >= roomy {
		return view.Blocks(preface, picture, words)
	}
	first, _, _ := strings.Cut(picture, "\n")
	return view.Lines(preface, first, words)
}
