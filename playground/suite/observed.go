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
	f := trace.Steps[0]
	about := strings.Join(strings.Fields(strings.ReplaceAll(f.Label()+" "+f.Text, trace.Project, ".")), " ")
	if runes := []rune(about); len(runes) > 80 {
		about = string(runes[:80]) + "…"
	}
	blocked := f.Denied || f.StopBlocked
	test := doc.Object("about", about+map[bool]string{true: " is blocked", false: " goes ahead"}[blocked])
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
	n := doc.Object("event", shot.Event).Merge(actionNode(shot.Action))
	if shot.With != nil {
		n = n.With("with", shot.With)
	}
	if shot.Stdin != nil {
		n = n.With("stdin", *shot.Stdin)
	}
	return n
}

func actionNode(a hooks.Action) *doc.Node {
	switch {
	case a.Shell != "":
		return doc.Object("shell", a.Shell)
	case a.Read != "":
		return doc.Object("read", a.Read)
	case a.Write != nil:
		return doc.Object("write", doc.Object("path", a.Write.Path, "content", a.Write.Content))
	case a.Edit != nil:
		return doc.Object("edit", doc.Object("path", a.Edit.Path, "old", a.Edit.Old, "new", a.Edit.New))
	case a.MCP != nil:
		return doc.Object("mcp", doc.Object("server", a.MCP.Server, "tool", a.MCP.Tool, "input", doc.Object().Merge(a.MCP.Input)))
	case a.Tool != "":
		return doc.Object("tool", a.Tool, "input", doc.Object().Merge(a.Input))
	}
	return nil
}
