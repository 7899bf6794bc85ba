package gemini

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

var escape = strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace

// printed is the one stream that is read, and its JSON if all of it is that.
func printed(run *hooks.Run) (text string, root *doc.Node) {
	text = cmp.Or(strings.TrimSpace(run.Stdout), strings.TrimSpace(run.Stderr))
	if root, _ = doc.ParseJSON([]byte(text), doc.Strict); root.Is(doc.String) { // it may be encoded twice
		root, _ = doc.ParseJSON([]byte(root.Text), doc.Strict)
	}
	return text, root
}

// output is a hook's answer as JSON, into which plain text is turned by its exit status.
func output(run *hooks.Run) *doc.Node {
	switch text, root := printed(run); {
	case text == "" || run.TimedOut || run.Process.Err != nil:
		return nil
	case root != nil:
		return root
	case run.Exit == 0 || run.Process.Signalled:
		return doc.Object("decision", "allow", "systemMessage", text)
	case run.Exit == 1:
		return doc.Object("decision", "allow", "systemMessage", "Warning: "+text)
	default:
		return doc.Object("decision", "deny", "reason", text)
	}
}

func specific(a hooks.Answer, key string) *doc.Node { return a.JSON.Get("hookSpecificOutput", key) }

// What a refusal does, on the events that heed one.
var refusals = map[string]string{
	beforeAgent: "rejects the prompt. The user sees why; the model is never called.",
	beforeTool:  "blocks the call, and the model gets the reason.",
	afterTool:   "replaces the result with the reason. The tool has already run.",
	afterAgent:  "sends the agent back to work, with the reason as a new prompt.",
	beforeModel: "keeps the model from being called, which ends the run.",
}

// Decode implements hooks.Rules.
func (*session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	a := hooks.Answer{Run: run, JSON: output(run)}
	a.Notice = a.JSON.Get("systemMessage").Str()
	text, root := printed(run)
	decision, goesOn := a.JSON.Get("decision").Str(), hooks.GoesOn(o.Moment)
	heeded, refuses := refusals[o.Name] != "", decision == "deny" || decision == "block"
	explain := func(effect hooks.Effect, why string) { a.Explain(effect, o.Basis, why) }
	if context := specific(a, "additionalContext").Str(); takesContext(o) {
		a.Context.Words = escape(context)
	}
	switch useless := useless(o, a); {
	case a.JSON.Get("continue").False() && (heeded || o.Name == afterModel):
		a.Halt = true
		explain(hooks.Halted, "continue: false ends the run. The model is not called again.")
	case refuses && heeded:
		a.Verdict = hooks.Deny
		explain(hooks.Blocked, howRefused(run, root != nil)+" "+refusals[o.Name]+run.Accident())
	case decision == "ask" && o.Name == beforeTool:
		a.Verdict = hooks.Ask
		explain(hooks.Asked, "It has the user asked, in every approval mode. Headless, Gemini CLI then waits for ever.")
	case o.Name == beforeTool && specific(a, "tool_input").Is(doc.Map):
		explain(hooks.Rewrote, "Its tool_input replaces all of the call's arguments; it is not merged.")
	case a.Context.Words != "":
		explain(hooks.Informed, "Its additionalContext reaches the model.")
	case unmodelled(o, a) != "":
		a.Explain(hooks.Ignored, hooks.Documented, "Gemini CLI acts on its "+unmodelled(o, a)+", but hooklab's engine does not.")
	case run.TimedOut:
		explain(hooks.Failed, run.FailedOpen(goesOn, false)+" Gemini CLI counts a timeout in milliseconds.")
	case useless != "":
		explain(hooks.Ignored, hooks.NoEffect(goesOn, useless))
	case run.Exit > 1 && heeded && text == "" && !run.Process.Signalled:
		explain(hooks.Failed, fmt.Sprintf("Exit %d with no output does not block: %s. A reason would.", run.Exit, goesOn))
	case run.Exit > 1 && heeded && root != nil:
		explain(hooks.Failed, fmt.Sprintf("Its JSON overrules exit %d, and refuses nothing: %s.", run.Exit, goesOn))
	case run.Exit != 0:
		explain(hooks.Failed, run.FailedOpen(goesOn, o.Blocks))
	default:
		explain(hooks.Passed, run.NoObjection(goesOn))
	}
	return a
}

// unmodelled names a key of the answer that the program reads on this event and hooklab does not, or is "".
func unmodelled(o hooks.Occurrence, a hooks.Answer) string {
	for _, key := range map[string][]string{
		beforeModel: {"llm_request", "llm_response"}, afterModel: {"llm_response"},
		toolSelection: {"toolConfig"}, afterTool: {"tailToolCallRequest"},
	}[o.Name] {
		if specific(a, key) != nil {
			return key
		}
	}
	return ""
}

func takesContext(o hooks.Occurrence) bool {
	return o.Name == sessionStart || o.Name == beforeAgent || o.Name == afterTool
}

// howRefused begins a sentence on a refusal.
func howRefused(run *hooks.Run, byJSON bool) string {
	switch {
	case byJSON:
		return "Its JSON decision"
	case run.Exit == 2:
		return "Exit 2"
	}
	return run.Trouble() + ". Text with any status but 0 and 1 is a refusal, so it"
}

// useless says what the hook seems to have meant that has no effect, or "".
func useless(o hooks.Occurrence, a hooks.Answer) string {
	text, root := printed(a.Run)
	decision := a.JSON.Get("decision").Str()
	switch {
	case root == nil && a.Exit <= 1 && (strings.Contains(text, `"decision"`) || strings.Contains(text, `"hookSpecific`)):
		return "its output is not one JSON object alone, so it is only shown to the user"
	case root != nil && (decision == "deny" || decision == "block") || root == nil && a.Exit == 2 && text != "":
		return o.Name + " cannot be blocked"
	case a.JSON.Get("continue").False():
		return "Gemini CLI ignores continue on " + o.Name
	case cmp.Or(specific(a, "permissionDecision"), a.JSON.Get("permissionDecision")) != nil && decision == "":
		return "Gemini CLI reads decision, and not permissionDecision"
	case specific(a, "updatedInput") != nil:
		return "Gemini CLI reads hookSpecificOutput.tool_input, and not updatedInput"
	case a.JSON.Get("additionalContext").Str() != "":
		return "additionalContext counts only inside hookSpecificOutput"
	case specific(a, "additionalContext").Str() != "":
		return "Gemini CLI ignores additionalContext on " + o.Name
	case !slices.Contains([]string{"", "allow", "approve", "ask", "deny", "block"}, decision):
		return "decision can only be allow, ask, deny or block, in lower case"
	}
	return ""
}

// gather joins the text that each answer has at some keys, and passes on whose it is.
func gather(answers []hooks.Answer, each func(*hooks.Run, string), keys ...string) string {
	var all []string
	for _, a := range answers {
		if text := a.JSON.Get(keys...).Str(); text != "" {
			all = append(all, text)
			each(a.Run, text)
		}
	}
	return strings.Join(all, "\n")
}

// Combine implements hooks.Rules. A halt beats a refusal, and a refusal beats the rest.
func (s *session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) (d hooks.Decision) {
	var halts, denies bool
	for _, a := range answers {
		out.Notify(a.Run, a.Notice, a.Notice)
		if o.Name == beforeModel || o.Name == afterModel { // here a later hook's keys replace an earlier one's
			halts, denies = halts && a.JSON.Get("continue") == nil, denies && a.JSON.Get("decision") == nil
		}
		halts, denies = halts || a.Halt, denies || a.Verdict == hooks.Deny
		if d.Input = cmp.Or(specific(a, "tool_input"), d.Input); a.Verdict == hooks.Ask {
			d.Ask = &a
		}
	}
	if path := profile.Action(o.Call).Path(); o.Name == beforeTool && path != "" && s.forbids(path) { // it was fired alone
		out.Note = "In a session Gemini CLI keeps its file tools from this path itself, and no hook sees the call."
	}
	toUser := func(run *hooks.Run, words string) { out.Notify(run, words, words) }
	switch {
	case halts:
		gather(answers, toUser, "stopReason")
		out.Halt(o.Moment)
		hooks.Overrule(answers, "Another hook ended the run, which beats every other answer.",
			hooks.Blocked, hooks.Asked, hooks.Rewrote, hooks.Informed)
		return hooks.Decision{Skip: true}
	case denies && (o.Name == beforeAgent || o.Name == beforeModel):
		gather(answers, toUser, "reason")
		out.Halt(o.Moment)
	case denies:
		refuse(o, cmp.Or(gather(answers, out.Hear, "reason"), "No reason provided"), out)
	case o.Name == beforeTool:
		return s.rewrite(o, d, out)
	default:
		hooks.Overrule(answers, "On this event a later hook's answer replaces an earlier one's.", hooks.Blocked, hooks.Halted)
		s.addContext(o, answers, out)
		return hooks.Decision{}
	}
	hooks.Overrule(answers, "Another hook refused, and a refusal beats every other answer.", hooks.Asked, hooks.Rewrote, hooks.Informed)
	return hooks.Decision{EndsWithStop: o.Name == beforeModel}
}

func refuse(o hooks.Occurrence, reason string, out *hooks.Outcome) {
	switch o.Name {
	case beforeTool:
		out.Refuse("Tool execution blocked: " + reason)
	case afterTool:
		out.Told, out.IsError = reason, true
	default:
		out.Told, out.StopBlocked, out.Endless = reason, true, true
	}
}

// rewrite checks the arguments that the last hook to give any has given.
func (s *session) rewrite(o hooks.Occurrence, d hooks.Decision, out *hooks.Outcome) hooks.Decision {
	if !d.Input.Is(doc.Map) {
		return hooks.Decision{Ask: d.Ask}
	}
	if fault := s.invalid(hooks.Call{Tool: o.Call.Tool, Input: d.Input}); fault != "" {
		out.IsError, out.Told = true, "Tool parameter modification by hook failed validation: "+fault
		return hooks.Decision{Skip: true}
	}
	return d
}

func (s *session) addContext(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) {
	if !takesContext(o) {
		return
	}
	if o.Name == afterTool && out.IsError {
		hooks.Overrule(answers, "The call failed, and the model then gets the error alone, with no context.", hooks.Informed)
		return
	}
	hear := func(run *hooks.Run, words string) { out.Hear(run, escape(words)) }
	if context := escape(gather(answers, hear, "hookSpecificOutput", "additionalContext")); context != "" {
		if out.Context = append(out.Context, context); o.Name == sessionStart {
			s.startContext = "<hook_context>" + context + "</hook_context>\n\n"
		}
	}
}
