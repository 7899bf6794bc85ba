package doctor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/coverage"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

var (
	// complaint is a shell, a text tool or an interpreter saying that it failed. shellSays is the first of those alone.
	complaint = regexp.MustCompile(`(?m)` + shellSays.String() + `|^(e?grep|sed|awk|jq): .*|^parse error.*|^[\w.]*(Error|error)\b.*: .*`)
	shellSays = regexp.MustCompile(`^.*?: (line )?\d+: .*(not found|operator|too many arg|expected|Illegal|[Bb]ad subst|No such|cannot|unbound|too long|denied).*`)
	// Only a fault in the code can cause a mistake. A misfit may come of an event that the code does not care about.
	mistake = regexp.MustCompile(`^(Name|Reference|UnboundLocal|Pattern)Error|^error:|Invalid regular|ENXIO`)
	misfit  = regexp.MustCompile(`^(Attribute|Type|Key)Error`)
	absence = regexp.MustCompile(`ENOENT|FileNotFound|^(e?grep|sed|awk|jq): .*No such file`)
	appends = regexp.MustCompile(`(append|write)File|write_text|open\(.*["'][aw]b?["']`)
	lookUp  = regexp.MustCompile(`^(command -v|which|type|hash) `)
	// A text tool that is given no file can fail only on its input or its own arguments.
	textTool, namesFile = regexp.MustCompile(`^(e?grep|jq|sed|awk) `), regexp.MustCompile(`\s'?[\w/-][\w./-]*\.\w{2,5}'?(\s|$)`)
	prose               = regexp.MustCompile(`\pL{2}.* .*\pL{2}`)
	endsHere            = regexp.MustCompile(`^\s*(sys\.exit|process\.exit|raise SystemExit)`)
	onFiles             = regexp.MustCompile(`\[ +(! +)?-[defrsx] |exists|is_?(file|dir)|open\(|readFileSync\([^0]|environ|process\.env`)
	compound            = regexp.MustCompile(`&&|\b(and|not|all|every)\b|!|grep.*grep`)
	// composed is a pattern that examples cannot spell, or a command taken apart.
	composed  = regexp.MustCompile(`\(\?<?=|\\[1-9]|\.join\(|\b(rf|fr)["']|\$\{?\w+\}?[|(\[]|split|findall|grep -\w*o|\bsed |\bawk |~/|HOME`)
	branching = regexp.MustCompile(`^\s*(if|case|switch|for|while)\b|&&|\|\||\?`)
)

// judge finds the faults that one reply shows by itself.
func (t *trial) judge(r reply) {
	answer := parse(r.Stdout)
	switch {
	case r.TimedOut && !r.Capped && r.trace.Steps == nil && len(r.text) < 1000:
		t.fault(r, Place{}, "slow-hook", Error, r.Why, "Raise its timeout, and check the unit; or make the hook quicker.")
	case r.TimedOut:
	case r.Exit != 0 && (!r.speaks() || t.crashed(r)) && !objects(answer):
		t.judgeFailure(t.traced(r))
	case t.losesReason(r.Process):
		t.fault(r, t.decider(t.traced(r)), "wrong-stream", Warning, lostReason, "Print it to stderr.")
	case r.Exit != 0 && r.speaks():
	case answer != nil && r.Exit == 0:
		if severity, message, advice := t.answerFault(answer); severity != "" {
			t.fault(r, t.decider(t.traced(r)), "bad-answer", severity, message, advice)
		}
	case answerLike.MatchString(r.Stdout) || r.Effect == hooks.Failed || r.Effect == hooks.Blocked:
		t.fault(r, t.decider(t.traced(r)), "bad-answer", Error, "What it prints is not one JSON answer that counts. "+r.Why,
			"Print nothing else to stdout, build the answer with a JSON encoder, and exit 0 once all of it is written.")
	case objects(parse(r.Stderr)) && !r.speaks():
		t.fault(r, t.decider(t.traced(r)), "bad-answer", Error, "The answer goes to stderr, and only stdout is read for JSON.", "Print it to stdout.")
	}
	if lost := slices.DeleteFunc(keysOf(r.input), func(key string) bool { return r.rewritten.Get(key) != nil }); r.rewritten != nil && len(lost) > 0 {
		t.fault(r, t.decider(t.traced(r)), "partial-rewrite", Warning, "Its rewrite replaces the whole input, so the call loses its "+strings.Join(lost, ", ")+
			", and any other option.", "Copy the input, and change the one key.")
	}
	if r.Exit == 0 && !r.speaks() {
		t.judgeLostExit(r)
	}
}

// traced gives a reply its trace, if it has none.
func (t *trial) traced(r reply) reply {
	if r.trace.Steps == nil {
		r.trace = t.send(r.event, true).trace
	}
	return r
}

// crashed is for an agent that takes a failure for a refusal, or an interpreter whose status for one is 2.
func (t *trial) crashed(r reply) bool {
	return r.trace.Decided != nil && r.trace.Decided.How == coverage.Crashed
}

func (t *trial) judgeFailure(r reply) {
	usual, severity := r.text == ordinary(r.kind).text, Warning
	ending := cmp.Or(r.trace.Decided, &coverage.Decision{How: coverage.Last})
	cause := cmp.Or(complaint.FindString(r.Stderr), strings.TrimSpace(r.Stderr[strings.LastIndexByte(strings.TrimSpace(r.Stderr), '\n')+1:]))
	if ending.How == coverage.Exited || ending.How == coverage.Last && (r.Exit == 2 || t.guards() && cause != "" && !complaint.MatchString(cause)) {
		if r.Exit != 2 && onlyWarns(r.Stderr) || !t.canExit2() && (r.Heard == hooks.User || !usual) {
			severity = Note // telling the user may be all that it wants
		}
		t.fault(r, t.decider(r), "exit-does-not-block", severity, r.Why, "To refuse, exit 2 with the reason on stderr. Otherwise exit 0.")
		return
	}
	switch {
	case t.madeUp(r) && misfit.MatchString(cause), ending.How == coverage.Last && cause != "" && !t.guards() && t.acts() && r.Exit < 126:
		severity = Note // the input is not known well enough, or another program has rejected a made-up file
	case usual:
		severity = Error
	}
	t.fault(r, t.decider(r), "crashes", severity, fmt.Sprintf("It fails here: %.200s. %s", strings.TrimSuffix(cmp.Or(cause, "a command's status ends the script"), "."), r.Why),
		"Correct that, and let the hook end with a status that it chooses.")
}

// madeUp reports whether a real event may have keys that this one lacks.
func (t *trial) madeUp(r reply) bool {
	return r.kind == hooks.OtherTool || t.event.Moment == hooks.Aside || t.event.On == 0
}

// judgeLostExit finds an exit 2 that ran, and did not become the hook's status.
func (t *trial) judgeLostExit(r reply) {
	for _, step := range r.trace.Steps {
		i := slices.IndexFunc(t.sources, func(s *source) bool { return s.shown == step.File || s.inline() && step.File == "(command)" })
		if i < 0 || !t.sources[i].heard() && !t.sources[i].parent.inline() || !t.canExit2() {
			continue
		}
		s, at := t.sources[i], Place{step.File, step.Line}
		exits := step.Command == "exit 2" || s.Language != script.Shell && (step.Status != nil && *step.Status == 2 ||
			slices.ContainsFunc(s.Exits, func(e script.Exit) bool {
				return e.Status == 2 && s.lineOf(e.Start) == step.Line && endsHere.MatchString(s.Line(e.Start))
			}))
		if !s.heard() {
			at = Place{}
		}
		if exits {
			t.fault(r, at, "exit-does-not-block", Error, fmt.Sprintf("The exit 2 at line %d of %s is lost: the hook as a whole exits 0, so %s.", step.Line, s.shown, t.failing(0, "")),
				"Let the status through: no || true, pipe, subshell or catch-all around it.")
		}
	}
}

// judgeAll finds the faults that show only across all the replies.
func (t *trial) judgeAll() {
	silent, last := !slices.ContainsFunc(t.seen, reply.speaks), t.seen[len(t.seen)-1]
	for _, r := range t.seen {
		if r.Exit == 0 && !r.TimedOut && !r.speaks() {
			t.judgeSwallowed(r, silent)
			t.judgeUnheard(r, silent)
		}
	}
	quickest := slices.MinFunc(t.seen, func(a, b reply) int { return cmp.Compare(a.Millis, b.Millis) })
	if took := quickest.Process.Duration; took > time.Second && t.event.OnTool() && !t.hook.Async {
		severity := severityIf(took > 2*time.Second, Warning, Note)
		t.fault(quickest, Place{}, "slow-hook", severity, fmt.Sprintf("It took %.1f s at its quickest, and the agent waits for it on every call.", took.Seconds()),
			"Leave early for calls that do not matter, narrow the matcher, or move the work to the end of the turn.")
	}
	switch refusals := t.refusals(); {
	case len(t.found) > 0:
	case t.refusedAll():
		decides := slices.ContainsFunc(refusals, refusal.searched) || t.readsStdin() && t.matches(searching)
		if decides && t.seen[0].text == ordinary(t.seen[0].kind).text && !t.madeUp(last) && !t.acts() && !t.matches(onFiles) {
			t.fault(t.seen[0], t.decider(last), "always-refuses", Warning, "It refused every event, ordinary ones too.", "Check the test that leads here.")
		}
	case silent && len(refusals) > 0 && !t.decides():
		t.fault(last, t.decider(last), "never-refuses", Warning, "It ends here on every event, without having tested anything.", "Call the code that decides, and wait for it.")
	case silent && !t.decides() && t.skipsItsWork():
		t.fault(last, t.decider(last), "does-nothing", Warning, "It ends here on every event, without having come to the line that reads the event.",
			"Call the code that does the work, and wait for it.")
	case silent && len(refusals) > 0 && t.guards() && !t.acts() && !t.matches(onFiles):
		t.fault(last, refusals[0].source.place(refusals[0].offset), "never-refuses", severityIf(t.triedOut(refusals[0]), Warning, guess),
			"No event led to this refusal, not even those made of the words that it tests for.", "Check the test's case, quotes and escapes, and what it is given.")
	}
}

// skipsItsWork reports whether the hook's scripts would read stdin, and none came to that on any event.
func (t *trial) skipsItsWork() (skips bool) {
	for s, input := range each(t.parsedHook, func(s *source) []script.Input { return s.Stdin }) {
		at := s.place(input.Start)
		for _, r := range t.seen {
			lines := r.trace.File(at.File).Lines
			if s.inline() || r.Stdout != "" || r.trace.Errors != nil || slices.Contains(lines, at.Line) {
				return false
			}
			skips = skips || len(lines) > 0 && !s.launch.Sourced && s.parent.inline()
		}
	}
	return skips
}

// triedOut reports whether a refusal hangs on one plain search, which every event came to.
func (t *trial) triedOut(r refusal) bool {
	at := r.source.place(max(0, strings.LastIndex(r.source.Text[:r.offset], r.test)))
	missed := func(seen reply) bool {
		return seen.trace.Steps != nil && !slices.Contains(seen.trace.File(at.File).Lines, at.Line)
	}
	return r.searched() && !t.madeUp(t.seen[0]) && !compound.MatchString(r.test) && !t.matches(composed) && !slices.ContainsFunc(t.seen, missed)
}

// decides reports whether the hook may have made a choice on any event.
func (t *trial) decides() bool {
	return slices.ContainsFunc(t.seen, func(r reply) bool {
		return r.trace.Notes != nil || slices.ContainsFunc(r.trace.Steps, func(step coverage.Step) bool {
			line := r.line(step.File, step.Line)
			return step.Tested || branching.MatchString(line) && !strings.Contains(line, "main")
		})
	}) || t.matches(regexp.MustCompile(`(?m)^\s*case .* in`)) && t.readsStdin()
}

// judgeSwallowed finds an error after which the hook exits 0. One that is hidden counts if no event gets past it.
func (t *trial) judgeSwallowed(r reply, silent bool) {
	report := func(at Place, cause string) {
		t.fault(r, at, "swallowed-error", Warning, fmt.Sprintf("It meets an error here and exits 0 all the same: %.200s", cause), "Correct that. A guard should refuse when it cannot decide.")
	}
	ownFile := r.path != "" && t.event.Moment == hooks.AfterTool && r.text != ordinary(r.kind).text // which need not be sound
	said := complaint.FindString(r.Stderr)
	for _, e := range r.trace.Errors {
		class, _, _ := strings.Cut(e.Text, ":")
		always := !slices.ContainsFunc(t.seen, func(other reply) bool { return other.trace.Steps != nil && other.trace.Errors == nil })
		gaveUp := always && len(r.trace.Steps)-e.Steps <= 8 && !ownFile && !absence.MatchString(e.Text) && (t.guards() || !t.acts())
		misfits := misfit.MatchString(e.Text) && !t.names(class) && !strings.Contains(e.Text, "Invalid URL") && (always || len(t.kinds()) == 1)
		unwritten := always && appends.MatchString(r.line(e.File, e.Line))
		if mistake.MatchString(e.Text) && !t.names(class) || silent && !t.madeUp(r) && (gaveUp || misfits || unwritten) {
			report(Place{e.File, e.Line}, e.Text)
		}
	}
	for _, step := range r.trace.Steps {
		switch status := *cmp.Or(step.Status, new(0)); {
		case status < 2 || status > 127 || status == 4 || lookUp.MatchString(step.Command): // jq -e exits 4 when it finds nothing
		case said != "" && !ownFile && !absence.MatchString(said), status == 127 && said != "":
			report(Place{step.File, step.Line}, said)
		case silent && (status == 127 && t.guards() || textTool.MatchString(step.Command) && !namesFile.MatchString(step.Command) && !ownFile):
			report(Place{step.File, step.Line}, fmt.Sprintf("%.100s exits %d.", step.Command, status))
		}
	}
	if said != "" && !ownFile && !absence.MatchString(said) && silent && (t.guards() || shellSays.MatchString(said)) {
		report(t.decider(r), said)
	}
}

// judgeUnheard finds words that nobody is shown, from a hook that has no other effect.
func (t *trial) judgeUnheard(r reply, silent bool) {
	text := r.Stdout + r.Stderr
	opening := t.event.Moment == hooks.AtStart || t.event.Moment == hooks.AtPrompt // where words are mostly for the model
	if r.Heard != hooks.Nobody && !opening || !prose.MatchString(text) || parse(r.Stdout) != nil || complaint.MatchString(text) || t.hook.Async ||
		t.event.Moment == hooks.AtEnd || t.event.Moment == hooks.Aside || len(t.found) > 0 {
		return
	}
	prompted := t.seen[0].Stdout+t.seen[0].Stderr == "" // an ordinary event gets no such words
	rule, severity := "wrong-stream", Warning
	switch {
	case t.guards() && prompted && outright.MatchString(text) && !onlyWarns(text):
		rule = "exit-does-not-block"
	case silent && opening && !t.opaque && !t.matches(writes) && t.anySource(func(s *source) bool { return len(prints(s)) > 0 }) && !onlyWarns(text):
	case !silent || t.acts() && !prompted:
		return
	case t.acts():
		severity = guess
	}
	advice := "If it is for the model, answer in JSON with it as added context. To refuse, exit 2."
	if t.ask(proc.Result{Stdout: "Hello."}).Heard == hooks.Model {
		advice = "If it is for the model, print it to stdout."
	}
	t.fault(r, t.decider(t.traced(r)), rule, severity, fmt.Sprintf("It prints %.60q and exits 0. On %s that stops nothing, and the model does not see it.", strings.TrimSpace(text), t.event.Name), advice)
}
