package doctor

import (
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

func badAnswer(p *parsedHook) {
	p.silent()
	for s, out := range each(p, prints) {
		exit, _ := s.ExitAfter(out)
		text, answer := strings.TrimSpace(out.Text), p.answer(out)
		// What a shell function prints may be its result, for its caller to capture.
		returned := s.Language == script.Shell && out.Block.Within(script.Function) != nil && exit.Block == nil
		switch {
		case exit.Status == 2 && (out.Stderr || len(s.Said(exit)) > 1 && !p.voidsExit(answer)), exit.Status == script.Unknown, returned && !objects(answer):
		case answer != nil:
			p.judgeAnswer(s, out, answer, exit.Status)
		case out.Stderr || strings.Contains(quotedText.ReplaceAllString(text, ""), script.Hole) || text == "":
		case strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") && answerKey.MatchString(text):
			p.report(s, out.Start, Error, "%s", p.ask(proc.Result{Stdout: text, Exit: exit.Status}).Why).
				fix("Build it with a JSON encoder: jq -n, json.dumps or JSON.stringify.")
		case exit.Status == 0 && !strings.ContainsAny(text, `{}"`):
			if run := p.ask(proc.Result{Stdout: text}); run.Effect == hooks.Blocked {
				p.report(s, out.Start, Error, "It prints plain text. %s", run.Why).fix("Print it to stderr, and keep stdout for the JSON answer.")
			}
		}
	}
	if p.adapts() {
		for _, f := range p.found {
			f.Severity, f.Edits = Note, nil
		}
	}
}

// voidsExit reports whether printing an answer costs an exit 2 its effect.
func (p *parsedHook) voidsExit(answer *doc.Node) bool {
	fails := func(stdout string) bool {
		return p.ask(proc.Result{Stdout: stdout, Stderr: "No.", Exit: 2}).Effect == hooks.Failed
	}
	return answer != nil && fails(answer.JSON()) && !fails("")
}

// silent finds a hook that never answers where the agent takes silence for a refusal.
func (p *parsedHook) silent() {
	for _, out := range each(p, prints) {
		if !out.Stderr && !objects(p.answer(out)) {
			return
		}
	}
	if run := p.ask(proc.Result{}); len(p.scripts()) > 0 && !p.opaque && run.Effect == hooks.Blocked {
		p.report(p.scripts()[0], 0, Warning, "It gives no answer when it has no objection. %s", run.Why).fix("Print a JSON answer that allows the call.")
	}
}

func (p *parsedHook) judgeAnswer(s *source, out script.Print, answer *doc.Node, status int) {
	ask := func(text string) *hooks.Run {
		r := result(out, text)
		r.Exit = status
		return p.ask(r)
	}
	run, means := ask(answer.JSON()), objects(answer)
	named := answer.Get("hookSpecificOutput", "hookEventName").Str()
	if _, other := p.profile.Event(named); other && named != p.event.Name && p.reads(p.profile.Keys.Event) {
		return // it serves other events too
	}
	halts := run.Effect == hooks.Halted && (!p.watches() || p.denies(result(out, answer.JSON())))
	var f *Finding
	switch worked := run.Effect == hooks.Blocked || halts || run.Heard == hooks.Model; {
	case out.Stderr && means && !worked && !p.printsToStdout():
		p.report(s, out.Start, Error, "The answer goes to stderr, and only stdout is read for JSON, so %s.", p.failing(0, "")).fix("Print it to stdout.")
		return
	case out.Stderr || status != 0 && status != 2 && !means:
		return
	case means && !worked:
		f = p.report(s, out.Start, Error, "%s does not take this as an objection. %s", p.profile.Name, run.Why)
	case run.Effect == hooks.Failed || !means && run.Effect == hooks.Blocked && p.guards() && status == 0 && !strings.Contains(answer.JSON(), `"ask"`):
		f = p.report(s, out.Start, Error, "%s", run.Why)
	case reasonIn(answer) != "" && run.Heard == hooks.Nobody && (means || run.Effect == hooks.Ignored || run.Effect == hooks.Passed) && answer.Get("systemMessage") == nil:
		f = p.report(s, out.Start, Warning, "Nobody gets the words in this answer. %s", run.Why)
		if !means && (answer.Get("decision") != nil || !strings.Contains(strings.ToLower(answer.JSON()), "context") && p.event.Moment != hooks.AfterTool) {
			f.Severity = Note
		}
	default:
		p.banner(s, out, run, func(before string) *hooks.Run { return ask(before + "\n" + answer.JSON()) })
		return
	}
	if f.fix("Use the keys that " + p.profile.Name + " reads on " + p.event.Name + "; " + p.howToAnswer(means) + "."); named == "" {
		p.nameEvent(f, s, out, answer, ask)
	}
}

func (p *parsedHook) howToAnswer(objection bool) string {
	switch {
	case objection && p.ask(proc.Result{Stdout: p.facts.Refusal}).Effect == hooks.Blocked:
		return "a refusal is " + p.facts.Refusal
	case objection && speaks(p.ask(proc.Result{Exit: 2, Stderr: "No."})):
		return "or exit 2, with the reason on stderr"
	case objection:
		return "or move the hook to an event that can refuse"
	}
	return "to tell the model something, " + p.howToTell()
}

// nameEvent offers to add hookEventName, if that is all that the answer lacks.
func (p *parsedHook) nameEvent(f *Finding, s *source, out script.Print, answer *doc.Node, ask func(string) *hooks.Run) {
	const key = "hookSpecificOutput"
	rejected := func(answer *doc.Node) bool { return ask(answer.JSON()).Effect == hooks.Failed }
	if answer.Get(key) == nil || !rejected(answer) || rejected(answer.With(key, answer.Get(key).With("hookEventName", p.event.Name))) {
		return
	}
	advice := `Add "hookEventName": "` + p.event.Name + `" inside ` + key + "."
	literal := s.spelling(out.Literal)
	at := specific.FindStringSubmatchIndex(literal)
	if at == nil {
		f.fix(advice)
		return
	}
	quote, gap, end := literal[at[2]:at[3]], literal[at[4]:at[5]], out.Literal.Start+at[1]
	value := quote + p.event.Name + quote
	if quote == "" {
		value = `"` + p.event.Name + `"`
	}
	if gap == "" {
		gap = " "
	}
	f.fix(advice, p.patch(s, script.Span{Start: end, End: end}, quote+"hookEventName"+quote+": "+value+","+gap))
}

// banner finds text that is sure to be printed with an answer, and spoils it.
func (p *parsedHook) banner(s *source, answer script.Print, alone *hooks.Run, after func(string) *hooks.Run) {
	for _, out := range s.Prints {
		// Of two answers, the second is most likely for when the first was not given.
		second := p.answer(out) != nil && (out.Block != answer.Block || out.Start > answer.Start)
		if out.Stderr || second || !nameInMatcher.MatchString(out.Text) || !together(s, out, answer) {
			continue
		}
		if run := after(out.Text); run.Effect != alone.Effect {
			f := p.report(s, out.Start, Error, "This goes to stdout beside the JSON answer. %s", run.Why)
			if f.fix("Print it to stderr."); out.ToStderr != nil && p.answer(out) == nil {
				f.fix(f.Fix, p.patch(s, out.ToStderr.Span, out.ToStderr.Text))
			}
		}
	}
}

// together reports whether a print is sure to be made whenever the answer is.
func together(s *source, out, answer script.Print) bool {
	first, last := out, answer
	if out.Start > answer.Start {
		first, last = answer, out
	}
	if exit, leaves := s.ExitAfter(first); leaves && exit.Start < last.Start || out.Start == answer.Start {
		return false
	}
	if first == out {
		return out.Block.Holds(answer.Block)
	}
	return out.Block == answer.Block && !strings.Contains(s.Text[first.Start:last.Start], "return")
}
