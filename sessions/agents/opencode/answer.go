package opencode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const noWayBack = " Nothing sends OpenCode back at a stop."

// Decode says what one call of a hook did. The answer's JSON is the output as the agent would now use it.
func (c *Calls) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	answer, call := hooks.Answer{Run: run}, run.PluginCall
	shared := c.chainOf(nameOf(run), o)
	before := shared.used
	lost := shared.takeIn(call)
	switch answer.JSON = shared.used; {
	case Unanswered(&answer):
	case call.Thrown != nil:
		decodeThrow(o, &answer)
	case before.JSON() != shared.used.JSON():
		decodeChange(o, &answer, before)
	case lost != nil:
		const why = "It changed output.%[1]s to no effect: the agent keeps the first object, and a hook assigned a new one. " +
			"Change the fields of output.%[1]s, and never assign to it."
		run.Explain(hooks.Ignored, o.Basis, fmt.Sprintf(why, lost[0]))
	case call.Returned.Is(doc.Map), call.Returned.False():
		run.Explain(hooks.Ignored, o.Basis, "What a hook returns is ignored. It acts by changing output, or by throwing.")
	default:
		run.Explain(hooks.Passed, o.Basis, "It changed nothing and did not throw: "+hooks.GoesOn(o.Moment)+"."+run.Unheard())
	}
	if o.Word == sessionIdle && c.Session.Agent.Profile().PluginsOnly {
		run.Why += noWayBack
	}
	ExplainUnsupplied(run)
	return answer
}

// Unanswered explains a call that neither returned nor threw, and reports whether this is one.
func Unanswered(a *hooks.Answer) bool {
	const noLimit = " The agent has no time limit for a plugin, and would hang for as long as it does."
	call := a.PluginCall
	why, basis := "", hooks.Assumed
	switch call.Fate {
	case hooks.Pending:
		a.Explain(hooks.Passed, hooks.Observed, "Nothing waits for the hook event, so its work goes on beside the session.")
		if call.Grace > 0 {
			a.Explain(hooks.Ignored, hooks.Observed, "Nothing waits for the hook event, and work that is not done when the run ends is lost.")
		}
		return true
	case hooks.Unsupported:
		a.Explain(hooks.NotRun, hooks.Assumed, fmt.Sprintf(
			"At %s it needs a part of Bun that node lacks (%s), so its answer is not known. Install bun.", call.At, call.Thrown.Message))
		return true
	case hooks.Exited:
		basis = hooks.Observed
		why = fmt.Sprintf("It exited with status %d at %s. A plugin runs inside the agent, so the agent itself ends. "+
			"To refuse a call, throw an Error.", a.Exit, call.At)
	case hooks.Stuck:
		why = "The code at " + call.At + " awaits a promise that nothing will settle, so hooklab ends the run." + noLimit
	case hooks.Overran:
		why = fmt.Sprintf("The code at %s had not ended after %s, so hooklab ends the run.%s",
			call.At, a.Process.Duration.Round(100*time.Millisecond), noLimit)
	default:
		return false
	}
	a.Halt, a.Final = true, true
	a.Explain(hooks.Halted, basis, why)
	return true
}

// ExplainUnsupplied adds what a hook asked for that hooklab could not give it.
func ExplainUnsupplied(run *hooks.Run) {
	if names := run.PluginCall.Unsupplied; len(names) > 0 {
		run.Basis = hooks.Assumed
		run.Why += " It called " + strings.Join(names, " and ") +
			", which hooklab cannot supply: that did nothing and gave no data, so the real result may differ."
	}
}

// Threw begins a sentence on a hook that threw.
func Threw(call *hooks.PluginCall) string {
	switch name := call.Thrown.Name; name {
	case "TypeError", "ReferenceError", "SyntaxError", "RangeError":
		return "It threw a " + name + " at " + call.At + ", which looks like a bug"
	case "NoHooks":
		return "The export at " + call.At + " was called as a factory and returned nothing, on which the agent fails"
	case "ShellError":
		return "A command failed at " + call.At + ", and without .nothrow() that throws"
	}
	return "It threw at " + call.At
}

func decodeThrow(o hooks.Occurrence, a *hooks.Answer) {
	threw := Threw(a.PluginCall)
	a.Reason.Words, a.Final = a.PluginCall.Thrown.Message, true
	switch nameOf(a.Run) {
	case ToolBefore:
		a.Verdict = hooks.Deny
		a.Explain(hooks.Blocked, o.Basis, threw+". Any throw here blocks the call, and the model hears the message.")
	case ToolAfter:
		a.Verdict = hooks.Deny
		a.Explain(hooks.Informed, o.Basis, threw+". The tool has run, and the model hears the message in place of its result.")
	case ChatMessage:
		a.Verdict = hooks.Deny
		a.Explain(hooks.Blocked, o.Basis, threw+". That ends the run with a server error, before the model is called.")
	case shellEnv:
		a.Explain(hooks.Blocked, o.Basis, threw+". The command fails unrun, and the model hears the message.")
	case eventHook:
		a.Final = false
		a.Explain(hooks.Ignored, o.Basis, threw+". An error in the hook event is only printed, and the model does not hear it.")
	case configHook, dispose:
		a.Final = false
		a.Explain(hooks.Failed, hooks.Assumed, threw+". That is only logged: "+hooks.GoesOn(o.Moment)+".")
	default:
		a.Halt = true
		a.Explain(hooks.Halted, hooks.Assumed, threw+". Nothing catches it here, so the turn ends with an error.")
	}
}

func decodeChange(o hooks.Occurrence, a *hooks.Answer, before *doc.Node) {
	switch hook, result := nameOf(a.Run), a.JSON.Get("output").Str(); {
	case hook == ToolBefore:
		a.Explain(hooks.Rewrote, o.Basis, "It changed output.args, and the tool runs with those.")
		if a.JSON.Get("args").JSON() == before.Get("args").JSON() {
			a.Explain(hooks.Ignored, o.Basis, "The agent reads only output.args here. To refuse the call, throw an Error.")
		}
	case hook == ToolAfter && result != before.Get("output").Str():
		a.Context.Words = strings.Replace(result, before.Get("output").Str(), "", 1)
		a.Explain(hooks.Informed, o.Basis, "It changed output.output, which is what the model hears.")
	case hook == ToolAfter:
		a.Explain(hooks.Ignored, o.Basis, "It changed the result, but the model hears only output.output.")
	case hook == shellEnv:
		a.Explain(hooks.Rewrote, o.Basis, "Its output.env is added to the command's variables, over any of the same name.")
	case hook == Compacting:
		a.Explain(hooks.Informed, o.Basis, "Its text goes to the model that writes the summary.")
	case hook == TextComplete:
		a.Notice = a.JSON.Get("text").Str()
		a.Explain(hooks.Rewrote, hooks.Documented, "It changed the reply that the user sees.")
	case len(added(before, a.JSON)) > 0:
		a.Context.Words = strings.Join(added(before, a.JSON), "\n")
		a.Explain(hooks.Informed, o.Basis, "It changed the text that the model is sent.")
	default:
		a.Explain(hooks.Passed, hooks.Assumed, "It changed its output, in a way that hooklab does not model.")
	}
}

// Combine applies the answers of an event's plugin hooks. The Decision's Input is in OpenCode's terms.
func (c *Calls) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) (d hooks.Decision) {
	clear(c.chains)
	if o.Stage == hooks.Prompt && o.Moment == hooks.AtPrompt {
		c.prompt, c.over = o.Text, false
	}
	var context []string
	for _, a := range answers {
		switch hook := nameOf(a.Run); {
		case a.Halt:
			c.over, d = true, hooks.Decision{Skip: true, JobErr: errors.New("the agent has ended")}
			out.Halt(o.Moment)
			if o.Moment == hooks.AtStop {
				out.Ended = hooks.HookStopped
			}
			return d
		case a.Verdict == hooks.Deny:
			for _, earlier := range answers {
				if earlier.Run != a.Run && earlier.Effect == hooks.Informed {
					earlier.Explain(hooks.Ignored, o.Basis, "A later hook threw, so its change is not used.")
				}
			}
			out.IsError = out.IsError || hook == ToolAfter
			return hooks.Combine(o, refusalOf(answers), out)
		case hook == shellEnv && a.Final:
			d.JobErr, out.Told = errors.New(a.Reason.Words), a.Reason.Words
			out.Hear(a.Run, a.Reason.Words)
		case a.Effect == hooks.Rewrote && hook == ToolBefore:
			d.Input = a.JSON.Get("args")
		case a.Effect == hooks.Rewrote && hook == shellEnv:
			d.JobEnv = a.JSON.Get("env").Texts()
		case a.Effect == hooks.Informed && hook == ToolAfter:
			out.Told = a.JSON.Get("output").Str()
		case a.Effect == hooks.Informed && hook == ChatMessage:
			context, c.prompt = texts(a.JSON), strings.Join(texts(a.JSON), "\n")
		case a.Effect == hooks.Informed && hook != Compacting:
			context = c.untold(context, a)
		case a.Notice != "":
			out.Notify(a.Run, a.Notice, a.Notice)
		}
	}
	if o.Name == systemTransform {
		out.Context = append(context, out.Context...)
	} else {
		out.Context = append(out.Context, context...)
	}
	for _, a := range answers {
		if strings.Contains(out.Heard(), strings.TrimSpace(a.Context.Words)) {
			out.Hear(a.Run, a.Context.Words)
		}
	}
	return d
}

// untold adds a hook's text to the context, unless the hook added the same in an earlier turn.
func (c *Calls) untold(context []string, a hooks.Answer) []string {
	if slices.Contains(c.told, a.Context.Words) {
		a.Why += " It is the same as in an earlier turn."
		return context
	}
	c.told = append(c.told, a.Context.Words)
	return append(context, a.Context.Words)
}

// refusalOf keeps only the verdicts and reasons of some answers.
func refusalOf(answers []hooks.Answer) (bare []hooks.Answer) {
	for _, a := range answers {
		bare = append(bare, hooks.Answer{Run: a.Run, Verdict: a.Verdict, Reason: a.Reason})
	}
	return bare
}

// asPlugin reads a script's run as that of a plugin which throws the script's stderr when it fails.
func asPlugin(run *hooks.Run) *hooks.PluginCall {
	call := &hooks.PluginCall{At: cmp.Or(run.Script, run.Command)}
	if run.Exit == 2 {
		call.Thrown = &hooks.Thrown{Message: strings.TrimSpace(run.Stderr)}
	}
	return call
}
