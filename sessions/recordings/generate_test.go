//go:build live

package recordings

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
)

// generateClaude makes a case for Claude Code.
func generateClaude(g *generator) {
	if g.chance(8) {
		g.r.DirName = "my project"
	}
	session := doc.Object("prompt", "Do the task.")
	withServer := g.chance(12)
	if withServer {
		g.r.Files[".mcp.json"], g.r.Files["server.sh"] = file{Text: mcpConfig}, file{Text: mcpServer, Mode: "755"}
	}
	if g.chance(30) {
		session = session.With("allowed_tools", parse(pick(g, allowedTools)))
	} else if withServer {
		session = session.With("allowed_tools", doc.Array("Bash", "Read", "Write", "Edit", "mcp__lab"))
	}
	if g.chance(6) {
		session = session.With("model", "claude-sonnet-4-5")
	}
	// A few events a case, so that hooks often meet.
	events := []string{"PreToolUse", pick(g, eventNames), pick(g, eventNames), pick(g, eventNames)}
	if session.Get("allowed_tools") != nil {
		events = append(events, "PermissionRequest")
	}
	if g.chance(15) {
		session = session.With("answers", doc.Array(g.answered(pick(g, events))))
	}
	g.r.Files[".claude/settings.json"] = g.settings(events, 1+g.IntN(4))
	if session.Get("answers") == nil && g.chance(25) {
		g.r.Files[".claude/settings.local.json"] = g.settings(events, g.IntN(3))
	}
	if g.chance(25) {
		g.r.Home[".claude/settings.json"] = g.settings(events, g.IntN(3))
	}
	g.r.Session = g.extend(session, events).With("steps", doc.Array(g.turns(withServer)...))
}

// extend adds a permission mode, plugins, a subagent or a skill.
func (g *generator) extend(session *doc.Node, events []string) *doc.Node {
	if g.chance(30) {
		session = session.With("permission_mode", g.mode())
	}
	if g.chance(30) {
		session = session.With("plugin_dirs", doc.Array(g.plugin("one", events)))
	}
	if g.chance(12) {
		g.marketplace(events)
	}
	if g.chance(25) {
		// A Stop hook there becomes SubagentStop, and would lose its place in the order.
		own := slices.DeleteFunc(slices.Clone(events), func(event string) bool { return event == "Stop" })
		g.r.Home[".claude/agents/checker.md"] = g.frontMatter("checker", own)
	}
	if g.chance(12) {
		g.r.Files[".claude/skills/ship/SKILL.md"], session = g.frontMatter("ship", events), session.With("prompt", "/ship")
	}
	return session
}

func (g *generator) turns(withServer bool) []*doc.Node {
	steps := append(g.steps(3+g.IntN(4), withServer, true), doc.Object("say", "Done."))
	if g.chance(30) {
		steps = append(steps, g.steps(1, withServer, false)...)
	}
	if g.chance(40) {
		if g.chance(30) {
			steps = append(steps, doc.Object("prompt", pick(g, []string{"/clear", "/compact"})))
		}
		steps = append(append(steps, doc.Object("prompt", "And another thing.")), g.steps(2, withServer, false)...)
	}
	return steps
}

// answered writes a prompt or http hook, which is the first of its event to end, and returns the script's answer for it.
func (g *generator) answered(event string) *doc.Node {
	g.ranks[event]++
	handler, output := doc.Object("type", "http", "url", "http://127.0.0.1:1/wise"), parse(pick(g, topLevelAnswers))
	if g.chance(50) {
		handler = doc.Object("type", "prompt", "prompt", "Is it wise? $ARGUMENTS", "continueOnBlock", g.chance(50))
		output = doc.Object("ok", g.chance(30), "reason", "reason of the model")
	}
	group := doc.Object("hooks", doc.Array(handler))
	g.r.Files[".claude/settings.local.json"] = file{Text: doc.Object("hooks", doc.Object(event, doc.Array(group))).Pretty()}
	return doc.Object("match", "wise", "output", output)
}

// mode leaves out for root the mode that the program would refuse.
func (g *generator) mode() string {
	if mode := pick(g, []string{"acceptEdits", "plan", "dontAsk", bypass}); mode != bypass || os.Geteuid() != 0 {
		return mode
	}
	return "manual"
}

// plugin writes a plugin, with hooks in its file and perhaps in its manifest, and returns its folder.
func (g *generator) plugin(name string, events []string) string {
	dir, manifest := "plugins/"+name, doc.Object("name", name)
	g.r.Files[dir+"/hooks/hooks.json"] = file{Text: doc.Object("hooks", g.events(events, 1+g.IntN(2))).Pretty()}
	if g.chance(30) {
		manifest = manifest.With("hooks", g.events(events, 1))
	}
	if g.chance(85) {
		g.r.Files[dir+"/.claude-plugin/plugin.json"] = file{Text: manifest.Pretty()}
	}
	return dir
}

// marketplace has the user's settings declare a marketplace of one plugin, and turn that on or off.
func (g *generator) marketplace(events []string) {
	entry := doc.Object("name", "two", "source", "./"+g.plugin("two", events))
	g.r.Files[".claude-plugin/marketplace.json"] = file{
		Text: doc.Object("name", "shop", "owner", doc.Object("name", "Shop"), "plugins", doc.Array(entry)).Pretty(),
	}
	source := doc.Object("source", doc.Object("source", "directory", "path", "{{project}}"))
	settings := doc.Object("extraKnownMarketplaces", doc.Object("shop", source), "enabledPlugins", doc.Object("two@shop", g.chance(85)))
	g.r.Home[".claude/settings.json"] = file{Text: settings.Pretty()}
}

// frontMatter is the file of a skill or a subagent that has hooks.
func (g *generator) frontMatter(name string, events []string) file {
	return file{Text: fmt.Sprintf("---\nname: %s\ndescription: Helps.\nhooks: %s\n---\nHelp.\n", name, g.events(events, 1+g.IntN(2)).JSON())}
}

// call is one tool call.
func (g *generator) call(withServer bool) *doc.Node {
	switch {
	case withServer && g.chance(35):
		return parse(`{"mcp": {"server": "lab", "tool": "ping", "input": {}}}`)
	case g.chance(40):
		return parse(g.draw(otherCalls))
	}
	return doc.Object("shell", g.draw(commands))
}

// parallel is calls of one turn. No two that could overlap are neighbours, since their hooks would race for their answers.
func (g *generator) parallel(withServer bool) *doc.Node {
	calls := []*doc.Node{parse(pick(g, changingCalls))}
	calls = slices.Insert(calls, g.IntN(2), g.call(withServer))
	if g.chance(40) {
		calls = append(calls, parse(pick(g, changingCalls)))
	}
	return doc.Object("parallel", doc.Array(calls...))
}

func (g *generator) subagent(withServer bool) *doc.Node {
	kind := pick(g, []string{"general-purpose", "general-purpose", "Explore"})
	if _, defined := g.r.Home[".claude/agents/checker.md"]; defined && g.chance(75) {
		kind = "checker"
	}
	var steps []*doc.Node
	for range g.IntN(3) {
		if g.chance(20) {
			steps = append(steps, g.parallel(withServer))
		} else {
			steps = append(steps, g.call(withServer))
		}
	}
	if g.chance(25) {
		steps = append(steps, doc.Object("say", "Half done."), g.call(withServer))
	}
	return doc.Object("subagent", doc.Object("type", kind, "task", "Look round.", "result", "All well.", "steps", doc.Array(steps...)))
}

func (g *generator) steps(count int, withServer, branching bool) (steps []*doc.Node) {
	for range count {
		var step *doc.Node
		switch n := g.IntN(100); {
		case n < 12:
			step = g.subagent(withServer)
		case n < 24:
			step = g.parallel(withServer)
		case n < 26:
			step = doc.Object("think", "Hmm.")
		default:
			step = g.call(withServer)
		}
		for _, branch := range []string{"if_blocked", "if_told"} {
			if branching && g.chance(20) {
				step = step.With(branch, doc.Array(g.steps(1, withServer, false)...))
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (g *generator) events(events []string, groups int) *doc.Node {
	byEvent := doc.Object()
	for range groups {
		event := pick(g, events)
		byEvent = byEvent.With(event, doc.Array(append(byEvent.Get(event).Elements(), g.groups(event)...)...))
	}
	return byEvent
}

func (g *generator) settings(events []string, groups int) file {
	root := doc.Object("hooks", g.events(events, groups))
	if g.chance(35) {
		root = root.With("permissions", doc.Object(pick(g, []string{"allow", "ask", "deny", "deny"}), doc.Array(g.draw(rules), g.draw(rules))))
	}
	if g.chance(15) {
		root = root.Merge(parse(pick(g, otherSettings)))
	}
	text := root.Pretty()
	if g.chance(6) {
		text = pick(g, []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), "// note\n" + text, strings.Replace(text, "\n}", ",\n}", 1)})
	}
	return file{Text: text}
}

func (g *generator) groups(event string) []*doc.Node {
	if g.chance(3) {
		return []*doc.Node{parse(pick(g, badGroups))}
	}
	var handlers []*doc.Node
	slowAfterAsync := event == "PreToolUse" && !g.async && g.chance(8)
	if slowAfterAsync {
		// A plain hook follows, so that this one has finished by the model's next turn.
		g.async = true
		handlers = append(handlers, g.script(event, 1).With("async", true), g.script(event, 1))
	}
	for range 1 + g.IntN(2) {
		handlers = append(handlers, g.handler(event))
	}
	group := doc.Object("hooks", doc.Array(handlers...))
	if g.chance(35) {
		group = group.With("matcher", pick(g, matchers))
	}
	if g.chance(6) && !slowAfterAsync {
		return []*doc.Node{group, group.With("matcher", pick(g, matchers))}
	}
	return []*doc.Node{group}
}

func (g *generator) handler(event string) *doc.Node {
	handler := g.script(event, 1+g.IntN(4))
	path := strings.TrimPrefix(handler.Get("command").Str(), projectDir)
	switch n := g.IntN(100); {
	case n < 8:
		handler = handler.With("command", "${CLAUDE_PROJECT_DIR}"+path, "args", doc.Array("a b", "$HOME"))
	case n < 12:
		// A cd or a space can lose this script, and then the failure must keep its place in the order.
		command := pick(g, []string{".", "$CLAUDE_PROJECT_DIR", "sh ."}) + path
		g.ranks[event]--
		handler = handler.With("command", fmt.Sprintf("ls %s >/dev/null 2>&1 || %s; %s", strings.TrimPrefix(command, "sh "), g.wait(event), command))
	case n < 15:
		handler = handler.With("command", fmt.Sprintf("%s; %s", g.wait(event), pick(g, brokenCommands)))
	case n < 17 && g.ranks["timeout"] == 0:
		g.ranks["timeout"]++ // it must be the last to finish
		handler = handler.With("command", "sleep 30", "timeout", (300*time.Millisecond + 10*g.gap).Seconds())
	case n < 21:
		handler = handler.Merge(parse(pick(g, oddHandlerKeys)))
	}
	if g.chance(15) {
		handler = handler.With("if", g.draw(rules))
	}
	if g.chance(15) {
		handler = handler.With("onFailure", "block")
	}
	return handler
}

// script writes a hook that logs its input and gives each of its answers in turn.
func (g *generator) script(event string, answers int) *doc.Node {
	g.count++
	var cases strings.Builder
	for i := range answers {
		fmt.Fprintf(&cases, "%d) %s ;;\n", i+1, g.answer(event, fmt.Sprintf("h%d.%d", g.count, i+1)))
	}
	cycle := answers
	if strings.HasSuffix(event, "Stop") && g.chance(85) {
		cycle = 1000
	}
	name := fmt.Sprintf(".claude/hooks/h%d.sh", g.count)
	g.r.Files[name] = file{Mode: "755", Text: fmt.Sprintf(hookScript, g.count, cycle, g.wait(event), &cases)}
	return doc.Object("type", "command", "command", projectDir+"/"+name)
}

func (g *generator) answer(event, tag string) string {
	stdout := ""
	switch n := g.IntN(100); {
	case n < 15:
	case n < 27:
		stdout = g.draw(plainOutputs)
	default:
		root := doc.Object()
		if g.chance(45) {
			root = parse(g.draw(topLevelAnswers))
		}
		if g.chance(75) {
			specific := doc.Object("hookEventName", event)
			if own := specificAnswers[event]; own != nil && g.chance(80) {
				specific = specific.Merge(parse(g.draw(own)))
			}
			if g.chance(45) {
				specific = specific.With("additionalContext", "context of TAG")
			}
			if g.chance(6) {
				specific = specific.Merge(parse(pick(g, spoilers)))
			}
			root = root.With("hookSpecificOutput", specific)
		}
		stdout = pick(g, []string{root.JSON(), root.JSON(), root.Pretty()})
		if g.chance(5) {
			stdout = pick(g, []string{"note\n" + stdout, stdout + "\nnote", "\n  " + stdout, stdout + "\n" + stdout})
		}
	}
	text := fmt.Sprintf("printf '%%s' '%s'", stdout)
	if g.chance(50) {
		text += "; echo 'stderr of TAG' >&2"
	}
	return strings.ReplaceAll(text, "TAG", tag) + "; exit " + pick(g, []string{"0", "0", "0", "0", "0", "0", "1", "2", "2", "3"})
}
