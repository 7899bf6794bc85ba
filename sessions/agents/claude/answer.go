package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// answer is what one hook said on stdout.
type answer struct {
	run *hooks.Run

	json     bool   // stdout was an object of the right shape
	rejected string // why an object was not accepted
	fault    string // the program's words for that
	useless  string // what the hook seems to have meant, which has no effect

	decision  string // allow, ask, defer or deny; an older block counts as deny
	mixed     bool   // an older block overruled the newer field
	reason    string
	ownReason string // hookSpecificOutput's alone, if there is one
	context   string
	notice    string
	input     *doc.Node
	output    *doc.Node
	mcpOutput *doc.Node // stands in for output, on an MCP tool
	halt      bool
	haltWhy   string
	verdict   bool // it is a prompt hook's ok: false
}

var (
	answerShape = shape{
		kinds: byName(map[doc.Kind]string{
			doc.Bool: "continue suppressOutput", doc.String: "stopReason reason systemMessage", doc.Map: "hookSpecificOutput",
		}),
		choices: map[string][]string{"decision": {"approve", "block"}},
	}
	contextShape = shape{kinds: map[string]doc.Kind{"additionalContext": doc.String}}
	// specificShapes are the events whose hookSpecificOutput is not a contextShape.
	specificShapes = map[string]shape{
		preToolUse: {
			kinds:   byName(map[doc.Kind]string{doc.String: "permissionDecisionReason additionalContext", doc.Map: "updatedInput"}),
			choices: map[string][]string{"permissionDecision": {"allow", "deny", "ask", "defer"}},
		},
		permissionRequest: {kinds: map[string]doc.Kind{"decision": doc.Map}, needs: []string{"decision"}},
	}
	behaviourShape = shape{choices: map[string][]string{"behavior": {"allow", "deny"}}, needs: []string{"behavior"}}
)

// How the program begins its account of an answer that it rejects.
const (
	notJSON    = "Hook output looks like a JSON object but is not valid JSON"
	badShape   = "Hook JSON output validation failed"
	wrongEvent = "Failed to run: Hook returned incorrect event name"
)

const notAlone = "its stdout is not one JSON object alone, so it is taken as plain text"

func readAnswer(run *hooks.Run) answer {
	a := answer{run: run}
	text := strings.TrimSpace(run.Stdout)
	switch {
	case run.TimedOut, run.Type == hooks.HTTPType && run.Exit != 0:
	case run.AsksModel():
		a.readVerdict(text)
	case run.Type == hooks.HTTPType && text != "" && !strings.HasPrefix(text, "{"):
		a.fault = "HTTP hook must return JSON, but got non-JSON response body: " + text
		a.rejected = "an http hook's reply must be empty or one JSON object"
	case strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"):
		a.parse(text)
	case mentionsAnswer(text):
		a.useless = notAlone
	case mentionsAnswer(run.Stderr):
		a.useless = "its JSON went to stderr, and only stdout is read"
	}
	return a
}

// readVerdict reads what a model answers to a prompt or agent hook. Only ok and reason count.
func (a *answer) readVerdict(text string) {
	root, _ := doc.ParseJSON([]byte(text), doc.Strict)
	a.json = true
	if !root.Get("ok").Is(doc.Bool) {
		a.useless = `a model's answer counts only as {"ok": true} or {"ok": false, "reason": "…"}`
	}
	if !root.Get("ok").False() {
		return
	}
	a.verdict, a.decision, a.reason = true, "deny", root.Get("reason").Str()
	endsTurn := slices.Contains([]string{preToolUse, postToolUse, postToolBatch, userPromptSubmit}, a.run.Event)
	if a.run.Type == hooks.PromptType && endsTurn && !a.run.Entry.Get("continueOnBlock").True() {
		a.halt, a.haltWhy = true, a.reason
	}
}

func (a *answer) parse(text string) {
	root, err := doc.ParseJSON([]byte(text), doc.Strict)
	if err != nil && isLog(text, a.run.Event) {
		if mentionsAnswer(text) {
			a.useless = notAlone
		}
		return
	} else if err != nil {
		a.fault, a.rejected = notJSON, "it is not one valid JSON object: "+doc.Locate(err).Reason
		return
	}
	name := root.Get("hookSpecificOutput", "hookEventName")
	switch reason := checkAnswer(root, a.run.Event); {
	case root.Get("async").True():
		a.json, a.useless = true, `"async": true sends the hook to the background, and the rest of that object is not read`
	case reason != "":
		a.fault, a.rejected = badShape, reason
	case name == nil || name.Text == a.run.Event:
		a.read(root)
	case root.Get("decision").Str() == "block": // a refusal outlives the wrong name
		a.read(root.Without("hookSpecificOutput"))
	default:
		a.fault, a.rejected = wrongEvent, fmt.Sprintf("its hookEventName is %s, not %q", name.JSON(), a.run.Event)
	}
}

// isLog reports whether text is a JSON value a line, none of which is an answer that the program could use.
func isLog(text, event string) bool {
	answerKey := func(m doc.Member) bool { return m.Key == "decision" || answerShape.kinds[m.Key] != "" }
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		root, err := doc.ParseJSON([]byte(line), doc.Strict)
		if err != nil || slices.ContainsFunc(root.Fields(), answerKey) && checkAnswer(root, event) == "" {
			return false
		}
	}
	return true
}

func mentionsAnswer(text string) bool {
	return strings.Contains(text, `"hookSpecificOutput"`) || strings.Contains(text, `"decision"`)
}

// checkAnswer holds hookSpecificOutput to the shape of the event that it names.
func checkAnswer(root *doc.Node, event string) string {
	specific := root.Get("hookSpecificOutput")
	if _, reason := answerShape.check(root); reason != "" || specific == nil {
		return reason
	}
	name := specific.Get("hookEventName").Str()
	if _, known := profile.Event(name); !known {
		return fmt.Sprintf(`hookSpecificOutput needs "hookEventName": %q`, event)
	}
	expected, special := specificShapes[name]
	if !special {
		expected = contextShape
	}
	_, reason := expected.check(specific)
	if reason == "" && name == permissionRequest {
		_, reason = behaviourShape.check(specific.Get("decision"))
	}
	return reason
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
		a.context, a.halt = "", a.decision == "deny" && decision.Get("interrupt").True()
		return
	case postToolUse:
		a.output, a.mcpOutput = specific.Get("updatedToolOutput"), specific.Get("updatedMCPToolOutput")
	}
	if a.ownReason = a.reason; specific == nil {
		a.ownReason = root.Get("reason").Str()
	}
	if a.decision == "deny" {
		a.reason = cmp.Or(a.reason, root.Get("reason").Str())
	} else if root.Get("decision").Str() == "block" {
		a.mixed = a.decision != ""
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

// misnamed reports whether a wrong hookEventName is all that the program sees of the run. Another exit status comes first.
func (a answer) misnamed() bool {
	return a.fault == wrongEvent && (a.run.Exit == 0 || a.run.Exit == 2)
}

// grants reports whether the answer does more than refuse.
func (a answer) grants() bool {
	return a.decision != "deny" && (a.decision == "allow" || a.input != nil || a.context != "")
}
