package droid

import (
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// answer is what one hook said.
type answer struct {
	*hooks.Run
	exit int       // a timeout or a signal counts as 1
	json *doc.Node // nil unless all of stdout is one object
}

func readAnswer(run *hooks.Run, spec hooks.EventSpec) answer {
	a := answer{Run: run, exit: run.Exit}
	if run.TimedOut || run.Process.Signalled {
		a.exit = 1
	}
	if root, _ := doc.ParseJSON([]byte(run.Stdout), doc.Strict); root.Is(doc.Map) && (a.exit == 0 || spec.OnTool() && a.exit <= 2) {
		a.json = root
	}
	return a
}

func (a answer) specific(key string) *doc.Node { return a.json.Get("hookSpecificOutput", key) }

func (a answer) halts() bool { return a.json.Get("continue").False() }

func (a answer) decision() string {
	switch decision := a.specific("permissionDecision").Str(); decision {
	case "allow", "ask", "deny":
		return decision
	}
	return ""
}

// context is what a SessionStart or UserPromptSubmit hook adds.
func (a answer) context() string {
	if context := a.specific("additionalContext").Str(); context != "" || a.exit != 0 {
		return strings.TrimSpace(context)
	}
	if a.json != nil && a.Event != sessionStart {
		return ""
	}
	return strings.TrimSpace(a.Stdout)
}

// useless says what the hook seems to have meant that Droid ignores, or "".
func (a answer) useless(spec hooks.EventSpec) string {
	switch {
	case a.json == nil && strings.Contains(a.Stdout, `"hookSpecificOutput"`):
		return "its stdout is not one JSON object alone, so it is not read"
	case a.json.Get("decision") != nil && spec.Moment != hooks.AtStop:
		return "Droid ignores decision on " + spec.Name
	case a.json.Get("decision").Str() == "block":
		return "a block needs a reason"
	case a.json.Get("permissionDecision") != nil:
		return "permissionDecision counts only inside hookSpecificOutput"
	case a.specific("permissionDecision") != nil && spec.Name != preToolUse:
		return "permissionDecision counts only on PreToolUse"
	case a.specific("permissionDecision") != nil && a.decision() == "":
		return "permissionDecision can only be allow, deny or ask, in lower case"
	case a.specific("additionalContext") != nil && spec.Name == preToolUse:
		return "Droid ignores additionalContext on PreToolUse"
	}
	return ""
}
