package cursor

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/sessions/hooks"
)

// permit decides a permission event: deny beats ask, which beats allow.
func (j *judge) permit() {
	decided := cmp.Or(j.deciding(deny), j.deciding(ask))
	var told []string
	for _, said := range j.messages(agentMessage) {
		words := strings.TrimSpace(said.JSON.Get(agentMessage).Str())
		j.out.Hear(said.Run, words)
		j.credit(said, hooks.Informed, "Its agent_message reaches the model.")
		if said.Exit == 2 {
			words = "Hook blocked with message: " + words + "\n\nDo not suggest ways round this block."
		}
		told = append(told, words)
	}
	if decided != nil {
		j.overrule(decided)
		j.out.Asked = j.out.Asked || decided.Verdict == ask
	}
	switch {
	case decided != nil && decided.Verdict == deny:
		if j.agent.eitherReason {
			told = append(told, j.loneReasons()...)
		} else if told == nil && decided.Exit == 0 && decided.JSON.Get(userMessage).Str() != "" {
			decided.Why += " Only the user sees user_message, so the model is not told why."
		}
		j.out.Refuse(cmp.Or(strings.Join(told, "\n"), "The call was blocked by a hook."))
	case decided != nil && !j.Options.Approve:
		j.out.Refuse(strings.Join(append([]string{"The user rejected the call."}, told...), "\n"))
		j.out.Note = hooks.NotApproved
	default:
		j.out.Context = append(j.out.Context, told...)
		if said := j.winner(updatedInput); said != nil {
			j.decision.Input = said.JSON.Get(updatedInput)
			explain(said, hooks.Rewrote, hooks.Documented, "Its updated_input is used in place of the tool's input.")
		}
	}
}

// loneReasons explains each deny that gives only one of its two messages, and returns the further words that the model
// hears. Cursor's page gives the model agent_message and a recording of its CLI user_message, so either may be heard.
func (j *judge) loneReasons() (told []string) {
	for _, said := range j.answers {
		forUser := strings.TrimSpace(said.JSON.Get(userMessage).Str())
		forAgent := strings.TrimSpace(said.JSON.Get(agentMessage).Str())
		if said.Verdict != deny || said.Exit != 0 || (forUser == "") == (forAgent == "") {
			continue
		}
		said.Basis = hooks.Assumed
		if forAgent != "" {
			said.Why += " In a recording of Cursor's CLI only user_message did, so give both."
			continue
		}
		j.out.Hear(said.Run, forUser)
		told = append(told, forUser)
		said.Why += " Its user_message reaches the model in a recording of Cursor's CLI, but not by Cursor's page"
		if reads(j.Name, agentMessage) {
			said.Why += ", so give agent_message too"
		}
		said.Why += "."
	}
	return told
}

// dropMessages takes the messages out of answers that do not deny, where they count only with a deny.
func (j *judge) dropMessages() {
	if !j.agent.quietAllow || j.Name != preToolUse {
		return
	}
	for _, field := range []string{userMessage, agentMessage} {
		for _, said := range j.giving(field) {
			if said.Verdict != deny {
				said.JSON = said.JSON.Without(field)
				said.Why += " Its " + field + " is not passed on: on preToolUse that takes a deny."
			}
		}
	}
}

// overrule explains the answers that a deny or an ask has beaten.
func (j *judge) overrule(by *hooks.Answer) {
	rule := fmt.Sprintf("%s from %s wins, whatever the source", by.Verdict, where(by))
	fromAbove := by.Scope == managedScope || by.Scope == organisationScope
	if by.Verdict == deny && fromAbove && j.agent.enforced != nil && j.agent.enforced(j.Session) {
		by.Why += " The organisation enforces it, so no lower source can relax it."
		rule = fmt.Sprintf("deny from %s is enforced by the organisation", where(by))
	}
	for _, said := range j.answers {
		switch {
		case said.Verdict != "" && said.Verdict != deny && said.Verdict != by.Verdict:
			explain(said, hooks.Ignored, hooks.Documented, fmt.Sprintf("Its %s has no effect: the %s.", said.Verdict, rule))
		case said.Verdict == "" && by.Verdict == deny && said.Effect == hooks.Passed:
			explain(said, hooks.Passed, hooks.Documented, fmt.Sprintf("It did not object, but the %s.", rule))
		}
	}
}
