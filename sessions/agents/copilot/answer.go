package copilot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// sendBackLimit is how often hooks can send the model back after one prompt.
const sendBackLimit = 8

// parse reads stdout, less any lines that report progress. Only an object is an answer, and garbled is for what is not JSON.
func parse(stdout string) (answer *doc.Node, garbled bool) {
	lines := slices.DeleteFunc(strings.Split(stdout, "\n"), func(line string) bool {
		if !strings.Contains(line, `"progress"`) {
			return false
		}
		message, _ := doc.ParseJSON([]byte(line), doc.Strict)
		return message.Get("type").Str() == "progress"
	})
	rest := strings.TrimSpace(strings.Join(lines, "\n"))
	root, err := doc.ParseJSON([]byte(rest), doc.Strict)
	if root.Is(doc.Map) {
		return root, false
	}
	return nil, rest != "" && err != nil
}

// text is a value as Copilot words it, whatever its type.
func text(value *doc.Node) string {
	if !value.Given() || value.Is(doc.String) {
		return value.Str()
	}
	return value.JSON()
}

// broke reports whether a hook failed in any way but by exit 2 or a timeout.
func broke(run *hooks.Run) bool {
	return !run.TimedOut && (run.Process.Err != nil || run.Exit != 0 && run.Exit != 2)
}

// Decode implements hooks.Rules.
func (s *session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	a, event, goesOn := hooks.Answer{Run: run}, camelCase(o.EventSpec), hooks.GoesOn(o.Moment)
	answer, garbled := parse(run.Stdout)
	switch {
	case garbled && event == permissionRequest && run.Exit == 0 && !run.TimedOut:
		a.Verdict, a.Final, a.Reason.Framed = hooks.Deny, true, failure(event, run.Hook)
		a.Explain(hooks.Blocked, o.Basis, "Its stdout is not JSON. On "+o.Name+" that is a failure, which denies the call.")
		return a
	case broke(run) && o.Moment == hooks.BeforeTool:
		a.Verdict, a.Final, a.Reason.Framed = hooks.Deny, true, failure(event, run.Hook)
		a.Explain(hooks.Blocked, o.Basis, a.Trouble()+". On "+o.Name+" any failure denies the call, "+
			"and the model is told only that a hook failed."+unlikeClaude(run, "the call would go on"))
		return a
	case broke(run) || run.TimedOut:
		a.Explain(hooks.Failed, o.Basis, a.FailedOpen(goesOn, false))
		return a
	}
	a.JSON = answer
	a.Explain(hooks.Passed, o.Basis, fmt.Sprintf("Exit 0, no objection: %s.%s", goesOn, a.Unheard()))
	if useless, inClaude := useless(o, a); useless != "" {
		a.Explain(hooks.Ignored, o.Basis, hooks.NoEffect(goesOn, useless)+unlikeClaude(run, inClaude))
	}
	switch event {
	case preToolUse:
		s.beforeTool(o, &a)
	case permissionRequest:
		approval(o, &a)
	default:
		afterwards(o, &a)
	}
	if event == agentStop && s.Subagent != nil && a.Verdict == hooks.Deny {
		a.Verdict = ""
		a.Explain(hooks.Ignored, o.Basis, "A subagent raises agentStop too, but only subagentStop can send it back.")
	}
	return a
}

// failure is what the model is told of a guard that broke.
func failure(event string, hook hooks.Hook) string {
	if event == permissionRequest {
		return permissionDenied + "Permission request hook failed"
	}
	source := hook.File
	if inSettings(hook) {
		source = map[string]string{projectScope: "repo settings", userScope: "global settings"}[hook.Scope]
	}
	return `Denied by preToolUse hook from "` + source + `" (hook errored)`
}

// unlikeClaude adds what Claude Code would have done, for a hook that Copilot has taken from its settings.
func unlikeClaude(run *hooks.Run, would string) string {
	if would == "" || filepath.Base(filepath.Dir(run.File)) != ".claude" {
		return ""
	}
	return " Copilot CLI took this hook from Claude Code's settings; there, " + would + "."
}

// useless says what a hook seems to have meant that Copilot ignores, and what Claude Code would make of that.
func useless(o hooks.Occurrence, a hooks.Answer) (why, inClaude string) {
	event, nested := camelCase(o.EventSpec), a.JSON.Get("hookSpecificOutput")
	decision := cmp.Or(nested.Get("permissionDecision"), a.JSON.Get("permissionDecision"))
	switch {
	case a.JSON == nil && strings.Contains(a.Stdout, `{"`):
		return "its stdout is not one JSON object alone, so it is not read", ""
	case a.JSON == nil && strings.TrimSpace(a.Stdout) != "" && (event == sessionStart || event == promptSubmitted):
		return `plain stdout never reaches the model, which {"additionalContext": "…"} would`, "it becomes context"
	case nested != nil && o.Name != "PreToolUse":
		return "hookSpecificOutput is read only on PreToolUse, and elsewhere its keys belong at the top level", "it is read"
	case a.JSON.Get("continue").False():
		return "Copilot CLI ignores continue: false", "it ends the turn"
	case decision != nil && event != preToolUse:
		return "permissionDecision counts only on preToolUse", ""
	case decision != nil && !slices.Contains([]string{"allow", "deny", "ask"}, decision.Str()):
		return "permissionDecision can only be allow, deny or ask, in lower case", ""
	case a.JSON.Get("decision") != nil && event == preToolUse:
		return "Copilot CLI ignores decision here, and reads permissionDecision", "decision is obeyed"
	case a.JSON.Get("decision").Str() == "block" && text(a.JSON.Get("reason")) == "":
		return "a block needs a reason", ""
	}
	return "", ""
}

func inform(o hooks.Occurrence, a *hooks.Answer, context *doc.Node) {
	if a.Context.Words = text(context); a.Context.Words != "" {
		a.Explain(hooks.Informed, o.Basis, "Its additionalContext reaches the model.")
	}
}

func (s *session) beforeTool(o hooks.Occurrence, a *hooks.Answer) {
	var nested *doc.Node
	if o.AliasOf != "" {
		nested = a.JSON.Get("hookSpecificOutput")
	}
	field := func(key string) *doc.Node { return cmp.Or(nested.Get(key), a.JSON.Get(key)) }
	if inform(o, a, field("additionalContext")); a.Exit != 0 {
		nested = nil // only its context counts
	}
	if input := cmp.Or(nested.Get("updatedInput"), a.JSON.Get("modifiedArgs")); input.Given() {
		encoded, _ := parse(input.Str())
		a.Input = cmp.Or(encoded, input)
		a.Explain(hooks.Rewrote, o.Basis, "Its arguments replace all of the call's, and later hooks see them.")
	}
	given := field("permissionDecisionReason")
	refuse := func(verdict hooks.Verdict, frame, stock string) {
		if given.Given() {
			stock = text(given)
		}
		a.Verdict, a.Reason = verdict, hooks.Message{Words: text(given), Framed: "Denied by preToolUse hook" + frame + ": " + stock}
		a.Final = verdict == hooks.Deny || s.Options.Mode != hooks.Interactive
	}
	switch decision := hooks.Verdict(field("permissionDecision").Str()); {
	case a.Exit == 2:
		refuse(hooks.Deny, "", "hook exited with code 2")
		lost := " Copilot CLI never passes on stderr, so the model is not told why: print a permissionDecisionReason." +
			unlikeClaude(a.Run, "the model hears stderr")
		if given != nil {
			lost = " The model gets the reason in its JSON."
		}
		a.Explain(hooks.Blocked, o.Basis, "Exit 2 blocks the call."+cmp.Or(a.Accident(), lost))
	case decision == hooks.Deny:
		refuse(hooks.Deny, "", "No reason provided")
		a.Explain(hooks.Blocked, o.Basis, "Its JSON deny blocks the call, and the model gets any permissionDecisionReason.")
	case decision == hooks.Ask:
		refuse(hooks.Ask, " (unable to ask user for confirmation)", "No reason provided")
		a.Explain(hooks.Asked, o.Basis, "It wants the user asked. With nobody there, that denies the call.")
	case decision == hooks.Allow:
		a.Verdict = hooks.Allow
		a.Explain(hooks.Allowed, o.Basis, "It allows the call, which then needs no approval. A later hook can still deny it.")
		if s.hasPermissionHook() {
			a.Why += " A write or an MCP call needs approval all the same, since there is a permissionRequest hook."
		}
	}
}

const permissionDenied = "Permission denied by a PermissionRequest hook: "

func approval(o hooks.Occurrence, a *hooks.Answer) {
	switch behavior := hooks.Verdict(a.JSON.Get("behavior").Str()); {
	case a.Exit == 2:
		a.Verdict = hooks.Deny
		a.Explain(hooks.Blocked, o.Basis, "Exit 2 denies the call, and the model does not see stderr."+a.Accident())
	case behavior == hooks.Deny:
		a.Verdict = hooks.Deny
		a.Explain(hooks.Blocked, o.Basis, "Its behavior denies the call, and the model gets any message.")
	case behavior == hooks.Allow:
		a.Verdict = hooks.Allow
		a.Explain(hooks.Allowed, o.Basis, "Its behavior approves the call, so nobody is asked.")
	}
}

// afterwards reads an answer to any event that does not decide a call.
func afterwards(o hooks.Occurrence, a *hooks.Answer) {
	event, stderr := camelCase(o.EventSpec), strings.TrimSpace(a.Stderr)
	if a.Exit == 2 && event == toolFailure {
		a.Context.Words = stderr
		a.Explain(hooks.Informed, o.Basis, "Exit 2 passes stderr to the model, after the failure."+a.Reasonless())
		return
	}
	if a.Exit == 2 {
		inClaude := map[string]string{
			promptSubmitted: "it rejects the prompt", postToolUse: "the model hears stderr",
			agentStop: "it sends the agent back", subagentStop: "it sends the subagent back",
		}
		a.Notice = stderr
		a.Explain(hooks.Ignored, o.Basis, fmt.Sprintf("Exit 2 only warns the user on %s: %s.%s",
			o.Name, hooks.GoesOn(o.Moment), unlikeClaude(a.Run, inClaude[event])))
	}
	if slices.Contains([]string{sessionStart, promptSubmitted, postToolUse, toolFailure, subagentStart}, event) {
		inform(o, a, a.JSON.Get("additionalContext"))
	}
	if result := a.JSON.Get("modifiedResult"); event == postToolUse && result.Get("textResultForLlm").Is(doc.String) {
		a.Report = &hooks.Report{Told: result.Get("textResultForLlm").Text, Failed: result.Get("resultType").Str() == "failure"}
		a.Explain(hooks.Rewrote, o.Basis, "Its modifiedResult is what the model reads in place of the result.")
	}
	if event == promptSubmitted && a.JSON.Get("modifiedPrompt").Str() != "" {
		a.Explain(hooks.Rewrote, o.Basis, "Its modifiedPrompt is what the model reads in place of the prompt.")
	}
	does := map[string]string{
		promptSubmitted: "rejects the prompt. The user sees why, and the run ends.",
		postToolUse:     "withholds the result and gives the model the reason. The tool has already run.",
		agentStop:       "sends the agent back to work, with the reason as a new prompt.",
		subagentStop:    "sends the subagent back to work, with the reason.",
	}[event]
	if reason := text(a.JSON.Get("reason")); does != "" && reason != "" && a.JSON.Get("decision").Str() == "block" {
		a.Verdict, a.Reason.Words, a.Final = hooks.Deny, reason, event == postToolUse
		a.Explain(hooks.Blocked, o.Basis, "Its JSON block "+does)
	}
}
