package claude

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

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
	if call.Tool == skillTool && !r.whole() {
		return r.names(call.Tool) && r.fits([]string{skillName(call)})
	}
	fits := func(words []string) bool { return r.fits(words) || r.fits(unwrap(words, allWrappers)) }
	return r.names(call.Tool) && (r.whole() || slices.ContainsFunc(shell.Read(profile.Action(call).Shell, nil).Commands, fits))
}

// A rule's path is read in three ways, by what the rule does. They agree until the model leaves the project's root.

// restricts tests a deny or ask rule, which counts from the root and from the current folder, and finds dir/** at any depth.
func (s *session) restricts(pattern, path string) bool {
	dir, ok := strings.CutSuffix(strings.TrimPrefix(pattern, "./"), "/**")
	if ok && dir != "" && dir != "~" && !strings.Contains(dir, "/") {
		pattern = dir
	}
	return pattern == "**" || s.matchFrom(s.Dir, pattern, path) || s.matchFrom(s.Cwd, pattern, path)
}

// opens tests an allow rule, which counts from the current folder.
func (s *session) opens(pattern, path string) bool { return s.matchFrom(s.Cwd, pattern, path) }

// selects tests an "if" as an allow rule, and also as plain wildcards against the whole path.
func (s *session) selects(pattern, path string) bool {
	whole, _ := regexp.MatchString("(?s)^"+wildcards(pattern)+"$", path)
	return whole && strings.HasPrefix(pattern, "*") || s.opens(pattern, path)
}

// matchFrom tests a pattern as .gitignore would in a folder, unless the pattern names its own start.
func (s *session) matchFrom(base, pattern, path string) bool {
	if rest, ok := strings.CutPrefix(pattern, "//"); ok {
		base, pattern = "/", "/"+rest
	} else if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
		base, pattern = s.Site.Home, "/"+rest
	} else if strings.HasPrefix(pattern, "/") {
		base = s.Dir
	}
	rel, inside := workspace.Within(base, filepath.Clean(path))
	// As in .gitignore, braces are plain characters. Unlike there, case does not count.
	pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.ToLower(strings.TrimPrefix(pattern, "./")))
	return inside && tools.MatchPath(pattern, strings.ToLower(rel))
}

var rootedRule = regexp.MustCompile(`(?s)^((?:Read|Edit)\()/([^/].*)`)

// fromUserFolder respells the user's rules, in which a leading slash means their settings' folder and not the project.
func fromUserFolder(site workspace.Site, rules []string) []string {
	folder := "~/.claude/"
	if site.Env.Get(configVar) != "" {
		folder = "/" + ConfigDir(site) + "/"
	}
	for i, text := range rules {
		if parts := rootedRule.FindStringSubmatch(text); parts != nil {
			rules[i] = parts[1] + folder + parts[2]
		}
	}
	return rules
}
