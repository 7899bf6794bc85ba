package stepper

import (
	"cmp"
	"context"
	"slices"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/tui/journal"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
)

// Session steps one session under one set of hooks.
type Session struct {
	stepper
	title, agent string
	nextAgent    ui.Key
	// Extra, if set, gives further keys, such as the one that edits the line in view.
	Extra func(shared.Place) []ui.Key
}

// OfSession plays a session in a project. With a workspace, it plays again whenever that changes.
func OfSession(app *shared.App, p playground.Project, session labs.Session, c playground.Conditions, watch *labs.Workspace) *Session {
	s := &Session{stepper: stepper{app: app}, title: cmp.Or(session.Title, "Session"), agent: p.Agent.Profile().Title()}
	if p.Own {
		s.askToTrace = func(then func()) { app.WithConsent(p.Disclose(c.Intent(session)), then) }
	}
	if watch != nil {
		s.watcher.Root = &watch.Root
	}
	s.nextAgent = ui.Bind("a", "agent", "Play it on the next agent", func() {
		p = p.For(agents.After(p.Agent))
		s.agent = p.Agent.Profile().Title()
		s.watcher.Run(s.ctx)
	}).If(!p.Own) // consent is given for one agent's hooks
	s.watcher.Work = func() func(context.Context) (*playground.Comparison, error) {
		p := p
		return func(ctx context.Context) (*playground.Comparison, error) {
			return playground.Compare(ctx, session, []playground.Project{p}, c)
		}
	}
	return s
}

// OfEvidence steps the session that a test played, starting at the hook that most likely caused it to fail.
func OfEvidence(app *shared.App, title string, e grader.Evidence) *Session {
	s, trace, step := &Session{stepper: stepper{app: app}, title: title}, e.Trace, e.Step
	if f, _, _ := e.Culprit(); f != nil {
		step = f.ID
	}
	s.inspector.ShowEvidence(e)
	if agent, err := agents.Find(trace.Agent); err == nil {
		s.agent = agent.Profile().Title()
	}
	c := playground.Align(playground.Column{Trace: trace})
	s.row, s.seen = slices.IndexFunc(c.Rows, func(r playground.Row) bool { return r.Step.ID == step }), len(c.Rows)
	s.watcher.Work = func() func(context.Context) (*playground.Comparison, error) {
		return func(context.Context) (*playground.Comparison, error) { return c, nil }
	}
	return s
}

// Title implements ui.Screen.
func (s *Session) Title() (name, status string) { return s.title, s.status(s.agent) }

// Keys implements ui.Screen.
func (s *Session) Keys() []ui.Key {
	var extra []ui.Key
	if s.Extra != nil {
		extra = s.Extra(s.inspector.Place())
	}
	return slices.Concat(s.keys(), s.inspector.Keys("tab"), extra, []ui.Key{s.nextAgent, journal.Key(s.app)})
}
