package cursor

import (
	"fmt"
	"math"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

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
	count, status := j.payload.Get("loop_count").Float(), j.payload.Get("status").Str()
	for _, said := range j.giving(followup) {
		switch limit := loopLimit(said.Hook); {
		case j.spec.Name == subagentStop && status != "completed":
			said.explain(hooks.Ignored, j.agent.borrowed, "Its followup_message is not used, since the subagent did not complete.")
		case count >= limit:
			said.explain(hooks.Ignored, hooks.Documented, fmt.Sprintf("Its followup_message is not used: loop_count has reached its loop_limit of %g.", limit))
		default:
			j.endless = j.endless || math.IsInf(limit, 1)
			continue
		}
		said.fields = said.fields.Without(followup)
	}
	said := j.winner(followup)
	if said == nil {
		return
	}
	words := said.fields.Get(followup).Str()
	j.out.Hear(said.Run, words)
	if j.spec.Name == subagentStop {
		j.out.Context = append(j.out.Context, words)
		j.subagentLoops++
		said.explain(hooks.Informed, hooks.Documented, "Its followup_message is sent as the next user message.")
		return
	}
	j.out.StopBlocked, j.out.Told = true, words
	said.explain(hooks.Blocked, hooks.Documented, "Its followup_message is sent as the next user message, so the agent goes back to work.")
}
