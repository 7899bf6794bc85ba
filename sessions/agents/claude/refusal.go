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

// refusal is a hook's no, by exit 2, by JSON or by failing with onFailure set.
type refusal struct {
	run      *hooks.Run
	how      string // to begin a sentence
	words    string // the hook's own
	reason   string // as the model gets it
	more     string // a further sentence of explanation
	bare     bool   // the model gets the reason without the usual opening
	byExit   bool
	replaces bool // of what the hook said, only continue: false counts
}

func fromCommand(run *hooks.Run, text string) string { return "[" + shownCommand(run) + "]: " + text }

// shownCommand is a command as the program quotes it, with a plugin's root filled in.
func shownCommand(run *hooks.Run) string {
	if run.PluginID == "" {
		return run.Text()
	}
	return strings.NewReplacer("${"+rootVar+"}", run.Plugin, "$"+rootVar, run.Plugin).Replace(run.Text())
}

// refusalIn finds the refusal in an answer, if it holds one.
func (j *judge) refusalIn(a answer) *refusal {
	run := a.run
	stderr := cut(run.Stderr, maxRefusal)
	switch {
	case a.verdict:
		return &refusal{run: run, how: "Its ok: false", words: a.reason, reason: fromCommand(run, a.reason), byExit: true}
	case a.decision == "deny" && j.respelt && j.Name == preToolUse && !a.mixed:
		reason := cmp.Or(a.ownReason, "Hook "+j.label+" denied this tool")
		return &refusal{run: run, how: "Its JSON refusal", words: a.ownReason, reason: reason, bare: true}
	case a.decision == "deny":
		stock := "Blocked by hook"
		if j.Name == permissionRequest {
			stock = "Permission denied by hook"
		}
		return &refusal{run: run, how: "Its JSON refusal", words: a.reason, reason: cmp.Or(a.reason, stock)}
	case run.Exit == 2 && a.decision == "allow" && j.Name == permissionRequest:
		return nil
	case run.Exit == 2 && a.fault == wrongEvent && j.Moment == hooks.BeforeTool:
		return &refusal{
			run: run, how: "Exit 2", reason: fromCommand(run, "blocked (exit 2); its output could not be processed"),
			more: " The model does not get its stderr, because its JSON is rejected: " + a.rejected + ".", byExit: true,
		}
	case run.Exit == 2 && !run.TimedOut && a.fault != wrongEvent:
		reason := fromCommand(run, cmp.Or(stderr, noStderr))
		if run.PluginID != "" {
			reason += "\nThis hook comes from the " + run.PluginID + " plugin."
		}
		return &refusal{
			run: run, how: "Exit 2", words: stderr, reason: reason, more: cmp.Or(run.Accident(), run.Reasonless()), byExit: true,
		}
	case j.suspect(a):
		return &refusal{
			run: run, how: "A child that keeps stdout open", more: " Redirect the child's output.",
			reason: fromCommand(run,
				"hook output parsed as a document that grants, rewrites or injects, but its stdio went quiet before "+
					"end-of-stream and a dropped later document could have changed it; refusing to honor the suspect capture"),
		}
	case j.Moment != hooks.AtStop && run.Entry.Get("onFailure").Str() == "block" && (a.failed() || run.Exit != 0):
		return j.failedClosed(a, strings.TrimSpace(stderr))
	}
	return nil
}

func (j *judge) failedClosed(a answer, stderr string) *refusal {
	const because = `; blocking because onFailure is "block"`
	r := &refusal{run: a.run, how: "With onFailure set to block, its failure", more: " " + a.run.Trouble() + ".", replaces: true}
	switch {
	case a.run.TimedOut:
		r.reason = fromCommand(a.run, "timed out"+because)
	case a.rejected != "" && (a.fault != wrongEvent || a.misnamed()):
		r.reason, r.more = fromCommand(a.run, "failed"+because), " Its JSON is rejected: "+a.rejected+"."
		if !a.misnamed() || !j.misnamed[identity(a.run)] {
			r.reason += "\n" + a.fault
		}
	default:
		r.words, r.reason = stderr, fromCommand(a.run, "failed"+because+"\n"+cmp.Or(stderr, noStderr))
	}
	return r
}

// refuse does what a refusal does at this event.
func (j *judge) refuse(r *refusal) {
	run, event := r.run, j.Name
	r.reason = strings.TrimRightFunc(r.reason, unicode.IsSpace)
	blockingError := strings.TrimSpace(fmt.Sprintf("%s hook blocking error from command: \"%s\": %s", j.label, shownCommand(run),
		r.reason))
	switch {
	case event == permissionRequest && r.byExit:
		j.explain(run, hooks.Ignored, r.how+" changes nothing on PermissionRequest. Only a JSON decision does.")
	case event == preToolUse || event == permissionRequest:
		if event == preToolUse && !r.bare {
			r.reason = j.label + " hook error: " + r.reason
		}
		if j.refusal != nil && j.refusal.run != run {
			j.refusal.run.Why += " Another hook refused too and finished later, so the model gets that one's reason."
		}
		j.refusal = r
		j.explain(run, hooks.Blocked, r.how+" blocks the call."+cmp.Or(r.more, " The model is told why."))
	case j.Moment == hooks.AfterTool:
		j.out.Context = append(j.out.Context, blockingError)
		j.out.Hear(run, r.words)
		j.explain(run, hooks.Informed,
			r.how+" comes too late to block: the tool has already run."+cmp.Or(r.more, " The model gets the message."))
	case j.Moment == hooks.AtStop && r.byExit && strings.TrimSpace(run.Stdout) == "" && missingScript.MatchString(run.Stderr):
		j.explain(run, hooks.Failed,
			"Its stderr reads as if its script were missing. On "+event+", such an exit 2 does not block: the agent stops.")
	case j.Moment == hooks.AtStop:
		if !r.byExit {
			j.reminders = append(j.reminders, blockingError)
		}
		j.feedback = append(j.feedback, strings.TrimSpace("Stop hook feedback:\n"+r.reason))
		j.out.Hear(run, r.words)
		j.explain(run, hooks.Blocked, r.how+" sends the agent back to work."+cmp.Or(r.more, " The model is told why."))
	case event == userPromptSubmit || event == promptExpansion:
		j.out.Denied, j.out.Ended = true, hooks.PromptRejected
		j.out.Notify(run, r.words, event+" operation blocked by hook:\n"+r.reason)
		j.explain(run, hooks.Blocked, r.how+" rejects the prompt. The user sees why; the model is never called.")
	case event == postToolBatch:
		j.endBatch(r.reason, r.words)
		j.out.Notify(run, r.words, r.reason)
		j.explain(run, hooks.Halted, r.how+" ends the run before the model's next turn.")
	case j.Blocks:
		j.out.Denied = true
		j.out.Notify(run, r.words, r.reason)
		j.explain(run, hooks.Blocked, r.how+" blocks it.")
	default:
		j.out.Notify(run, r.words, "")
		j.explain(run, hooks.Ignored, r.how+" cannot block on "+event+": the session goes on, and the model hears nothing.")
	}
}
