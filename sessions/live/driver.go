package live

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// startAllowance is the time that the program itself may take on a busy machine.
const startAllowance = 30 * time.Second

// idlePause keeps a model that has nothing to say from being asked without rest.
const idlePause = 100 * time.Millisecond

// subagent is one that the script has handed a task.
type subagent struct {
	hooks.Subagent
	id      string // the program's, once it has called the model
	working bool   // the script's moves are the subagent's
}

// driver is a hooks.Actor. Each step gives the program its next input, and waits
// until it calls the model again or ends its turn.
type driver struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	agent   hooks.Agent
	host    *hooks.Host
	program program
	path    string
	model   *model
	adapter adapter

	process  *proc.Process // nil until the first prompt
	lines    chan []byte   // closed when the program's output ends
	waiting  *request      // the model's turn, not yet answered
	subagent *subagent     // while a delegation lasts
	rules    *engine.Conversation
}

func (d *driver) Open() hooks.Outcome { return hooks.Outcome{} }

func (d *driver) Think(string) hooks.Outcome { return hooks.Outcome{} }

func (d *driver) Compact(trigger string) hooks.Outcome {
	if trigger == "auto" {
		overflows := d.program.overflows
		out, _ := d.play(step{stage: hooks.BeforeCompact}, func() { d.answer(reply{full: !overflows, overflow: overflows}) })
		return out
	}
	if d.waiting != nil {
		d.fail(errors.New("live mode can type a manual compaction only once the turn has ended, so put a say before it" + instead))
		return hooks.Outcome{}
	}
	return d.Prompt(d.agent.Profile().CompactCommand)
}

func (d *driver) Prompt(text string) hooks.Outcome {
	if d.process == nil && !d.launch(text) {
		return hooks.Outcome{}
	}
	// If the program has gone, its output ends, and that is where it is reported.
	out, next := d.play(step{stage: hooks.Prompt, text: text}, func() { go d.send(text) })
	if next == nil && out.Ended == "" && !out.Idle {
		out.Halt(hooks.AtPrompt)
	}
	return out
}

func (d *driver) send(prompt string) {
	if d.program.typed != nil {
		fmt.Fprint(d.process.Stdin, d.program.typed(prompt))
	}
	if d.program.readsToEnd {
		_ = d.process.Stdin.Close()
	}
}

func (d *driver) Use(call hooks.Call) hooks.Outcome {
	out, next := d.play(step{stage: hooks.BeforeCall, call: call}, func() { d.answer(reply{call: call}) })
	if next == nil {
		out.Halt(hooks.BeforeTool)
	}
	return out
}

// UseAll tells ended only of the last call, since the program does not wait between them.
func (d *driver) UseAll(calls []hooks.Call, ended func(int)) []hooks.Outcome {
	adapter, nests := d.adapter.(nester)
	s := step{stage: hooks.BeforeCall, calls: calls}
	if !nests || !d.await(&s, func() { d.answer(reply{call: calls[0], further: calls[1:]}) }) {
		return nil
	}
	ended(len(calls) - 1)
	return adapter.outcomes(s)
}

func (d *driver) Delegate(task hooks.Subagent, work func()) hooks.Outcome {
	call, s := d.rules.Delegation(task), &subagent{Subagent: task}
	d.subagent = s
	defer func() { d.subagent = nil }()
	if _, nests := d.adapter.(nester); !nests {
		return d.Use(call)
	}
	s.working = true
	out, next := d.play(step{stage: hooks.SubagentStart, call: call}, func() { d.answer(reply{call: call}) })
	if next != nil {
		work()
	}
	for d.ctx.Err() == nil && d.next() != nil {
		last := d.Stop(task.Result)
		out.Join(hooks.Outcome{Events: last.Events, Notices: last.Notices})
	}
	if s.working = false; d.ctx.Err() == nil {
		out.Join(d.adapter.outcome(step{stage: hooks.AfterJob, call: call, next: d.waiting, rules: d.rules}))
	}
	if d.waiting == nil {
		out.Halt(hooks.BeforeTool)
	}
	return out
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
	d.rules.Reload()
	_ = d.process.Stdin.Close()
	for line, open := d.listen(); open; line, open = d.listen() {
		_, _ = d.adapter.read(line, nil)
		d.answer(reply{text: hooks.DefaultSay}) // work in the background may wake the model
	}
	out = d.adapter.outcome(step{stage: hooks.End, rules: d.rules})
	if said := d.stderr(); said != "" {
		out.Notices = append(out.Notices, said)
	}
	return out
}

func (d *driver) launch(prompt string) bool {
	spec := d.adapter.spec()
	spec.Path = d.path
	if d.program.typed == nil {
		spec.Args = append(spec.Args, "--prompt="+prompt)
	}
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

// next is the request that the script's next move answers. A subagent has none once the model's own turn has come.
func (d *driver) next() *request {
	if d.waiting != nil && d.subagent != nil && d.subagent.working && d.waiting.subagent == "" {
		return nil
	}
	return d.waiting
}

func (d *driver) play(s step, act func()) (out hooks.Outcome, next *request) {
	if !d.await(&s, act) {
		return out, nil
	}
	return d.adapter.outcome(s), s.next
}

// await acts, and reads the program's output until the step is over. It reports false if the program has gone.
func (d *driver) await(s *step, act func()) bool {
	d.rules.Reload()
	s.rules, s.turn = d.rules, d.waiting
	act()
	for profile := d.agent.Profile(); ; {
		line, open := d.listen()
		if q, can := d.adapter.(quitter); !open && can && q.quit(*s, d.stderr()) {
			return true
		} else if !open {
			d.fail(fmt.Errorf("the session ended early: %s said %q; hooklab's live mode is checked against version %s",
				profile.Name, cmp.Or(d.stderr(), "nothing"), profile.Version))
			return false
		}
		over, err := d.adapter.read(line, d.waiting)
		if err != nil {
			d.fail(fmt.Errorf("the session failed: %s said %q", profile.Name, strings.TrimSpace(err.Error()+"\n"+d.stderr())))
		}
		if over {
			s.next = d.next()
			return true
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
			d.serveSubagent(q)
		case idleModel:
			time.AfterFunc(idlePause, func() { q.reply <- reply{pause: true} })
		case otherCaller:
			q.reply <- reply{text: scriptedAnswer(d.host.Options, q)}
		case served:
		}
		return nil, true
	case <-expired:
		d.fail(fmt.Errorf("a hook or command ran for more than %s under %s; give it a shorter timeout",
			d.host.Cap, d.agent.Profile().Name))
	case <-d.ctx.Done():
	}
	return nil, false
}

// serveSubagent leaves the request of the script's subagent waiting for its next move. Any other just reports.
func (d *driver) serveSubagent(q *request) {
	s := cmp.Or(d.subagent, new(subagent))
	adapter, nests := d.adapter.(nester)
	if s.id = cmp.Or(s.id, q.subagent); !nests {
		q.reply <- reply{text: cmp.Or(s.Result, hooks.DefaultSay)}
	} else if !s.working || s.id != q.subagent {
		q.reply <- reply{text: hooks.DefaultSay}
	} else {
		d.waiting = q
		go fmt.Fprint(d.process.Stdin, adapter.marker(q))
	}
}

var eventName = regexp.MustCompile(`"hook_event_name": ?"(\w+)"`)

// question gives the text of a prompt hook's request, and the event whose payload it quotes.
func question(q *request) (event, text string) {
	text = strings.Join(q.texts, "\n")
	if match := eventName.FindStringSubmatch(text); match != nil {
		event = match[1]
	}
	return event, text
}

func scriptedAnswer(options hooks.Options, q *request) string {
	if answer, found := options.AnswerFor(question(q)); found {
		return answer.Text()
	}
	return `{"ok": true}`
}
