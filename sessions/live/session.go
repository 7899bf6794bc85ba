package live

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/hooks"
)

// session is a hooks.Actor. Each step gives the program its next input and waits
// until it calls the model again or ends its turn.
type session struct {
	host    *hooks.Host
	model   *model
	process *process
	fail    context.CancelCauseFunc

	waiting  *request // the model's turn, not yet answered
	cwd      string   // as the program last told the model
	subagent string   // what a subagent reports
	started  map[string]startedHook
	finished []*hooks.Run // hooks whose words may yet reach the model
	denials  []hooks.Call
}

func (s *session) Open(context.Context) hooks.Outcome { return hooks.Outcome{} }

func (s *session) Think(context.Context, string) hooks.Outcome { return hooks.Outcome{} }

// Compact is never called: playable refuses such a script.
func (s *session) Compact(context.Context, string) hooks.Outcome { return hooks.Outcome{} }

func (s *session) Prompt(ctx context.Context, text string) hooks.Outcome {
	seen := s.watch(ctx, func() { s.process.prompt(text) })
	out := s.outcome(seen, hooks.Call{}, "UserPromptSubmit")
	if seen.next == nil {
		out.Denied, out.Ended = true, hooks.PromptRejected
	}
	return out
}

func (s *session) Use(ctx context.Context, call hooks.Call) hooks.Outcome {
	return s.toolOutcome(s.answer(ctx, reply{call: call}), call)
}

func (s *session) Delegate(ctx context.Context, task hooks.Subagent) hooks.Outcome {
	s.subagent = task.Result
	defer func() { s.subagent = "" }()
	return s.Use(ctx, claude.Delegation(task))
}

func (s *session) Stop(ctx context.Context, text string) hooks.Outcome {
	// The program asks again if the model says nothing at all.
	seen := s.answer(ctx, reply{text: cmp.Or(strings.TrimSpace(text), sessions.DefaultSay)})
	out := s.outcome(seen, hooks.Call{}, "Stop")
	out.StopBlocked = seen.next != nil
	if hooks.Ending(seen.reason) == hooks.StopPrevented {
		out.Ended = hooks.StopPrevented
	}
	// The order of the two kinds of message depends on the model's name.
	feedback := func(message string) int { return hooks.Count(strings.HasPrefix(message, "Stop hook feedback:")) }
	slices.SortStableFunc(out.Context, func(a, b string) int { return feedback(a) - feedback(b) })
	out.Told, out.Context = strings.Join(out.Context, "\n"), nil
	return out
}

func (s *session) Close(ctx context.Context) (out hooks.Outcome) {
	if s.waiting != nil {
		return out // hooklab cut the turn short
	}
	_ = s.process.Stdin.Close()
	seen := &stretch{witness: claude.NewWitness(s.host, s.cwd)}
	for l, open := s.listen(ctx); open; l, open = s.listen(ctx) {
		s.note(seen, l)
		if s.waiting != nil { // work in the background has woken the model
			s.waiting.reply <- reply{text: sessions.DefaultSay}
			s.waiting = nil
		}
	}
	out = s.outcome(seen, hooks.Call{})
	if said := s.process.stderr(); said != "" {
		out.Notices = append(out.Notices, said)
	}
	return out
}

func (s *session) answer(ctx context.Context, r reply) *stretch {
	return s.watch(ctx, func() {
		if s.waiting != nil {
			s.waiting.reply <- r
			s.waiting = nil
		}
	})
}

// watch reads the stream after an action. A request can overtake the lines written
// before it, so the stretch ends only when the program echoes the start of our reply.
func (s *session) watch(ctx context.Context, act func()) *stretch {
	seen := &stretch{witness: claude.NewWitness(s.host, s.cwd)}
	act()
	for {
		l, open := s.listen(ctx)
		switch {
		case !open:
			s.fail(fmt.Errorf("the session ended early: Claude Code said %q; hooklab's live mode is checked against version %s",
				cmp.Or(s.process.stderr(), "nothing"), claude.Agent{}.Profile().Version))
			return seen
		case l.Type == "result":
			if l.IsError && l.Reason != "aborted_tools" { // that one is a hook's doing
				s.fail(fmt.Errorf("the session failed: Claude Code said %q", cmp.Or(l.Result, s.process.stderr(), l.Subtype)))
			}
			for _, denial := range l.Denials {
				s.denials = append(s.denials, denial.Call)
				seen.denied = seen.denied || denial.ID == seen.result.Get("tool_use_id").Str()
			}
			seen.reason = l.Reason
			return seen
		case s.waiting != nil && l.Event.Get("message", "id").Str() == s.waiting.messageID():
			seen.next = s.waiting
			return seen
		}
		s.note(seen, l)
	}
}

// listen waits for a line, or for a request, which gives an empty line.
func (s *session) listen(ctx context.Context) (l line, open bool) {
	var expired <-chan time.Time
	if s.host.Cap > 0 {
		expired = time.After(s.host.Cap + startAllowance)
	}
	select {
	case l, open = <-s.process.lines:
		return l, open
	case q := <-s.model.requests:
		if q.turn {
			s.waiting = q
		} else {
			q.reply <- reply{text: s.aside(q)}
		}
		return l, true
	case <-expired:
		s.fail(fmt.Errorf("a hook or command ran for more than %s under Claude Code; give it a shorter timeout", s.host.Cap))
	case <-ctx.Done():
	}
	return l, false
}

// startAllowance is the time that the program itself may take on a busy machine.
const startAllowance = 30 * time.Second

// aside answers a request that is not one of the script's turns.
func (s *session) aside(q *request) string {
	if q.subagent {
		return cmp.Or(s.subagent, sessions.DefaultSay)
	}
	_, texts := q.news()
	for _, answer := range s.host.Options.Answers {
		if strings.Contains(strings.Join(texts, "\n"), answer.Match) {
			return cmp.Or(answer.Output.Str(), answer.Output.JSON())
		}
	}
	return `{"ok": true}`
}
