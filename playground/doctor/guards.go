package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

func asyncGuard(p *patient) {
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
	if f.fix("If it is a guard, remove async."); severity == Error {
		f.fix("Remove async.", p.remove(p.path(p.hook.Place), p.hook.Entry, "async"))
	}
}

var guardName = regexp.MustCompile(`(?i)guard|block|protect|deny|prevent|\bno[-_]`)

// lateGuard finds a hook that refuses on an event that cannot be refused.
func lateGuard(p *patient) {
	if p.event.Moment != hooks.AfterTool {
		p.uselessExit()
		return
	}
	for _, r := range p.refusals() {
		// The same script may guard before the tool and report after it.
		if slices.ContainsFunc(p.ward, func(other *patient) bool { return other.guards() && other.runs(r.source.shown) }) {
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
func (p *patient) uselessExit() {
	for _, r := range p.refusals() {
		if run := p.ask(r.result); r.result.Exit == 2 && !speaks(run) && !p.reads(eventKey) && len(p.found) == 0 {
			severity := Warning
			if run.Heard == hooks.User && !refusing.MatchString(r.words) {
				severity = Note // showing the user may be all that it wants
			}
			p.reportAt(nil, severity, "It exits 2 at %s. %s", p.where(r), run.Why).fix("Answer in JSON, or move the hook to an event that exit 2 can refuse.")
		}
	}
}

func (p *patient) where(r refusal) string {
	if r.source.inline() {
		return fmt.Sprintf("%s:%d", p.hook.File, p.hook.Line)
	}
	return fmt.Sprintf("%s:%d", r.source.shown, 1+strings.Count(r.source.Text[:r.offset], "\n"))
}

// patience is how many objections in a row are tried before a Stop hook counts as obeyed for ever.
const patience = 30

// keepsCount is a sign that a hook limits its own objections, with a file or a counter.
var keepsCount = regexp.MustCompile(`(?i)\btouch\b|marker|sentinel|\.lock\b|attempts|retries|counter|max_(loops|iter|blocks)`)

func stopLoop(p *patient) {
	field := p.facts.LoopField
	if p.event.Moment != hooks.AtStop || p.hook.Async || field == "" || p.anySource(func(s *source) bool { return s.Names(field) }) {
		return
	}
	for _, r := range p.refusals() {
		if p.ask(r.result).Effect != hooks.Blocked {
			continue
		}
		severity, times, limit := Warning, p.obeyed(r.result), "for ever"
		if times < patience {
			limit = fmt.Sprintf("%d times in a row", times)
		}
		if p.opaque || times < patience && p.facts.LoopLimit != "" || p.anySource(func(s *source) bool { return keepsCount.MatchString(s.Text) }) {
			severity = Note
		}
		p.report(r.source, r.offset, severity, "It never looks at %s. If the agent cannot satisfy it, it is sent back %s.", field, limit).
			fix("Read " + field + " from stdin, and exit 0 when it shows that the agent has been sent back before.")
		return
	}
}

// obeyed counts how many times in a row the agent lets the hook send it back.
func (p *patient) obeyed(objection proc.Result) (times int) {
	hook := p.hook
	hook.Event = p.profile.EventAt(hooks.AtStop).Name
	p.rehearse(func(proc.Spec) proc.Result { return objection }, func(ctx context.Context, conversation hooks.Conversation) {
		for times < patience && conversation.Stop(ctx, "Done.").StopBlocked {
			times++
		}
	}, hook)
	return times
}

func noShellGuard(p *patient) {
	guardsFiles := func(h *patient) bool {
		return h.clinic == p.clinic && h.watches(hooks.WriteTool, hooks.EditTool, hooks.PatchTool) && len(h.refusals()) > 0
	}
	if !guardsFiles(p) || p.ward[slices.IndexFunc(p.ward, guardsFiles)] != p {
		return
	}
	for _, hook := range p.config.Hooks {
		event, _ := p.profile.Event(hook.Event)
		if (&patient{clinic: p.clinic, hook: hook, event: event}).watches(hooks.ShellTool) {
			return
		}
	}
	shell := strings.Join(p.profile.ToolNames(hooks.ShellTool), "|")
	p.reportAt(p.setting("matcher"), Note, "It guards the file tools, but nothing guards %s, which can write the same files.", shell).
		fix("Add a guard for " + shell + ", and a Stop hook that checks git for what gets past both.")
}
