package cursor

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/sessions/hooks"
)

// permit settles a permission event: deny beats ask, which beats allow.
func (j *judge) permit() {
	decided := cmp.Or(j.deciding(deny), j.deciding(ask))
	var told []string
	for _, said := range j.messages(agentMessage) {
		words := strings.TrimSpace(said.fields.Get(agentMessage).Str())
		j.out.Hear(said.Run, words)
		j.credit(said, hooks.Informed, "Its agent_message reaches the model.")
		if said.Exit == 2 {
			words = "Hook blocked with message: " + words + "\n\nDo not suggest ways round this block."
		}
		told = append(told, words)
	}
	if decided != nil {
		j.overrule(decided)
		j.out.Asked = j.out.Asked || decided.decision == ask
	}
	switch {
	case decided != nil && decided.decision == deny:
		if j.agent.eitherReason {
			told = append(told, j.loneReasons()...)
		} else if told == nil && decided.Exit == 0 && decided.fields.Get(userMessage).Str() != "" {
			decided.Why += " Only the user sees user_message, so the model is not told why."
		}
		j.out.Refuse(cmp.Or(strings.Join(told, "\n"), "The call was blocked by a hook."))
	case decided != nil && !j.host.Options.Approve:
		j.out.Refuse(strings.Join(append([]string{"The user rejected the call."}, told...), "\n"))
		j.out.Note = "A hook asked the user, and the script does not approve."
	default:
		j.out.Context = append(j.out.Context, told...)
		if said := j.winner(updatedInput); said != nil {
			j.input = said.fields.Get(updatedInput)
			said.explain(hooks.Rewrote, hooks.Documented, "Its updated_input is used in place of the tool's input.")
		}
	}
}

// loneReasons explains each deny that gives only one of its two messages, and returns the further words that the model
// hears. Cursor's page gives the model agent_message and a recording of its CLI user_message, so either may be heard.
func (j *judge) loneReasons() (told []string) {
	for _, said := range j.answers {
		forUser := strings.TrimSpace(said.fields.Get(userMessage).Str())
		forAgent := strings.TrimSpace(said.fields.Get(agentMessage).Str())
		if said.decision != deny || said.Exit != 0 || (forUser == "") == (forAgent == "") {
			continue
		}
		said.Basis = hooks.Assumed
		if forAgent != "" {
			said.Why += " In a recording of Cursor's CLI only user_message did, so give both."
			continue
		}
		said.Message = ""
		j.out.Hear(said.Run, forUser)
		told = append(told, forUser)
		said.Why += " Its user_message reaches the model in a recording of Cursor's CLI, but not by Cursor's page"
		if reads(j.spec.Name, agentMessage) {
			said.Why += ", so give agent_message too"
		}
		said.Why += "."
	}
	return told
}

// dropMessages takes the messages out of answers that do not deny, where they count only with a deny.
func (j *judge) dropMessages() {
	if !j.agent.quietAllow || j.spec.Name != preToolUse {
		return
	}
	for _, field := range []string{userMessage, agentMessage} {
		for _, said := range j.giving(field) {
			if said.decision != deny {
				said.fields = said.fields.Without(field)
				said.Why += " Its " + field + " is not passed on: on preToolUse that takes a deny."
			}
		}
	}
}

// overrule explains the answers that a deny or an ask has beaten.
func (j *judge) overrule(by *answer) {
	rule := fmt.Sprintf("%s from %s wins, whatever the source", by.decision, where(by))
	fromAbove := by.Scope == managedScope || by.Scope == organisationScope
	if by.decision == deny && fromAbove && j.agent.enforced != nil && j.agent.enforced(j.host) {
		by.Why += " The organisation enforces it, so no lower source can relax it."
		rule = fmt.Sprintf("deny from %s is enforced by the organisation", where(by))
	}
	for _, said := range j.answers {
		switch {
		case said.decision != "" && said.decision != deny && said.decision != by.decision:
			said.explain(hooks.Ignored, hooks.Documented, fmt.Sprintf("Its %s has no effect: the %s.", said.decision, rule))
		case said.decision == "" && by.decision == deny && said.Effect == hooks.Passed:
			said.explain(hooks.Passed, hooks.Documented, fmt.Sprintf("It did not object, but the %s.", rule))
		}
	}
}
