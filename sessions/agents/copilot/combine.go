package copilot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// Combine implements hooks.Rules. Context is mostly joined, and of any other kind of answer the last counts.
func (s *session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) (d hooks.Decision) {
	for _, a := range answers {
		out.Notify(a.Run, a.Notice, a.Notice)
	}
	const guidance = `Tool "%s" %s. Additional guidance from %s hooks:` + "\n"
	switch event := camelCase(o.EventSpec); event {
	case preToolUse:
		out.Context = append(out.Context, joined("Additional context from preToolUse hook:\n", answers, out)...)
		return hooks.Decide(o, answers, out)
	case permissionRequest:
		return approve(o, answers, out)
	case postToolUse:
		if a := last(answers, blocks); a != nil {
			hooks.Overrule(answers, "A later hook withheld the result, and this answer with it.", hooks.Informed, hooks.Rewrote)
			out.Refuse("Tool result blocked: " + a.Reason.Words)
			out.Hear(a.Run, a.Reason.Words)
			return d
		}
		if a := last(answers, func(a hooks.Answer) bool { return a.Report != nil }); a != nil {
			out.Told, out.IsError = a.Report.Told, a.Report.Failed
			out.Hear(a.Run, a.Report.Told)
		}
		advice := joined(fmt.Sprintf(guidance, o.Call.Tool, "succeeded", event), answers, out)
		out.Told = strings.Join(append([]string{out.Told}, advice...), "\n\n")
	case toolFailure:
		out.Context = append(joined(fmt.Sprintf(guidance, o.Call.Tool, "failed", event), answers, out), out.Context...)
	case sessionStart, subagentStart:
		out.Context = append(out.Context, joined("", answers, out)...)
	case promptSubmitted:
		submit(o, answers, out)
	case agentStop, subagentStop:
		if a := block(answers); a != nil && o.SentBack >= sendBackLimit {
			const capped = "Copilot CLI obeys %d blocks after one prompt and no more, so the agent stops."
			a.Explain(hooks.Ignored, o.Basis, fmt.Sprintf(capped, sendBackLimit))
		} else if a != nil {
			hooks.Decide(o, []hooks.Answer{*a}, out)
		}
		d.SendBackLimit = sendBackLimit
	}
	return d
}

func blocks(a hooks.Answer) bool { return a.Verdict == hooks.Deny }

// block finds the block that stands at a prompt or a stop. A later hook's other decision takes it back.
func block(answers []hooks.Answer) *hooks.Answer {
	decides := func(a hooks.Answer) bool {
		return blocks(a) || a.JSON.Get("decision") != nil && a.JSON.Get("decision").Str() != "block"
	}
	if a := last(answers, decides); a != nil && blocks(*a) {
		return a
	}
	return nil
}

// joined is the context of all the answers as one message, if there is any.
func joined(frame string, answers []hooks.Answer, out *hooks.Outcome) []string {
	var all []string
	for _, a := range answers {
		if a.Context.Words != "" {
			all = append(all, a.Context.Words)
			out.Hear(a.Run, a.Context.Words)
		}
	}
	if all == nil {
		return nil
	}
	return []string{frame + strings.Join(all, "\n\n")}
}

// last finds the answer that counts among those of one kind, and explains the others.
func last(answers []hooks.Answer, alike func(hooks.Answer) bool) *hooks.Answer {
	return hooks.Pick(slices.Backward(answers), alike, "Copilot CLI takes only the last such answer, and the hook at %s:%d comes later.")
}

// approve merges the answers to a permission request key by key, so a later allow beats an earlier deny.
func approve(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	a := last(answers, func(a hooks.Answer) bool { return a.Verdict != "" })
	if a == nil || a.Verdict == hooks.Allow {
		return hooks.Decision{Allow: a != nil}
	}
	if a.Final {
		out.Refuse(a.Reason.Text())
		return hooks.Decision{}
	}
	message, by, interrupt := "", a.Run, false
	for _, a := range answers {
		if given := a.JSON.Get("message"); given != nil {
			message, by = text(given), a.Run
		}
		interrupt = interrupt && !a.JSON.Get("interrupt").False() || a.JSON.Get("interrupt").True()
	}
	out.Refuse(permissionDenied + cmp.Or(message, "Permission denied by hook."))
	if out.Hear(by, message); interrupt {
		a.Explain(hooks.Halted, o.Basis, "It denies the call, and interrupt ends the run. The model is not called again.")
		out.Halt(o.Moment)
	}
	return hooks.Decision{}
}

// submit applies the answers to a prompt, which is the user's or else the reason of an agentStop hook.
func submit(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) {
	if a := block(answers); a != nil {
		hooks.Decide(o, []hooks.Answer{*a}, out)
		return
	}
	message := o.Text
	modified := func(a hooks.Answer) string { return a.JSON.Get("modifiedPrompt").Str() }
	if a := last(answers, func(a hooks.Answer) bool { return modified(a) != "" }); a != nil {
		message = modified(*a)
		out.Forget()
		out.Hear(a.Run, message)
	}
	if a := last(answers, func(a hooks.Answer) bool { return a.Context.Words != "" }); a != nil {
		message += "\n\n<system_reminder>\n" + a.Context.Words + "\n</system_reminder>"
		out.Hear(a.Run, a.Context.Words)
	}
	if out.StopBlocked {
		out.Told = message
	} else if message != o.Text {
		out.Context = append(out.Context, message)
	}
}
