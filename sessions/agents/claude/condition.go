package claude

import (
	"regexp"
	"slices"

	"hooklab/sessions/hooks"
)

// programOnly matches a rule that a command's first word decides.
var programOnly = regexp.MustCompile(`^[^\s*]+[ :]?\*$`)

// admits tests a handler's "if". Where a command's meaning is not plain from its text, the hook fires.
func (c *conversation) admits(condition string, call hooks.Call) bool {
	r, action := parseRule(condition), profile.Action(call)
	if r.tool != call.Tool { // unlike a permission rule, it cannot name a whole MCP server
		return false
	}
	return r.covers(call) || r.doubts(action.Shell) || action.Path() != "" && c.selects(r.content, action.Path())
}

// doubts reports whether a command hides too much to be tested against the rule.
func (r rule) doubts(command string) bool {
	doubt := doubtOf(command)
	return doubt == anything || doubt == someWords && !programOnly.MatchString(r.content)
}

// onlyBehindWrapper reports whether an "if" that admits a command does so only by looking behind sudo, env or the like.
func onlyBehindWrapper(condition, command string) bool {
	r := parseRule(condition)
	if command == "" || r.whole() || r.doubts(command) {
		return false
	}
	return !slices.ContainsFunc(readWrapped(command).Commands, func(words []string) bool {
		return r.fits(words) || words[0] == "xargs" && r.fits(words[1:])
	})
}

// read is a hook's answer, less what the hook is not entitled to say.
func (j *judge) read(run *hooks.Run) answer {
	a := readAnswer(run)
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
