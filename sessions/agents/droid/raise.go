package droid

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

const defaultTimeout = time.Minute

// raise sends an event's sample payload, with some keys and values written over it.
func (c *conversation) raise(ctx context.Context, out *hooks.Outcome, event string, call hooks.Call, pairs ...any) verdict {
	payload := c.Sample(event, call).With(pairs...)
	return c.dispatch(ctx, out, event, payload, payload.JSON())
}

// dispatch runs an event's hooks and applies their answers to the outcome.
func (c *conversation) dispatch(ctx context.Context, out *hooks.Outcome, name string, payload *doc.Node, stdin string) verdict {
	c.reload(out)
	spec, _ := profile.Event(name)
	event := c.host.Raise(out, c.config.Hooks, name, payload.Get(spec.Subject).Str(), stdin)
	env := c.hookEnv(payload)
	runs, _ := c.host.Fire(ctx, event, basisOf(name), func(run *hooks.Run) (proc.Spec, string) {
		process := proc.Spec{Path: "/bin/sh", Name: "sh", Args: []string{"-c", run.Command}, Dir: c.host.Dir(), Env: withPlugin(env, run.Hook), Timeout: run.Limit(defaultTimeout)}
		if spec.Subject != "" && !(Agent{}).Matches(run.Matcher, event.Subject) {
			return process, hooks.Mismatch(Agent{}, run.Matcher, event.Subject)
		}
		return process, commandMismatch(run.Group.Get("commandRegex").Str(), payload.Get("tool_input", "command"))
	})
	j := judge{out: out, spec: spec}
	return j.weigh(runs)
}

func commandMismatch(expr string, command *doc.Node) string {
	matched, err := hooks.Pattern(expr, command.Str())
	switch {
	case expr == "":
		return ""
	case err != nil:
		return fmt.Sprintf("Its commandRegex, %s, is not a valid pattern, so it matches nothing.", expr)
	case command.Str() == "":
		return "It has a commandRegex, and there is no command here to test."
	case !matched:
		return fmt.Sprintf("Its commandRegex, %s, does not match the command.", expr)
	}
	return ""
}

// reload takes in changes to the hooks. The terminal UI is documented to keep what it loaded, and warn.
func (c *conversation) reload(out *hooks.Outcome) {
	now := Agent{}.Load(c.host.Site, c.host.Dir())
	if c.host.Options.Mode != hooks.Interactive {
		c.config = now
		return
	}
	same := slices.EqualFunc(now.Hooks, c.config.Hooks, func(a, b hooks.Hook) bool { return a.Event == b.Event && a.Group.JSON() == b.Group.JSON() })
	if !same && !c.warned {
		c.warned = true
		out.Notices = append(out.Notices, "The hooks changed on disk. Droid keeps those it loaded at start-up until they are reviewed in /hooks (documented).")
	}
}
