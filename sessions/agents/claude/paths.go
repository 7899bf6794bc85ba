package claude

import (
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// A rule's path is read in three ways, by what the rule does. They agree until the model leaves the project's root.

// restricts tests a deny or ask rule, which counts from the root and from the current folder, and finds dir/** at any depth.
func (c *conversation) restricts(pattern, path string) bool {
	if dir, ok := strings.CutSuffix(strings.TrimPrefix(pattern, "./"), "/**"); ok && dir != "" && dir != "~" && !strings.Contains(dir, "/") {
		pattern = dir
	}
	return pattern == "**" || c.matchFrom(c.host.Dir(), pattern, path) || c.matchFrom(c.cwd, pattern, path)
}

// opens tests an allow rule, which counts from the current folder.
func (c *conversation) opens(pattern, path string) bool { return c.matchFrom(c.cwd, pattern, path) }

// selects tests an "if" as an allow rule, and also as plain wildcards against the whole path.
func (c *conversation) selects(pattern, path string) bool {
	whole, _ := regexp.MatchString("(?s)^"+wildcards(pattern)+"$", path)
	return whole && strings.HasPrefix(pattern, "*") || c.opens(pattern, path)
}

// matchFrom tests a pattern as .gitignore would in a folder, unless the pattern names its own start.
func (c *conversation) matchFrom(base, pattern, path string) bool {
	if rest, ok := strings.CutPrefix(pattern, "//"); ok {
		base, pattern = "/", "/"+rest
	} else if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
		base, pattern = c.host.Site.Home, "/"+rest
	} else if strings.HasPrefix(pattern, "/") {
		base = c.host.Dir()
	}
	rel, inside := workspace.Within(base, filepath.Clean(path))
	// As in .gitignore, braces are plain characters. Unlike there, case does not count.
	pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.ToLower(strings.TrimPrefix(pattern, "./")))
	return inside && tools.MatchPath(pattern, strings.ToLower(rel))
}

var rootedRule = regexp.MustCompile(`^(Read|Edit)\(/([^/])`)

// fromUserFolder respells the user's rules, in which a leading slash means ~/.claude and not the project.
func fromUserFolder(rules []string) []string {
	for i, text := range rules {
		rules[i] = rootedRule.ReplaceAllString(text, "$1(~/.claude/$2")
	}
	return rules
}
