package claude

import (
	"cmp"
	"fmt"
	"strings"

	"hooklab/sessions/hooks"
)

const noStderr = "No stderr output"

// objection finds the refusal in an answer, if it holds one.
func (j *judge) objection(a answer) *objection {
	run := a.run
	stderr := strings.TrimSpace(cut(run.Stderr, maxRefusal))
	fromCommand := func(text string) string { return "[" + run.Text() + "]: " + text }
	switch {
	case a.decision == "deny" && (a.reason != "" || run.Exit != 2):
		return &objection{run: run, how: "Its JSON refusal", words: a.reason, reason: cmp.Or(a.reason, "Blocked by hook")}
	case run.Exit == 2 && !run.TimedOut:
		o := &objection{run: run, how: "Exit 2", words: stderr, reason: fromCommand(stderr), more: cmp.Or(run.Accident(), run.Reasonless())}
		if run.Stderr == "" {
			o.reason = fromCommand(noStderr)
		}
		return o
	case j.suspect(a):
		return &objection{
			run: run, how: "A child that keeps stdout open", more: " Redirect the child's output.",
			reason: fromCommand("hook output parsed as a document that grants, rewrites or injects, but its stdio went quiet before " +
				"end-of-stream and a dropped later document could have changed it; refusing to honor the suspect capture"),
		}
	case !j.spec.Blocks || j.spec.Moment == hooks.AtStop || run.Entry.Get("onFailure").Str() != "block" || !a.failed() && run.Exit == 0:
		return nil
	}
	o := &objection{run: run, how: "With onFailure set to block, its failure", words: stderr, more: " " + run.Trouble() + "."}
	const because = `; blocking because onFailure is "block"`
	switch {
	case run.TimedOut:
		o.words, o.reason = "", fromCommand("timed out"+because)
	case a.rejected != "":
		o.words, o.reason = "", fromCommand("failed"+because+"\nHook output looks like a JSON object but is not valid JSON")
		o.more = " Its JSON is rejected: " + a.rejected + "."
	default:
		o.reason = fromCommand("failed" + because + "\n" + cmp.Or(stderr, noStderr))
	}
	return o
}

// object does what a refusal does at this event.
func (j *judge) object(o *objection) {
	run, event := o.run, j.spec.Name
	byExit := run.Exit == 2 && strings.HasPrefix(o.reason, "[")
	blockingError := fmt.Sprintf("%s hook blocking error from command: \"%s\": %s", j.label, run.Text(), o.reason)
	switch {
	case event == permissionRequest && byExit:
		j.explain(run, hooks.Ignored, "Exit 2 changes nothing on PermissionRequest. Only a JSON decision does.")
	case event == preToolUse || event == permissionRequest:
		if event == preToolUse {
			o.reason = j.label + " hook error: " + o.reason
		}
		if j.refusal != nil {
			j.refusal.run.Why += " Another hook refused too and finished later, so the model gets that one's reason."
		}
		j.refusal = o
		j.explain(run, hooks.Blocked, o.how+" blocks the call."+cmp.Or(o.more, " The model is told why."))
	case j.spec.Moment == hooks.AfterTool:
		j.out.Context = append(j.out.Context, blockingError)
		j.out.Hear(run, o.words)
		j.explain(run, hooks.Informed, o.how+" comes too late to block: the tool has already run."+cmp.Or(o.more, " The model gets the message."))
	case j.spec.Moment == hooks.AtStop && strings.Contains(run.Accident(), "missing"):
		j.explain(run, hooks.Failed, "Its script is missing. On "+event+", that exit 2 does not block: the agent stops.")
	case j.spec.Moment == hooks.AtStop:
		told := event + " hook feedback:\n" + o.reason
		if !byExit {
			told = blockingError + "\n" + told
		}
		j.out.StopBlocked, j.out.Told = true, strings.TrimSpace(j.out.Told+"\n"+told)
		j.out.Hear(run, o.words)
		j.explain(run, hooks.Blocked, o.how+" sends the agent back to work."+cmp.Or(o.more, " The model is told why."))
	case event == userPromptSubmit:
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
		j.out.Notify(run, o.words, event+" operation blocked by hook:\n"+o.reason)
		j.explain(run, hooks.Blocked, o.how+" rejects the prompt. The user sees why; the model is never called.")
	case event == postToolBatch:
		j.out.Ended = hooks.HookStopped
		j.out.Notify(run, o.words, o.reason)
		run.Explain(hooks.Halted, hooks.Documented, o.how+" ends the run before the model's next turn.")
	case j.spec.Blocks:
		j.out.Denied = true
		j.out.Notify(run, o.words, o.reason)
		j.explain(run, hooks.Blocked, o.how+" blocks it.")
	default:
		j.out.Notify(run, o.words, "")
		j.explain(run, hooks.Ignored, o.how+" cannot block on "+event+": the session goes on, and the model hears nothing.")
	}
}
