package claude

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

const haltNotice = "Operation stopped by hook: "

// SecondDeferral is the result of a call that is deferred while another waits.
const SecondDeferral = "A PreToolUse hook deferred this call, but another call from the same response is already waiting. " +
	"This call did not run. Make it again after that one finishes."

// halts reports whether an answer ends the turn at this event.
func (j *judge) halts(a answer) bool {
	return a.halt && !slices.Contains([]string{sessionStart, sessionEnd, postToolFailure, subagentStart, preCompact, postCompact}, j.Name)
}

// stopNote is how the model learns, after a further prompt, why its last turn ended.
func stopNote(label, reason string) string {
	return strings.TrimSpace(label + " hook stopped continuation: " + reason)
}

// quote lists a hook's words in a stop note. The hook itself counts as heard by the user, not the model.
func quote(out *hooks.Outcome, words string) { out.Hear(new(hooks.Run), words) }

// noteHalt keeps a halt's reason for the model. Each event has its own idea of which reasons count.
func (j *judge) noteHalt(a answer) {
	switch j.Name {
	case preToolUse:
		j.halting[j.Calls] = append(j.halting[j.Calls], a)
	case permissionRequest: // an interrupt drops all that the call's hooks had for the model
		j.halting[j.Calls], j.out.Interrupted = nil, true
		j.out.Forget()
	case postToolUse:
		j.out.Context = append(j.out.Context, stopNote(j.label, cmp.Or(a.haltWhy, "Execution stopped by PostToolUse hook")))
		quote(j.out, a.haltWhy)
	case postToolBatch:
		j.endBatch(a.haltWhy, a.haltWhy)
	case stop:
		j.reminders = append(j.reminders, stopNote(j.label, cmp.Or(a.haltWhy, "Stop hook prevented continuation")))
		quote(j.out, a.haltWhy)
	}
}

// endBatch ends the turn on PostToolBatch, where the first reason counts.
func (j *judge) endBatch(reason, words string) {
	j.out.Ended = hooks.HookStopped
	if j.batchReason == "" {
		j.batchReason = reason
		quote(j.out, words)
	}
}

// halt ends the turn, whatever else the event's hooks decided.
func (j *judge) halt(a answer) {
	why := "continue: false ends the run."
	switch j.out.Halt(j.Moment); j.Moment {
	case hooks.BeforeTool:
		why = "continue: false ends the run, but only after this call has run. It does not block the call."
	case hooks.AtStop:
		why = "continue: false ends the run, even if a hook asks for another turn."
	default:
	}
	if j.Subagent != nil {
		why += " Inside a subagent, only the subagent ends."
	}
	if a.verdict {
		why = "Its ok: false ends the turn, because the hook does not set continueOnBlock."
	}
	j.out.Notify(a.run, a.haltWhy, haltNotice+cmp.Or(a.haltWhy, "no reason given"))
	if a.run.Effect != hooks.Blocked || j.Moment == hooks.AtStop {
		j.explain(a.run, hooks.Halted, why)
	}
}

// noteLastCall writes the note for a call that PreToolUse hooks made the turn's last. The last reason counts.
func (s *session) noteLastCall(out *hooks.Outcome, call hooks.Call) {
	if len(s.halting[s.Calls]) == 0 {
		return
	}
	reason := "Execution stopped by hook"
	if out.Denied {
		reason = out.Told
	}
	for _, a := range slices.Backward(s.halting[s.Calls]) {
		if a.haltWhy != "" {
			reason = a.haltWhy
			quote(out, reason)
			break
		}
	}
	out.Context, s.halting[s.Calls] = append(out.Context, stopNote(label(preToolUse, call.Tool), reason)), nil
}

// deferCall ends the turn with a call that waits. A turn can have only one of those.
func (s *session) deferCall(out *hooks.Outcome) {
	if s.halting[s.Calls] = nil; s.deferredAt != s.Messages {
		out.Ended, s.deferredAt = hooks.HookStopped, s.Messages
		return
	}
	out.Ended, out.IsError, out.Told = "", true, SecondDeferral
	out.Note = "An earlier call of this turn is deferred already, so this one fails."
}

// cancelHalts forgets the PreToolUse halts of a call that the permission check or the user has refused.
func (s *session) cancelHalts(out *hooks.Outcome) {
	for _, a := range s.halting[s.Calls] {
		a.run.Explain(hooks.Ignored, hooks.Observed,
			"continue: false is forgotten when the permission check refuses the call, so the run goes on.")
		a.run.Heard, a.run.Message = hooks.Nobody, ""
	}
	out.Notices = slices.DeleteFunc(out.Notices, func(notice string) bool { return strings.HasPrefix(notice, haltNotice) })
	out.Ended, s.halting[s.Calls] = "", nil
}
