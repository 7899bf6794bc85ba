package codex

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// What a refusal does, on the events that heed one.
var refusals = map[string]string{
	promptSubmit: "rejects the prompt. The model is never called.",
	preToolUse:   "blocks the call, and the model gets the reason.",
	permission:   "refuses the request, and the model gets the reason.",
	postToolUse:  "replaces the result with the reason. The tool has already run.",
	stop:         "sends the agent back to work, with the reason as a user's message.",
	subagentStop: "sends the subagent back to work, with the reason.",
}

// Decode implements hooks.Rules.
func (*session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	a, goesOn := hooks.Answer{Run: run}, hooks.GoesOn(o.Moment)
	stdout, stderr := strings.TrimSpace(run.Stdout), strings.TrimSpace(run.Stderr)
	refuses := run.Exit == 2 && !run.TimedOut && refusals[o.Name] != ""
	switch {
	case refuses && stderr != "":
		a.Verdict, a.Reason.Words = hooks.Deny, stderr
		a.Explain(hooks.Blocked, o.Basis, "Exit 2 "+refusals[o.Name]+run.Accident())
	case refuses:
		a.Explain(hooks.Failed, o.Basis, "Exit 2 with nothing on stderr does not block in Codex: "+goesOn+". A reason on stderr would.")
	case run.Exit != 0 || run.TimedOut || run.Process.Err != nil:
		a.Explain(hooks.Failed, o.Basis, run.FailedOpen(goesOn, o.Blocks))
	case stdout == "" || o.Name == sessionEnd:
		a.Explain(hooks.Passed, o.Basis, run.NoObjection(goesOn))
	case stdout[0] == '{' || stdout[0] == '[':
		decodeJSON(o, &a, stdout)
	case o.Moment == hooks.AtStop:
		a.Explain(hooks.Failed, o.Basis, "It printed plain text, and "+o.Name+" takes only JSON, so the hook fails: "+goesOn+".")
	case takesContext(o.Name) && !o.OnTool():
		a.Context.Words = stdout
		a.Explain(hooks.Informed, o.Basis, "Its plain output reaches the model as context.")
	case strings.Contains(stdout, `"hookSpecificOutput"`) || strings.Contains(stdout, `"decision"`):
		a.Explain(hooks.Ignored, o.Basis, "Other text comes before its JSON, so all of it is plain text: "+goesOn+".")
	default:
		a.Explain(hooks.Passed, o.Basis, run.NoObjection(goesOn))
	}
	return a
}

func decodeJSON(o hooks.Occurrence, a *hooks.Answer, stdout string) {
	explain := func(effect hooks.Effect, why string) { a.Explain(effect, o.Basis, why) }
	fail := func(why string) {
		explain(hooks.Failed, fmt.Sprintf("Its answer fails, and %s: %s.", hooks.GoesOn(o.Moment), why))
	}
	root, _ := doc.ParseJSON([]byte(stdout), doc.Strict)
	if !root.Is(doc.Map) {
		fail("output that starts with " + stdout[:1] + " must be one JSON object")
		return
	}
	if misfit := shapes[o.Name].misfit(root); misfit != "" {
		fail(misfit)
		return
	}
	specific, fault := root.Get("hookSpecificOutput"), unsupported(o, root)
	if a.JSON, a.Notice = root, root.Get("systemMessage").Str(); fault == "" {
		a.Context.Words = specific.Get("additionalContext").Str()
	}
	halts := root.Get("continue").False() && o.Moment != hooks.BeforeTool && o.Name != subagentStart
	switch verdict, reason := verdictOf(root); {
	case halts && o.Name == postToolUse:
		a.Reason.Words = cmp.Or(trimmed(root.Get("reason")), root.Get("stopReason").Str(), "PostToolUse hook stopped execution")
		explain(hooks.Informed, "Here continue: false only replaces the result, with its stopReason. The turn goes on.")
	case halts:
		a.Halt, a.Notice = true, cmp.Or(root.Get("stopReason").Str(), a.Notice)
		explain(hooks.Halted, "continue: false ends the turn. The model is not called again.")
	case fault != "":
		fail(fault)
	case verdict == "deny" || verdict == "block":
		a.Verdict, a.Reason.Words = hooks.Deny, reason
		explain(hooks.Blocked, "Its JSON decision "+refusals[o.Name])
	case verdict == "allow" && o.Name == permission:
		a.Verdict = hooks.Allow
		explain(hooks.Allowed, "It approves the request, so the user is not asked.")
	case verdict == "allow":
		a.Input = specific.Get("updatedInput")
		explain(hooks.Rewrote, "Its updatedInput replaces the call's input.")
	case a.Context.Words != "":
		explain(hooks.Informed, "Its additionalContext reaches the model, as a developer's message.")
	default:
		explain(hooks.Passed, "Exit 0, no objection: "+hooks.GoesOn(o.Moment)+".")
	}
}

// verdictOf finds an answer's decision and reason, in whichever of three forms it has them.
func verdictOf(answer *doc.Node) (verdict, reason string) {
	specific := answer.Get("hookSpecificOutput")
	if request := specific.Get("decision"); request.Given() {
		return request.Get("behavior").Str(), cmp.Or(trimmed(request.Get("message")), "PermissionRequest hook denied approval")
	}
	if specific.Get("permissionDecision").Given() {
		return specific.Get("permissionDecision").Str(), trimmed(specific.Get("permissionDecisionReason"))
	}
	return answer.Get("decision").Str(), trimmed(answer.Get("reason"))
}

// Combine implements hooks.Rules. Before a call only the first refusal is heard; after one, and at a stop, all are.
func (*session) Combine(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	for i, a := range answers {
		answers[i].Reason.Framed, answers[i].Context.Words = refusal(o, a.Reason.Words), shortened(a)
	}
	heard := len(out.Feedback)
	d := hooks.Combine(o, answers, out)
	if o.Name == postToolUse || out.StopBlocked {
		joinReasons(o, answers, out, heard)
	}
	if out.Denied = out.Denied || o.Name == preCompact && out.Ended != ""; d.Input == nil {
		return d
	}
	return rewrite(o.Call, answers, out)
}

// Late implements hooks.Rules. Of an async hook's answer, only the context counts.
func (s *session) Late(o hooks.Occurrence, run *hooks.Run, out *hooks.Outcome) {
	if text := shortened(s.Decode(o, run)); text != "" {
		out.Context = append(out.Context, text)
		out.Hear(run, text)
		run.Explain(hooks.Informed, o.Basis, "It is async, so its context reaches the model at the next turn after it ends.")
	} else if run.Effect != hooks.Passed && run.Effect != hooks.Failed {
		run.Explain(hooks.Ignored, o.Basis, hooks.NotAwaited)
	}
}

// shortened is a hook's context, less its middle if it is over the hook's limit. A token is four bytes.
func shortened(a hooks.Answer) string {
	text, limit := a.Context.Words, contextLimit(a.Hook)
	tokens := (len(text) + 3) / 4
	if limit == 0 || tokens <= limit {
		return text
	}
	a.Why += fmt.Sprintf(" It is over %d tokens, so Codex cuts out its middle.", limit)
	return strings.ToValidUTF8(fmt.Sprintf("Warning: truncated output (original token count: %d)\nTotal output lines: %d\n\n%s…%d tokens truncated…%s",
		tokens, strings.Count(text, "\n")+1, text[:2*limit], tokens-limit, text[len(text)-2*limit:]), "")
}

const standardContextLimit = 2500

func contextLimit(hook hooks.Hook) int {
	if limit := hook.Entry.Get("additionalContextLimit"); limit.Given() {
		return int(min(limit.Float(), 1<<30))
	}
	return standardContextLimit
}

func refusal(o hooks.Occurrence, reason string) string {
	switch {
	case o.Name == permission && o.Call.Tool == shellTool:
		return rejected(reason)
	case o.Name == permission && !byCommand(o.Call):
		return "Output:\n" + reason
	case o.Name != preToolUse:
		return reason
	case byCommand(o.Call):
		return fmt.Sprintf("Command blocked by PreToolUse hook: %s. Command: %s", reason, o.Call.Input.Get("command").Str())
	}
	return fmt.Sprintf("Tool call blocked by PreToolUse hook: %s. Tool: %s", reason, o.Call.Tool)
}

// joinReasons tells the model every hook's reason, in place of the first alone.
func joinReasons(o hooks.Occurrence, answers []hooks.Answer, out *hooks.Outcome, heard int) {
	var reasons []string
	for _, a := range answers {
		if a.Reason.Words == "" {
			continue
		}
		if reasons = append(reasons, a.Reason.Words); !slices.Contains(out.Feedback[heard:], a.Reason.Words) {
			out.Hear(a.Run, a.Reason.Words)
		}
	}
	if reasons != nil {
		out.Told = strings.Join(reasons, "\n\n")
		out.IsError = o.Name == postToolUse && slices.ContainsFunc(answers, func(a hooks.Answer) bool { return a.Verdict == hooks.Deny })
	}
}

// rewrite applies the updatedInput of the hook that ended last.
func rewrite(call hooks.Call, answers []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	rewriters := slices.DeleteFunc(slices.Clone(answers), func(a hooks.Answer) bool { return a.Input == nil })
	last := slices.MaxFunc(rewriters, func(a, b hooks.Answer) int { return a.Process.Finished.Compare(b.Process.Finished) })
	for _, a := range rewriters {
		if a.Run != last.Run {
			a.Explain(hooks.Ignored, a.Basis, "Another hook rewrote the call too, and the one that ends last counts.")
		}
	}
	switch command := last.Input.Get("command"); {
	case !byCommand(call):
		return hooks.Decision{Input: last.Input}
	case command.Is(doc.String):
		return hooks.Decision{Input: call.Input.With("command", command)}
	}
	last.Explain(hooks.Failed, last.Basis, `Its updatedInput has no "command" as text, so the call ends in an error.`)
	out.IsError, out.Told = true, "hook returned updatedInput without string field `command`"
	return hooks.Decision{Skip: true}
}
