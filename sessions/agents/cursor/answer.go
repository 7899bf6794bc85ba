package cursor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const allow, ask, deny = hooks.Allow, hooks.Ask, hooks.Deny

var fieldKinds = map[string]doc.Kind{
	permission: doc.String, userMessage: doc.String, agentMessage: doc.String, addedContext: doc.String, followup: doc.String,
	updatedInput: doc.Map, variables: doc.Map, proceed: doc.Bool,
}

// explain weakens the basis for an answer in a form whose effect is only assumed.
func explain(said *hooks.Answer, effect hooks.Effect, basis hooks.Basis, why string) {
	if said.Assumed {
		basis = hooks.Assumed
	}
	said.Explain(effect, basis, why)
}

func block(said *hooks.Answer, basis hooks.Basis, why string) {
	said.Verdict = deny
	explain(said, hooks.Blocked, basis, why)
}

func failClosed(said *hooks.Answer) bool {
	return said.Entry.Get("failClosed").True() && !imported(said.Hook)
}

// goesOn is hooks.GoesOn, less any claim that the model hears nothing: here a message can come with no verdict.
func goesOn(spec hooks.EventSpec) string {
	result, _, _ := strings.Cut(hooks.GoesOn(spec.Moment), ",")
	return result
}

// Decode implements hooks.Rules. The answer's JSON has only the fields that the event reads.
func (s *session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	return *s.agent.read(run, o.EventSpec)
}

// read works out one hook's answer, and explains it as if it were the only one.
func (a *Agent) read(run *hooks.Run, spec hooks.EventSpec) *hooks.Answer {
	said := &hooks.Answer{Run: run}
	// The table of results is written for permission hooks.
	sure, borrowed := hooks.Documented, a.borrowed
	if !reads(spec.Name, permission) {
		sure, borrowed = hooks.Assumed, hooks.Assumed
	}
	closed := failClosed(said) && spec.Blocks
	switch silent := strings.TrimSpace(run.Stdout) == ""; {
	case run.Exit == 2 && !run.TimedOut && spec.Blocks:
		a.exit2(said, spec, sure)
	case run.Exit == 2 && reads(spec.Name, followup):
		explain(said, hooks.Ignored, sure, "Exit 2 does not send the agent back; a followup_message on exit 0 would.")
	case run.Exit == 2:
		explain(said, hooks.Ignored, sure,
			fmt.Sprintf("Exit 2 has nothing to block on %s: %s, and the model hears nothing.", spec.Name, goesOn(spec)))
	case (run.Exit != 0 || run.TimedOut) && closed:
		block(said, sure, run.Trouble()+", and with failClosed a failure blocks.")
	case run.Exit != 0 || run.TimedOut:
		explain(said, hooks.Failed, sure, run.FailedOpen(goesOn(spec), spec.Blocks))
	case silent && closed && a.strictOutput:
		block(said, borrowed, "It printed nothing, and with failClosed that blocks: it has to answer every time.")
	case silent && closed:
		explain(said, hooks.Passed, hooks.Assumed, "Exit 0 with no output is no failure, even with failClosed: "+goesOn(spec)+".")
	case silent || outputs[spec.Name] == nil:
		explain(said, hooks.Passed, hooks.Documented, run.NoObjection(goesOn(spec)))
	default:
		a.readOutput(said, spec)
	}
	return said
}

func (a *Agent) exit2(said *hooks.Answer, spec hooks.EventSpec, basis hooks.Basis) {
	if spec.Name == beforePrompt {
		said.JSON = doc.Object(userMessage, said.Stderr)
		block(said, basis, "Exit 2 rejects the prompt, and the model is never called."+said.Accident())
		return
	}
	said.JSON = doc.Object(agentMessage, said.Stderr)
	if strings.TrimSpace(said.Stderr) == "" && strings.TrimSpace(said.Stdout) != "" {
		basis = hooks.Assumed // no source says whether stdout is read on exit 2
	}
	block(said, basis, "Exit 2 blocks the call, like a deny."+cmp.Or(said.Accident(), said.Reasonless()))
}

func (a *Agent) readOutput(said *hooks.Answer, spec hooks.EventSpec) {
	root, _ := doc.ParseJSON([]byte(said.Stdout), doc.Strict)
	switch {
	case !root.Is(doc.Map):
	case said.Type == hooks.PromptType:
		root, said.Assumed = fromModel(root, spec.Name), true
	case a.readsClaude:
		root, said.Assumed = fromClaude(root, spec.Name)
		documented := imported(said.Hook) && (spec.Name == preToolUse || reads(spec.Name, followup))
		said.Assumed = said.Assumed && !documented
	}
	if fault := misfit(root, spec.Name); fault != "" {
		switch {
		case a.strictOutput && reads(spec.Name, permission):
			block(said, hooks.Documented, fault+", and from a permission hook that blocks the call.")
		case failClosed(said) && spec.Blocks:
			block(said, hooks.Assumed, fault+", and with failClosed that blocks.")
		default:
			explain(said, hooks.Failed, hooks.Assumed, fault+", so it is not used: "+goesOn(spec)+".")
		}
		return
	}
	said.JSON = doc.Object()
	for _, field := range outputs[spec.Name] {
		said.JSON = said.JSON.With(field, root.Get(field))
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
		case !value.Given() || kind == "":
		case !value.Is(kind):
			return fmt.Sprintf("Its %s should be %s", field, kind)
		case field == permission && !slices.Contains([]hooks.Verdict{allow, ask, deny}, hooks.Verdict(value.Text)):
			return "Its permission should be allow, deny or ask"
		}
	}
	return ""
}

func (a *Agent) decide(said *hooks.Answer, spec hooks.EventSpec, root *doc.Node) {
	switch decision := hooks.Verdict(said.JSON.Get(permission).Str()); {
	case said.JSON.Get(proceed).False():
		block(said, hooks.Documented, "Its continue: false rejects the prompt, and the model is never called.")
	case decision == deny:
		block(said, hooks.Documented, "Its deny blocks the call.")
	case decision == allow:
		said.Verdict = allow
		explain(said, hooks.Allowed, hooks.Documented, "It allows the call.")
	case decision == ask && (spec.Name == beforeShell || spec.Name == beforeMCP):
		said.Verdict = ask
		explain(said, hooks.Asked, hooks.Documented, "Its ask puts the call to the user.")
	case decision == ask && spec.Name == subagentStart:
		block(said, a.borrowed, "On subagentStart an ask counts as a deny.")
	case decision == ask:
		basis := hooks.Assumed
		if spec.Name == preToolUse {
			basis = a.borrowed
		}
		explain(said, hooks.Ignored, basis, "An ask is not enforced on "+spec.Name+": nobody is asked, and the call goes on.")
	case unread(root, spec.Name) != "" && said.Type != hooks.PromptType:
		explain(said, hooks.Ignored, hooks.Assumed, fmt.Sprintf("%s does not read %s, only %s: %s.",
			spec.Name, unread(root, spec.Name), strings.Join(outputs[spec.Name], ", "), goesOn(spec)))
	case reads(spec.Name, permission):
		explain(said, hooks.Passed, hooks.Assumed, "Its JSON has no permission, so "+goesOn(spec)+".")
	default:
		explain(said, hooks.Passed, hooks.Documented, "Exit 0, no objection: "+goesOn(spec)+".")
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
