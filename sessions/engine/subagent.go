package engine

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/sessions/hooks"
)

// maxSubagentTurns ends a loop that the agent is not known to end.
const maxSubagentTurns = 30

// subagent is a conversation within the conversation. While it lasts, calls and stops are its own.
type subagent struct {
	hooks.Subagent
	work  func()
	stage hooks.Stage // at which it stops
	call  hooks.Call  // that began it

	number   int // of that call
	sentBack int
	said     string
	finished bool
	err      error // if a hook ended it
}

// Delegate implements hooks.Actor.
func (c *Conversation) Delegate(task hooks.Subagent, work func()) hooks.Outcome {
	delegation := &call{Conversation: c, given: c.rules.Delegation(task), delegate: &subagent{Subagent: task, work: work}}
	return c.batch([]*call{delegation}, func(int) {})[0]
}

// enter makes it a subagent's turn, until the function that it returns is called.
func (c *Conversation) enter(s *subagent, kind string) (leave func()) {
	outer, active, cwd, inARow := c.subagent, c.session.Subagent, c.session.Cwd, c.inARow
	c.subagents++
	s.number = c.session.Calls
	c.subagent, c.session.Subagent, c.inARow = s, &hooks.ActiveSubagent{Type: kind, Number: c.subagents}, 0
	return func() {
		c.subagent, c.session.Subagent, c.inARow = outer, active, inARow
		c.session.Cwd, c.session.Calls = cwd, s.number
	}
}

// runSubagent raises a subagent's start, plays its steps, and raises its stop. It returns the subagent's last words.
func (c *call) runSubagent() (string, error) {
	s := c.delegate
	if s == nil { // the script called the tool by its own name
		s = &subagent{Subagent: hooks.Subagent{Result: c.o.Job.Text}, work: func() {}}
	}
	s.stage, s.call = hooks.SubagentStop, c.o.Call
	defer c.enter(s, cmp.Or(s.call.Input.Get("subagent_type").Str(), s.Type, c.profile.SubagentType))()
	out := &c.out
	if !c.profile.SubagentHooksTellParent {
		out = new(hooks.Outcome)
		defer func() {
			c.out.Join(hooks.Outcome{Events: out.Events, Notices: out.Notices, Note: out.Note})
		}()
	}
	if c.raise(hooks.Occurrence{Stage: hooks.SubagentStart, Call: s.call, Text: s.Result}, out); out.Denied {
		return "", nil
	}
	if c.brief(out); s.finished {
		c.raise(hooks.Occurrence{Stage: s.stage, Call: s.call, Report: hooks.Report{Failed: true}}, out)
		return "", hooks.ErrSubagentHalted
	}
	if !c.profile.SubagentHooksTellParent {
		c.out.SubagentContext, out.Ended = out.Context, ""
	}
	c.transcribe(hooks.Occurrence{Stage: hooks.Prompt, Text: s.Task})
	s.work()
	c.finishSubagent(out)
	return s.said, s.err
}

// finishSubagent has the subagent say its result until no hook sends it back.
func (c *Conversation) finishSubagent(out *hooks.Outcome) {
	for s := c.subagent; !s.finished && c.ctx.Err() == nil; {
		c.stopSubagent(s.Result, out)
		out.StopBlocked = false
	}
}

// stopSubagent is the subagent saying its last words.
func (c *Conversation) stopSubagent(text string, out *hooks.Outcome) {
	s := c.subagent
	s.said, c.session.Calls = text, s.number
	c.transcribe(hooks.Occurrence{Stage: hooks.Reply, Text: cmp.Or(text, hooks.DefaultSay)})
	limit := c.raise(hooks.Occurrence{Stage: s.stage, Call: s.call, Text: text, SentBack: s.sentBack}, out).SendBackLimit
	if rules, ok := c.rules.(hooks.Returner); ok && s.stage == hooks.SubagentStop {
		inARow := c.inARow
		returned := c.Use(rules.Return(text))
		out.Events, out.StopBlocked, c.inARow = append(out.Events, returned.Events...), returned.IsError && !s.finished, inARow
	}
	s.sentBack++
	c.inARow++
	switch {
	case !out.StopBlocked:
	case limit > 0 && c.inARow > limit:
		*out = hooks.Outcome{Events: out.Events, Notices: out.Notices, Note: c.capped(limit)}
	case limit == 0 && c.inARow == maxSubagentTurns:
		out.StopBlocked = false
		out.Note = fmt.Sprintf("hooklab let the subagent go after a hook had sent it back %d times.", c.inARow)
	}
	if s.finished = !out.StopBlocked; !s.finished && c.profile.PromptsSubagents {
		c.promptSubagent(out.Told, out)
	}
}

// brief gives a subagent its task as a prompt, in an agent that does. What its start added goes in front.
func (c *Conversation) brief(out *hooks.Outcome) {
	if !c.profile.PromptsSubagents {
		return
	}
	text := strings.Join(append(out.Context, c.subagent.Task), "\n\n")
	out.Context = nil
	if c.promptSubagent(text, out); out.Context == nil && text != c.subagent.Task {
		out.Context = []string{text}
	}
}

// promptSubagent raises the Prompt stage for words that a subagent is given. If they are rejected, it is over.
func (c *Conversation) promptSubagent(text string, out *hooks.Outcome) {
	if c.raise(hooks.Occurrence{Stage: hooks.Prompt, Text: text}, out); out.Ended != "" {
		c.subagent.finished, out.Ended, out.Denied, out.StopBlocked = true, "", false, false
	}
}

// halt ends the subagent at a call whose outcome ends the turn.
func (s *subagent) halt(out *hooks.Outcome) {
	if s.finished = true; out.Interrupted {
		s.err = hooks.ErrSubagentInterrupted
	} else if s.said == "" {
		s.err = cmp.Or(s.err, hooks.ErrSubagentHalted)
	}
}
