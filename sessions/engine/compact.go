package engine

import (
	"strings"

	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

// Compact implements hooks.Actor.
func (c *Conversation) Compact(trigger string) hooks.Outcome { return c.compact(trigger, "") }

func (c *Conversation) compact(trigger, instructions string) (out hooks.Outcome) {
	if c.raise(hooks.Occurrence{Stage: hooks.BeforeCompact, Trigger: trigger, Text: instructions}, &out); out.Denied {
		return out
	}
	c.session.Compactions++
	// The last turn is kept, with the context that followed it, unless there is nothing else to summarise.
	if c.turns = hooks.Count(c.turns > 1); c.turns == 0 {
		c.unsent = hooks.Outcome{}
	}
	var summary hooks.Outcome // what hooks say to its writer reaches nobody else
	leave := c.enter(&subagent{stage: hooks.Summarised}, "")
	c.finishSubagent(&summary)
	leave()
	out.Events = append(out.Events, summary.Events...)
	c.raise(hooks.Occurrence{Stage: hooks.AfterCompact, Trigger: trigger}, &out)
	return out
}

// command carries out a prompt that the agent takes for its own command to clear or compact, if it is one.
func (c *Conversation) command(text string) (out hooks.Outcome) {
	switch name, rest, _ := strings.Cut(strings.TrimSpace(text), " "); name {
	case "":
		return out
	case c.profile.ClearCommand:
		c.raise(hooks.Occurrence{Stage: hooks.End, Trigger: hooks.Clear}, &out)
		c.session.ID, c.session.Cwd, c.unsent, c.turns = uuid.New(), c.host.Dir(), hooks.Outcome{}, 0
		c.raise(hooks.Occurrence{Stage: hooks.Start, Trigger: hooks.Clear}, &out)
		c.unsent.Context, c.unsent.Feedback, out.Context, out.Feedback = out.Context, out.Feedback, nil, nil
	case c.profile.CompactCommand:
		if rest = strings.TrimSpace(rest); c.turns > 0 {
			out = c.compact("manual", rest)
			break
		}
		c.raise(hooks.Occurrence{Stage: hooks.BeforeCompact, Trigger: "manual", Text: rest}, &out)
		out.Denied, out.Note = true, "The model has had no turn, so there is nothing to compact."
	default:
		return out
	}
	out.Idle = true
	return out
}
