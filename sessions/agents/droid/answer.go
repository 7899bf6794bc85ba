package droid

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// status is the hook's exit status, in which a timeout or a signal counts as 1.
func status(a hooks.Answer) int {
	if a.TimedOut || a.Process.Signalled {
		return 1
	}
	return a.Exit
}

func specific(a hooks.Answer, key string) *doc.Node { return a.JSON.Get("hookSpecificOutput", key) }

// Decode explains a run as if it changed nothing. Whether it counts depends on the hooks ahead of it.
func (*session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	a := hooks.Answer{Run: run}
	exit, goesOn := status(a), hooks.GoesOn(o.Moment)
	if root, _ := doc.ParseJSON([]byte(run.Stdout), doc.Strict); root.Is(doc.Map) && (exit == 0 || o.OnTool() && exit <= 2) {
		a.JSON = root
	}
	switch useless := useless(o, a); {
	case exit == 2:
		a.Explain(hooks.Ignored, o.Basis,
			"Exit 2 has no effect here: another answer comes first, or "+o.Name+" cannot be blocked.")
	case exit != 0:
		a.Explain(hooks.Failed, o.Basis, a.FailedOpen(goesOn, o.Blocks))
	case useless != "":
		a.Explain(hooks.Ignored, o.Basis, hooks.NoEffect(goesOn, useless))
	default:
		a.Explain(hooks.Passed, o.Basis, a.NoObjection(goesOn))
	}
	a.Notice = a.JSON.Get("systemMessage").Str()
	return a
}

// useless says what the hook seems to have meant that Droid ignores, or "".
func useless(o hooks.Occurrence, a hooks.Answer) string {
	switch {
	case a.JSON == nil && strings.Contains(a.Stdout, `"hookSpecificOutput"`):
		return "its stdout is not one JSON object alone, so it is not read"
	case a.JSON.Get("decision") != nil && o.Moment != hooks.AtStop:
		return "Droid ignores decision on " + o.Name
	case a.JSON.Get("decision").Str() == "block":
		return "a block needs a reason"
	case a.JSON.Get("permissionDecision") != nil:
		return "permissionDecision counts only inside hookSpecificOutput"
	case specific(a, "permissionDecision") != nil && o.Name != preToolUse:
		return "permissionDecision counts only on PreToolUse"
	case specific(a, "permissionDecision") != nil && !decides(a):
		return "permissionDecision can only be allow, deny or ask, in lower case"
	case specific(a, "additionalContext") != nil && o.Name == preToolUse:
		return "Droid ignores additionalContext on PreToolUse"
	}
	return ""
}

// The kinds of answer. Of several of one kind, the first counts.

func exits(want int) func(hooks.Answer) bool {
	return func(a hooks.Answer) bool { return status(a) == want }
}

func halts(a hooks.Answer) bool { return a.JSON.Get("continue").False() }

func rejects(a hooks.Answer) bool { return status(a) == 2 || status(a) == 3 || halts(a) }

func rewrites(a hooks.Answer) bool { return specific(a, "updatedInput").Is(doc.Map) }

func decides(a hooks.Answer) bool {
	return slices.Contains([]string{"allow", "ask", "deny"}, specific(a, "permissionDecision").Str())
}

func blocks(a hooks.Answer) bool {
	return a.JSON.Get("decision").Str() == "block" && a.JSON.Get("reason").Str() != ""
}

// addedContext is what a SessionStart or UserPromptSubmit hook adds.
func addedContext(a hooks.Answer) string {
	if context := specific(a, "additionalContext").Str(); context != "" || status(a) != 0 {
		return strings.TrimSpace(context)
	}
	if a.JSON != nil && a.Event != sessionStart {
		return ""
	}
	return strings.TrimSpace(a.Stdout)
}

// judge picks the answers of one event that count.
type judge struct {
	hooks.Occurrence
	answers []hooks.Answer
	counted []hooks.Answer // what they come to, in the order in which Droid applies it
}

// Combine implements hooks.Rules.
func (s *session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	j := &judge{Occurrence: o, answers: answers, counted: slices.Clone(answers)}
	if o.OnTool() {
		if a := j.abort(); a != nil {
			out.Aborted, out.Denied = true, o.Moment == hooks.BeforeTool
			hooks.Combine(o, j.counted, out)
			return hooks.Decision{AbortSkipsStop: status(*a) == 3 && a.Stderr == ""}
		}
	}
	j.pick()
	d := hooks.Combine(o, j.counted, out)
	if i := slices.IndexFunc(answers, exits(1)); i >= 0 && o.Name == preToolUse && answers[i].Stderr != "" {
		warning := hooks.Message{Words: answers[i].Stderr, Framed: answers[i].Stderr + "\n\n"}
		d.Warning = &hooks.Answer{Run: answers[i].Run, Context: warning}
	}
	if o.Name == sessionStart {
		if d.EnvFile = s.envFile(); len(out.Context) > 1 {
			out.Context = []string{strings.Join(out.Context, "\n\n")}
		}
	}
	return d
}

// first finds the answer that counts among those of one kind, and explains the others.
func (j *judge) first(alike func(hooks.Answer) bool) *hooks.Answer {
	return hooks.Pick(slices.All(j.answers), alike, "Droid takes only the first such answer, and the hook at %s:%d comes earlier.")
}

func (j *judge) count(a *hooks.Answer, meaning hooks.Answer, effect hooks.Effect, why string) {
	meaning.Run = a.Run
	j.counted = append(j.counted, meaning)
	a.Explain(effect, j.Basis, why)
}

func (j *judge) deny(a *hooks.Answer, words, frame, stock, why string) {
	reason := hooks.Message{Words: words, Framed: frame + cmp.Or(words, stock)}
	j.count(a, hooks.Answer{Verdict: hooks.Deny, Reason: reason}, hooks.Blocked, why)
}

func (j *judge) tell(a *hooks.Answer, words, frame, why string) {
	j.count(a, hooks.Answer{Context: hooks.Message{Words: words, Framed: frame + words}}, hooks.Informed, why)
}

func (j *judge) abort() *hooks.Answer {
	const aborts = " aborts the turn. The model is not called again."
	a := j.first(exits(3))
	if a != nil {
		j.count(a, hooks.Answer{Halt: true, Notice: a.Stderr}, hooks.Halted, "Exit 3"+aborts)
	} else if a = j.first(halts); a != nil {
		j.count(a, hooks.Answer{Halt: true, Notice: a.JSON.Get("stopReason").Str()}, hooks.Halted, "continue: false"+aborts)
	}
	return a
}

func (j *judge) pick() {
	switch j.Moment {
	case hooks.BeforeTool:
		j.beforeTool()
	case hooks.AfterTool:
		j.afterTool()
	case hooks.AtPrompt:
		if a := j.first(rejects); a != nil {
			j.deny(a, cmp.Or(a.JSON.Get("stopReason").Str(), a.Stderr), "", "",
				"It rejects the prompt. The user sees why; the model is never called.")
		} else if a := j.first(func(a hooks.Answer) bool { return addedContext(a) != "" }); a != nil {
			j.tell(a, addedContext(*a), "", "Exit 0: on UserPromptSubmit, its output becomes context for the model.")
		}
	case hooks.AtStart:
		for _, a := range j.answers {
			if words := addedContext(a); words != "" {
				j.tell(&a, words, "", "Exit 0: on SessionStart, its output becomes context for the model.")
			}
		}
	case hooks.AtStop:
		const stock = "Stop hook requested continuation"
		if a := j.first(exits(2)); a != nil {
			j.deny(a, a.Stderr, "", stock, "Exit 2 sends the agent back to work."+whetherTold(a))
		} else if a := j.first(blocks); a != nil {
			j.deny(a, a.JSON.Get("reason").Str(), "", stock, "Its JSON block sends the agent back to work, with the reason.")
		}
	case hooks.AtEnd, hooks.Aside:
		if a := j.first(exits(2)); a != nil {
			j.count(a, hooks.Answer{Notice: a.Stderr}, hooks.Informed, "Exit 2 cannot block on "+j.Name+". The user sees stderr.")
			a.Basis = hooks.Documented
		}
	}
}

func whetherTold(a *hooks.Answer) string {
	return cmp.Or(a.Accident(), a.Reasonless(), " The model is told why.")
}

func (j *judge) beforeTool() {
	if a := j.first(decides); a != nil {
		switch specific(*a, "permissionDecision").Str() {
		case "deny":
			j.deny(a, specific(*a, "permissionDecisionReason").Str(), "Error: ", "Tool execution denied by hook",
				"Its JSON deny blocks the call, and the model gets the reason.")
			return
		case "allow":
			j.count(a, hooks.Answer{Verdict: hooks.Allow}, hooks.Allowed,
				"It allows the call, which skips the permission prompt and hides any later hook's JSON deny.")
		default:
			a.Explain(hooks.Ignored, j.Basis,
				"ask has no effect in Droid: the usual permission rules decide. It does hide any later hook's JSON deny.")
		}
	}
	if a := j.first(exits(2)); a != nil {
		j.deny(a, a.Stderr, "Error: ", "Tool execution blocked by hook", "Exit 2 blocks the call."+whetherTold(a))
	} else if a := j.first(rewrites); a != nil {
		j.count(a, hooks.Answer{Input: j.Call.Input.Merge(specific(*a, "updatedInput"))}, hooks.Rewrote,
			"Its updatedInput is merged over the input, key by key.")
	}
}

func (j *judge) afterTool() {
	if a := j.first(func(a hooks.Answer) bool { return specific(a, "additionalContext").Str() != "" }); a != nil {
		j.tell(a, specific(*a, "additionalContext").Str(), "", "Its additionalContext reaches the model.")
	}
	if a := j.first(exits(2)); a != nil {
		frame := "[Hook Feedback] "
		if a.Stderr == "" {
			frame += "PostToolUse hook reported an issue"
		}
		j.tell(a, a.Stderr, frame,
			"Exit 2 comes too late to block: the tool has already run."+cmp.Or(a.Reasonless(), " The model gets the message."))
	}
}
