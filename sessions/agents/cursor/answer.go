package cursor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// The decisions.
const (
	allow = "allow"
	ask   = "ask"
	deny  = "deny"
)

var fieldKinds = map[string]doc.Kind{
	permission: doc.String, userMessage: doc.String, agentMessage: doc.String, addedContext: doc.String, followup: doc.String,
	updatedInput: doc.Map, variables: doc.Map, proceed: doc.Bool,
}

// answer is what one hook said, in the fields that its event reads.
type answer struct {
	*hooks.Run
	fields   *doc.Node
	decision string
	foreign  bool // it was in a form whose effect is only assumed
}

func (a *answer) explain(effect hooks.Effect, basis hooks.Basis, why string) {
	if a.foreign {
		basis = hooks.Assumed
	}
	a.Explain(effect, basis, why)
}

func (a *answer) block(basis hooks.Basis, why string) {
	a.decision = deny
	a.explain(hooks.Blocked, basis, why)
}

func (a *answer) failClosed() bool { return a.Entry.Get("failClosed").True() && !imported(a.Hook) }

// goesOn is what happens at an event when no hook objects.
func goesOn(spec hooks.EventSpec) string {
	return cmp.Or(map[hooks.Moment]string{
		hooks.BeforeTool: "the call goes on", hooks.AfterTool: "the result stands",
		hooks.AtPrompt: "the prompt is sent", hooks.AtStop: "the agent stops",
	}[spec.Moment], "the session goes on")
}

// read works out one hook's answer, and explains it as if it were the only one.
func (a *Agent) read(run *hooks.Run, spec hooks.EventSpec) *answer {
	said := &answer{Run: run}
	// The table of results is written for permission hooks.
	sure, borrowed := hooks.Documented, a.borrowed
	if !reads(spec.Name, permission) {
		sure, borrowed = hooks.Assumed, hooks.Assumed
	}
	closed := said.failClosed() && spec.Blocks
	switch silent := strings.TrimSpace(run.Stdout) == ""; {
	case run.Exit == 2 && !run.TimedOut && spec.Blocks:
		a.exit2(said, spec, sure)
	case run.Exit == 2 && reads(spec.Name, followup):
		said.explain(hooks.Ignored, sure, "Exit 2 does not send the agent back; a followup_message on exit 0 would.")
	case run.Exit == 2:
		said.explain(hooks.Ignored, sure, fmt.Sprintf("Exit 2 has nothing to block on %s: %s, and the model hears nothing.", spec.Name, goesOn(spec)))
	case (run.Exit != 0 || run.TimedOut) && closed:
		said.block(sure, run.Trouble()+", and with failClosed a failure blocks.")
	case run.Exit != 0 || run.TimedOut:
		said.explain(hooks.Failed, sure, run.FailedOpen(goesOn(spec), spec.Blocks))
	case silent && closed && a.strictOutput:
		said.block(borrowed, "It printed nothing, and with failClosed that blocks: it has to answer every time.")
	case silent && closed:
		said.explain(hooks.Passed, hooks.Assumed, "Exit 0 with no output is no failure, even with failClosed: "+goesOn(spec)+".")
	case silent || outputs[spec.Name] == nil:
		said.explain(hooks.Passed, hooks.Documented, "Exit 0, no objection: "+goesOn(spec)+"."+run.Unheard())
	default:
		a.readOutput(said, spec)
	}
	return said
}

func (a *Agent) exit2(said *answer, spec hooks.EventSpec, basis hooks.Basis) {
	if spec.Name == beforePrompt {
		said.fields = doc.Object(userMessage, said.Stderr)
		said.block(basis, "Exit 2 rejects the prompt, and the model is never called."+said.Accident())
		return
	}
	said.fields = doc.Object(agentMessage, said.Stderr)
	if strings.TrimSpace(said.Stderr) == "" && strings.TrimSpace(said.Stdout) != "" {
		basis = hooks.Assumed // no source says whether stdout is read on exit 2
	}
	said.block(basis, "Exit 2 blocks the call, like a deny."+cmp.Or(said.Accident(), said.Reasonless()))
}

func (a *Agent) readOutput(said *answer, spec hooks.EventSpec) {
	root, _ := doc.ParseJSON([]byte(said.Stdout), doc.Strict)
	switch {
	case !root.Is(doc.Map):
	case said.Type == promptType:
		root, said.foreign = fromModel(root, spec.Name), true
	case a.readsClaude:
		root, said.foreign = fromClaude(root, spec.Name)
		documented := imported(said.Hook) && (spec.Name == preToolUse || reads(spec.Name, followup))
		said.foreign = said.foreign && !documented
	}
	if fault := misfit(root, spec.Name); fault != "" {
		switch {
		case a.strictOutput && reads(spec.Name, permission):
			said.block(hooks.Documented, fault+", and from a permission hook that blocks the call.")
		case said.failClosed() && spec.Blocks:
			said.block(hooks.Assumed, fault+", and with failClosed that blocks.")
		default:
			said.explain(hooks.Failed, hooks.Assumed, fault+", so it is not used: "+goesOn(spec)+".")
		}
		return
	}
	said.fields = doc.Object()
	for _, field := range outputs[spec.Name] {
		said.fields = said.fields.With(field, root.Get(field))
	}
	a.decide(said, spec, root)
}

// fromModel turns a prompt hook's {"ok", "reason"} into the refusal that its event has.
func fromModel(root *doc.Node, event string) *doc.Node {
	ok, reason := root.Get("ok"), root.Get("reason").Str()
	switch {
	case !ok.Is(doc.Bool):
		return nil
	case ok.True():
		return doc.Object(permission, allow)
	case reads(event, followup):
		return doc.Object(followup, reason)
	}
	return doc.Object(permission, deny, proceed, false, agentMessage, reason, userMessage, reason)
}

// misfit says how an output fails its event's schema, to begin a sentence, or is "".
func misfit(root *doc.Node, event string) string {
	if !root.Is(doc.Map) {
		return "Its output is not one JSON object of the right form"
	}
	for _, field := range outputs[event] {
		value, kind := root.Get(field), fieldKinds[field]
		switch {
		case value == nil || value.Is(doc.Null) || kind == "":
		case !value.Is(kind):
			return fmt.Sprintf("Its %s should be %s", field, kind)
		case field == permission && !slices.Contains([]string{allow, ask, deny}, value.Text):
			return "Its permission should be allow, deny or ask"
		}
	}
	return ""
}

func (a *Agent) decide(said *answer, spec hooks.EventSpec, root *doc.Node) {
	switch decision := said.fields.Get(permission).Str(); {
	case said.fields.Get(proceed).False():
		said.block(hooks.Documented, "Its continue: false rejects the prompt, and the model is never called.")
	case decision == deny:
		said.block(hooks.Documented, "Its deny blocks the call.")
	case decision == allow:
		said.decision = allow
		said.explain(hooks.Allowed, hooks.Documented, "It allows the call.")
	case decision == ask && (spec.Name == beforeShell || spec.Name == beforeMCP):
		said.decision = ask
		said.explain(hooks.Asked, hooks.Documented, "Its ask puts the call to the user.")
	case decision == ask && spec.Name == subagentStart:
		said.block(a.borrowed, "On subagentStart an ask counts as a deny.")
	case decision == ask:
		basis := hooks.Assumed
		if spec.Name == preToolUse {
			basis = a.borrowed
		}
		said.explain(hooks.Ignored, basis, "An ask is not enforced on "+spec.Name+": nobody is asked, and the call goes on.")
	case unread(root, spec.Name) != "" && said.Type != promptType:
		said.explain(hooks.Ignored, hooks.Assumed, fmt.Sprintf("%s does not read %s, only %s: %s.",
			spec.Name, unread(root, spec.Name), strings.Join(outputs[spec.Name], ", "), goesOn(spec)))
	case reads(spec.Name, permission):
		said.explain(hooks.Passed, hooks.Assumed, "Its JSON has no permission, so "+goesOn(spec)+".")
	default:
		said.explain(hooks.Passed, hooks.Documented, "Exit 0, no objection: "+goesOn(spec)+".")
	}
}

// unread names the first key of an output that the event has no use for.
func unread(root *doc.Node, event string) string {
	for _, m := range root.Fields() {
		if !reads(event, m.Key) && (m.Key != proceed || !m.Value.True()) {
			return m.Key
		}
	}
	return ""
}
