package stepper

import (
	"cmp"
	"context"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
)

// Session steps one session under one set of hooks.
type Session struct {
	stepper
	title, agent string
	nextAgent    ui.Key
	// Extra are further keys, such as the lab's editor key.
	Extra []ui.Key
}

// OfSession plays a session in a project. With a workspace, it plays again whenever that changes.
func OfSession(app *shared.App, p playground.Project, session labs.Session, c playground.Conditions, watch *labs.Workspace) *Session {
	s := &Session{stepper: stepper{app: app}, title: cmp.Or(session.Title, "Session"), agent: p.Agent.Profile().Title()}
	if watch != nil {
		s.watcher.Root = &watch.Root
	}
	s.nextAgent = ui.Bind("a", "agent", "Play it on the next agent", func() {
		p.Agent = agents.After(p.Agent)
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

// OfTrace steps a session that has been played, starting at the step with that id.
func OfTrace(app *shared.App, title string, trace *sessions.Trace, step string) *Session {
	s := &Session{stepper: stepper{app: app}, title: title}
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
	return slices.Concat(s.keys(), s.detail.Keys("tab"), s.Extra, []ui.Key{s.nextAgent})
}
