package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

var (
	// searching is a test that looks for something in a text.
	searching = regexp.MustCompile(`^case |\bgrep\b|=~|= ["']?\*|["'] in |\.(includes|test|search|match|(starts|ends)[wW]ith)\(`)
	// A hook's words bear only on how sure a finding is.
	outright    = regexp.MustCompile(`(?i)\b(blocked|denied|refus\w+|rejected|forbidden|prohibited|not (allowed|permitted))\b`)
	saysBlocked = regexp.MustCompile(`(?i)^\W*(blocked|denied|refused)\b|\b(is|are) blocked\b`)
	advising    = regexp.MustCompile(`(?i)\b(warn\w*|note|notice|hint|tip|fyi|heads.up|consider|advisory|non-blocking|would|dry.run)\b`)
)

// speaks reports whether a run had an effect that its author could have been after.
func speaks(run *hooks.Run) bool {
	return run.Heard == hooks.Model || slices.Contains([]hooks.Effect{hooks.Blocked, hooks.Halted, hooks.Asked, hooks.Rewrote}, run.Effect)
}

// onlyWarns reports whether some words give advice, and do not refuse.
func onlyWarns(words string) bool { return advising.MatchString(words) && !outright.MatchString(words) }

// refusal is a place where a hook ends with a verdict, and how its process then ends.
type refusal struct {
	source *source
	offset int
	result proc.Result
	test   string // that leads to it, if that looks for something in a text
}

func refusalAt(s *source, exit script.Exit) refusal {
	r := refusal{source: s, offset: exit.Start, result: proc.Result{Exit: exit.Status}, test: searchFor(exit.Block)}
	// A guard may leave early for all that it does not look for, as in "grep -q push || exit 0".
	if i := slices.IndexFunc(s.Exits, func(e script.Exit) bool { return e.Start == exit.Start }); exit.Block.Nearest() == nil && i > 0 && s.Exits[i-1].Status == 0 {
		r.test = searchFor(s.Exits[i-1].Block)
	}
	for _, out := range s.Said(exit) {
		if out.Stderr {
			r.result.Stderr += out.Text
		} else {
			r.result.Stdout += out.Text
		}
	}
	return r
}

func searchFor(block *script.Block) string {
	if branch := block.Nearest(); branch != nil && searching.MatchString(branch.Header) {
		return branch.Header
	}
	return ""
}

func (r refusal) searched() bool { return r.test != "" }

func (r refusal) words() string { return r.result.Stdout + " " + r.result.Stderr }

// refusals lists the hook's exits with status 2 and its JSON objections, less those that follow its own failures.
func (p *parsedHook) refusals() (all []refusal) {
	for s, exit := range each(p, exits) {
		if exit.Status == 2 {
			all = append(all, refusalAt(s, exit))
		}
	}
	for s, out := range each(p, prints) {
		if answer := p.answer(out); objects(answer) && !out.Stderr {
			all = append(all, refusal{s, out.Start, proc.Result{Stdout: answer.JSON()}, searchFor(out.Block)})
		}
	}
	return all
}

func exitDoesNotBlock(p *parsedHook) {
	for s, exit := range each(p, exits) {
		r := refusalAt(s, exit)
		if exit.Status == 2 && r.words() == " " && p.canExit2() && p.ask(r.result).Effect == hooks.Failed {
			p.report(s, exit.Start, severityIf(p.acts() || len(s.Prints) > 0, guess, Warning), "%s", p.ask(r.result).Why).fix("Print a reason to stderr first.")
		}
		if slices.Contains([]int{0, 2, script.Unknown, 126, 127}, exit.Status) || !p.canExit2() || onlyWarns(r.words()) || objects(parse(r.result.Stdout)) {
			continue
		}
		const advice = "Exit 2, with the reason on stderr."
		switch run, says := p.ask(r.result), outright.MatchString(r.words()); {
		case speaks(run):
		case p.guards() && r.searched() && (says || len(p.refusals()) == 0 && !p.acts()): // it can only be a refusal
			p.report(s, exit.Start, Warning, "%s", run.Why).fix(advice, append(p.toStderr(s, exit), p.replace(s, exit.Span, "2"))...)
		case p.guards() && r.searched() && len(p.refusals()) == 0:
			p.report(s, exit.Start, Warning, "%s", run.Why).fix(advice)
		case says || r.searched() || len(p.refusals()) == 0:
			p.report(s, exit.Start, guess, "%s", run.Why).fix(advice)
		}
	}
}

// canExit2 reports whether an exit 2 would have an effect at the hook's event.
func (p *parsedHook) canExit2() bool { return speaks(p.ask(proc.Result{Exit: 2, Stderr: "No."})) }

// losesReason reports whether a process exits 2 with its reason on stdout, where the agent would have passed on stderr.
func (p *parsedHook) losesReason(r proc.Result) bool {
	reason := strings.Trim(r.Stdout, script.Hole+space)
	return r.Exit == 2 && r.Stderr == "" && reason != "" && reason[0] != '{' &&
		p.ask(proc.Result{Exit: 2, Stderr: "No."}).Message == "No." && !strings.Contains(p.ask(r).Message, reason)
}

const lostReason = "This reason goes to stdout, and on exit 2 only stderr is read, so it is lost."

func wrongStream(p *parsedHook) {
	for s, exit := range each(p, exits) {
		if !s.launch.Diverted && p.losesReason(refusalAt(s, exit).result) {
			p.report(s, s.Said(exit)[0].Start, Warning, lostReason).fix("Print it to stderr.", p.toStderr(s, exit)...)
		}
	}
}

// toStderr moves what is printed before an exit, unless some of it goes there already.
func (p *parsedHook) toStderr(s *source, exit script.Exit) (edits []Edit) {
	for _, out := range s.Said(exit) {
		if out.Stderr {
			return nil
		} else if out.ToStderr == nil {
			return []Edit{{}}
		}
		edits = append(edits, p.patch(s, out.ToStderr.Span, out.ToStderr.Text))
	}
	return edits
}
