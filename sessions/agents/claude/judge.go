package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// judge applies one event's answers to an outcome.
type judge struct {
	*session
	hooks.Occurrence
	out   *hooks.Outcome
	call  hooks.Call
	label string
	// respelt says that the model's path needed tidying, which changes some messages.
	respelt bool

	decision  hooks.Decision
	output    *doc.Node // in place of the tool's
	refusal   *refusal
	rewrite   *answer
	strongest string // of the decisions so far
	// pooled is the context of an event that sends all its hooks' as one message.
	pooled []string
	// reminders and feedback are the two kinds of message with which a Stop hook sends the model back.
	reminders, feedback []string
	batchReason         string // why a PostToolBatch hook ends the turn
}

func (s *session) judge(o hooks.Occurrence, out *hooks.Outcome) *judge {
	path := func(call hooks.Call) string { return call.Input.Get("file_path").Str() }
	return &judge{
		session: s, Occurrence: o, out: out, call: sentCall(o), label: label(o.Name, o.Event.Subject),
		respelt: path(s.Receive(o.Given)) != path(o.Given),
	}
}

// label is how Claude Code names an event in its messages.
func label(event, subject string) string {
	if subject == "" || event == subagentStop {
		return event
	}
	return event + ":" + subject
}

// Decode implements hooks.Rules. What an answer does depends on those that ended before it, so the rest is left to Combine.
func (s *session) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	s.spend(run)
	j := s.judge(o, nil)
	return hooks.Answer{Run: run, Final: j.whyFinal(j.read(run)) != ""}
}

// Combine implements hooks.Rules. It reads the answers in the order in which the hooks ended: of two alike, the last counts.
func (s *session) Combine(o hooks.Occurrence, given []hooks.Answer, out *hooks.Outcome) hooks.Decision {
	j := s.judge(o, out)
	slices.SortStableFunc(given, func(a, b hooks.Answer) int { return a.Process.Finished.Compare(b.Process.Finished) })
	var answers []answer
	for _, next := range given {
		a := j.read(next.Run)
		answers = append(answers, j.apply(a))
		if why := j.whyFinal(a); why != "" {
			j.explainUnread(answers, why)
			break
		}
	}
	j.send()
	if r := j.refusal; r != nil {
		out.Refuse(r.reason)
		out.Hear(r.run, r.words)
		j.overrule(answers)
		j.decision = hooks.Decision{}
	}
	for _, a := range answers {
		if j.halts(a) {
			j.halt(a)
		}
	}
	if name, _ := slashCommand(o.Text); o.Name == promptExpansion && !out.Denied {
		s.useSkill(name)
	}
	if j.output != nil {
		out.Told = shown(j.call, j.output, out.Told)
	}
	if o.Moment == hooks.AtStop {
		j.decision.SendBackLimit = s.maxStopBlocks()
	}
	return j.decision
}

// maxStopBlocks is how many times in a row a Stop hook is obeyed.
func (s *session) maxStopBlocks() int {
	if limit, _ := strconv.Atoi(s.env().Get("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP")); limit > 0 {
		return limit
	}
	return 8
}

func (j *judge) explainUnread(read []answer, why string) {
	for _, run := range j.Event.Runs {
		if run.Fired && !run.Async && !slices.ContainsFunc(read, func(a answer) bool { return a.run == run }) {
			j.explain(run, hooks.Ignored, why+" Claude Code does not wait for this hook, or read its answer.")
		}
	}
}

// whyFinal says why an answer is the last that the event reads, or "".
func (j *judge) whyFinal(a answer) string {
	switch r := j.refusalIn(a); {
	case j.Name == postToolUse && a.halt:
		return "Another hook had already ended the run."
	case j.Name == userPromptSubmit && (a.halt || r != nil):
		return "Another hook had already rejected the prompt."
	case j.Name == permissionRequest && (r == nil && a.decision == "allow" || r != nil && !r.byExit):
		return "On PermissionRequest the first decision counts, and another hook had already given one."
	}
	return ""
}

// apply does what one answer asks, and returns as much of it as counts.
func (j *judge) apply(a answer) answer {
	j.passed(a)
	r := j.refusalIn(a)
	if r != nil && r.replaces {
		j.misnamed[identity(a.run)] = j.misnamed[identity(a.run)] || a.misnamed()
		a = answer{run: a.run, json: true, halt: a.halt, haltWhy: a.haltWhy} // json, so that its stdout is not context either
	}
	if j.halts(a) {
		if j.noteHalt(a); j.Name == postToolUse || j.Name == userPromptSubmit {
			return a // not even the rest of this answer is read
		}
	}
	j.output = cmp.Or(a.output, j.output)
	if r == nil {
		j.inform(a)
		j.grant(a)
		return a
	}
	if j.Name == userPromptSubmit { // a rejected prompt takes all context with it
		j.out.Forget()
		a.context = ""
	}
	j.refuse(r)
	if j.Name == preToolUse {
		j.strongest = "deny"
	}
	if a.decision == "" && a.input != nil {
		j.refusesRewrite(a)
	}
	effect, why := a.run.Effect, a.run.Why
	j.inform(a)
	j.explain(a.run, effect, why)
	return a
}

func (j *judge) explain(run *hooks.Run, effect hooks.Effect, why string) {
	if j.Subagent != nil {
		why = strings.ReplaceAll(why, "he model", "he subagent")
	}
	run.Explain(effect, j.Basis, why)
}

// passed explains a run as if it changed nothing. A later finding replaces that.
func (j *judge) passed(a answer) {
	switch run := a.run; {
	case a.misnamed() && run.Exit == 2:
		j.explain(run, hooks.Failed,
			fmt.Sprintf("Its JSON is rejected, and the exit 2 is lost with it, so %s: %s.", hooks.GoesOn(j.Moment), a.rejected))
	case a.rejected != "":
		j.explain(run, hooks.Failed, fmt.Sprintf("Its JSON is rejected, so %s: %s.", hooks.GoesOn(j.Moment), a.rejected))
	case a.failed():
		j.explain(run, hooks.Failed, run.FailedOpen(hooks.GoesOn(j.Moment), j.Blocks))
	case a.useless != "":
		j.explain(run, hooks.Ignored, hooks.NoEffect(hooks.GoesOn(j.Moment), a.useless))
	case a.json:
		j.explain(run, hooks.Passed, fmt.Sprintf("Its JSON raises no objection: %s.", hooks.GoesOn(j.Moment)))
	default:
		j.explain(run, hooks.Passed, run.NoObjection(hooks.GoesOn(j.Moment)))
	}
}

// suspect reports whether a child that held stdout open could have changed a granting answer.
func (j *judge) suspect(a answer) bool {
	return j.Name == preToolUse && a.run.Process.HeldOpen && a.grants()
}

// strength orders the decisions on a call. A weaker one that comes later is dropped, and its rewrite with it.
var strength = map[string]int{"allow": 1, "ask": 2, "defer": 2, "deny": 3}

// grant applies an answer that holds no refusal.
func (j *judge) grant(a answer) {
	if a.output != nil {
		j.explain(a.run, hooks.Rewrote, "Its updatedToolOutput replaces what the model reads.")
	}
	if a.decision != "" && strength[a.decision] < strength[j.strongest] {
		j.explain(a.run, hooks.Ignored,
			fmt.Sprintf("Another hook had already answered %s, and that beats %s.", j.strongest, a.decision))
		return
	}
	j.strongest = cmp.Or(a.decision, j.strongest)
	switch a.decision {
	case "allow":
		j.decision.Allow = true
		j.explain(a.run, hooks.Allowed,
			"It allows the call, which skips the permission check. Only a deny rule or another hook can still refuse.")
	case "defer":
		j.decision.Skip = true
		j.explain(a.run, hooks.Halted,
			"It defers the call: a headless run ends here, to be resumed later, and the tool does not run.")
		return
	case "ask":
		if j.decision.Ask == nil || j.respelt {
			j.decision.Ask = &hooks.Answer{Run: a.run, Reason: hooks.Message{Words: a.reason}}
		}
		j.explain(a.run, hooks.Asked,
			"It asks for the user's approval. In a headless run nobody can answer, so that is a refusal.")
	}
	if a.input != nil && !j.refusesRewrite(a) {
		j.takeRewrite(a)
	}
}

// takeRewrite makes an answer's input the call's, unless an earlier one outranks it.
func (j *judge) takeRewrite(a answer) {
	switch {
	case j.rewrite == nil:
	case j.respelt && a.decision == "" && j.rewrite.decision != "":
		j.explain(a.run, hooks.Ignored, "Another hook rewrote the input too, and gave a decision with it, so that one counts.")
		return
	default:
		j.explain(j.rewrite.run, hooks.Ignored, "Another hook rewrote the input too, and finished later, so that one counts.")
	}
	j.decision.Input, j.rewrite = a.input, &a
	if a.decision != "ask" {
		j.explain(a.run, hooks.Rewrote, "Its updatedInput replaces the whole input of the call.")
	}
}

// refusesRewrite checks a rewrite as it arrives, which the program does only if the model's path needed tidying.
// Otherwise it checks the one that counts, at the end.
func (j *judge) refusesRewrite(a answer) bool {
	told := badRewrite(preToolUse, hooks.Call{Tool: j.call.Tool, Input: a.input}, a.run)
	if !j.respelt || j.Name != preToolUse || told == "" {
		return false
	}
	j.refuse(&refusal{
		run: a.run, how: "Its updatedInput", reason: told, bare: true,
		more: " It replaces the whole input, and leaves out a required field.",
	})
	return true
}

// badRewrite is what the model is told if a hook's input lacks a required key, or "". The hook may be nil.
func badRewrite(event string, call hooks.Call, by *hooks.Run) string {
	issues := missingKeys(call)
	if len(issues) == 0 {
		return ""
	}
	if event += " hook"; by != nil && by.PluginID != "" {
		name, _, _ := strings.Cut(by.PluginID, "@")
		event += " (plugin:" + name + ")"
	}
	return fmt.Sprintf("%s for %s returned updatedInput that failed schema validation: %s\n"+
		"The tool input from the model was valid; the hook's rewrite of it was not.", event, call.Tool, inputError(call, issues))
}

// overrule explains the answers that a refusal has beaten, a deferral among them.
func (j *judge) overrule(answers []answer) {
	for _, a := range answers {
		if slices.Contains([]hooks.Effect{hooks.Allowed, hooks.Asked, hooks.Rewrote, hooks.Halted}, a.run.Effect) {
			j.explain(a.run, hooks.Ignored, hooks.Overruled)
		}
	}
}
