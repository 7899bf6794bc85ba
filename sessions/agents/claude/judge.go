package claude

import (
	"cmp"
	"fmt"
	"slices"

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
	batchReason         string // why a PostToolBatch hook ends the turn
}

// weigh reads the answers in the order in which the hooks finished: of two alike, the last counts.
func (j *judge) weigh(event *hooks.Event, runs []*hooks.Run) verdict {
	slices.SortStableFunc(runs, func(a, b *hooks.Run) int { return a.Process.Finished.Compare(b.Process.Finished) })
	var answers []answer
	for i, run := range runs {
		a := readAnswer(run)
		answers = append(answers, j.apply(a))
		if why := j.settles(a); why != "" {
			for _, other := range event.Runs {
				if other.Fired && !other.Async && !slices.Contains(runs[:i+1], other) {
					j.explain(other, hooks.Ignored, why+" Claude Code does not wait for this hook, or read its answer.")
				}
			}
			break
		}
	}
	j.send()
	if o := j.refusal; o != nil {
		j.out.Refuse(o.reason)
		j.out.Hear(o.run, o.words)
		j.overrule(answers)
		j.verdict = verdict{}
	}
	for _, a := range answers {
		if j.halts(a) {
			j.halt(a)
		}
	}
	return j.verdict
}

// settles says why an answer is the last that the event reads, or "".
func (j *judge) settles(a answer) string {
	switch o := j.objection(a); {
	case j.spec.Name == postToolUse && a.halt:
		return "Another hook had already ended the run."
	case j.spec.Name == userPromptSubmit && (a.halt || o != nil):
		return "Another hook had already rejected the prompt."
	case j.spec.Name == permissionRequest && (o == nil && a.decision == "allow" || o != nil && !o.byExit):
		return "On PermissionRequest the first decision counts, and another hook had already given one."
	}
	return ""
}

// apply does what one answer asks, and returns as much of it as counts.
func (j *judge) apply(a answer) answer {
	j.passed(a)
	o := j.objection(a)
	if o != nil && o.replaces {
		j.misnamed[identity(a.run)] = j.misnamed[identity(a.run)] || a.misnamed()
		a = answer{run: a.run, json: true, halt: a.halt, haltWhy: a.haltWhy} // json, so that its stdout is not context either
	}
	if j.halts(a) {
		if j.noteHalt(a); j.spec.Name == postToolUse || j.spec.Name == userPromptSubmit {
			return a // not even the rest of this answer is read
		}
	}
	j.output = cmp.Or(a.output, j.output)
	if o == nil {
		j.inform(a)
		j.grant(a)
		return a
	}
	if j.spec.Name == userPromptSubmit { // a rejected prompt takes all context with it
		forget(j.out)
		a.context = ""
	}
	j.object(o)
	effect, why := a.run.Effect, a.run.Why
	j.inform(a)
	j.explain(a.run, effect, why)
	return a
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
	case a.misnamed() && run.Exit == 2:
		j.explain(run, hooks.Failed, fmt.Sprintf("Its JSON is rejected, and the exit 2 is lost with it, so %s: %s.", j.goesOn(), a.rejected))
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
		if j.ask == nil || j.respelt {
			j.ask = &a
		}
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
