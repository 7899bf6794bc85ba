package suite

import (
	"cmp"
	"errors"
	"strings"

	"hooklab/grader"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Observed makes a test of a shot and the trace that Project.Fire gave for it. The test expects what happened.
func Observed(p playground.Project, shot sessions.Shot, c playground.Conditions, trace *sessions.Trace) (*doc.Node, error) {
	if c.Without != nil {
		return nil, errors.New("a test runs all the hooks; fire again with none left out, and save that")
	}
	if c.WithoutPrograms != nil {
		return nil, errors.New("a test runs with the machine's own programs; leave out --without-program, and save that")
	}
	f := trace.Steps[0]
	blocked := f.Denied || f.StopBlocked
	test := doc.Object("about", Brief(trace)+map[bool]string{true: " is blocked", false: " goes ahead"}[blocked])
	if id := p.Agent.Profile().ID; append(agents.Detect(p.Site.Project), agents.All[0])[0].Profile().ID != id || len(agents.Detect(p.Site.Project)) > 1 {
		test = test.With("agents", doc.Array(id))
	}
	for _, pair := range [][2]string{{"from", c.From}, {"folder", c.Folder}, {"subfolder", cmp.Or(c.Subfolder, p.SentFrom(shot))}} {
		if pair[1] != "" {
			test = test.With(pair[0], strings.TrimPrefix(p.Portable(pair[1]), "{{project}}/"))
		}
	}
	return test.With("fire", fireNode(p.PortableShot(shot)), "expect", expectation(f, blocked)), nil
}

// Brief names a trace's one call on a short line.
func Brief(trace *sessions.Trace) string {
	f := trace.Steps[0]
	about := strings.Join(strings.Fields(strings.ReplaceAll(f.Label()+" "+f.Text, trace.Project, ".")), " ")
	if runes := []rune(about); len(runes) > 80 {
		return string(runes[:80]) + "…"
	}
	return about
}

func expectation(f *sessions.Frame, blocked bool) *doc.Node {
	expect := doc.Object("blocked", blocked)
	if f.Asked {
		expect = expect.With("asked", true)
	}
	if grader.IsReason(strings.Join(f.Feedback, "\n"), 1) {
		expect = expect.With("reason", true)
	}
	// Without these, a test that something goes ahead would pass with the hook dead.
	fired, crashed := false, false
	for _, run := range f.Runs() {
		fired, crashed = fired || run.Fired, crashed || run.Effect == hooks.Failed
	}
	if fired && !blocked {
		expect = expect.With("fired", doc.Object("min", 1), "crashed", crashed)
	}
	return expect
}

func fireNode(shot sessions.Shot) *doc.Node {
	n := doc.Object("event", shot.Event).Merge(shot.Action.Written())
	if shot.Rules {
		n = n.With("rules", true)
	}
	if shot.With != nil {
		n = n.With("with", shot.With)
	}
	if shot.Stdin != nil {
		n = n.With("stdin", *shot.Stdin)
	}
	return n
}
