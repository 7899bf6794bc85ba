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
	call  hooks.Call
	label string

	verdict
	refusal   *objection
	rewrite   *answer
	strongest string // of the decisions so far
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
		a := j.read(run)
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
	if j.spec.Name == preToolUse {
		j.strongest = "deny"
	}
	if a.decision == "" && a.input != nil {
		j.refusesRewrite(a)
	}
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
