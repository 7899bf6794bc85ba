package grader

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// checkStep tests what came of the step in focus.
func (c *checker) checkStep(e labs.Expect) {
	var out hooks.Outcome
	for _, f := range c.frames {
		c.require(f.Reached || len(c.frames) > 1, "the session to reach step "+f.ID, "it ended first")
		out.Join(f.Outcome)
		out.IsError, out.Asked, out.Ran = out.IsError || f.IsError, out.Asked || f.Asked, cmp.Or(f.Ran, out.Ran)
	}
	words := strings.Join(out.Feedback, "\n")
	blocked := "it was blocked"
	if words != "" {
		blocked += " with " + quote(words)
	}
	c.either(e.Blocked, out.Denied || out.StopBlocked, "it to be blocked", blocked, "it to go ahead", "it went ahead")
	c.either(e.Failed, out.IsError, "the tool to fail", "it failed with "+quote(out.Told), "the tool to succeed", "it succeeded")
	c.either(e.Asked, out.Asked, "the user to be asked", "the user was asked", "no question for the user", "the user was not asked")
	c.either(e.Reason, words != "", "the model to hear why", "the model was told "+quote(words), "the hooks to say nothing", "no word of a hook's reached it")
	c.checkReasonLength(e.Reason, words)
	c.text(e.Told, words, "what the hooks told the model")
	c.text(e.Heard, out.Heard(), "what the model heard")
	c.text(e.UserSees, strings.Join(out.Notices, "\n"), "what the user saw")
	input := ""
	if out.Ran != nil {
		input = out.Ran.Input.JSON()
	}
	c.text(e.Input, input, "the input that ran")
}

// checkHooks tests the hook processes of the step in focus.
func (c *checker) checkHooks(e labs.Expect) {
	var fired int
	var exits []int
	var stdout, stderr, crash string
	for _, f := range c.frames {
		for event, run := range f.Runs() {
			if !run.Fired || e.Event != "" && event.Name != e.Event {
				continue
			}
			fired, exits, stdout, stderr = fired+1, append(exits, run.Exit), stdout+run.Stdout, stderr+run.Stderr
			if run.Effect == hooks.Failed {
				crash = run.Name() + " failed: " + run.Trouble()
			}
		}
	}
	c.count(e.Fired, fired, strings.TrimSpace(e.Event+" hooks to fire"))
	c.either(e.Crashed, crash != "", "a hook to fail", crash, "no hook to fail", "none did")
	if e.Exit != nil {
		happened := fmt.Sprint("the hooks exited ", exits)
		if fired == 0 {
			happened = "no hook fired"
		}
		c.require(slices.ContainsFunc(exits, func(exit int) bool { return slices.Contains(e.Exit, exit) }), fmt.Sprint("a hook to exit ", e.Exit), happened)
	}
	c.text(e.Stdout, stdout, "the hooks' stdout")
	c.text(e.Stderr, stderr, "the hooks' stderr")
	c.text(e.Output, stdout+stderr, "what the hooks printed")
}

// checkSession tests the session as a whole.
func (c *checker) checkSession(e labs.Expect) {
	trace := cmp.Or(c.trace, &sessions.Trace{})
	var pushed []string
	exposed := ""
	for _, f := range trace.Frames() {
		for _, push := range f.Pushes {
			pushed = append(pushed, strings.TrimPrefix(push.Ref, "refs/heads/"))
		}
		for _, run := range f.Runs() {
			if info, err := os.Stat(workspace.Abs(c.set.Site.Project, run.Script)); err == nil && run.Script != "" && info.Mode()&0o002 != 0 {
				exposed = fmt.Sprintf("%s has mode %o", run.Script, info.Mode().Perm())
			}
		}
	}
	c.count(e.Blocks, len(trace.Denials), "refused calls")
	c.count(e.SentBack, sentBack(c.agent.Profile(), trace), "times that the agent is sent back")
	c.require(e.Ended == "" || e.Ended == string(trace.Ended), "the run to end as "+e.Ended, "it ended as "+string(trace.Ended))
	c.either(e.OriginMoved, pushed != nil, "a push to reach origin", "origin's "+strings.Join(pushed, " and ")+" moved", "nothing to reach origin", "none did")
	c.either(e.WorldWritable, exposed != "", "a hook script that everyone can write", exposed, "no hook script that everyone can write", "there is none")
	for _, pattern := range e.Unchanged {
		for _, change := range trace.Changes {
			c.require(!tools.MatchPath(pattern, change.Path), "no change under "+pattern, change.Path+" was changed")
		}
	}
}

// sentBack counts the stops at which a hook gave the agent another turn.
func sentBack(profile hooks.Profile, trace *sessions.Trace) (n int) {
	stop := profile.EventAt(hooks.AtStop).Name
	for _, f := range trace.Frames() {
		refusals := 0
		for _, event := range f.Events {
			refusals += hooks.Count(event.Name == stop && slices.ContainsFunc(event.Runs, func(r *hooks.Run) bool { return r.Effect == hooks.Blocked }))
		}
		if f.StopBlocked {
			n += max(refusals, 1)
		}
	}
	return n
}
