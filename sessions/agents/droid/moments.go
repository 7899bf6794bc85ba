package droid

import (
	"cmp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

func (j *judge) beforeTool() {
	switch a := j.first(func(a answer) bool { return a.decision() != "" }); {
	case a == nil:
	case a.decision() == "deny":
		reason := a.specific("permissionDecisionReason").Str()
		j.out.Refuse("Error: " + cmp.Or(reason, "Tool execution denied by hook"))
		j.out.Hear(a.Run, reason)
		j.explain(*a, hooks.Blocked, "Its JSON deny blocks the call, and the model gets the reason.")
		return
	case a.decision() == "allow":
		j.allow = true
		j.explain(*a, hooks.Allowed, "It allows the call, which skips the permission prompt and hides any later hook's JSON deny.")
	default:
		j.explain(*a, hooks.Ignored, "ask has no effect in Droid: the usual permission rules decide. It does hide any later hook's JSON deny.")
	}
	if a := j.first(exits(2)); a != nil {
		j.out.Refuse("Error: " + cmp.Or(a.Stderr, "Tool execution blocked by hook"))
		j.out.Hear(a.Run, a.Stderr)
		j.explain(*a, hooks.Blocked, "Exit 2 blocks the call."+cmp.Or(a.Accident(), a.Reasonless(), " The model is told why."))
		return
	}
	if a := j.first(func(a answer) bool { return a.specific("updatedInput").Is(doc.Map) }); a != nil {
		j.input = a.specific("updatedInput")
		j.explain(*a, hooks.Rewrote, "Its updatedInput is merged over the input, key by key.")
	}
	for _, a := range j.answers {
		if a.exit == 1 {
			j.warning = &a
			break
		}
	}
}

func (j *judge) afterTool() {
	if a := j.first(func(a answer) bool { return a.specific("additionalContext").Str() != "" }); a != nil {
		j.tell(*a, "", a.specific("additionalContext").Str(), "Its additionalContext reaches the model.")
	}
	if a := j.first(exits(2)); a != nil {
		frame := "[Hook Feedback] "
		if a.Stderr == "" {
			frame += "PostToolUse hook reported an issue"
		}
		j.tell(*a, frame, a.Stderr, "Exit 2 comes too late to block: the tool has already run."+cmp.Or(a.Reasonless(), " The model gets the message."))
	}
}

func (j *judge) tell(a answer, frame, words, why string) {
	j.out.Context = append(j.out.Context, frame+words)
	j.out.Hear(a.Run, words)
	j.explain(a, hooks.Informed, why)
}

func (j *judge) atPrompt() {
	if a := j.first(func(a answer) bool { return a.exit == 2 || a.exit == 3 || a.halts() }); a != nil {
		words := cmp.Or(a.json.Get("stopReason").Str(), a.Stderr)
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
		j.out.Notify(a.Run, words, words)
		j.explain(*a, hooks.Blocked, "It rejects the prompt. The user sees why; the model is never called.")
	} else if a := j.first(func(a answer) bool { return a.context() != "" }); a != nil {
		j.tell(*a, "", a.context(), "Exit 0: on UserPromptSubmit, its output becomes context for the model.")
	}
}

func (j *judge) atStart() {
	var parts []string
	for _, a := range j.answers {
		if context := a.context(); context != "" {
			parts = append(parts, context)
			j.out.Hear(a.Run, context)
			j.explain(a, hooks.Informed, "Exit 0: on SessionStart, its output becomes context for the model.")
		}
	}
	if parts != nil {
		j.out.Context = append(j.out.Context, strings.Join(parts, "\n\n"))
	}
}

func (j *judge) atStop() {
	sendBack := func(a *answer, words, why string) {
		j.out.StopBlocked, j.out.Told = true, cmp.Or(words, "Stop hook requested continuation")
		j.out.Hear(a.Run, words)
		j.explain(*a, hooks.Blocked, why)
	}
	if a := j.first(exits(2)); a != nil {
		sendBack(a, a.Stderr, "Exit 2 sends the agent back to work."+cmp.Or(a.Accident(), a.Reasonless(), " The model is told why."))
	} else if a := j.first(func(a answer) bool {
		return a.json.Get("decision").Str() == "block" && a.json.Get("reason").Str() != ""
	}); a != nil {
		sendBack(a, a.json.Get("reason").Str(), "Its JSON block sends the agent back to work, with the reason.")
	}
}
