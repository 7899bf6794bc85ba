package doctor

import (
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

// stranded lists the plain words that go to stdout before an exit, if nothing goes to stderr.
func (p *parsedHook) stranded(s *source, exit script.Exit) (outs []script.Print) {
	for _, out := range s.Said(exit) {
		if out.Stderr || strings.HasPrefix(strings.TrimSpace(out.Text), "{") {
			return nil
		}
		outs = append(outs, out)
	}
	return outs
}

func (p *parsedHook) toStderr(s *source, exit script.Exit) (edits []Edit) {
	for _, out := range p.stranded(s, exit) {
		if out.ToStderr == nil {
			return []Edit{{}}
		}
		edits = append(edits, p.patch(s, out.ToStderr.Span, out.ToStderr.Text))
	}
	return edits
}

func wrongStream(p *parsedHook) {
	for s, exit := range each(p, exits) {
		outs := p.stranded(s, exit)
		if exit.Status != 2 || outs == nil || s.launch.Diverted || p.ask(proc.Result{Exit: 2, Stderr: "No."}).Heard == hooks.Nobody {
			continue
		}
		if p.ask(proc.Result{Exit: 2, Stdout: "No."}).Heard != hooks.Nobody {
			break // this agent takes a reason from either stream
		}
		severity := Warning
		if strings.Trim(said(s, exit), script.Hole+space) == "" && p.anySource(answersInJSON) {
			severity = Note // what it prints may be JSON
		}
		p.report(s, outs[0].Start, severity, "This reason goes to stdout, and on exit 2 only stderr is read, so it is lost.").
			fix("Print it to stderr.", p.toStderr(s, exit)...)
	}
	p.unheard()
}

func answersInJSON(s *source) bool {
	return strings.Contains(s.Text, "ecision") || strings.Contains(s.Text, "permission")
}

// unheard finds words for the model that are printed where it never looks.
func (p *parsedHook) unheard() {
	atOpening := p.event.Moment == hooks.AtStart || p.event.Moment == hooks.AtPrompt
	var first *Finding
	for s, out := range each(p, prints) {
		exit, _ := s.ExitAfter(out)
		prose := nameInMatcher.MatchString(out.Text) && !strings.HasPrefix(strings.TrimSpace(out.Text), "{")
		if first != nil || !prose || exit.Status != 0 || out.Block.Within(script.Rescue) != nil {
			continue
		}
		addressed := reminding.MatchString(out.Text) || ordering.MatchString(out.Text)
		switch {
		case trouble.MatchString(out.Text) || p.event.Moment == hooks.AtEnd || p.event.Moment == hooks.Aside:
		case atOpening && out.Stderr && !p.printsToStdout() && !p.opaque:
			severity := Note
			if addressed || !p.anySource(func(s *source) bool { return s.Inspects && !s.inline() }) && len(p.refusals()) == 0 && !advising.MatchString(out.Text) {
				severity = Warning
			}
			first = p.report(s, out.Start, severity, "All that it prints goes to stderr, which the model does not see after exit 0.")
		case out.Stderr && (atOpening || !addressed) || len(p.refusals()) > 0 && out.Block.Nearest() == nil:
		case addressed || atOpening || p.event.Moment == hooks.AfterTool && out.Block.Nearest() != nil:
			run := p.ask(result(out, out.Text))
			if (run.Heard == hooks.Nobody || atOpening && run.Heard == hooks.User) && run.Effect != hooks.Blocked {
				severity := Note
				if (addressed || run.Effect == hooks.Failed) && !p.mayRefuse() {
					severity = Warning
				}
				first = p.report(s, out.Start, severity, "After exit 0 on %s, the model does not see this text.", p.event.Name)
			}
		}
	}
	if first != nil {
		first.fix("If it is for the model, " + p.howToTell() + ".")
	}
}

func (p *parsedHook) printsToStdout() bool {
	for _, out := range each(p, prints) {
		if !out.Stderr {
			return true
		}
	}
	return false
}

// howToTell finds the simplest way by which words reach the model at this event.
func (p *parsedHook) howToTell() string {
	switch {
	case p.ask(proc.Result{Stdout: "Hello."}).Heard == hooks.Model:
		return "print it to stdout"
	case !p.guards() && p.ask(proc.Result{Exit: 2, Stderr: "Hello."}).Heard == hooks.Model:
		return "print it to stderr and exit 2"
	}
	return "answer in JSON, with it as added context, on an event that takes some"
}
