package claude

import (
	"fmt"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// answer is what one hook said on stdout.
type answer struct {
	run *hooks.Run

	json     bool   // stdout was an object of the right shape
	rejected string // why an object was not accepted
	useless  string // what the hook seems to have meant, which has no effect

	decision string // allow, ask or deny; an older block counts as deny
	reason   string
	context  string
	notice   string
	input    *doc.Node
	output   *doc.Node
	halt     bool
	haltWhy  string
}

var (
	answerKinds = map[string]doc.Kind{
		"continue": doc.Bool, "suppressOutput": doc.Bool, "stopReason": doc.String, "decision": doc.String,
		"reason": doc.String, "systemMessage": doc.String, "hookSpecificOutput": doc.Map,
	}
	specificKinds = map[string]doc.Kind{
		"permissionDecision": doc.String, "permissionDecisionReason": doc.String,
		"additionalContext": doc.String, "updatedInput": doc.Map, "decision": doc.Map,
	}
)

func readAnswer(run *hooks.Run) answer {
	a := answer{run: run}
	text := strings.TrimSpace(run.Stdout)
	switch {
	case run.TimedOut:
	case strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"):
		root, err := doc.ParseJSON([]byte(text), doc.Strict)
		if err != nil {
			a.rejected = "it is not one valid JSON object: " + doc.Locate(err).Reason
		} else if (run.Type == "prompt" || run.Type == "agent") && root.Get("ok").False() {
			// A model's refusal, which the script supplied, counts as a block.
			a.read(doc.Object("decision", "block", "reason", root.Get("reason").Str()))
		} else if a.rejected = checkAnswer(root, run.Event); a.rejected == "" {
			a.read(root)
		}
	case mentionsAnswer(text):
		a.useless = "its stdout is not one JSON object alone, so it is taken as plain text"
	case mentionsAnswer(run.Stderr):
		a.useless = "its JSON went to stderr, and only stdout is read"
	}
	return a
}

func mentionsAnswer(text string) bool {
	return strings.Contains(text, `"hookSpecificOutput"`) || strings.Contains(text, `"decision"`)
}

func checkAnswer(root *doc.Node, event string) string {
	specific := root.Get("hookSpecificOutput")
	_, wrongKind := checkKinds(root, answerKinds)
	if wrongKind == "" {
		_, wrongKind = checkKinds(specific, specificKinds)
	}
	switch name := specific.Get("hookEventName"); {
	case wrongKind != "":
		return wrongKind
	case !absentOrAmong(root.Get("decision"), "approve", "block"):
		return `"decision" can only be approve or block`
	case specific != nil && name == nil:
		return fmt.Sprintf(`hookSpecificOutput needs "hookEventName": %q`, event)
	case specific != nil && name.Str() != event:
		return fmt.Sprintf("its hookEventName is %s, not %q", name.JSON(), event)
	case event == preToolUse && !absentOrAmong(specific.Get("permissionDecision"), "allow", "deny", "ask", "defer"):
		return `"permissionDecision" can only be allow, deny or ask, in lower case`
	}
	return ""
}

func (a *answer) read(root *doc.Node) {
	specific := root.Get("hookSpecificOutput")
	a.json = true
	a.halt, a.haltWhy = root.Get("continue").False(), root.Get("stopReason").Str()
	a.notice, a.context = root.Get("systemMessage").Str(), specific.Get("additionalContext").Str()
	switch a.run.Event {
	case preToolUse:
		a.decision, a.reason = specific.Get("permissionDecision").Str(), specific.Get("permissionDecisionReason").Str()
		a.input = specific.Get("updatedInput")
		if a.decision == "" && root.Get("decision").Str() == "approve" {
			a.decision = "allow"
		}
	case permissionRequest:
		decision := specific.Get("decision")
		a.decision, a.reason, a.input = decision.Get("behavior").Str(), decision.Get("message").Str(), decision.Get("updatedInput")
		return
	case postToolUse:
		a.output = specific.Get("updatedToolOutput")
	}
	if root.Get("decision").Str() == "block" && (a.decision != "deny" || a.reason == "") {
		a.decision, a.reason = "deny", root.Get("reason").Str()
	}
	for _, key := range []string{"permissionDecision", "additionalContext", "updatedInput"} {
		if root.Get(key) != nil {
			a.useless = key + " is at the top level, and counts only inside hookSpecificOutput"
		}
	}
}

// failed reports whether the hook broke, as opposed to answering.
func (a answer) failed() bool {
	return a.run.TimedOut || a.rejected != "" || !a.json && a.run.Exit != 0 && a.run.Exit != 2
}

// grants reports whether the answer does more than refuse.
func (a answer) grants() bool {
	return a.decision != "deny" && (a.decision == "allow" || a.input != nil || a.context != "")
}
