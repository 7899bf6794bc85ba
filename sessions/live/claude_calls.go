package live

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/hooks"
)

// turnCall is one of the calls of a turn. The program does not say which of them a hook ran for.
type turnCall struct {
	hooks.Call
	toolResult
	seen  reported
	out   hooks.Outcome
	halts bool     // by the rules
	sends []string // the messages that the rules expect from its hooks
}

func (c *claudeCode) outcomes(s step) (outs []hooks.Outcome) {
	var calls []*turnCall
	for i, call := range s.calls {
		result := c.results[callID(s.turn, i)]
		if result.skipped && i > 0 {
			break
		}
		calls = append(calls, &turnCall{Call: call, toolResult: result})
	}
	seen, last := c.take(s), calls[len(calls)-1]
	last.seen.notices = seen.notices
	s.rules.MoveTo(c.cwd)
	s.rules.Follow(c.situation)
	for _, hook := range seen.runs {
		owner := ownerOf(hook, calls, s)
		owner.seen.runs = append(owner.seen.runs, hook)
	}
	interrupted := false
	for _, call := range calls {
		call.out = call.seen.outcome()
		ran, expected := c.annotate(s, &call.out, call.Call, call.due()...)
		call.report(&call.out, ran)
		call.sends = expected.Context
		waits := call.order == 0
		call.halts, interrupted = expected.Ended != "" || waits, interrupted || expected.Interrupted
	}
	c.hearAll(calls, s.next)
	last.halts = last.halts || !slices.ContainsFunc(calls, func(call *turnCall) bool { return call.halts })
	for _, call := range calls {
		if call.halts && s.next == nil {
			call.out.Halt(hooks.BeforeTool)
		}
		call.out.Asked = call.out.Asked && !interrupted // a hook's interrupt is reported as the user's no
		outs = append(outs, call.out)
	}
	return outs
}

func (r toolResult) deferred() bool { return r.order == 0 || r.told == claude.SecondDeferral }

func (r toolResult) ran() bool {
	return !r.deferred() && !r.denied && (!r.failed || !strings.HasPrefix(r.told, "<tool_use_error>"))
}

// due are the events that must have been raised for a call that ended so.
func (r toolResult) due() []string {
	switch {
	case r.denied:
		return []string{"PreToolUse"}
	case r.ran() && r.failed:
		return []string{"PreToolUse", "PostToolUseFailure"}
	case r.ran():
		return []string{"PreToolUse", "PostToolUse"}
	}
	return nil
}

// mayRaise reports whether an event fits a call that ended so.
func (r toolResult) mayRaise(event string) bool {
	switch {
	case r.deferred():
		return event == "PreToolUse"
	case strings.HasPrefix(r.told, "<tool_use_error>"):
		return false
	case event == "PermissionRequest":
		return !r.approved && !strings.HasPrefix(r.told, "PreToolUse")
	}
	return slices.Contains(r.due(), event)
}

func (r toolResult) report(out *hooks.Outcome, call hooks.Call) {
	out.Told, out.IsError, out.Denied, out.Asked = r.told, r.failed, r.denied, r.asked
	if r.ran() {
		out.Ran = &call
	}
}

// ownerOf finds the call that a hook ran for: the first that was under way, and that the rules expect another run for.
// Calls begin in the model's order, and the hooks after them start in the order of their results.
func ownerOf(hook *startedHook, calls []*turnCall, s step) *turnCall {
	last := calls[len(calls)-1]
	if spec, _ := claudeProfile.Event(hook.event); len(calls) == 1 || !spec.OnTool() || hook.Status == standInStatus {
		return last
	}
	fitting := slices.DeleteFunc(slices.Clone(calls), func(call *turnCall) bool {
		over := call.order > 0 && call.order <= hook.results && !hook.AsksModel()
		return over || !call.mayRaise(hook.event) || hook.subject != "" && hook.subject != call.Tool
	})
	if strings.HasPrefix(hook.event, "Post") {
		slices.SortStableFunc(fitting, func(a, b *turnCall) int { return cmp.Compare(a.order, b.order) })
	}
	for _, call := range fitting {
		room := 0
		for _, expected := range s.rules.Expected(hook.event, call.Call) {
			room += hooks.Count(expected.AsksModel() == hook.AsksModel())
		}
		for _, taken := range call.seen.runs {
			room -= hooks.Count(taken.event == hook.event && taken.AsksModel() == hook.AsksModel() && taken.Status != standInStatus)
		}
		if room > 0 {
			return call
		}
	}
	return append(fitting, last)[0]
}

// hearAll shares out among a turn's calls what the model was sent from hooks. An async hook's words come with the last.
func (c *claudeCode) hearAll(calls []*turnCall, next *request) {
	last := calls[len(calls)-1]
	for _, message := range c.messages(next) {
		call := slices.MaxFunc(calls, func(a, b *turnCall) int { return a.claim(message) - b.claim(message) })
		late := func(run *hooks.Run) bool { return run.Async && len(said(run, message)) > 0 }
		if call.claim(message) == 0 || slices.ContainsFunc(c.finished, late) {
			call = last
		}
		call.out.Context = append(call.out.Context, message)
	}
	if next == nil {
		return
	}
	runs := map[*turnCall][]*hooks.Run{}
	for _, run := range c.finished {
		owner := last
		if i := slices.IndexFunc(calls, func(call *turnCall) bool { return call.has(run) }); i >= 0 && !run.Async {
			owner = calls[i]
		}
		runs[owner] = append(runs[owner], run)
	}
	for _, call := range calls {
		credit(&call.out, runs[call])
	}
	c.forget()
}

func (t *turnCall) has(run *hooks.Run) bool {
	return slices.ContainsFunc(t.seen.runs, func(hook *startedHook) bool { return hook.Run == run })
}

// said lists the words of a run that a message holds.
func said(run *hooks.Run, message string) []string {
	return slices.DeleteFunc(sayings(run), func(words string) bool { return endOf(words, message) == 0 })
}

// claim is how well a message fits the call: by its event, more by each thing in it that the call's hooks said,
// and more if the rules expect one like it still.
func (t *turnCall) claim(message string) (claim int) {
	for event, run := range t.out.Runs() {
		if run.Fired && strings.HasPrefix(message, event.Name+":"+event.Subject+" ") {
			claim = max(claim, 1)
			if !slices.Contains(t.out.Context, message) {
				claim += len(said(run, message))
			}
		}
	}
	return claim + hooks.Count(beginAlike(t.sends, message) > beginAlike(t.out.Context, message))
}

// beginAlike counts the messages that have the same first line as this one. The rules do not word the rest exactly.
func beginAlike(messages []string, message string) (count int) {
	first, _, _ := strings.Cut(message, "\n")
	for _, other := range messages {
		count += hooks.Count(strings.HasPrefix(other+"\n", first+"\n"))
	}
	return count
}
