package cursor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// defaultTimeout stands in for a "platform default" that is not documented.
const defaultTimeout = time.Minute

// raise sends an event's sample payload, with some keys and values written over it.
func (c *conversation) raise(ctx context.Context, out *hooks.Outcome, event string, call hooks.Call, pairs ...any) verdict {
	payload := c.Sample(event, call).With(pairs...)
	return c.dispatch(ctx, out, event, payload, payload.JSON())
}

// dispatch runs an event's hooks and applies their answers to the outcome.
func (c *conversation) dispatch(ctx context.Context, out *hooks.Outcome, name string, payload *doc.Node, stdin string) verdict {
	agent, root := c.agent, c.host.Dir()
	c.config = agent.Load(c.host.Site, root) // the files are watched
	spec, _ := agent.profile.Event(name)
	event := c.host.Raise(out, c.config.Hooks, name, cmp.Or(spec.Word, payload.Get(spec.Subject).Str()), stdin)
	env := c.env.With(agent.profile.ProjectVar, root, "CLAUDE_PROJECT_DIR", root, agent.versionVar, agent.version)
	basis := agent.borrowed
	if name == beforeShell {
		basis = hooks.Documented
	}
	runs, _ := c.host.Fire(ctx, event, basis, func(run *hooks.Run) (proc.Spec, string) {
		return proc.Spec{
			Path: "/bin/sh", Name: "sh", Args: []string{"-c", run.Command}, Dir: cmp.Or(run.Dir, root), Env: env, Timeout: run.Limit(defaultTimeout),
		}, c.skip(run, spec, event.Subject)
	})
	j := judge{conversation: c, out: out, spec: spec, payload: payload}
	for _, run := range runs {
		j.answers = append(j.answers, agent.read(run, spec))
	}
	v := j.weigh()
	agent.publish(event, j.answers)
	if c.host.Options.Mode != hooks.Interactive && slices.Contains(agent.deadInPrintMode, name) {
		for _, run := range runs {
			run.Basis = hooks.Assumed
			run.Why += " In a recording of the CLI's print mode " + name + " did not fire; preToolUse for Task is safer."
		}
	}
	return v
}

// skip says why a hook does not fire, or is "".
func (c *conversation) skip(run *hooks.Run, spec hooks.EventSpec, subject string) string {
	inProject := run.Scope == projectScope || imported(run.Hook) && run.Scope != claudeUserScope
	switch {
	case c.agent.needsTrust && c.host.Options.Untrusted && inProject:
		return "A project's hooks run only in a trusted workspace."
	case spec.Word+spec.Subject == "" || c.agent.Matches(run.Matcher, subject):
		return ""
	case spec.Word != "":
		return hooks.Mismatch(c.agent, run.Matcher, subject) + " On " + spec.Name + " a matcher sees only that word."
	}
	return hooks.Mismatch(c.agent, run.Matcher, subject)
}
