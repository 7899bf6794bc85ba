package doctor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

func asyncGuard(p *parsedHook) {
	refusals, node := p.refusals(), p.hook.Entry.Get("async")
	if !p.hook.Async || !p.event.Blocks && p.event.Moment != hooks.BeforeTool || len(refusals) == 0 {
		return
	}
	const late = "It is async, so %s does not wait for it, and its refusal comes too late to stop anything."
	if node.True() && slices.ContainsFunc(refusals, refusal.searched) {
		p.reportAt(node, Error, late, p.profile.Name).fix("Remove async.", p.remove(p.path(p.hook.Place), p.hook.Entry, "async"))
	} else {
		p.reportAt(node, Warning, late, p.profile.Name).fix("If it is a guard, remove async.")
	}
}

// lateGuard finds a hook that refuses on an event that cannot be refused.
func lateGuard(p *parsedHook) {
	for _, r := range p.refusals() {
		// The same script may guard before the tool and report after it.
		shared := slices.ContainsFunc(p.siblings, func(other *parsedHook) bool { return other.guards() && other.runs(r.source.shown) })
		switch run := p.ask(r.result); {
		case shared || p.names(p.profile.Keys.Event):
		case p.event.Moment == hooks.AfterTool && p.canExit2() && outright.MatchString(r.words()):
			p.reportAt(nil, severityIf(r.searched() && saysBlocked.MatchString(r.words()), Warning, guess), "It says that it refuses, but %s comes after the tool has run, so nothing is prevented.", p.event.Name).
				fix("To stop the call, move the hook to " + p.profile.EventAt(hooks.BeforeTool).Name + ".")
		case r.result.Exit == 2 && !p.canExit2():
			severity := severityIf(run.Heard == hooks.User && !p.event.OnTool() && !r.searched(), Note, Warning) // showing the user may be all that it wants
			p.reportAt(nil, severity, "It exits 2. %s", run.Why).fix("Answer in JSON, or move the hook to an event that exit 2 can refuse.")
		}
	}
}

// writes is code that changes a file.
var writes = regexp.MustCompile(`>>|[^2&-]> ?"?\$|(?m:(^|[;&|{]|then)\s*(tee|touch|rm|mv|mkdir) )|\b(touch|unlink\w*|remove|rmSync|write_text|(append|write)File\w*)\(|(open\(.*, *(mode=)?|\.open\()["'][awx]`)

// acts reports whether the hook may have an effect other than its answer.
func (p *parsedHook) acts() bool {
	return p.opaque || p.matches(writes) || p.anySource(func(s *source) bool { return s.Delegates && (!s.inline() || len(p.sources) == 1) })
}

const loopAdvice = "Read %s from stdin, and exit 0 when it shows that the agent has been sent back before."

// stopLoop finds a Stop hook that has no way to know that it has objected before.
func stopLoop(p *parsedHook) {
	field := p.facts.LoopField
	if p.event.Moment != hooks.AtStop || p.hook.Async || field == "" || p.names(field) || p.opaque || p.matches(writes) {
		return
	}
	for _, r := range p.refusals() {
		if p.ask(r.result).Effect == hooks.Blocked {
			p.report(r.source, r.offset, p.loopSeverity(), "It never looks at %s. If the agent cannot satisfy it, it is sent back again and again.", field).
				fix(fmt.Sprintf(loopAdvice, field))
			return
		}
	}
}

// loopSeverity is a note where a setting bounds the loop.
func (p *parsedHook) loopSeverity() Severity {
	return severityIf(p.facts.LoopLimit != "" && !p.hook.Entry.Get(p.facts.LoopLimit).Is(doc.Null), Note, Warning)
}

// watches reports whether the hook is a guard that fires before tools of some kinds.
func (p *parsedHook) watches(kinds ...hooks.ToolKind) bool {
	return p.event.Moment == hooks.BeforeTool && p.event.Blocks && len(p.matched(kinds...)) > 0
}

func noShellGuard(p *parsedHook) {
	p.gap(hooks.ShellTool, ", and a Stop hook that checks git for what gets past both")
}

func noPatchGuard(p *parsedHook) {
	p.gap(hooks.PatchTool, ", which reads every file that the patch names")
}

// gap notes, at the first guard of the file tools, a kind of tool that no hook watches.
func (p *parsedHook) gap(kind hooks.ToolKind, more string) {
	guardsFiles := func(h *parsedHook) bool {
		return h.profile.ID == p.profile.ID && h.watches(hooks.WriteTool, hooks.EditTool) && len(h.refusals()) > 0
	}
	watched := func(hook hooks.Hook) bool {
		event, _ := p.profile.Event(hook.Event)
		return (&parsedHook{agentConfig: p.at(hook.Event), hook: hook, event: event}).watches(kind)
	}
	tool := strings.Join(p.profile.ToolNames(kind), "|")
	if tool != "" && guardsFiles(p) && p.siblings[slices.IndexFunc(p.siblings, guardsFiles)] == p && !slices.ContainsFunc(p.config.Hooks, watched) {
		p.reportAt(p.setting("matcher"), Note, "It guards the file tools, but nothing guards %s, which can write the same files.", tool).
			fix("Add a guard for " + tool + more + ".")
	}
}
