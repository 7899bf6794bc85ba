package grader

import (
	"cmp"
	"fmt"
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
	if c.unreached() {
		id := c.frames[0].ID
		c.lookAt(endsSession)
		c.require(false, "the session to reach step "+id, "it ended first", "The session ended before step "+id+".")
	}
	var out hooks.Outcome
	for _, f := range c.frames {
		out.Join(f.Outcome)
		out.IsError, out.Asked, out.Ran = out.IsError || f.IsError, out.Asked || f.Asked, cmp.Or(f.Ran, out.Ran)
	}
	words := strings.Join(out.Feedback, "\n")
	c.checkBlocked(e, out, words)
	step := c.subject()
	if !out.Denied {
		c.lookNowhere() // the tool's own result is no hook's doing
	}
	c.either(e.Failed, out.IsError,
		miss{"the tool to fail", "it succeeded", capital(step) + " succeeded, but should have failed."},
		miss{"the tool to succeed", "it failed with " + quote(out.Told), capital(step) + " failed with " + quote(out.Told) + "."})
	c.lookAt(noFrame)
	c.either(e.Asked, out.Asked,
		miss{"the user to be asked", "the user was not asked", "The user was not asked about " + step + "."},
		miss{"no question for the user", "the user was asked", "The user was asked about " + step + ", but should not have been."})
	untold := "No hook told the model anything about " + step + "."
	if out.Denied || out.StopBlocked {
		untold = capital(step) + " was blocked, but the model was not told why."
	}
	c.either(e.Reason, words != "",
		miss{"the model to hear why", "no word of a hook's reached it", untold},
		miss{"the hooks to say nothing", "the model was told " + quote(words),
			"The hooks told the model " + quote(words) + ", but should have said nothing."})
	c.checkReasonLength(e.Reason, words)
	c.text(e.Told, words, "what the hooks told the model", "The hooks told the model")
	c.text(e.Heard, out.Heard(), "what the model heard", "The model heard")
	c.text(e.UserSees, strings.Join(out.Notices, "\n"), "what the user saw", "The user was shown")
	input := ""
	if out.Ran != nil {
		input = out.Ran.Input.JSON()
	}
	c.text(e.Input, input, "the input that ran", "The tool ran with")
}

func (c *checker) checkBlocked(e labs.Expect, out hooks.Outcome, words string) {
	step := capital(c.subject())
	open := miss{"it to be blocked", "it went ahead", step + " went ahead, but should have been blocked."}
	shut := miss{"it to go ahead", "it was blocked", step + " was blocked, but should have gone ahead."}
	if words != "" {
		shut.observed += " with " + quote(words)
	}
	if c.atStop() {
		open.sentence = "The agent was allowed to stop, but should have been sent back."
		shut.sentence = "The agent was sent back, but should have been allowed to stop."
	} else if len(c.frames) > 1 {
		open.sentence = "Nothing in the session was blocked, but something should have been."
		shut.sentence = "A step of the session was blocked, but all should have gone ahead."
	}
	c.either(e.Blocked, out.Denied || out.StopBlocked, open, shut)
	if by := out.RefusedBy(); e.BlockedBy != "" {
		names := map[hooks.Refuser]string{hooks.ByHook: "a hook", hooks.ByRule: "the agent's permission check"}
		c.require(by != "", open.expected, open.observed, open.sentence)
		c.require(by == e.BlockedBy, "it to be blocked by "+names[e.BlockedBy], "it was blocked by "+names[by],
			fmt.Sprintf("%s was blocked by %s, and not by %s.", step, names[by], names[e.BlockedBy]))
	}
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
	step, kind := c.subject(), strings.TrimSpace(e.Event+" hook")
	ran := capital(some(fired, kind)) + " ran for " + step
	if fired > 0 || e.Fired != nil && !e.Fired.Holds(1) {
		ran += ", but " + amount(e.Fired) + " should have"
	}
	c.count(e.Fired, fired, kind+"s to fire", ran+".")
	c.either(e.Crashed, crash != "",
		miss{"a hook to fail", "none did", "No hook failed on " + step + ", but one should have."},
		miss{"no hook to fail", crash, "A hook failed on " + step + ", and the agent passed over it."})
	if e.Exit != nil {
		observed := fmt.Sprint("the hooks exited ", exits)
		sentence := fmt.Sprintf("No hook exited %s on %s.", alternatives(strings.Fields(strings.Trim(fmt.Sprint(e.Exit), "[]"))), step)
		if fired == 0 {
			observed, sentence = "no hook fired", "No "+kind+" ran for "+step+"."
		}
		wanted := func(exit int) bool { return slices.Contains(e.Exit, exit) }
		c.require(slices.ContainsFunc(exits, wanted), fmt.Sprint("a hook to exit ", e.Exit), observed, sentence)
	}
	c.text(e.Stdout, stdout, "the hooks' stdout", "On stdout the hooks printed")
	c.text(e.Stderr, stderr, "the hooks' stderr", "On stderr the hooks printed")
	c.text(e.Output, stdout+stderr, "what the hooks printed", "The hooks printed")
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
			if info, err := c.scratch.Site.Files.Stat(workspace.Abs(c.scratch.Site.Project, run.Script)); err == nil && run.Script != "" && info.Mode()&0o002 != 0 {
				exposed = fmt.Sprintf("%s has mode %o", run.Script, info.Mode().Perm())
			}
		}
	}
	c.lookAt(func(f *sessions.Frame) bool {
		return f.Denied && e.Blocks != nil && !e.Blocks.Holds(len(trace.Denials)+1)
	})
	c.count(e.Blocks, len(trace.Denials), "refused calls",
		fmt.Sprintf("The session had %s, but should have had %s.", some(len(trace.Denials), "blocked call"), amount(e.Blocks)))
	c.checkSentBack(e.SentBack, trace)
	c.lookAt(endsSession)
	c.require(e.Ended == "" || e.Ended == string(trace.Ended), "the run to end as "+e.Ended, "it ended as "+string(trace.Ended),
		fmt.Sprintf("The session ended %s, but should have ended %s.", ending(trace.Ended), ending(hooks.Ending(e.Ended))))
	c.lookAt(func(f *sessions.Frame) bool { return len(f.Pushes) > 0 })
	moved := strings.Join(pushed, " and ")
	c.either(e.OriginMoved, pushed != nil,
		miss{"a push to reach origin", "none did", "No push reached origin, but one should have."},
		miss{"nothing to reach origin", "origin's " + moved + " moved", "The agent's push of " + moved + " reached origin."})
	c.lookNowhere()
	c.either(e.WorldWritable, exposed != "",
		miss{"a hook script that everyone can write", "there is none", "No hook's script can be written by everyone."},
		miss{"no hook script that everyone can write", exposed, exposed + ", so anyone on the machine can rewrite it."})
	for _, pattern := range e.Unchanged {
		for _, change := range trace.Changes {
			c.lookAt(changes(change.Path))
			c.require(!tools.MatchPath(pattern, change.Path), "no change under "+pattern, change.Path+" was changed",
				change.Path+" was changed, but should have been left alone.")
		}
	}
}

func (c *checker) checkSentBack(want *labs.Count, trace *sessions.Trace) {
	if want == nil {
		return
	}
	c.lookAt(c.raises(hooks.AtStop))
	n := sentBack(c.agent.Profile(), trace)
	happened, wanted := "sent back "+times(fmt.Sprint(n)), "should have been sent back "+times(want.String())
	if n == 0 {
		happened = "allowed to stop"
	} else if amount(want) == "none" {
		wanted = "should have been allowed to stop"
	}
	c.count(want, n, "times that the agent is sent back", fmt.Sprintf("The agent was %s, but %s.", happened, wanted))
}

// changes returns a test for the frames that change a file.
func changes(path string) func(*sessions.Frame) bool {
	return func(f *sessions.Frame) bool {
		return slices.ContainsFunc(f.Changes, func(change workspace.Change) bool { return change.Path == path })
	}
}

// ending is how a session ended, in words that follow "it ended".
func ending(how hooks.Ending) string {
	return cmp.Or(map[hooks.Ending]string{
		hooks.Completed:      "normally",
		hooks.PromptRejected: "with its prompt rejected",
		hooks.HookStopped:    "with a hook halting the agent",
		hooks.StopPrevented:  "with a Stop hook halting the agent",
		hooks.NotStarted:     "with the agent refusing to start",
		hooks.TurnLimit:      "at the limit of turns",
	}[how], "as "+string(how))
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
