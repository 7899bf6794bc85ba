package cursor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// verdict is what the hooks of one event decide beyond what they tell the model.
type verdict struct {
	input   *doc.Node // in place of the tool's
	endless bool      // the follow-up came from a hook with no loop_limit
}

// judge merges one event's answers, which are in order of priority, into an outcome.
type judge struct {
	*conversation
	out     *hooks.Outcome
	spec    hooks.EventSpec
	payload *doc.Node
	answers []*answer
	verdict
}

func (j *judge) weigh() verdict {
	j.dropMessages()
	for _, said := range j.messages(userMessage) {
		words := said.fields.Get(userMessage).Str()
		j.out.Notify(said.Run, words, words)
		j.credit(said, hooks.Informed, "Its user_message is shown to the user.")
	}
	switch {
	case j.spec.Name == beforePrompt && j.deciding(deny) != nil:
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
	case reads(j.spec.Name, permission):
		j.permit()
	case reads(j.spec.Name, followup):
		j.followUp()
	default:
		j.setVariables()
		j.addContext()
		j.replaceOutput()
	}
	return j.verdict
}

// credit explains what a field did, unless the hook did something weightier.
func (j *judge) credit(said *answer, effect hooks.Effect, why string) {
	switch said.Effect {
	case hooks.Passed, hooks.Ignored:
		said.explain(effect, hooks.Documented, why)
	case hooks.Informed:
		said.Why += " " + why
	default:
	}
}

func (j *judge) deciding(decision string) *answer {
	if i := slices.IndexFunc(j.answers, func(a *answer) bool { return a.decision == decision }); i >= 0 {
		return j.answers[i]
	}
	return nil
}

// giving lists the answers that have a field, the one that prevails first.
func (j *judge) giving(field string) []*answer {
	given := slices.DeleteFunc(slices.Clone(j.answers), func(a *answer) bool {
		value := a.fields.Get(field)
		return value == nil || value.Is(doc.Null) || value.Is(doc.String) && strings.TrimSpace(value.Text) == ""
	})
	if !j.agent.highestWins {
		slices.Reverse(given)
	}
	return given
}

// winner picks the one answer whose field counts, and explains the rest.
func (j *judge) winner(field string) *answer {
	given := j.giving(field)
	if len(given) == 0 {
		return nil
	}
	rule, basis := "the last answer wins, even from a lower priority", hooks.Documented
	if j.agent.highestWins {
		rule = "the highest priority wins"
		if field == addedContext || field == updatedOutput {
			basis = hooks.Assumed
		}
	}
	for _, lost := range given[1:] {
		why := fmt.Sprintf("Its %s gives way to that of %s: %s.", field, where(given[0]), rule)
		if lost.decision == deny || lost.decision == ask || lost.Effect == hooks.Informed {
			lost.Why += " " + why
		} else {
			lost.explain(hooks.Ignored, basis, why)
		}
	}
	return given[0]
}

// messages lists the answers whose message is passed on.
func (j *judge) messages(field string) []*answer {
	return j.passedOn(field, !j.agent.highestWins)
}

// passedOn lists the answers whose field counts: all of them in order, or else the winner.
func (j *judge) passedOn(field string, all bool) []*answer {
	if all {
		joined := j.giving(field)
		slices.Reverse(joined)
		return joined
	}
	if won := j.winner(field); won != nil {
		return []*answer{won}
	}
	return nil
}

func where(a *answer) string { return fmt.Sprintf("the %s hook at %s:%d", a.Scope, a.File, a.Line) }

func (j *judge) setVariables() {
	given := j.giving(variables)
	for _, said := range slices.Backward(given) {
		for _, variable := range said.fields.Get(variables).Fields() {
			if variable.Key != "" && !strings.ContainsAny(variable.Key, "=\x00") && !strings.ContainsRune(variable.Value.Text, 0) {
				j.env = j.env.With(variable.Key, variable.Value.Text)
			}
		}
		j.credit(said, hooks.Informed, "Its env is given to the session's later hooks.")
		if len(given) > 1 {
			said.Basis = hooks.Assumed // that they merge name by name
		}
	}
}

func (j *judge) addContext() {
	given := j.passedOn(addedContext, j.agent.joinsContext)
	for _, said := range given {
		words := said.fields.Get(addedContext).Str()
		j.out.Context = append(j.out.Context, words)
		j.out.Hear(said.Run, words)
		j.credit(said, hooks.Informed, "Its additional_context reaches the model.")
		if said != given[len(given)-1] {
			said.Basis = hooks.Assumed
			said.Why += " That is so in a recording of Cursor's CLI; by Cursor's page only the last hook's counts."
		}
	}
}

func (j *judge) replaceOutput() {
	said := j.winner(updatedOutput)
	if said == nil {
		return
	}
	if !strings.HasPrefix(j.payload.Get("tool_name").Str(), mcpPrefix) {
		j.credit(said, hooks.Ignored, "Its updated_mcp_tool_output is not used, since this is not an MCP tool.")
		return
	}
	output := said.fields.Get(updatedOutput)
	j.out.Told = cmp.Or(output.Str(), output.JSON())
	said.explain(hooks.Rewrote, j.agent.borrowed, "Its updated_mcp_tool_output replaces what the model sees.")
}
