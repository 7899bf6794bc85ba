package cursor

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"hooklab/sessions/agents/opencode"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/workspace"
)

// olderHooks gives the second plugin hook that some of CFactory's events reach. They are OpenCode's.
var olderHooks = map[string]string{
	preToolUse: opencode.ToolBefore, postToolUse: opencode.ToolAfter, beforePrompt: opencode.ChatMessage,
	preCompact: opencode.Compacting, afterResponse: opencode.TextComplete,
}

// pluginHooks gives the event of each of CFactory's plugin hooks: its own, the older ones, and those for plugins only.
func pluginHooks() map[string]string {
	all := maps.Clone(opencode.Agent{}.Profile().PluginHooks)
	for event, hook := range olderHooks {
		all[hook] = event
	}
	for _, event := range agentEvents {
		all[event.Name] = event.Name
	}
	return all
}

func (a *Agent) loadPlugins(config *hooks.Config, site workspace.Site, root string) {
	reader := plugins.Reader{Site: site, Profile: a.profile, Config: config}
	reader.Folder(filepath.Join(site.Home, ".config/cfactory"), "global")
	reader.Folder(filepath.Join(root, a.profile.Folder), projectScope)
	reader.Read()
}

// withPlugins is the hooks.Rules of a program that calls plugins after the hooks of hooks.json. All of it is assumed.
type withPlugins struct {
	*session
	older    *opencode.Calls
	sentBack bool // by the latest event
}

// isOlder reports whether a hook is one of OpenCode's.
func (s *withPlugins) isOlder(run *hooks.Run) bool {
	_, own := s.agent.profile.Event(cmp.Or(run.Function, run.Event))
	return run.Type == hooks.PluginType && !own
}

// Events adds those that only plugins have, where one has a hook for them.
func (s *withPlugins) Events(o hooks.Occurrence, out *hooks.Outcome) []hooks.EventSpec {
	all := s.session.Events(o, out)
	for _, event := range s.older.Events(s.forOlder(o)) {
		_, own := s.agent.profile.Event(s.agent.profile.PluginHooks[event.Name])
		if !own && s.older.MayBeHooked(event.Name, o.Stage) {
			event.Basis, event.Moment = hooks.Assumed, hooks.Aside
			all = append(all, event)
		}
	}
	return all
}

// forOlder puts an occurrence's call in OpenCode's terms, for which an older hook was written.
func (s *withPlugins) forOlder(o hooks.Occurrence) hooks.Occurrence {
	if o.Basis = hooks.Assumed; o.Payload.Get("tool_name") != nil && o.Call.Tool == "" {
		o.Call = hooks.Call{Tool: o.Payload.Get("tool_name").Str(), Input: o.Payload.Get("tool_input")}
	}
	o.Call, o.Text = opencode.Agent{}.Call(s.agent.profile.Action(o.Call)), cmp.Or(o.Payload.Get("prompt").Str(), o.Text)
	return o
}

// Payload implements hooks.Rules.
func (s *withPlugins) Payload(o hooks.Occurrence) *doc.Node {
	if _, own := s.agent.profile.Event(o.Name); !own {
		return s.older.Payload(s.forOlder(o))
	}
	return s.session.Payload(o)
}

// Skip implements hooks.Rules.
func (s *withPlugins) Skip(o hooks.Occurrence, run *hooks.Run, due []*hooks.Run) string {
	if o.Stage == hooks.Stop && s.isOlder(run) && s.sentBack {
		return "A stop hook has sent the agent back, so the session is not idle."
	}
	return s.session.Skip(o, run, due)
}

// Launch gives one of CFactory's own plugin hooks the payload as its input, and an empty answer as its output.
func (s *withPlugins) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	switch {
	case s.isOlder(run):
		return s.older.Launch(s.forOlder(o), run)
	case run.Type == hooks.PluginType:
		return hooks.Launch{InOrder: true, PluginCall: &hooks.PluginCall{Input: o.Payload, Output: doc.Object()}}
	}
	return s.session.Launch(o, run)
}

// Decode implements hooks.Rules.
func (s *withPlugins) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	if run.Type != hooks.PluginType {
		return s.session.Decode(o, run)
	}
	if s.isOlder(run) {
		return s.older.Decode(s.forOlder(o), run)
	}
	defer opencode.ExplainUnsupplied(run)
	said, call := hooks.Answer{Run: run, Assumed: true}, run.PluginCall
	switch answer := call.After.Merge(call.Returned); {
	case opencode.Unanswered(&said):
	case call.Thrown != nil && o.Blocks:
		said.JSON, said.Final = doc.Object(agentMessage, call.Thrown.Message), true
		if !reads(o.Name, permission) {
			said.JSON = doc.Object(userMessage, call.Thrown.Message)
		}
		block(&said, hooks.Assumed, opencode.Threw(call)+". A throw here counts as a deny.")
	case call.Thrown != nil:
		run.Explain(hooks.Failed, hooks.Assumed, opencode.Threw(call)+". There is nothing to block here: "+goesOn(o.EventSpec)+".")
	case len(answer.Fields()) == 0 || outputs[o.Name] == nil:
		run.Explain(hooks.Passed, hooks.Assumed, "It gave no answer that "+o.Name+" reads: "+goesOn(o.EventSpec)+".")
	default:
		printed := run.Stdout
		run.Stdout = answer.JSON() // its answer means what a script's would
		s.agent.readOutput(&said, o.EventSpec)
		run.Stdout = printed
	}
	return said
}

// Combine applies the answers in CFactory's own form first, and then those of the older hooks.
func (s *withPlugins) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) (d hooks.Decision) {
	isOlder := func(a hooks.Answer) bool { return s.isOlder(a.Run) || a.Halt }
	older := slices.DeleteFunc(slices.Clone(answers), func(a hooks.Answer) bool { return !isOlder(a) })
	wasDenied := out.Denied
	if _, own := s.agent.profile.Event(o.Name); own {
		d = s.session.Combine(o, slices.DeleteFunc(slices.Clone(answers), isOlder), out)
	}
	if out.Denied && !wasDenied {
		older = slices.DeleteFunc(older, func(a hooks.Answer) bool { return !a.Halt })
	}
	further := s.older.Combine(s.forOlder(o), older, out)
	if d.Input != nil {
		explainOutranked(older)
	} else if further.Input != nil {
		rewritten := hooks.Call{Tool: s.forOlder(o).Call.Tool, Input: further.Input}
		d.Input = s.agent.Call(opencode.Agent{}.Profile().Action(rewritten)).Input
	}
	s.sentBack = out.StopBlocked
	d.Skip, d.JobEnv, d.JobErr = further.Skip, further.JobEnv, further.JobErr
	for _, a := range answers {
		if a.Type == hooks.PluginType {
			a.Basis, a.State = hooks.Assumed, stateOf(a)
		}
	}
	return d
}

// explainOutranked corrects the account of each older hook whose change to a call lost to an updated_input.
func explainOutranked(older []hooks.Answer) {
	for _, a := range older {
		if a.Effect == hooks.Rewrote {
			a.Explain(hooks.Ignored, hooks.Assumed, "It changed output.args, but another hook's updated_input outranks that.")
		}
	}
}
