package doctor

import (
	"fmt"
	"regexp"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// patience is how many objections in a row are tried before a Stop hook counts as obeyed for ever.
const patience = 30

// keepsCount is a sign that a hook limits its own objections, with a file or a counter.
var keepsCount = regexp.MustCompile(`(?i)\btouch[ (]|(marker|sentinel|lock_?file|attempts|retries|counter)\w*\s*=|max_(loops|iter|blocks)`)

func stopLoop(p *parsedHook) {
	field := p.facts.LoopField
	if p.event.Moment != hooks.AtStop || p.hook.Async || field == "" || p.anySource(func(s *source) bool { return s.Names(field) }) {
		return
	}
	for _, r := range p.refusals() {
		if p.ask(r.result).Effect != hooks.Blocked {
			continue
		}
		severity, times, limit := Warning, p.obeyed(r.result), "for ever"
		if times < patience {
			limit = fmt.Sprintf("%d times in a row", times)
		}
		if p.opaque || times < patience && p.facts.LoopLimit != "" || p.anySource(func(s *source) bool { return keepsCount.MatchString(s.Text) }) {
			severity = Note
		}
		p.report(r.source, r.offset, severity, "It never looks at %s. If the agent cannot satisfy it, it is sent back %s.", field, limit).
			fix("Read " + field + " from stdin, and exit 0 when it shows that the agent has been sent back before.")
		return
	}
}

// obeyed counts how many times in a row the agent lets the hook send it back.
func (p *parsedHook) obeyed(refusal proc.Result) (times int) {
	hook := p.hook
	hook.Event = p.profile.EventAt(hooks.AtStop).Name
	conversation := p.rehearse(nowhere, func(proc.Spec) proc.Result { return refusal }, hook)
	for times < patience && conversation.Stop(hooks.DefaultSay).StopBlocked {
		times++
	}
	return times
}
