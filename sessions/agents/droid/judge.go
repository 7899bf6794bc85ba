package droid

import (
	"cmp"
	"fmt"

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
