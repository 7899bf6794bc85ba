package cursor

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const claudeUserScope = "claude-user"

var (
	claudeEvents = map[string]string{
		"SessionStart": sessionStart, "UserPromptSubmit": beforePrompt, "PreToolUse": preToolUse, "PostToolUse": postToolUse,
		"Stop": stop, "SubagentStop": subagentStop, "PreCompact": preCompact, "SessionEnd": sessionEnd,
	}
	claudeTools    = map[string]string{"Bash": shellTool, "Edit": writeTool}
	claudeToolName = regexp.MustCompile(`\b(Bash|Edit)\b`)
	plainList      = regexp.MustCompile(`^[\w|]+$`)
	claudeFields   = [][2]string{
		{"permissionDecision", permission},
		{"permissionDecisionReason", userMessage},
		{"updatedInput", updatedInput},
		{"additionalContext", addedContext},
	}
)

// claudeSources run in the project's root, as they would in Claude Code. That is assumed.
func claudeSources(site workspace.Site, root string) []hooks.Source {
	return []hooks.Source{
		source("claude-local", filepath.Join(root, ".claude/settings.local.json"), root, readClaude),
		source("claude-project", filepath.Join(root, ".claude/settings.json"), root, readClaude),
		source(claudeUserScope, filepath.Join(site.Home, ".claude/settings.json"), root, readClaude),
	}
}

// imported reports whether a hook came from Claude Code's settings, the only files with groups.
func imported(hook hooks.Hook) bool { return hook.Group != nil }

// readClaude loads Claude Code's settings under Cursor's names.
func readClaude(c *hooks.Config, file hooks.File) {
	for _, event := range file.Root.Get("hooks").Fields() {
		name := claudeEvents[event.Key]
		if name == "" {
			c.Drop(file.At(event.Line), hooks.UnknownEvent, hooks.Documented,
				"Cursor does not take "+event.Key+" hooks from Claude Code's settings.",
				"If Cursor has such an event, add the hook to .cursor/hooks.json.")
			continue
		}
		loaded, mistakes := hooks.ReadGroups(file.Place, event, checkHandler)
		c.DropMistakes(file.Place, hooks.Assumed, hooks.EntrySkipped, mistakes...)
		for _, hook := range loaded {
			if hook.Matcher == "Glob" {
				c.Drop(hook.Place, hooks.BadShape, hooks.Documented,
					"Cursor has no Glob tool to match.", "Match Grep, or keep the hook for Claude Code alone.")
				continue
			}
			hook.Event, hook.Dir = name, file.Dir
			hook.Matcher = renameTools(hook.Matcher)
			c.Hooks = append(c.Hooks, hook)
		}
	}
}

// renameTools gives a matcher Cursor's names. Edit and Write become one tool, which a plain list names once.
func renameTools(matcher string) string {
	matcher = claudeToolName.ReplaceAllStringFunc(matcher, func(tool string) string { return claudeTools[tool] })
	if !plainList.MatchString(matcher) {
		return matcher
	}
	var names []string
	for name := range strings.SplitSeq(matcher, "|") {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

func checkHandler(handler *doc.Node) string {
	reason, _ := checkEntry(handler)
	return reason
}

// fromClaude adds Cursor's names for the fields of an answer in Claude Code's form, and reports whether it had any.
func fromClaude(root *doc.Node, event string) (*doc.Node, bool) {
	renamed := doc.Object()
	for _, names := range claudeFields {
		if value := root.Get("hookSpecificOutput", names[0]); value != nil {
			renamed = renamed.With(names[1], value)
		}
	}
	for _, answer := range []*doc.Node{root, root.Get("hookSpecificOutput")} {
		reason := answer.Get("reason").Str()
		if answer.Get("decision").Str() == "block" && reads(event, followup) && strings.TrimSpace(reason) != "" {
			renamed = renamed.With(followup, reason)
		}
	}
	return renamed.Merge(root), len(renamed.Members) > 0
}
