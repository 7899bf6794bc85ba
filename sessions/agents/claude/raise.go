package claude

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

const (
	defaultTimeout    = 10 * time.Minute
	sessionEndTimeout = 1500 * time.Millisecond

	notAwaited = "It is async, so nothing waited for it and it cannot block."
)

// raise sends an event's sample payload, with some keys and values written over it.
func (c *conversation) raise(ctx context.Context, out *hooks.Outcome, event string, call hooks.Call, pairs ...any) verdict {
	payload := c.Sample(event, call).With(pairs...)
	return c.dispatch(ctx, out, event, payload, payload.JSON()+profile.LineEnd)
}

// dispatch runs an event's hooks and applies their answers to the outcome.
func (c *conversation) dispatch(ctx context.Context, out *hooks.Outcome, name string, payload *doc.Node, stdin string) verdict {
	c.settings = load(c.host.Site, c.host.Dir())
	spec, _ := profile.Event(name)
	event := c.host.Raise(out, c.settings.Hooks, name, payload.Get(spec.Subject).Str(), stdin)
	call := hooks.Call{Tool: payload.Get("tool_name").Str(), Input: payload.Get("tool_input")}
	skips := c.skips(event, call)
	j := c.judge(out, event, call)
	answered, background := c.host.FireUntil(ctx, event, basisOf(name),
		func(run *hooks.Run) (proc.Spec, string) { return c.process(run), skips[run] },
		func(run *hooks.Run) bool { return j.settles(j.read(run)) != "" })
	for _, pending := range background {
		c.background = append(c.background, unawaited{pending, j.label})
	}
	return j.weigh(event, answered)
}

// identity is the same for two entries that the program takes for one hook.
func identity(run *hooks.Run) string {
	return strings.Join(slices.Concat([]string{run.Event, run.Type, run.Command, run.Entry.Get("if").Str()}, run.Args), "\x00")
}

// skips says why each of an event's hooks does not fire, or "".
func (c *conversation) skips(event *hooks.Event, call hooks.Call) map[*hooks.Run]string {
	spec, _ := profile.Event(event.Name)
	started := map[string]*hooks.Run{}
	skip := func(run *hooks.Run) string {
		condition := run.Entry.Get("if").Str()
		switch first := started[identity(run)]; {
		case spec.Subject != "" && !Agent{}.Matches(run.Matcher, event.Subject):
			return hooks.Mismatch(Agent{}, run.Matcher, event.Subject)
		case condition != "" && !spec.OnTool():
			return fmt.Sprintf("It has an if, and on %s there is no tool call to test it against.", event.Name)
		case condition != "" && !c.admits(condition, call):
			return fmt.Sprintf("Its if, %s, does not match this call.", condition)
		case first != nil:
			first.Entry, first.Timeout, first.Async = run.Entry, run.Timeout, run.Async // the last one's options count
			return fmt.Sprintf("The same command is at %s:%d, and runs only once.", first.File, first.Line)
		}
		started[identity(run)] = run
		return ""
	}
	skips := map[*hooks.Run]string{}
	for _, run := range event.Runs {
		// A headless run has no later moment at which to wake the model, so it waits.
		run.Async = run.Async || run.Entry.Get("asyncRewake").True() && c.host.Options.Mode == hooks.Interactive
		skips[run] = skip(run)
	}
	return skips
}

func (c *conversation) judge(out *hooks.Outcome, event *hooks.Event, call hooks.Call) *judge {
	spec, _ := profile.Event(event.Name)
	return &judge{conversation: c, out: out, spec: spec, call: call, label: label(event.Name, event.Subject)}
}

// label is how Claude Code names an event in its messages.
func label(event, subject string) string {
	if subject == "" || event == subagentStop {
		return event
	}
	return event + ":" + subject
}

func (c *conversation) process(run *hooks.Run) proc.Spec {
	spec := proc.Spec{Path: "/bin/sh", Args: []string{"-c", run.Command}, Dir: c.cwd, Env: c.hookEnv(run.Event), Timeout: run.Limit(defaultTimeout)}
	if run.Event == sessionEnd {
		spec.Timeout = run.Limit(sessionEndTimeout)
	}
	if run.Args != nil {
		fill := strings.NewReplacer("${"+profile.ProjectVar+"}", c.host.Dir()).Replace
		spec.Path, spec.Args = fill(run.Command), nil
		for _, arg := range run.Args {
			spec.Args = append(spec.Args, fill(arg))
		}
	}
	return spec
}
