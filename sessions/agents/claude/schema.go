package claude

import (
	"fmt"
	"slices"

	"hooklab/sessions/doc"
)

// settingKinds are the types of well-known settings. One of the wrong type costs the whole file.
var settingKinds = map[string]doc.Kind{
	"hooks": doc.Map, "permissions": doc.Map, "env": doc.Map, "statusLine": doc.Map, "sandbox": doc.Map, "enabledPlugins": doc.Map,
	"attribution": doc.Map, "model": doc.String, "apiKeyHelper": doc.String, "outputStyle": doc.String, "language": doc.String,
	"cleanupPeriodDays": doc.Number, "disableAllHooks": doc.Bool, "includeCoAuthoredBy": doc.Bool, "alwaysThinkingEnabled": doc.Bool,
	"enableAllProjectMcpServers": doc.Bool, "respectGitignore": doc.Bool, "spinnerTipsEnabled": doc.Bool,
	"enabledMcpjsonServers": doc.List, "disabledMcpjsonServers": doc.List, "companyAnnouncements": doc.List,
}

var permissionKinds = map[string]doc.Kind{
	"allow": doc.List, "ask": doc.List, "deny": doc.List, "additionalDirectories": doc.List, "defaultMode": doc.String,
}

var handlerKinds = map[string]doc.Kind{
	"timeout": doc.Number, "if": doc.String, "args": doc.List, "async": doc.Bool, "asyncRewake": doc.Bool,
	"once": doc.Bool, "statusMessage": doc.String, "shell": doc.String, "onFailure": doc.String,
}

// handlerNeeds is the key that each type of handler must have.
var handlerNeeds = map[string]string{"command": "command", "prompt": "prompt", "agent": "prompt", "http": "url", "mcp_tool": "tool"}

func checkTypes(root *doc.Node) (line int, reason string) {
	if line, reason = checkKinds(root, settingKinds); reason != "" {
		return line, reason
	}
	return checkKinds(root.Get("permissions"), permissionKinds)
}

func checkKinds(object *doc.Node, kinds map[string]doc.Kind) (line int, reason string) {
	for _, m := range object.Fields() {
		if kind, known := kinds[m.Key]; known && !m.Value.Is(kind) {
			return m.Line, fmt.Sprintf("%q should be %s, not %s", m.Key, kind, m.Value.Kind)
		}
	}
	return 0, ""
}

func checkHandler(handler *doc.Node) string {
	kind := handler.Get("type")
	needs, known := handlerNeeds[kind.Str()]
	_, wrongKind := checkKinds(handler, handlerKinds)
	switch {
	case kind == nil:
		return `a handler needs a "type"`
	case !known:
		return "there is no handler type " + kind.JSON()
	case !handler.Get(needs).Is(doc.String):
		return fmt.Sprintf("a handler of type %s needs %q as text", kind.Text, needs)
	case wrongKind != "":
		return wrongKind
	case handler.Get("timeout") != nil && handler.Get("timeout").Float() <= 0:
		return `"timeout" should be more than zero`
	case !absentOrAmong(handler.Get("shell"), "bash", "powershell"):
		return `"shell" should be bash or powershell`
	}
	return ""
}

func absentOrAmong(value *doc.Node, allowed ...string) bool {
	return value == nil || value.Is(doc.String) && slices.Contains(allowed, value.Text)
}
