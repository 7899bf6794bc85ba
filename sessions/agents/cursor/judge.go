package cursor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// judge merges one event's answers, which are in order of priority, into an outcome.
type judge struct {
	*session
	hooks.Occurrence
	out      *hooks.Outcome
	answers  []*hooks.Answer
	decision hooks.Decision
}

// Combine implements hooks.Rules.
func (s *session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	j := &judge{session: s, Occurrence: o, out: out}
	for i := range answers {
		j.answers = append(j.answers, &answers[i])
	}
	j.merge()
	s.agent.publish(o.Event, j.answers)
	if o.Name == preToolUse && o.Call.Tool != o.Given.Tool && out.Denied {
		out.Note = "A write begins with preToolUse as Read on the same path. A refusal there is assumed to stop the write."
	}
	if s.Options.Mode != hooks.Interactive && slices.Contains(s.agent.deadInPrintMode, o.Name) {
		for _, said := range answers {
			said.Basis = hooks.Assumed
			said.Why += " In a recording of the CLI's print mode " + o.Name + " did not fire; preToolUse for Task is safer."
		}
	}
	return j.decision
}

func (j *judge) merge() {
	j.dropMessages()
	for _, said := range j.messages(userMessage) {
		words := said.JSON.Get(userMessage).Str()
		j.out.Notify(said.Run, words, words)
		j.credit(said, hooks.Informed, "Its user_message is shown to the user.")
	}
	switch {
	case j.Name == beforePrompt && j.deciding(deny) != nil:
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
	case reads(j.Name, permission):
		j.permit()
	case reads(j.Name, followup):
		j.followUp()
	default:
		j.setVariables()
		j.addContext()
		j.replaceOutput()
	}
}

// credit explains what a field did, unless the hook did something weightier.
func (j *judge) credit(said *hooks.Answer, effect hooks.Effect, why string) {
	switch said.Effect {
	case hooks.Passed, hooks.Ignored:
		explain(said, effect, hooks.Documented, why)
	case hooks.Informed:
		said.Why += " " + why
	default:
	}
}

func (j *judge) deciding(decision hooks.Verdict) *hooks.Answer {
	if i := slices.IndexFunc(j.answers, func(a *hooks.Answer) bool { return a.Verdict == decision }); i >= 0 {
		return j.answers[i]
	}
	return nil
}

// giving lists the answers that have a field, the one that prevails first.
func (j *judge) giving(field string) []*hooks.Answer {
	given := slices.DeleteFunc(slices.Clone(j.answers), func(a *hooks.Answer) bool {
		value := a.JSON.Get(field)
		return !value.Given() || value.Is(doc.String) && strings.TrimSpace(value.Text) == ""
	})
	if !j.agent.highestWins {
		slices.Reverse(given)
	}
	return given
}

// winner picks the one answer whose field counts, and explains the rest.
func (j *judge) winner(field string) *hooks.Answer {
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
		if lost.Verdict == deny || lost.Verdict == ask || lost.Effect == hooks.Informed {
			lost.Why += " " + why
		} else {
			explain(lost, hooks.Ignored, basis, why)
		}
	}
	return given[0]
}

// messages lists the answers whose message is passed on.
func (j *judge) messages(field string) []*hooks.Answer {
	return j.passedOn(field, !j.agent.highestWins)
}

// passedOn lists the answers whose field counts: all of them in order, or else the winner.
func (j *judge) passedOn(field string, all bool) []*hooks.Answer {
	if all {
		joined := j.giving(field)
		slices.Reverse(joined)
		return joined
	}
	if won := j.winner(field); won != nil {
		return []*hooks.Answer{won}
	}
	return nil
}

func where(a *hooks.Answer) string {
	return fmt.Sprintf("the %s hook at %s:%d", a.Scope, a.File, a.Line)
}

func (j *judge) setVariables() {
	given := j.giving(variables)
	for _, said := range slices.Backward(given) {
		for _, variable := range said.JSON.Get(variables).Fields() {
			if variable.Key != "" && !strings.ContainsAny(variable.Key, "=\x00") &&
				!strings.ContainsRune(variable.Value.Text, 0) {
				j.hookEnv = j.hookEnv.With(variable.Key, variable.Value.Text)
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
		words := said.JSON.Get(addedContext).Str()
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
	if !strings.HasPrefix(j.Occurrence.Payload.Get("tool_name").Str(), mcpPrefix) {
		j.credit(said, hooks.Ignored, "Its updated_mcp_tool_output is not used, since this is not an MCP tool.")
		return
	}
	output := said.JSON.Get(updatedOutput)
	j.out.Told = cmp.Or(output.Str(), output.JSON())
	explain(said, hooks.Rewrote, j.agent.borrowed, "Its updated_mcp_tool_output replaces what the model sees.")
}

const defaultLoopLimit = 5

// loopLimit is how many follow-ups a hook may cause.
func loopLimit(hook hooks.Hook) float64 {
	switch limit := hook.Entry.Get("loop_limit"); {
	case limit.Is(doc.Number):
		return limit.Float()
	case limit.Is(doc.Null) || imported(hook):
		return math.Inf(1)
	}
	return defaultLoopLimit
}

// followUp sends a followup_message as the next user message, while its hook is within its limit.
func (j *judge) followUp() {
	count, status := j.Occurrence.Payload.Get("loop_count").Float(), j.Occurrence.Payload.Get("status").Str()
	for _, said := range j.giving(followup) {
		switch limit := loopLimit(said.Hook); {
		case j.Name == subagentStop && status != "completed":
			explain(said, hooks.Ignored, j.agent.borrowed,
				"Its followup_message is not used, since the subagent did not complete.")
		case count >= limit:
			explain(said, hooks.Ignored, hooks.Documented,
				fmt.Sprintf("Its followup_message is not used: loop_count has reached its loop_limit of %g.", limit))
		default:
			j.out.Endless = j.out.Endless || math.IsInf(limit, 1)
			continue
		}
		said.JSON = said.JSON.Without(followup)
	}
	said := j.winner(followup)
	if said == nil {
		return
	}
	words := said.JSON.Get(followup).Str()
	j.out.Hear(said.Run, words)
	if j.Name == subagentStop {
		j.out.Context = append(j.out.Context, words)
		j.subagentLoops[j.Prompts]++
		explain(said, hooks.Informed, hooks.Documented, "Its followup_message is sent as the next user message.")
		return
	}
	j.out.StopBlocked, j.out.Told = true, words
	explain(said, hooks.Blocked, hooks.Documented,
		"Its followup_message is sent as the next user message, so the agent goes back to work.")
}
