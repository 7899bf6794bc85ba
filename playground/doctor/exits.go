package doctor

import (
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

// plainStatuses are not taken for a mistaken refusal. The last two say that a program could not be started.
var plainStatuses = []int{0, 2, script.Unknown, 126, 127}

// speaks reports whether a run had an effect that its author could have been after.
func speaks(run *hooks.Run) bool {
	return run.Effect == hooks.Blocked || run.Effect == hooks.Halted || run.Heard == hooks.Model
}

func exitDoesNotBlock(p *parsedHook) {
	if p.hook.Type != hooks.CommandType || !speaks(p.ask(proc.Result{Exit: 2, Stderr: "No."})) {
		return
	}
	for s, exit := range each(p, exits) {
		text := said(s, exit)
		warnsOnly := advising.MatchString(text) && !refused.MatchString(text)
		if slices.Contains(plainStatuses, exit.Status) || warnsOnly || p.accidental(s, exit) {
			continue
		}
		result := proc.Result{Exit: exit.Status, Stderr: text}
		for _, out := range s.Said(exit) {
			if answer := p.answer(out); answer != nil && !out.Stderr {
				result.Stdout = answer.JSON()
			}
		}
		run := p.ask(result)
		if speaks(run) {
			continue
		}
		severity, advice := Warning, "Exit 2, with the reason on stderr."
		onInput := p.guards() && (p.readsStdin() || searching.MatchString(testOf(exit)))
		if !refusing.MatchString(text) && (len(p.refusals()) > 0 || text == "" && !onInput) {
			severity = Note // it knows how to refuse, or gives no sign of wanting to
		}
		f := p.report(s, exit.Start, severity, "%s", run.Why)
		if severity == Note || !p.guards() || !surelyRefuses(s, exit) {
			f.fix(advice)
			continue
		}
		f.fix(advice, append(p.toStderr(s, exit), p.replace(s, exit.Span, "2"))...)
	}
	p.emptyThreat()
	p.wordlessRefusal()
}

// wordlessRefusal finds an exit 2 with nothing printed, where the agent heeds only one that gives a reason.
func (p *parsedHook) wordlessRefusal() {
	for s, exit := range each(p, exits) {
		if exit.Status != 2 || len(s.Said(exit)) > 0 || p.opaque {
			continue
		}
		run := p.ask(proc.Result{Exit: 2})
		if speaks(run) || run.Effect != hooks.Failed {
			return
		}
		severity := Warning
		if p.anySource(func(s *source) bool { return len(s.Prints) > 0 || s.Inspects && !s.inline() }) {
			severity = Note // something else may have printed by then
		}
		p.report(s, exit.Start, severity, "%s", run.Why).fix("Print a reason to stderr before the exit.")
	}
}

// emptyThreat finds a guard that says it has refused, and has no way to.
func (p *parsedHook) emptyThreat() {
	if !p.guards() || p.mayRefuse() {
		return
	}
	for s, out := range each(p, prints) {
		if exit, _ := s.ExitAfter(out); exit.Status == 0 && refused.MatchString(out.Text) && p.answer(out) == nil && len(p.found) == 0 {
			if run := p.ask(result(out, out.Text)); !speaks(run) {
				p.report(s, out.Start, Warning, "It says that it refuses, but does not exit 2. %s", run.Why).fix("Print the reason to stderr, then exit 2.")
			}
		}
	}
}

func result(out script.Print, text string) proc.Result {
	if out.Stderr {
		return proc.Result{Stderr: text}
	}
	return proc.Result{Stdout: text}
}
