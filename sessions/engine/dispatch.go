package engine

import (
	"cmp"
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/tools"
)

// grace is how long other hooks get once an answer is final. It stands for the
// time that a real agent takes to move on, in which a quick hook finishes.
const grace = 500 * time.Millisecond

// occurrences lists the events that a stage raises, in order.
func (c *Conversation) occurrences(o hooks.Occurrence, out *hooks.Outcome) (all []hooks.Occurrence) {
	if action := c.profile.Action(o.Call); c.profile.ReadsFirst && o.Stage == hooks.BeforeCall && action.Writes() {
		read := o
		read.Call = c.session.Agent.Call(hooks.Action{Read: action.Path()})
		all = c.occurrences(read, out)
	}
	for _, o.EventSpec = range c.rules.Events(o, out) {
		all = append(all, o)
	}
	return all
}

// raise dispatches the events of an occurrence's stage until one refuses or ends the run.
// It returns the last one's decision.
func (c *Conversation) raise(stage hooks.Occurrence, out *hooks.Outcome) (d hooks.Decision) {
	wasDenied, ended := out.Denied, out.Ended
	for _, o := range c.occurrences(stage, out) {
		o.Payload = c.rules.Payload(o)
		if d = c.dispatch(o, c.stdin(o), out); out.Denied && !wasDenied || out.Ended != ended {
			break
		}
	}
	if d.EndsWithStop {
		c.lateStop(out, "The model was not called. hooklab does not model the retry that this refusal would bring.")
	}
	return d
}

func (c *Conversation) stdin(o hooks.Occurrence) string { return o.Payload.JSON() + c.profile.LineEnd }

// reload reads the files again only if something has run, or is running, that could have changed them.
func (c *Conversation) reload(out *hooks.Outcome) {
	if c.onDisk == nil || len(c.background) > 0 || len(c.onDisk.Modules) > 0 {
		c.onDisk = new(c.host.Load(c.session.Agent))
	}
	c.session.Config = c.handlers.Plugins.Load(c.ctx, c.profile, c.rules.Reload(*c.onDisk, out))
	if c.atStart == nil {
		c.atStart = new(c.session.Config)
	}
}

// droppedSinceStart is what does not load now, and was not so at first. Lines are not compared, since an edit moves them.
func (c *Conversation) droppedSinceStart() (dropped []hooks.Dropped) {
	for _, now := range c.session.Config.Dropped {
		if !slices.ContainsFunc(c.atStart.Dropped, func(d hooks.Dropped) bool { return d.File == now.File && d.Reason == now.Reason }) {
			dropped = append(dropped, now)
		}
	}
	return dropped
}

// dispatch runs one event's hooks, and applies their answers to the outcome.
func (c *Conversation) dispatch(o hooks.Occurrence, stdin string, out *hooks.Outcome) hooks.Decision {
	c.reload(out)
	var due []*invocation
	for _, named := range c.aliases(o) {
		text := stdin
		if named.Name != o.Name {
			named.Payload = c.aliasPayload(o, named)
			text = c.stdin(named)
		}
		subject := cmp.Or(named.Word, named.Payload.Get(named.Subject).Str())
		named.Event = &hooks.Event{Name: named.Name, Subject: subject, Stdin: text, Dropped: c.droppedSinceStart()}
		out.Events, o.Event = append(out.Events, named.Event), cmp.Or(o.Event, named.Event)
		due = append(due, c.admit(named)...)
	}
	slices.SortFunc(due, func(a, b *invocation) int { return a.order - b.order })
	if len(due) > 0 {
		c.flushTranscript()
	}
	var answers []hooks.Answer
	if slices.ContainsFunc(due, func(hook *invocation) bool { return hook.launch.InOrder }) {
		answers = c.inOrder(due)
	} else {
		answers = c.atOnce(due)
	}
	d := c.combine(o, answers, out)
	if d.EnvFile != "" {
		c.session.Env = tools.Exports(c.ctx, c.host, d.EnvFile, c.session.Env)
	}
	return d
}

func (c *Conversation) combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	d := c.rules.Combine(o, answers, out)
	for _, a := range answers {
		a.ExplainLimits()
	}
	return d
}

// configured lists the hooks of every event.
func (c *Conversation) configured() []hooks.Hook {
	if c.host.Only != nil {
		return c.handlers.Plugins.Loaded(hooks.Config{Hooks: c.host.Only}).Hooks
	}
	return c.session.Config.Hooks
}

// aliases is the occurrence under each name of its event that has hooks, or else as it is.
func (c *Conversation) aliases(o hooks.Occurrence) (all []hooks.Occurrence) {
	for _, spec := range c.profile.Aliases(o.EventSpec) {
		named := o
		if spec.Name != o.Name {
			named.EventSpec, named.Basis = spec, o.Basis
		}
		if slices.ContainsFunc(c.configured(), func(hook hooks.Hook) bool { return hook.Event == spec.Name }) {
			all = append(all, named)
		}
	}
	if all == nil {
		return []hooks.Occurrence{o}
	}
	return all
}

// aliasPayload is the payload of an event's other name. What `fire` has written over the first holds there too.
func (c *Conversation) aliasPayload(o, named hooks.Occurrence) *doc.Node {
	payload, unedited := c.rules.Payload(named), c.rules.Payload(o)
	for _, m := range o.Payload.Fields() {
		if payload.Get(m.Key).Is(m.Value.Kind) && unedited.Get(m.Key).JSON() != m.Value.JSON() {
			payload = payload.With(m.Key, m.Value)
		}
	}
	return payload
}

// admit gives the event a run for each of its hooks, explains those that do not fire, and returns the rest.
func (c *Conversation) admit(o hooks.Occurrence) (due []*invocation) {
	var admitted []*hooks.Run
	var order []int
	o.Event.Runs = []*hooks.Run{}
	for i, hook := range c.configured() {
		if hook.Event != o.Name {
			continue
		}
		run := &hooks.Run{Hook: hook, Effect: hooks.Skipped, Heard: hooks.Nobody}
		o.Event.Runs, order = append(o.Event.Runs, run), append(order, i)
		if why := c.rules.Skip(o, run, admitted); why != "" && c.host.StandIn == nil {
			run.Explain(hooks.Skipped, o.Basis, why)
		} else {
			admitted = append(admitted, run)
		}
	}
	for i, run := range o.Event.Runs {
		launch := c.rules.Launch(o, run)
		run.FindScript(c.host.Site, launch.Spec)
		if run.Why == "" {
			result := make(chan proc.Result, 1)
			due = append(due, &invocation{occurrence: o, order: order[i], run: run, launch: launch, result: result})
		}
	}
	return due
}

// atOnce starts all the hooks, and waits until they have ended or one answer is final.
func (c *Conversation) atOnce(due []*invocation) (answers []hooks.Answer) {
	ended := make(chan *invocation, len(due))
	running := 0
	for _, hook := range due {
		running += hooks.Count(c.start(hook, ended))
	}
	decoded := map[*invocation]hooks.Answer{}
	var movedOn <-chan time.Time
	for running > 0 {
		var hook *invocation
		c.waiting(func() {
			select {
			case hook = <-ended:
			case <-movedOn:
			}
		})
		if c.onDisk = nil; hook == nil {
			break
		}
		running--
		hook.ended()
		if decoded[hook] = c.rules.Decode(hook.occurrence, hook.run); decoded[hook].Final && movedOn == nil {
			movedOn = time.After(grace)
		}
	}
	for _, hook := range due {
		if answer, ok := decoded[hook]; ok {
			answers = append(answers, answer)
		} else if hook.run.Fired && !hook.run.Async {
			hook.run.Explain(hooks.Ignored, hook.occurrence.Basis,
				"Another hook's answer was final, so nothing waited for this one.")
			c.background = append(c.background, hook)
		}
	}
	return answers
}

// inOrder runs one hook after another, until an answer is final.
func (c *Conversation) inOrder(due []*invocation) (answers []hooks.Answer) {
	var earlier hooks.Answer // what the hooks so far have come to
	for _, hook := range due {
		o := &hook.occurrence
		if earlier.Final {
			hook.run.Explain(hooks.Skipped, o.Basis, "An earlier hook's answer was final, so this one did not start.")
			continue
		}
		stdin := o.Event.Stdin
		if earlier.Input != nil || earlier.Report != nil {
			o.Call.Input, o.Report, o.Payload = cmp.Or(earlier.Input, o.Call.Input), *cmp.Or(earlier.Report, &o.Report), nil
			o.Payload = c.rules.Payload(*o)
			stdin = c.stdin(*o)
		}
		hook.launch = c.rules.Launch(*o, hook.run)
		hook.launch.Stdin = cmp.Or(hook.launch.Stdin, stdin)
		for _, a := range c.atOnce([]*invocation{hook}) {
			answers, earlier.Final = append(answers, a), a.Final
			earlier.Input, earlier.Report = cmp.Or(a.Input, earlier.Input), cmp.Or(a.Report, earlier.Report)
		}
	}
	return answers
}

// invocation is a hook that is due, or running.
type invocation struct {
	occurrence hooks.Occurrence
	order      int // in the configuration
	run        *hooks.Run
	launch     hooks.Launch
	result     chan proc.Result
	recorded   bool
}

// start starts a hook. It reports whether the event waits for it, in which case its end is sent on the channel.
func (c *Conversation) start(hook *invocation, ended chan<- *invocation) (awaited bool) {
	hook.launch.Stdin = cmp.Or(hook.launch.Stdin, hook.occurrence.Event.Stdin)
	invoke := c.handlers.Prepare(hook.run, hook.launch)
	if invoke == nil {
		return false
	}
	if hook.run.Fired, awaited = true, !hook.run.Async; !awaited {
		const unused = "It is async, so nothing waited for it, and the run ended before its answer could be used."
		hook.run.Explain(hooks.Ignored, hook.occurrence.Basis, unused)
		c.background = append(c.background, hook)
	}
	go func() {
		if hook.result <- invoke(c.ctx); awaited {
			ended <- hook
		}
	}()
	return awaited
}

// ended reports whether the hook has ended, and if so records how.
func (i *invocation) ended() bool {
	if len(i.result) > 0 {
		i.wait()
	}
	return i.recorded
}

// wait records how the hook ends. Its time limit bounds that.
func (i *invocation) wait() {
	if !i.recorded {
		i.run.Record(<-i.result)
		i.recorded = true
	}
}
