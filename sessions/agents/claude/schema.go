package claude

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"hooklab/sessions/doc"
)

// shape is what an object's keys must hold. Keys that it does not name are free.
type shape struct {
	kinds   map[string]doc.Kind
	choices map[string][]string
	texts   []string // lists that may hold only text
	needs   []string
}

var (
	settingsShape = shape{
		kinds: settingKinds, choices: settingChoices,
		texts: []string{"enabledMcpjsonServers", "disabledMcpjsonServers", "companyAnnouncements", "availableModels", "claudeMdExcludes"},
	}
	commandShape = shape{
		kinds: map[string]doc.Kind{"command": doc.String}, choices: map[string][]string{"type": {"command"}},
		needs: []string{"type", "command"},
	}
	innerShapes = map[string]shape{
		"statusLine": commandShape, "fileSuggestion": commandShape,
		"permissions": {
			kinds:   byName(map[doc.Kind]string{doc.List: "allow ask deny additionalDirectories"}),
			choices: map[string][]string{"defaultMode": {"default", "manual", "acceptEdits", "auto", "plan", "dontAsk", "bypassPermissions"}},
		},
	}
	handlerShape = shape{
		kinds: byName(map[doc.Kind]string{
			doc.Number: "timeout", doc.String: "if statusMessage", doc.List: "args", doc.Bool: "async asyncRewake once",
		}),
		choices: map[string][]string{"shell": {"bash", "powershell"}, "onFailure": {"continue", "block"}},
		texts:   []string{"args"},
	}
	// handlerNeeds are the keys that each type of handler must have.
	handlerNeeds = map[string][]string{
		"command": {"command"}, "prompt": {"prompt"}, "agent": {"prompt"}, "http": {"url"}, "mcp_tool": {"server", "tool"},
	}
)

// check finds the first mistake in an object. An absent object has none.
func (s shape) check(object *doc.Node) (line int, reason string) {
	for _, m := range object.Fields() {
		kind, typed := s.kinds[m.Key]
		choices, limited := s.choices[m.Key]
		switch {
		case typed && !m.Value.Is(kind):
			return m.Line, fmt.Sprintf("%q should be %s, not %s", m.Key, kind, m.Value.Kind)
		case limited && !slices.Contains(choices, m.Value.Str()):
			return m.Line, fmt.Sprintf("%q can only be %s, not %s", m.Key, strings.Join(choices, " or "), m.Value.JSON())
		case slices.Contains(s.texts, m.Key) && len(m.Value.Strings()) < len(m.Value.Items):
			return m.Line, fmt.Sprintf("%q should hold only text", m.Key)
		}
	}
	for _, key := range s.needs {
		if object != nil && object.Get(key) == nil {
			return object.Line, fmt.Sprintf("%q is missing", key)
		}
	}
	return 0, ""
}

// checkSettings finds a setting, other than a hook, that costs the whole file.
func checkSettings(root *doc.Node) (line int, reason string) {
	if line, reason = settingsShape.check(root); reason != "" {
		return line, reason
	}
	for _, m := range root.Fields() {
		if line, reason = innerShapes[m.Key].check(m.Value); reason != "" {
			return line, "in " + m.Key + ", " + reason
		}
		switch n := m.Value.Float(); {
		case m.Key == "cleanupPeriodDays" && (n < 1 || n != math.Trunc(n)):
			return m.Line, `"cleanupPeriodDays" should be a whole number, 1 or more`
		case m.Key == "attribution" && !m.Value.Is(doc.Map) && !m.Value.Is(doc.Bool):
			return m.Line, `"attribution" should be an object, true or false`
		}
	}
	return 0, ""
}

func checkHandler(handler *doc.Node) string {
	kind := handler.Get("type")
	needs, known := handlerNeeds[kind.Str()]
	if kind == nil {
		return `a handler needs a "type"`
	} else if !known {
		return "there is no handler type " + kind.JSON()
	}
	for _, key := range needs {
		if !handler.Get(key).Is(doc.String) {
			return fmt.Sprintf("a handler of type %s needs %q as text", kind.Text, key)
		}
	}
	if _, reason := handlerShape.check(handler); reason != "" {
		return reason
	}
	if handler.Get("timeout") != nil && handler.Get("timeout").Float() <= 0 {
		return `"timeout" should be more than zero`
	}
	if address, err := url.Parse(handler.Get("url").Str()); kind.Text == "http" && (err != nil || !address.IsAbs()) {
		return `"url" should be a full address`
	}
	return ""
}

// guards reports whether an event's hooks may be all that stands behind the file's permissions.
// The program would rather skip such a file than load it without them.
func guards(event string) bool { return event == preToolUse || event == permissionRequest }

// strayGuard finds a guarding event anywhere but directly under "hooks".
func strayGuard(node *doc.Node, path string) (doc.Member, bool) {
	for _, m := range node.Fields() {
		empty := m.Value.Is(doc.Null) || m.Value.Is(doc.List) && len(m.Value.Items) == 0
		if guards(m.Key) && !empty && path != "/hooks" && path != "/env" {
			return m, true
		}
		if stray, found := strayGuard(m.Value, path+"/"+m.Key); found {
			return stray, true
		}
	}
	for _, item := range node.Elements() {
		if stray, found := strayGuard(item, path+"/"); found {
			return stray, true
		}
	}
	return doc.Member{}, false
}
