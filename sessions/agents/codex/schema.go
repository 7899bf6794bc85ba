package codex

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// field is what one key of an answer may hold. The zero field takes anything.
type field struct {
	kind     doc.Kind
	words    []string // if the text is one of these
	keys     shape    // of an object
	required bool
}

// shape has every key that an object may have. Any other fails the hook.
type shape map[string]field

var (
	text     = field{kind: doc.String}
	flag     = field{kind: doc.Bool}
	anything = field{}
	block    = field{kind: doc.String, words: []string{"block"}}
)

// answerShape adds to the keys that all events share. Those in specific go inside hookSpecificOutput.
func answerShape(own, specific shape) shape {
	all := shape{"continue": flag, "stopReason": text, "suppressOutput": flag, "systemMessage": text}
	if maps.Copy(all, own); specific != nil {
		names := slices.DeleteFunc(profile.EventNames(), func(name string) bool { return name == sessionEnd })
		specific["hookEventName"] = field{kind: doc.String, words: names, required: true}
		all["hookSpecificOutput"] = field{kind: doc.Map, keys: specific}
	}
	return all
}

var shapes = map[string]shape{
	sessionStart:  answerShape(nil, shape{"additionalContext": text}),
	subagentStart: answerShape(nil, shape{"additionalContext": text}),
	promptSubmit:  answerShape(shape{"decision": block, "reason": text}, shape{"additionalContext": text}),
	preToolUse: answerShape(shape{"decision": {kind: doc.String, words: []string{"approve", "block"}}, "reason": text}, shape{
		"permissionDecision":       {kind: doc.String, words: []string{"allow", "deny", "ask"}},
		"permissionDecisionReason": text, "updatedInput": anything, "additionalContext": text,
	}),
	permission: answerShape(nil, shape{"decision": {kind: doc.Map, keys: shape{
		"behavior": {kind: doc.String, words: []string{"allow", "deny"}, required: true},
		"message":  text, "interrupt": flag, "updatedInput": anything, "updatedPermissions": anything,
	}}}),
	postToolUse:  answerShape(shape{"decision": block, "reason": text}, shape{"additionalContext": text, "updatedMCPToolOutput": anything}),
	stop:         answerShape(shape{"decision": block, "reason": text}, nil),
	subagentStop: answerShape(shape{"decision": block, "reason": text}, nil),
	preCompact:   answerShape(nil, nil),
	postCompact:  answerShape(nil, nil),
	interrupt:    {"systemMessage": text},
}

func takesContext(event string) bool {
	_, takes := shapes[event]["hookSpecificOutput"].keys["additionalContext"]
	return takes
}

// misfit says how an object departs from the shape, or is "".
func (s shape) misfit(object *doc.Node) string {
	for _, m := range object.Fields() {
		switch f, known := s[m.Key]; {
		case !known:
			return fmt.Sprintf("Codex does not know the key %q there", m.Key)
		case f.kind == "" || !m.Value.Given() && f.kind != doc.Bool:
		case !m.Value.Is(f.kind):
			return fmt.Sprintf("%s should be %s", m.Key, f.kind)
		case f.words != nil && !slices.Contains(f.words, m.Value.Text):
			return fmt.Sprintf("%s can only be %s", m.Key, strings.Join(f.words, " or "))
		case f.kind == doc.Map && f.keys.misfit(m.Value) != "":
			return f.keys.misfit(m.Value)
		}
	}
	for key, f := range s {
		if f.required && !object.Get(key).Given() {
			return key + " is missing"
		}
	}
	return ""
}

// unsupported says what an answer of sound shape asks that Codex will not do, or is "".
func unsupported(o hooks.Occurrence, answer *doc.Node) string {
	specific, decision := answer.Get("hookSpecificOutput"), answer.Get("decision").Str()
	verdict, request := specific.Get("permissionDecision").Str(), specific.Get("decision")
	rewrites, halts := specific.Get("updatedInput").Given(), answer.Get("continue").False()
	switch {
	case o.Moment == hooks.BeforeTool && (halts || answer.Get("stopReason").Given()):
		return "Codex takes neither continue: false nor stopReason on " + o.Name
	case o.OnTool() && answer.Get("suppressOutput").True():
		return "Codex does not take suppressOutput on " + o.Name
	case specific.Get("updatedMCPToolOutput").Given():
		return "Codex does not take updatedMCPToolOutput"
	case request.Get("updatedInput").Given() || request.Get("updatedPermissions").Given() || request.Get("interrupt").True():
		return "Codex takes only behavior and message in a decision"
	case rewrites && verdict != "allow":
		return `updatedInput needs permissionDecision: "allow"`
	case verdict == "allow" && !rewrites:
		return "Codex takes allow only with an updatedInput"
	case verdict == "ask":
		return "Codex cannot ask the user for a hook"
	case verdict == "deny" && trimmed(specific.Get("permissionDecisionReason")) == "":
		return "deny needs a permissionDecisionReason"
	case verdict != "": // the older keys are then not read
	case specific.Get("permissionDecisionReason").Given():
		return "permissionDecisionReason needs a permissionDecision"
	case decision == "approve":
		return `Codex does not take decision: "approve"`
	case decision == "block" && trimmed(answer.Get("reason")) == "":
		return `decision: "block" needs a reason`
	case decision == "" && answer.Get("reason").Given() && o.OnTool() && !halts:
		return `reason needs decision: "block"`
	}
	return ""
}

func trimmed(value *doc.Node) string { return strings.TrimSpace(value.Str()) }
