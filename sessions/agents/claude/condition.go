package claude

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// programOnly matches a rule that a command's first word decides.
var programOnly = regexp.MustCompile(`^[^\s*]+[ :]?\*$`)

// admits tests a handler's "if". Where a command's meaning is not plain from its text, the hook fires.
func (s *session) admits(condition string, call hooks.Call) bool {
	r, action := parseRule(condition), profile.Action(call)
	if r.tool != call.Tool { // unlike a permission rule, it cannot name a whole MCP server
		return false
	}
	return r.covers(call) || r.cannotTest(action.Shell) || action.Path() != "" && s.selects(r.content, action.Path())
}

// cannotTest reports whether a command hides too much to be tested against the rule.
func (r rule) cannotTest(command string) bool {
	opacity := opacityOf(command)
	return opacity == opaque || opacity == opaqueWords && !programOnly.MatchString(r.content)
}

// onlyBehindWrapper reports whether an "if" that admits a command does so only by looking behind sudo, env or the like.
func onlyBehindWrapper(condition, command string) bool {
	r := parseRule(condition)
	if command == "" || r.whole() || r.cannotTest(command) {
		return false
	}
	return !slices.ContainsFunc(readWrapped(command).Commands, func(words []string) bool {
		return r.fits(words) || words[0] == "xargs" && r.fits(words[1:])
	})
}

// read is a hook's answer, less what the hook is not entitled to say.
func (j *judge) read(run *hooks.Run) answer {
	a := readAnswer(run)
	if a.output == nil && strings.HasPrefix(j.call.Tool, "mcp__") {
		a.output = a.mcpOutput
	}
	steers := a.decision != "" && a.decision != "deny" || a.input != nil || a.output != nil
	if steers && onlyBehindWrapper(run.Entry.Get("if").Str(), profile.Action(j.call).Shell) {
		a.input, a.output = nil, nil
		a.useless = "its if matches only behind a program such as env or sudo, and then it can refuse, but not allow, ask or rewrite"
		if a.decision != "deny" {
			a.decision = ""
		}
	}
	return a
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
		return "if", "Its if does not name one MCP tool in full",
			"Name one tool, as in mcp__server__tool. For a whole server, use the matcher mcp__server__.* and no if."
	case !strings.HasPrefix(tool, "mcp__") && !(Agent{}).Matches(hook.Matcher, tool):
		return "if", "Its if is about " + tool + ", which its matcher leaves out", "Name the same tool in both."
	}
	return "", "", ""
}
