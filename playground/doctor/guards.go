package doctor

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

func asyncGuard(p *parsedHook) {
	if !p.hook.Async || !p.event.Blocks && p.event.Moment != hooks.BeforeTool {
		return
	}
	node, severity := p.hook.Entry.Get("async"), Error
	switch {
	case len(p.refusals()) > 0 && node.True():
	case p.guards() && (p.mayRefuse() || guardName.MatchString(p.hook.Text())):
		severity = Note
	default:
		return
	}
	f := p.reportAt(node, severity, "It is async, so %s does not wait for it, and its refusal comes too late to stop anything.", p.profile.Name)
	if f.fix("If it is a guard, remove async."); severity == Error && slices.ContainsFunc(p.refusals(), refusal.isSure) {
		f.fix("Remove async.", p.remove(p.path(p.hook.Place), p.hook.Entry, "async"))
	}
}

var guardName = regexp.MustCompile(`(?i)guard|block|protect|deny|prevent|\bno[-_]`)

// lateGuard finds a hook that refuses on an event that cannot be refused.
func lateGuard(p *parsedHook) {
	if p.event.Moment != hooks.AfterTool {
		p.uselessExit()
		return
	}
	for _, r := range p.refusals() {
		// The same script may guard before the tool and report after it.
		if slices.ContainsFunc(p.siblings, func(other *parsedHook) bool { return other.guards() && other.runs(r.source.shown) }) {
			continue
		}
		severity := Note
		switch named := !r.source.inline() && guardName.MatchString(filepath.Base(r.source.path)); {
		case refused.MatchString(r.words), strings.Contains(r.result.Stdout, `"deny"`):
			severity = Warning
		case !p.judgesCallOnly():
			p.uselessExit()
			continue
		case named || !reminding.MatchString(r.words):
			severity = Warning
		}
		p.reportAt(nil, severity, "It refuses at %s, but %s comes after the tool has run, so nothing is prevented.", p.where(r), p.event.Name).
			fix("To stop the call, move the hook to " + p.profile.EventAt(hooks.BeforeTool).Name + ".")
		return
	}
}

// uselessExit finds a deliberate exit 2 that the agent makes nothing of.
func (p *parsedHook) uselessExit() {
	for _, r := range p.refusals() {
		if run := p.ask(r.result); r.result.Exit == 2 && !speaks(run) && !p.reads(p.profile.Keys.Event) && !p.adapts() && len(p.found) == 0 {
			severity := Warning
			if run.Heard == hooks.User && !refusing.MatchString(r.words) {
				severity = Note // showing the user may be all that it wants
			}
			p.reportAt(nil, severity, "It exits 2 at %s. %s", p.where(r), run.Why).fix("Answer in JSON, or move the hook to an event that exit 2 can refuse.")
		}
	}
}

func (p *parsedHook) where(r refusal) string {
	if r.source.inline() {
		return fmt.Sprintf("%s:%d", p.hook.File, p.hook.Line)
	}
	return fmt.Sprintf("%s:%d", r.source.shown, 1+strings.Count(r.source.Text[:r.offset], "\n"))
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
		return h.agentConfig == p.agentConfig && h.watches(hooks.WriteTool, hooks.EditTool) && len(h.refusals()) > 0
	}
	watched := func(hook hooks.Hook) bool {
		event, _ := p.profile.Event(hook.Event)
		return (&parsedHook{agentConfig: p.agentConfig, hook: hook, event: event}).watches(kind)
	}
	tool := strings.Join(p.profile.ToolNames(kind), "|")
	if tool != "" && guardsFiles(p) && p.siblings[slices.IndexFunc(p.siblings, guardsFiles)] == p && !slices.ContainsFunc(p.config.Hooks, watched) {
		p.reportAt(p.setting("matcher"), Note, "It guards the file tools, but nothing guards %s, which can write the same files.", tool).
			fix("Add a guard for " + tool + more + ".")
	}
}
