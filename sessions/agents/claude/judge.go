package claude

import (
	"cmp"
	"fmt"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// verdict is what the hooks of one event decide beyond what they tell the model.
type verdict struct {
	allow         bool
	ask           *answer
	deferred      bool
	input, output *doc.Node
}

// judge applies one event's answers to an outcome.
type judge struct {
	*conversation
	out   *hooks.Outcome
	spec  hooks.EventSpec
	label string

	verdict
	refusal *objection
	rewrite *hooks.Run
	// pooled is the context of an event that sends all its hooks' as one message.
	pooled []string
	// reminders and feedback are the two kinds of message with which a Stop hook sends the model back.
	reminders, feedback []string
}

// weigh reads the answers in the order in which the hooks finished: of two alike, the last counts.
func (j *judge) weigh(runs []*hooks.Run) verdict {
	var answers []answer
	for _, run := range runs {
		a := readAnswer(run)
		j.passed(a)
		if j.spec.Name == permissionRequest && (j.allow || j.refusal != nil) {
			j.explain(run, hooks.Ignored, "On PermissionRequest the first decision counts, and another hook had already given one.")
			continue
		}
		o := j.objection(a)
		if o != nil && o.replaces {
			a = answer{run: run, halt: a.halt, haltWhy: a.haltWhy}
		}
		answers = append(answers, a)
		j.output = cmp.Or(a.output, j.output)
		if o == nil {
			j.inform(a)
			j.grant(a)
			continue
		}
		j.object(o)
		effect, why := run.Effect, run.Why
		j.inform(a)
		j.explain(run, effect, why)
	}
	j.send()
	if o := j.refusal; o != nil {
		j.out.Refuse(o.reason)
		j.out.Hear(o.run, o.words)
		j.overrule(answers)
		j.verdict = verdict{}
	}
	for _, a := range answers {
		j.halt(a)
	}
	if j.spec.Name == userPromptSubmit && j.out.Ended != "" {
		j.out.Context, j.out.Feedback = nil, nil
	}
	return j.verdict
}

func (j *judge) explain(run *hooks.Run, effect hooks.Effect, why string) {
	run.Explain(effect, basisOf(j.spec.Name), why)
}

func (j *judge) goesOn() string {
	switch j.spec.Moment {
	case hooks.BeforeTool:
		return "the call goes on"
	case hooks.AfterTool:
		return "the result stands, and the model hears nothing"
	case hooks.AtPrompt:
		return "the prompt is sent"
	case hooks.AtStop:
		return "the agent stops"
	default:
		return "the session goes on"
	}
}

// passed explains a run as if it changed nothing. A later finding replaces that.
func (j *judge) passed(a answer) {
	switch run := a.run; {
	case a.rejected != "":
		j.explain(run, hooks.Failed, fmt.Sprintf("Its JSON is rejected, so %s: %s.", j.goesOn(), a.rejected))
	case a.failed():
		j.explain(run, hooks.Failed, run.FailedOpen(j.goesOn(), j.spec.Blocks))
	case a.useless != "":
		j.explain(run, hooks.Ignored, fmt.Sprintf("No effect, and %s: %s.", j.goesOn(), a.useless))
	case a.json:
		j.explain(run, hooks.Passed, fmt.Sprintf("Its JSON raises no objection: %s.", j.goesOn()))
	default:
		j.explain(run, hooks.Passed, fmt.Sprintf("Exit %d, no objection: %s.%s", run.Exit, j.goesOn(), run.Unheard()))
	}
}

// suspect reports whether a child that held stdout open could have changed a granting answer.
func (j *judge) suspect(a answer) bool {
	return j.spec.Name == preToolUse && a.run.Process.HeldOpen && a.grants()
}

func (j *judge) grant(a answer) {
	if a.output != nil {
		j.explain(a.run, hooks.Rewrote, "Its updatedToolOutput replaces what the model reads.")
	}
	if a.decision == "allow" && j.ask != nil {
		j.explain(a.run, hooks.Ignored, "Another hook asked for the user's approval first, and that beats an allow.")
		return
	}
	switch a.decision {
	case "allow":
		j.allow = true
		j.explain(a.run, hooks.Allowed, "It allows the call, which skips the permission check. Only a deny rule or another hook can still refuse.")
	case "defer":
		j.deferred = true
		j.explain(a.run, hooks.Halted, "It defers the call: a headless run ends here, to be resumed later, and the tool does not run.")
	case "ask":
		j.ask = cmp.Or(j.ask, &a)
		j.explain(a.run, hooks.Asked, "It asks for the user's approval. In a headless run nobody can answer, so that is a refusal.")
	}
	if a.input == nil {
		return
	}
	if j.rewrite != nil {
		j.explain(j.rewrite, hooks.Ignored, "Another hook rewrote the input too, and finished later, so that one counts.")
	}
	j.input, j.rewrite = a.input, a.run
	if a.decision != "ask" {
		j.explain(a.run, hooks.Rewrote, "Its updatedInput replaces the whole input of the call.")
	}
}

func (j *judge) overrule(answers []answer) {
	for _, a := range answers {
		if effect := a.run.Effect; effect == hooks.Allowed || effect == hooks.Asked || effect == hooks.Rewrote {
			j.explain(a.run, hooks.Ignored, "Another hook refused the call, and a refusal beats every other answer.")
		}
	}
}

func (j *judge) halt(a answer) {
	if !a.halt || j.spec.Name == sessionStart || j.spec.Name == sessionEnd || j.spec.Name == postToolFailure {
		return
	}
	why := "continue: false ends the run."
	j.out.Ended = hooks.HookStopped
	switch j.spec.Moment {
	case hooks.BeforeTool:
		why = "continue: false ends the run, but only after this call has run. It does not block the call."
	case hooks.AtStop:
		why = "continue: false ends the run, even if a hook asks for another turn."
		j.out.Ended, j.out.StopBlocked, j.out.Told, j.out.Feedback = hooks.StopPrevented, false, "", nil
	case hooks.AtPrompt:
		j.out.Ended, j.out.Denied = hooks.PromptRejected, true
	default:
	}
	if j.spec.OnTool() || j.spec.Name == postToolBatch {
		j.stopped(cmp.Or(a.haltWhy, "Execution stopped by hook"), a.haltWhy)
	}
	j.out.Notify(a.run, a.haltWhy, "Operation stopped by hook: "+cmp.Or(a.haltWhy, "no reason given"))
	if a.run.Effect != hooks.Blocked || j.spec.Moment == hooks.AtStop {
		j.explain(a.run, hooks.Halted, why)
	}
}
