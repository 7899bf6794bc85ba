package claude

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts {
	return hooks.Facts{
		FollowsCd: true, LoopField: "stop_hook_active", Inert: inert,
		Subjects: map[string][]string{
			sessionStart: {"startup", "resume", "clear", "compact", "fork"},
			preCompact:   {"manual", "auto"},
			postCompact:  {"manual", "auto"},
		},
		Tools: strings.Fields(`Task MultiEdit NotebookRead LS BashOutput KillShell SlashCommand PowerShell LSP Monitor SendMessage
			TaskCreate TaskUpdate TaskGet TaskList TaskOutput TaskStop TeamCreate TeamDelete EnterWorktree ExitWorktree`),
		Fields:      strings.Fields("agent_id agent_type agent_transcript_path model mcp_server permission_mode title"),
		Variables:   []string{"CLAUDE_CODE_REMOTE"},
		GroupKeys:   []string{"matcher", "hooks"},
		HandlerKeys: slices.Concat(slices.Sorted(maps.Keys(handlerShape.kinds)), strings.Fields("type command shell onFailure prompt model continueOnBlock url headers allowedEnvVars server tool input")),
		Refusal:     `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "…"}}`,
	}
}

var (
	oneRule     = regexp.MustCompile(`(?s)^[\w*-]+(\(.*\))?$`)
	joinedRules = regexp.MustCompile(`\)\s*(\|\|?|,|&&|or|OR)?\s*[A-Z]\w*\(`)
)

func inert(hook hooks.Hook) (key, reason, fix string) {
	condition := hook.Entry.Get("if").Str()
	tool := parseRule(condition).tool
	switch spec, _ := profile.Event(hook.Event); {
	case condition == "":
	case !spec.OnTool():
		return "if", "On " + hook.Event + " there is no tool call to test its if against", "Remove the if."
	case !oneRule.MatchString(condition) || joinedRules.MatchString(condition):
		return "if", "Its if is not one permission rule", "Give each rule, such as Bash(git push *), a handler of its own."
	case strings.HasPrefix(tool, "mcp__") && (strings.Contains(tool, "*") || strings.Count(tool, "__") < 2):
		return "if", "Its if does not name one MCP tool in full", "Name one tool, as in mcp__server__tool. For a whole server, use the matcher mcp__server__.* and no if."
	case !strings.HasPrefix(tool, "mcp__") && !(Agent{}).Matches(hook.Matcher, tool):
		return "if", "Its if is about " + tool + ", which its matcher leaves out", "Name the same tool in both."
	}
	return "", "", ""
}
