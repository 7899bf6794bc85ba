package claude

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
)

var plainNames = regexp.MustCompile(`^[\w|, -]+$`)

// Matches implements hooks.Agent. Plain names must be equal; anything else is a pattern.
func (a Agent) Matches(matcher, subject string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if subject == "Agent" && a.Matches(matcher, "Task") { // its older name
		return true
	}
	if plainNames.MatchString(matcher) {
		names := strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' })
		return slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == subject })
	}
	matched, _ := hooks.Pattern(matcher, subject)
	return matched
}

// rule is a permission rule such as Bash(git *), which is also the form of a handler's "if".
type rule struct{ tool, content string }

var ruleShape = regexp.MustCompile(`(?s)^([^()]+)\((.*)\)$`)

func parseRule(text string) rule {
	if parts := ruleShape.FindStringSubmatch(text); parts != nil {
		return rule{currentName(parts[1]), parts[2]}
	}
	return rule{tool: currentName(text)}
}

// currentName replaces the older name of a tool.
func currentName(tool string) string {
	if tool == "Task" {
		return "Agent"
	}
	return tool
}

func (r rule) whole() bool { return r.content == "" || r.content == "*" }

func (r rule) names(tool string) bool {
	server := strings.TrimSuffix(r.tool, "__*")
	return r.tool == tool || strings.HasPrefix(tool, "mcp__") && strings.HasPrefix(tool, server+"__") && server != "mcp"
}

// namesWhole reports whether one of the rules is about all uses of a tool.
func namesWhole(rules []string, tool string) bool {
	return slices.ContainsFunc(rules, func(text string) bool { r := parseRule(text); return r.whole() && r.names(tool) })
}

// fits tests the rule's wildcards against one simple command.
func (r rule) fits(words []string) bool {
	pattern := r.content
	if prefix, old := strings.CutSuffix(pattern, ":*"); old {
		pattern = prefix + " *"
	}
	expr := wildcards(pattern)
	if bare, ok := strings.CutSuffix(expr, " .*"); ok {
		expr = bare + "( .*)?"
	}
	matched, _ := regexp.MatchString("(?s)^"+expr+"$", strings.Join(words, " "))
	return matched
}

func wildcards(pattern string) string {
	return strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
}

// covers reports whether the rule applies to a whole tool, or to any part of a shell command. A path is not its concern.
func (r rule) covers(call hooks.Call) bool {
	return r.names(call.Tool) && (r.whole() || slices.ContainsFunc(shell.Read(profile.Action(call).Shell, nil).Commands, func(words []string) bool {
		return r.fits(words) || r.fits(unwrap(words, allWrappers))
	}))
}
