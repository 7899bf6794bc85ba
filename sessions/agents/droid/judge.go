package droid

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// verdict is what the hooks of one event decide beyond what they tell the model.
type verdict struct {
	allow    bool
	input    *doc.Node
	warning  *answer // its stderr goes before the tool's result
	skipStop bool    // the turn was aborted in a way that does not raise Stop
}

// judge applies one event's answers to an outcome. Of several alike, the first in configuration order counts.
type judge struct {
	out     *hooks.Outcome
	spec    hooks.EventSpec
	answers []answer
	verdict
}

func (j *judge) weigh(runs []*hooks.Run) verdict {
	for _, run := range runs {
		a := readAnswer(run, j.spec)
		j.answers = append(j.answers, a)
		j.passed(a)
	}
	switch j.spec.Moment {
	case hooks.BeforeTool:
		if j.aborts() {
			j.out.Denied = true
		} else {
			j.beforeTool()
		}
	case hooks.AfterTool:
		if !j.aborts() {
			j.afterTool()
		}
	case hooks.AtPrompt:
		j.atPrompt()
	case hooks.AtStart:
		j.atStart()
	case hooks.AtStop:
		j.atStop()
	case hooks.AtEnd, hooks.Aside:
		if a := j.first(exits(2)); a != nil {
			j.out.Notify(a.Run, a.Stderr, a.Stderr)
			a.Explain(hooks.Informed, hooks.Documented, "Exit 2 cannot block on "+j.spec.Name+". The user sees stderr.")
		}
	}
	return j.verdict
}

func exits(status int) func(answer) bool { return func(a answer) bool { return a.exit == status } }

// first finds the answer that counts among those of one kind, and explains the others.
func (j *judge) first(alike func(answer) bool) (found *answer) {
	for _, a := range j.answers {
		if !alike(a) {
			continue
		}
		if found == nil {
			found = &a
		} else {
			j.explain(a, hooks.Ignored, fmt.Sprintf("Droid takes only the first such answer, and the hook at %s:%d comes earlier.", found.File, found.Line))
		}
	}
	return found
}

func (j *judge) explain(a answer, effect hooks.Effect, why string) {
	a.Explain(effect, basisOf(j.spec.Name), why)
}

// passed explains a run as if it changed nothing. A later finding replaces that.
func (j *judge) passed(a answer) {
	goesOn := cmp.Or(map[hooks.Moment]string{
		hooks.BeforeTool: "the call goes on", hooks.AfterTool: "the result stands, and the model hears nothing",
		hooks.AtPrompt: "the prompt is sent", hooks.AtStop: "the agent stops",
	}[j.spec.Moment], "the session goes on")
	switch useless := a.useless(j.spec); {
	case a.exit == 2:
		j.explain(a, hooks.Ignored, "Exit 2 has no effect here: another answer comes first, or "+j.spec.Name+" cannot be blocked.")
	case a.exit != 0:
		j.explain(a, hooks.Failed, a.FailedOpen(goesOn, j.spec.Blocks))
	case useless != "":
		j.explain(a, hooks.Ignored, fmt.Sprintf("No effect, and %s: %s.", goesOn, useless))
	default:
		j.explain(a, hooks.Passed, fmt.Sprintf("Exit 0, no objection: %s.%s", goesOn, a.Unheard()))
	}
	if message := a.json.Get("systemMessage").Str(); message != "" {
		j.out.Notify(a.Run, message, message)
	}
}

func (j *judge) aborts() bool {
	a := j.first(exits(3))
	if a == nil {
		a = j.first(answer.halts)
	}
	if a == nil {
		return false
	}
	how, words := "continue: false", a.json.Get("stopReason").Str()
	if a.exit == 3 {
		how, words, j.skipStop = "Exit 3", a.Stderr, a.Stderr == ""
	}
	j.out.Aborted, j.out.Ended = true, hooks.HookStopped
	j.out.Notify(a.Run, words, words)
	j.explain(*a, hooks.Halted, how+" aborts the turn. The model is not called again.")
	return true
}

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
