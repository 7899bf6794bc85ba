package doctor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

var (
	// A hole that is a whole value, outside any quotes.
	bareHole   = regexp.MustCompile(`("\s*:\s*)` + script.Hole + `(\s*[,}])`)
	answerLike = regexp.MustCompile(`(?i)\{\s*["']?(decision|permission|hookSpecific|systemMessage|additionalContext|followup|continue)`)
	verdictKey = regexp.MustCompile(`(?i)^(.*decision|permission|behavior|action|result|status|verdict)$`)
	noValue    = regexp.MustCompile(`(?i)^(deny|denied|block|blocked|reject|rejected|refuse)$`)
	wordsKey   = regexp.MustCompile(`(?i)reason|message|context|feedback`)
	specific   = regexp.MustCompile(`(\\?["']?)hookSpecificOutput\\?["']?\s*:\s*\{(\s*)`)
)

// answer is the JSON object that a print writes, with a sound value for each one that is computed, or nil.
func (p *parsedHook) answer(out script.Print) *doc.Node {
	return p.fill(parse(bareHole.ReplaceAllString(out.Text, `$1"`+script.Hole+`"$2`)))
}

// parse is nil for a text that is not a JSON object.
func parse(text string) *doc.Node {
	if root, _ := doc.ParseJSON([]byte(text), doc.Strict); root.Is(doc.Map) {
		return root
	}
	return nil
}

func (p *parsedHook) fill(object *doc.Node) *doc.Node {
	sound := map[string]any{
		"hookEventName": p.event.Name, "permissionDecision": "deny", "permission": "deny", "behavior": "deny", "decision": "block",
		"continue": true, "suppressOutput": true, "updatedInput": doc.Object(), "updated_input": doc.Object(), "env": doc.Object(),
	}
	for _, m := range object.Fields() {
		switch value, known := sound[m.Key]; {
		case m.Value.Is(doc.Map):
			object = object.With(m.Key, p.fill(m.Value))
		case m.Value.Str() != script.Hole:
		case known:
			object = object.With(m.Key, value)
		case !wordsKey.MatchString(m.Key):
			object = object.Without(m.Key)
		}
	}
	return object
}

// objects reports whether an answer means no, in any agent's words or in invented ones.
func objects(answer *doc.Node) bool {
	return slices.ContainsFunc(answer.Fields(), func(m doc.Member) bool {
		return verdictKey.MatchString(m.Key) && noValue.MatchString(m.Value.Str()) || noValue.MatchString(m.Key) && m.Value.True() ||
			slices.Contains([]string{"allow", "allowed", "approve", "continue"}, m.Key) && m.Value.False() ||
			strings.HasPrefix(bare(m.Key), "followup") && m.Value.Str() != "" || objects(m.Value)
	})
}

// reasonIn is the words that an answer carries.
func reasonIn(answer *doc.Node) (text string) {
	for _, m := range answer.Fields() {
		if text += reasonIn(m.Value); wordsKey.MatchString(m.Key) {
			text += m.Value.Str()
		}
	}
	return text
}

// badAnswer judges the answers that are spelt out, unless the hook may pick among them by event or agent.
func badAnswer(p *parsedHook) {
	for s, out := range each(p, prints) {
		answer := p.answer(out)
		if exit, _ := s.ExitAfter(out); answer == nil || out.Stderr || exit.Status != 0 || p.adapts() {
			continue
		}
		if severity, message, advice := p.answerFault(answer); severity == Error || severity == Warning {
			advice, edit := p.nameEvent(s, out, advice)
			p.report(s, out.Start, severity, "%s", message).fix(advice, edit)
		}
	}
}

// answerFault says what is wrong with printing an answer and exiting 0. The severity is "" if nothing is.
func (p *parsedHook) answerFault(answer *doc.Node) (severity Severity, message, advice string) {
	result, means := proc.Result{Stdout: answer.JSON()}, objects(answer)
	run := p.ask(result)
	advice = "Use the keys that " + p.profile.Name + " reads on " + p.event.Name + "."
	if means && p.ask(proc.Result{Stdout: p.facts.Refusal}).Effect == hooks.Blocked {
		advice += " A refusal is " + p.facts.Refusal
	}
	switch {
	case means && (!speaks(run) || run.Effect == hooks.Halted && p.watches() && !p.denies(result)):
		return Error, p.profile.Name + " does not take this as an objection. " + run.Why, advice
	case run.Effect == hooks.Failed, !means && run.Effect == hooks.Blocked && p.guards() && !strings.Contains(result.Stdout, `"ask"`):
		return Error, run.Why, advice
	case run.Heard == hooks.Nobody && strings.Contains(strings.ToLower(result.Stdout), `context"`) && reasonIn(answer) != "":
		return Warning, "Nobody gets the words in this answer. " + run.Why, advice
	case run.Effect == hooks.Ignored:
		return Note, run.Why, advice
	}
	return "", "", ""
}

// nameEvent offers to add hookEventName in place of some advice, if that is all that an answer lacks.
func (p *parsedHook) nameEvent(s *source, out script.Print, advice string) (string, Edit) {
	const key = "hookSpecificOutput"
	rejected := func(answer *doc.Node) bool { return p.ask(proc.Result{Stdout: answer.JSON()}).Effect == hooks.Failed }
	answer, literal := p.answer(out), s.spelling(out.Literal)
	at := specific.FindStringSubmatchIndex(literal)
	if at == nil || answer.Get(key, "hookEventName") != nil || !rejected(answer) || rejected(answer.With(key, answer.Get(key).With("hookEventName", p.event.Name))) {
		return advice, Edit{}
	}
	quote, gap, end := literal[at[2]:at[3]], cmp.Or(literal[at[4]:at[5]], " "), out.Literal.Start+at[1]
	added := quote + "hookEventName" + quote + ": " + cmp.Or(quote, `"`) + p.event.Name + cmp.Or(quote, `"`) + "," + gap
	return `Add "hookEventName": "` + p.event.Name + `" inside ` + key + ".", p.patch(s, script.Span{Start: end, End: end}, added)
}

// adapts reports whether the hook looks at which event or agent it serves.
func (p *parsedHook) adapts() bool {
	return p.names(p.profile.Keys.Event) || slices.ContainsFunc(agents.IDs(), func(id string) bool {
		return id != p.profile.ID && p.matches(regexp.MustCompile(`(?i)\b(if|case)\b.*`+id))
	})
}
