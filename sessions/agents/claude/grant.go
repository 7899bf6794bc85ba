package claude

import (
	"cmp"
	"fmt"

	"hooklab/sessions/hooks"
)

// strength orders the decisions on a call. A weaker one that comes later is dropped, and its rewrite with it.
var strength = map[string]int{"allow": 1, "ask": 2, "defer": 2, "deny": 3}

// grant applies an answer that holds no refusal.
func (j *judge) grant(a answer) {
	if a.output != nil {
		j.explain(a.run, hooks.Rewrote, "Its updatedToolOutput replaces what the model reads.")
	}
	if a.decision != "" && strength[a.decision] < strength[j.strongest] {
		j.explain(a.run, hooks.Ignored, fmt.Sprintf("Another hook had already answered %s, and that beats %s.", j.strongest, a.decision))
		return
	}
	j.strongest = cmp.Or(a.decision, j.strongest)
	switch a.decision {
	case "allow":
		j.allow = true
		j.explain(a.run, hooks.Allowed, "It allows the call, which skips the permission check. Only a deny rule or another hook can still refuse.")
	case "defer":
		j.deferred = true
		j.explain(a.run, hooks.Halted, "It defers the call: a headless run ends here, to be resumed later, and the tool does not run.")
		return
	case "ask":
		if j.ask == nil || j.respelt {
			j.ask = &a
		}
		j.explain(a.run, hooks.Asked, "It asks for the user's approval. In a headless run nobody can answer, so that is a refusal.")
	}
	if a.input != nil && !j.refusesRewrite(a) {
		j.takeRewrite(a)
	}
}

// takeRewrite makes an answer's input the call's, unless an earlier one outranks it.
func (j *judge) takeRewrite(a answer) {
	switch {
	case j.rewrite == nil:
	case j.respelt && a.decision == "" && j.rewrite.decision != "":
		j.explain(a.run, hooks.Ignored, "Another hook rewrote the input too, and gave a decision with it, so that one counts.")
		return
	default:
		j.explain(j.rewrite.run, hooks.Ignored, "Another hook rewrote the input too, and finished later, so that one counts.")
	}
	j.input, j.rewrite = a.input, &a
	if a.decision != "ask" {
		j.explain(a.run, hooks.Rewrote, "Its updatedInput replaces the whole input of the call.")
	}
}

// refusesRewrite checks a rewrite as it arrives, which the program does only if the model's path needed tidying.
// Otherwise it checks the one that counts, at the end.
func (j *judge) refusesRewrite(a answer) bool {
	told := badRewrite(preToolUse, hooks.Call{Tool: j.call.Tool, Input: a.input})
	if !j.respelt || j.spec.Name != preToolUse || told == "" {
		return false
	}
	j.object(&objection{run: a.run, how: "Its updatedInput", more: " It replaces the whole input, and leaves out a required field.", reason: told, bare: true})
	return true
}

// badRewrite is what the model is told if a hook's input lacks a required key, or "".
func badRewrite(event string, call hooks.Call) string {
	issues := missingKeys(call)
	if len(issues) == 0 {
		return ""
	}
	return fmt.Sprintf("%s hook for %s returned updatedInput that failed schema validation: %s\n"+
		"The tool input from the model was valid; the hook's rewrite of it was not.", event, call.Tool, inputError(call, issues))
}

func (j *judge) overrule(answers []answer) {
	for _, a := range answers {
		if effect := a.run.Effect; effect == hooks.Allowed || effect == hooks.Asked || effect == hooks.Rewrote || effect == hooks.Halted {
			j.explain(a.run, hooks.Ignored, "Another hook refused the call, and a refusal beats every other answer.")
		}
	}
}
