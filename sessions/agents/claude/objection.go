package claude

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"hooklab/sessions/hooks"
)

const noStderr = "No stderr output"

// missingScript is how the program guesses that a Stop hook's exit 2 is its interpreter's, not its own.
var missingScript = regexp.MustCompile(`(?i)no such file|can't open`)

// objection is a hook's refusal, by exit 2, by JSON or by failing with onFailure set.
type objection struct {
	run      *hooks.Run
	how      string // to begin a sentence
	words    string // the hook's own
	reason   string // as the model gets it
	more     string // a further sentence of explanation
	bare     bool   // the model gets the reason without the usual opening
	byExit   bool
	replaces bool // of what the hook said, only continue: false counts
}

func fromCommand(run *hooks.Run, text string) string { return "[" + run.Text() + "]: " + text }

// objection finds the refusal in an answer, if it holds one.
func (j *judge) objection(a answer) *objection {
	run := a.run
	stderr := cut(run.Stderr, maxRefusal)
	switch {
	case a.decision == "deny" && j.respelt && j.spec.Name == preToolUse && !a.mixed:
		return &objection{run: run, how: "Its JSON refusal", words: a.ownReason, reason: cmp.Or(a.ownReason, "Hook "+j.label+" denied this tool"), bare: true}
	case a.decision == "deny":
		stock := "Blocked by hook"
		if j.spec.Name == permissionRequest {
			stock = "Permission denied by hook"
		}
		return &objection{run: run, how: "Its JSON refusal", words: a.reason, reason: cmp.Or(a.reason, stock)}
	case run.Exit == 2 && a.decision == "allow" && j.spec.Name == permissionRequest:
		return nil
	case run.Exit == 2 && a.fault == wrongEvent && j.spec.Moment == hooks.BeforeTool:
		return &objection{
			run: run, how: "Exit 2", reason: fromCommand(run, "blocked (exit 2); its output could not be processed"),
			more: " The model does not get its stderr, because its JSON is rejected: " + a.rejected + ".", byExit: true,
		}
	case run.Exit == 2 && !run.TimedOut && a.fault != wrongEvent:
		return &objection{
			run: run, how: "Exit 2", words: stderr, reason: fromCommand(run, cmp.Or(stderr, noStderr)),
			more: cmp.Or(run.Accident(), run.Reasonless()), byExit: true,
		}
	case j.suspect(a):
		return &objection{
			run: run, how: "A child that keeps stdout open", more: " Redirect the child's output.",
			reason: fromCommand(run, "hook output parsed as a document that grants, rewrites or injects, but its stdio went quiet before "+
				"end-of-stream and a dropped later document could have changed it; refusing to honor the suspect capture"),
		}
	case j.spec.Moment != hooks.AtStop && run.Entry.Get("onFailure").Str() == "block" && (a.failed() || run.Exit != 0):
		return j.failedClosed(a, strings.TrimSpace(stderr))
	}
	return nil
}

func (j *judge) failedClosed(a answer, stderr string) *objection {
	const because = `; blocking because onFailure is "block"`
	o := &objection{run: a.run, how: "With onFailure set to block, its failure", more: " " + a.run.Trouble() + ".", replaces: true}
	switch {
	case a.run.TimedOut:
		o.reason = fromCommand(a.run, "timed out"+because)
	case a.rejected != "" && (a.fault != wrongEvent || a.misnamed()):
		o.reason, o.more = fromCommand(a.run, "failed"+because), " Its JSON is rejected: "+a.rejected+"."
		if !a.misnamed() || !j.misnamed[identity(a.run)] {
			o.reason += "\n" + a.fault
		}
	default:
		o.words, o.reason = stderr, fromCommand(a.run, "failed"+because+"\n"+cmp.Or(stderr, noStderr))
	}
	return o
}

// object does what a refusal does at this event.
func (j *judge) object(o *objection) {
	run, event := o.run, j.spec.Name
	o.reason = strings.TrimRightFunc(o.reason, unicode.IsSpace)
	blockingError := strings.TrimSpace(fmt.Sprintf("%s hook blocking error from command: \"%s\": %s", j.label, run.Text(), o.reason))
	switch {
	case event == permissionRequest && o.byExit:
		j.explain(run, hooks.Ignored, "Exit 2 changes nothing on PermissionRequest. Only a JSON decision does.")
	case event == preToolUse || event == permissionRequest:
		if event == preToolUse && !o.bare {
			o.reason = j.label + " hook error: " + o.reason
		}
		if j.refusal != nil && j.refusal.run != run {
			j.refusal.run.Why += " Another hook refused too and finished later, so the model gets that one's reason."
		}
		j.refusal = o
		j.explain(run, hooks.Blocked, o.how+" blocks the call."+cmp.Or(o.more, " The model is told why."))
	case j.spec.Moment == hooks.AfterTool:
		j.out.Context = append(j.out.Context, blockingError)
		j.out.Hear(run, o.words)
		j.explain(run, hooks.Informed, o.how+" comes too late to block: the tool has already run."+cmp.Or(o.more, " The model gets the message."))
	case j.spec.Moment == hooks.AtStop && o.byExit && strings.TrimSpace(run.Stdout) == "" && missingScript.MatchString(run.Stderr):
		j.explain(run, hooks.Failed, "Its stderr reads as if its script were missing. On "+event+", such an exit 2 does not block: the agent stops.")
	case j.spec.Moment == hooks.AtStop:
		if !o.byExit {
			j.reminders = append(j.reminders, blockingError)
		}
		j.feedback = append(j.feedback, strings.TrimSpace(event+" hook feedback:\n"+o.reason))
		j.out.Hear(run, o.words)
		j.explain(run, hooks.Blocked, o.how+" sends the agent back to work."+cmp.Or(o.more, " The model is told why."))
	case event == userPromptSubmit:
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
		j.out.Notify(run, o.words, event+" operation blocked by hook:\n"+o.reason)
		j.explain(run, hooks.Blocked, o.how+" rejects the prompt. The user sees why; the model is never called.")
	case event == postToolBatch:
		j.endBatch(o.reason, o.words)
		j.out.Notify(run, o.words, o.reason)
		j.explain(run, hooks.Halted, o.how+" ends the run before the model's next turn.")
	case j.spec.Blocks:
		j.out.Denied = true
		j.out.Notify(run, o.words, o.reason)
		j.explain(run, hooks.Blocked, o.how+" blocks it.")
	default:
		j.out.Notify(run, o.words, "")
		j.explain(run, hooks.Ignored, o.how+" cannot block on "+event+": the session goes on, and the model hears nothing.")
	}
}
