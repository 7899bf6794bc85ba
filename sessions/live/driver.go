package live

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// startAllowance is the time that the program itself may take on a busy machine.
const startAllowance = 30 * time.Second

// driver is a hooks.Actor. Each step gives the program its next input, and waits
// until it calls the model again or ends its turn.
type driver struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	agent   hooks.Agent
	host    *hooks.Host
	path    string
	model   *model
	adapter adapter

	process  *proc.Process // nil until the first prompt
	lines    chan []byte   // closed when the program's output ends
	waiting  *request      // the model's turn, not yet answered
	subagent string        // what a subagent reports
}

func (d *driver) Open() hooks.Outcome { return hooks.Outcome{} }

func (d *driver) Think(string) hooks.Outcome { return hooks.Outcome{} }

// Compact is never called: playable refuses such a script.
func (d *driver) Compact(string) hooks.Outcome { return hooks.Outcome{} }

func (d *driver) Prompt(text string) hooks.Outcome {
	if d.process == nil && !d.launch(text) {
		return hooks.Outcome{}
	}
	// If the program has gone, its output ends, and that is where it is reported.
	out, next := d.play(step{stage: hooks.Prompt}, func() { go fmt.Fprint(d.process.Stdin, d.adapter.typed(text)) })
	if next == nil && out.Ended == "" {
		out.Halt(hooks.AtPrompt)
	}
	return out
}

func (d *driver) Use(call hooks.Call) hooks.Outcome {
	out, next := d.play(step{stage: hooks.BeforeCall, call: call}, func() { d.answer(reply{call: call}) })
	if next == nil {
		out.Halt(hooks.BeforeTool)
	}
	return out
}

// UseAll is never called: playable refuses such a script.
func (d *driver) UseAll([]hooks.Call, func(int)) []hooks.Outcome { return nil }

func (d *driver) Delegate(task hooks.Subagent, _ func()) hooks.Outcome {
	rules := engine.Start(d.ctx, d.agent, d.host)
	defer rules.Release()
	d.subagent = task.Result
	defer func() { d.subagent = "" }()
	return d.Use(rules.Delegation(task))
}

func (d *driver) Stop(text string) hooks.Outcome {
	// A program asks again if the model says nothing at all.
	words := reply{text: cmp.Or(strings.TrimSpace(text), hooks.DefaultSay)}
	out, next := d.play(step{stage: hooks.Stop}, func() { d.answer(words) })
	out.StopBlocked = next != nil
	return out
}

func (d *driver) Close() (out hooks.Outcome) {
	if d.process == nil || d.waiting != nil {
		return out // it never started, or hooklab cut the turn short
	}
	rules := engine.Start(d.ctx, d.agent, d.host)
	defer rules.Release()
	_ = d.process.Stdin.Close()
	for line, open := d.listen(); open; line, open = d.listen() {
		_, _ = d.adapter.read(line, nil)
		d.answer(reply{text: hooks.DefaultSay}) // work in the background may wake the model
	}
	out = d.adapter.outcome(step{stage: hooks.End, rules: rules})
	if said := d.stderr(); said != "" {
		out.Notices = append(out.Notices, said)
	}
	return out
}

func (d *driver) launch(prompt string) bool {
	spec := d.adapter.spec(prompt)
	spec.Path = d.path
	process, err := d.host.Group.Start(spec)
	if err != nil {
		d.fail(fmt.Errorf("cannot start %s (%s): %w; reinstall it, or correct %s",
			d.agent.Profile().Name, d.path, err, PathVariable(d.agent)))
		return false
	}
	d.process, d.lines = process, make(chan []byte)
	go func() {
		defer close(d.lines)
		reader := bufio.NewReader(process.Stdout)
		for line, err := reader.ReadBytes('\n'); err == nil; line, err = reader.ReadBytes('\n') {
			select {
			case d.lines <- line:
			case <-d.ctx.Done():
				return
			}
		}
	}()
	return true
}

// end ends the program and all that it started.
func (d *driver) end() {
	if d.host.Group.Close(); d.process != nil {
		_, _ = d.process.Stdin.Close(), d.process.Stdout.Close()
	}
}

func (d *driver) stderr() string { return strings.TrimSpace(d.process.Stderr()) }

func (d *driver) answer(r reply) {
	if d.waiting != nil {
		d.waiting.reply <- r
		d.waiting = nil
	}
}

// play acts, and reads the program's output until the step is over.
func (d *driver) play(s step, act func()) (out hooks.Outcome, next *request) {
	s.rules = engine.Start(d.ctx, d.agent, d.host)
	defer s.rules.Release()
	act()
	for profile := d.agent.Profile(); ; {
		line, open := d.listen()
		if !open {
			d.fail(fmt.Errorf("the session ended early: %s said %q; hooklab's live mode is checked against version %s",
				profile.Name, cmp.Or(d.stderr(), "nothing"), profile.Version))
			return out, nil
		}
		over, err := d.adapter.read(line, d.waiting)
		if err != nil {
			d.fail(fmt.Errorf("the session failed: %s said %q", profile.Name, strings.TrimSpace(err.Error()+"\n"+d.stderr())))
		}
		if over {
			s.next = d.waiting
			return d.adapter.outcome(s), s.next
		}
	}
}

// listen waits for a line, or for a request, which gives a nil line.
func (d *driver) listen() (line []byte, open bool) {
	var expired <-chan time.Time
	if d.host.Cap > 0 {
		expired = time.After(d.host.Cap + startAllowance)
	}
	select {
	case line, open = <-d.lines:
		return line, open
	case q := <-d.model.requests:
		switch d.adapter.caller(q) {
		case mainModel:
			d.waiting = q
		case subagentModel:
			q.reply <- reply{text: cmp.Or(d.subagent, hooks.DefaultSay)}
		case otherCaller:
			q.reply <- reply{text: d.scriptedAnswer(q)}
		}
		return nil, true
	case <-expired:
		d.fail(fmt.Errorf("a hook or command ran for more than %s under %s; give it a shorter timeout",
			d.host.Cap, d.agent.Profile().Name))
	case <-d.ctx.Done():
	}
	return nil, false
}

func (d *driver) scriptedAnswer(q *request) string {
	for _, answer := range d.host.Options.Answers {
		if strings.Contains(strings.Join(q.texts, "\n"), answer.Match) {
			return cmp.Or(answer.Output.Str(), answer.Output.JSON())
		}
	}
	return `{"ok": true}`
}
