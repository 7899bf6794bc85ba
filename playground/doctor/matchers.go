package doctor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

var (
	nameInMatcher  = regexp.MustCompile(`[A-Za-z]\w*`)
	nameList       = regexp.MustCompile(`^\^?(\((\?:)?)?[\w|, ]+\)?\$?$`)
	permissionRule = regexp.MustCompile(`^\w+\(.*\)$`)
	mcpName        = regexp.MustCompile(`^\^?(?:mcp__([\w-]+?)(?:__([\w-]*))?|([\w-]+?)___([\w-]*)|MCP:([\w-]*)|mcp_*)(?:\.?\*|\.\+)?\$?$`)
	mcpHint        = regexp.MustCompile(`(?i)mcp|__`)
	notAName       = regexp.MustCompile(`[ /]|\\\.|^\.\w+$|\*\.\w|\\s`)
)

// subjects lists what the hook's matcher can meet, and whether that list is whole.
func (p *parsedHook) subjects() (known []string, closed bool) {
	switch {
	case p.event.Word != "":
		return []string{p.event.Word}, true
	case p.event.Subject == p.profile.Keys.Tool:
		return append(p.profile.ToolNames(), p.facts.Tools...), false
	}
	return p.facts.Subjects[p.event.Name], true
}

func deadMatcher(p *parsedHook) {
	matcher := p.hook.Matcher
	known, closed := p.subjects()
	never := func(severity Severity, why string) *Finding {
		return p.reportAt(p.setting("matcher"), severity, "The matcher %s %s, so the hook never fires.", matcher, why)
	}
	_, invalid := hooks.Pattern(matcher, "")
	switch alive := slices.ContainsFunc(known, func(name string) bool { return p.agent.Matches(matcher, name) }); {
	case !alive && slices.ContainsFunc(known, func(name string) bool { return hooks.MatchesPattern(matcher, name) && !p.agent.Matches(".*", name) }):
		never(Error, "is a pattern, and on "+p.event.Name+" a matcher is compared as one whole word").
			fix("Remove the matcher, or write a group for each that you want of " + strings.Join(known, ", ") + ".")
	case p.agent.Matches(matcher, "\x01"): // it matches anything
	case p.event.Subject+p.event.Word == "":
		p.reportAt(p.setting("matcher"), Note, "%s takes no matcher, so the hook fires every time.", p.event.Name).fix("Remove the matcher, and test in the script.")
	case !alive && permissionRule.MatchString(matcher) && !mcpHint.MatchString(matcher) && (known != nil || p.toolFor(nameInMatcher.FindString(matcher)) != nil):
		never(Error, "is a permission rule, which a matcher is not").fix("Match only the " + cmp.Or(p.event.Subject, "name") + ", and test the rest in the script.")
	case invalid != nil:
		never(Error, "is not a valid pattern").fix("Write a JavaScript regular expression, such as A|B or A.*.")
	case p.event.Only != "" && p.event.Subject != "" && slices.Equal(p.toolFor(matcher), p.matched()) && matcher != strings.ToLower(matcher):
		p.reportAt(p.setting("matcher"), Warning, "On %s the matcher is tested against the %s, not the tool's name, so the hook all but never fires.", p.event.Name, p.event.Subject).
			fix("Remove the matcher, or give a pattern for the " + p.event.Subject + ".")
	case known == nil || p.misnamed(known, alive) || alive:
	case closed:
		never(Error, "is tested against "+strings.Join(known, " or ")+" and nothing else").fix("Match that, or remove the matcher and test in the script.")
	case mcpHint.MatchString(matcher):
		p.deadMCP(never)
	case notAName.MatchString(matcher):
		never(Error, "is tested against a tool's name, not its path or command").fix("Name tools, joined by |, and test the rest in the script.")
	default:
		p.reportAt(p.setting("matcher"), Note, "The matcher %s fits no tool of %s that hooklab knows.", matcher, p.profile.Name).
			fix("Check the name. The known ones are " + strings.Join(p.profile.ToolNames(), ", ") + ".")
	}
}

// misnamed reports a matcher that misses something it names, by a slip or in another agent's words.
func (p *parsedHook) misnamed(known []string, alive bool) bool {
	matcher := p.hook.Matcher
	if mcpHint.MatchString(matcher) && !nameList.MatchString(matcher) {
		return false
	}
	var meant, missed []string
	for _, word := range nameInMatcher.FindAllString(matcher, -1) {
		names := []string{cmp.Or(slipFor(word, known), word)}
		if !slices.Contains(known, word) && p.event.Subject == p.profile.Keys.Tool && p.toolFor(word) != nil {
			names = p.toolFor(word)
		}
		for _, name := range names {
			if slices.Contains(meant, name) {
				continue
			}
			if meant = append(meant, name); slices.Contains(known, name) && !p.agent.Matches(matcher, name) {
				missed = append(missed, name)
			}
		}
	}
	if missed == nil || alive && !nameList.MatchString(matcher) {
		return false
	}
	node, severity, result := p.setting("matcher"), Error, "never fires"
	if alive {
		severity, result = Warning, "does not fire for that"
	}
	f := p.reportAt(node, severity, "The matcher %s does not match %s, as %s spells it, so the hook %s.", matcher, strings.Join(missed, " or "), p.profile.Name, result)
	mended := strings.Join(meant, "|")
	if strings.HasPrefix(matcher, "^") && strings.HasSuffix(matcher, "$") {
		mended = "^(" + mended + ")$"
	}
	if nameList.MatchString(matcher) && !borrows(p.profile, p.hook.Place, agents.All) {
		f.fix("Write "+mended+".", p.rewrite(node, mended))
	} else {
		f.fix("Match " + strings.Join(missed, "|") + ".")
	}
	return true
}

// toolFor gives this agent's names for what any agent calls by a name, whatever its case.
func (p *parsedHook) toolFor(name string) []string {
	for _, agent := range append([]hooks.Agent{p.agent}, agents.All...) {
		for _, tool := range slices.Concat(agent.Profile().Tools, agent.Profile().ModelTools) {
			if strings.EqualFold(tool.Name, name) && tool.Kind != hooks.OtherTool {
				return p.profile.ToolNames(tool.Kind)
			}
		}
	}
	return nil
}

// deadMCP tries the matcher on the name that this agent gives to the tool it seems to mean.
func (p *parsedHook) deadMCP(never func(Severity, string) *Finding) {
	parts := mcpName.FindStringSubmatch(p.hook.Matcher)
	if parts == nil {
		return
	}
	server, tool := strings.TrimRight(parts[1]+parts[3], "_"), parts[2]+parts[4]+parts[5]
	name := func(blank string) string {
		return fmt.Sprintf(p.profile.MCPFormat, cmp.Or(server, blank), cmp.Or(tool, blank))
	}
	if !p.agent.Matches(p.hook.Matcher, name("x")) {
		f, mended := never(Error, "does not fit the way "+p.profile.Name+" names an MCP tool"), name(".*")
		// Where names leave out the server, the new matcher would take in every other server's tools.
		if f.fix("Write " + mended + "."); strings.Contains(mended, server) {
			f.fix(f.Fix, p.rewrite(p.setting("matcher"), mended))
		}
	}
}

func deadFilter(p *parsedHook) {
	if p.facts.Inert == nil {
		return
	}
	if key, reason, fix := p.facts.Inert(p.hook); key != "" {
		p.reportAt(p.setting(key), Error, "%s, so the hook never fires.", reason).fix(fix)
	}
}

func rareTool(p *parsedHook) {
	matched := p.matched()
	if len(matched) > 0 && !slices.ContainsFunc(matched, func(name string) bool { return !slices.Contains(p.facts.RareTools, name) }) {
		p.reportAt(p.setting("matcher"), Note, "%s usually does not offer %s to the model, which uses the shell instead.", p.profile.Name, strings.Join(matched, " or ")).
			fix("Match " + strings.Join(p.profile.ToolNames(hooks.ShellTool), "|") + " too, and test the command.")
	}
}

var (
	comparesTool = regexp.MustCompile(`(?i)tool(_?name)?\W*(=|in\b)`)
	foldsCase    = regexp.MustCompile(`(?i)tool.*(lower|,,|A-Z)`)
)

// foreignToolName finds a script that compares the tool's name with one that this agent never sends.
func foreignToolName(p *parsedHook) {
	if p.event.Subject != p.profile.Keys.Tool || !p.names(p.profile.Keys.Tool) || p.matches(foldsCase) {
		return
	}
	known, _ := p.subjects()
	for s, word := range each(p, words) {
		if own := p.toolFor(word.Name); own != nil && !slices.Contains(known, word.Name) && !slices.ContainsFunc(own, p.names) && comparesTool.MatchString(s.Line(word.Start)) {
			p.report(s, word.Start, Warning, "It looks for the tool %s, which %s calls %s, so that test is never true.", word.Name, p.profile.Name, strings.Join(own, " or ")).
				fix("Compare with " + strings.Join(own, " or ") + ".")
		}
	}
}
