package opencode

import (
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const (
	sessionCreated = "session.created"
	sessionStatus  = "session.status"
	fileEdited     = "file.edited"
)

// session is OpenCode's hooks.Rules.
type session struct {
	hooks.Defaults
	calls *Calls
	busy  bool // a prompt has been sent, and session.idle has not followed
}

// Rules implements hooks.Agent.
func (Agent) Rules(s *hooks.Session) hooks.Rules {
	_, settings := load(s.Site, s.Dir)
	return &session{Defaults: hooks.Defaults{Session: s}, calls: &Calls{Session: s, Settings: settings}}
}

// Events lists OpenCode's events at a stage. Of those that only set the scene, it lists the ones that have hooks.
func (c *Calls) Events(o hooks.Occurrence) []hooks.EventSpec {
	all := profile.EventsOn(o.Stage, o.Call)
	bus := hooks.EventSpec{Name: eventHook, Moment: hooks.Aside, On: o.Stage, Basis: hooks.Observed}
	switch {
	case o.Stage == hooks.Start:
		bus.Word = sessionCreated
	case o.Stage == hooks.AfterJob && o.Result.Changes != nil:
		bus.Word = fileEdited
	case o.Stage == hooks.AfterCompact:
		bus.Word, bus.Basis = "session.compacted", hooks.Documented
	}
	if bus.Word != "" {
		all = append(all, bus)
	}
	if bus.Word = sessionStatus; o.Stage == hooks.Prompt || o.Stage == hooks.Stop {
		// It comes after chat.message and before the turn, and then before session.idle.
		all = slices.Insert(all, slices.IndexFunc(all, func(e hooks.EventSpec) bool { return e.Name != ChatMessage }), bus)
	}
	return slices.DeleteFunc(all, func(e hooks.EventSpec) bool {
		return e.Moment == hooks.Aside && !c.MayBeHooked(e.Name, o.Stage)
	})
}

// MayBeHooked reports whether a plugin has a hook for an event. At the start none has run, so one may yet make it.
func (c *Calls) MayBeHooked(event string, stage hooks.Stage) bool {
	return slices.ContainsFunc(c.Session.Config.Hooks, func(h hooks.Hook) bool {
		return h.Type == hooks.PluginType && (h.Event == event || h.Event == hooks.OnLoad && stage == hooks.Start)
	})
}

// Events implements hooks.Rules. A turn that is cut short ends in session.idle too.
func (s *session) Events(o hooks.Occurrence, _ *hooks.Outcome) []hooks.EventSpec {
	all := s.calls.Events(o)
	if o.Stage == hooks.End && s.busy {
		all = append(profile.EventsOn(hooks.Stop, o.Call), all...)
	}
	s.busy = o.Stage == hooks.BeforeCall || s.busy && o.Stage != hooks.Stop
	return all
}

// Payload implements hooks.Rules.
func (s *session) Payload(o hooks.Occurrence) *doc.Node { return s.calls.Payload(o) }

// Skip implements hooks.Rules.
func (s *session) Skip(o hooks.Occurrence, _ *hooks.Run, _ []*hooks.Run) string {
	if s.calls.over && o.On == eachTurn {
		return "An earlier hook has ended the turn."
	}
	return ""
}

// Launch implements hooks.Rules. A script is met only where the user fires one that is not wired in.
func (s *session) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	if run.Type == hooks.CommandType {
		launch := run.Shell(s.Dir, s.Env, time.Minute)
		launch.InOrder = true
		return launch
	}
	return s.calls.Launch(o, run)
}

// Decode implements hooks.Rules.
func (s *session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	if run.PluginCall != nil {
		return s.calls.Decode(o, run)
	}
	run.PluginCall = asPlugin(run)
	answer := s.calls.Decode(o, run)
	run.Basis = hooks.Assumed
	run.Why += " OpenCode runs no scripts: this is as if a plugin ran it, and threw on exit 2."
	return answer
}

// Combine implements hooks.Rules.
func (s *session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	return s.calls.Combine(o, answers, out)
}
