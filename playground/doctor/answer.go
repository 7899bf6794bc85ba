package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks/script"
)

var (
	// A hole that is a whole value, outside any quotes.
	bareHole   = regexp.MustCompile(`("\s*:\s*)` + script.Hole + `(\s*[,}])`)
	quotedText = regexp.MustCompile(`"[^"]*"`)
	answerKey  = regexp.MustCompile(`(?i)decision|permission|hookSpecific|context|followup|continue`)
	verdictKey = regexp.MustCompile(`(?i)^(.*decision|permission|behavior|action|result|status|verdict)$`)
	noValue    = regexp.MustCompile(`(?i)^(deny|denied|block|blocked|reject|rejected|refuse)$`)
	wordsKey   = regexp.MustCompile(`(?i)reason|message|context|feedback`)
	specific   = regexp.MustCompile(`(\\?["']?)hookSpecificOutput\\?["']?\s*:\s*\{(\s*)`)
)

// answer is the JSON object that a print writes, with a sound value for each one that is computed, or nil.
func (p *parsedHook) answer(out script.Print) *doc.Node {
	root, _ := doc.ParseJSON([]byte(bareHole.ReplaceAllString(out.Text, `$1"`+script.Hole+`"$2`)), doc.Strict)
	if !root.Is(doc.Map) {
		return nil
	}
	return p.fill(root)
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
