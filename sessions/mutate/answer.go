package mutate

import (
	"cmp"
	"regexp"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
)

const stockReason = "This call is not allowed here."

var (
	allow = map[script.Language]string{
		script.Shell: "exit 0", script.Python: "raise SystemExit(0)", script.JavaScript: "process.exit(0);",
	}
	refuse = map[script.Language]string{
		script.Shell:      "echo '" + stockReason + "' >&2; exit 2",
		script.Python:     "import sys; print('" + stockReason + "', file=sys.stderr); sys.exit(2)",
		script.JavaScript: "console.error('" + stockReason + "'); process.exit(2);",
	}
	// preamble is what has to stay at the top of a script.
	preamble = regexp.MustCompile(`(?s)\A(.*\nfrom __future__ [^\n]*\n|from __future__ [^\n]*\n|(#[^\n]*\n)*)`)
	// exitVariable finds the name in exit "$status", sys.exit(BLOCK) or process.exitCode = code.
	exitVariable = regexp.MustCompile(`\b(?:exit +"?\$\{?|[eE]xit\(|exitCode *= *)(?:\w+\.)*([A-Za-z_]\w*)`)
	// jsonReason finds the text given to a key such as permissionDecisionReason, even in a quoted jq program.
	jsonReason = regexp.MustCompile(`(?i)\w*(?:reason|message|context)\\?["']?\s*:\s*f?` +
		`(?:\\"(.+?)\\"|"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|` + "`([^`]+)`)")
	comment = regexp.MustCompile(`^\s*(#|//|\*)`)
)

// mutateAnswers makes the mutants that are alike in every language.
func (s *source) mutateAnswers() {
	if top := len(preamble.FindString(s.Text)); s.main {
		first := func(code string) script.Patch { return replace(top, top, code+"\n") }
		s.record(AlwaysAllow, "", "The hook exits 0 at once, whatever it is sent.", first(allow[s.Language]))
		if e := s.hook.event; e.Blocks || e.Moment == hooks.AfterTool || e.Moment == hooks.AtStop {
			s.record(AlwaysRefuse, "", "The hook exits 2 at once, whatever it is sent.", first(refuse[s.Language]))
		}
	}
	s.exitOne()
	for _, at := range jsonReason.FindAllStringSubmatchIndex(s.Text, -1) {
		for i := 2; i < len(at); i += 2 {
			if at[i] >= 0 && !comment.MatchString(s.Line(at[0])) {
				s.emptyReason(script.Span{Start: at[i], End: at[i+1]}, "")
			}
		}
	}
}

// exitOne turns each status of 2 into 1, whether it is spelt out at the exit or kept in a variable.
func (s *source) exitOne() {
	const about = "The hook exits 1 where it exited 2."
	for _, exit := range s.Exits {
		if exit.Status == 2 && strings.HasPrefix(s.Text[exit.Start:], "2") {
			name := blockName(exit.Block)
			if said := s.Said(exit); said != nil {
				name = printName(said[0])
			}
			s.record(ExitOne, name, about, replace(exit.Start, exit.Start+1, "1"))
		}
	}
	for _, exit := range exitVariable.FindAllStringSubmatch(s.Text, -1) {
		for _, at := range regexp.MustCompile(`\b`+exit[1]+` *= *2\b`).FindAllStringIndex(s.Text, -1) {
			if !comment.MatchString(s.Line(at[0])) {
				s.record(ExitOne, exit[1], about, replace(at[1]-1, at[1], "1"))
			}
		}
	}
}

func (s *source) emptyReason(span script.Span, nothing string) {
	text := s.code(span)
	s.record(EmptyReason, text, "The reason "+quote(text)+" is left empty.", replace(span.Start, span.End, nothing))
}

func (s *source) toStdout(p script.Print, patch script.Patch) {
	s.record(ToStdout, printName(p), "The reason goes to stdout instead of stderr.", patch)
}

// printName tells one print from the others, in an id: by its words, or else by where it stands.
func printName(p script.Print) string {
	if word.MatchString(p.Text) {
		return p.Text
	}
	return blockName(p.Block)
}

func blockName(b *script.Block) string { return cmp.Or(b.Name, b.Header) }

// reasons are what is printed to stderr on the way to exit 2. Anything else there is only a log.
func (s *source) reasons() (reasons []script.Print) {
	for _, p := range s.Prints {
		if p.Stderr && p.End > p.Start && s.leadsToRefusal(p) {
			reasons = append(reasons, p)
		}
	}
	return reasons
}

func (s *source) leadsToRefusal(p script.Print) bool {
	for _, exit := range s.Exits {
		reached := exit.Block.Holds(p.Block) || p.Block.Holds(exit.Block) && exit.Block.Kind == script.Plain
		if reached && exit.Start >= p.Start {
			return exit.Status == 2 || exit.Status == script.Unknown
		}
	}
	return false
}

var passedOn = regexp.MustCompile(`(?i)reason"\s*:\s*"` + script.Hole + `"`)

// reasonHelpers names the functions whose argument is the whole of a reason.
func reasonHelpers(sources []*source) (names []string) {
	for _, s := range sources {
		for _, p := range s.Prints {
			onStderr := p.Stderr && strings.TrimSpace(p.Text) == script.Hole && s.leadsToRefusal(p)
			if function := p.Block.Within(script.Function); function != nil && (onStderr || passedOn.MatchString(p.Text)) {
				names = append(names, function.Name)
			}
		}
	}
	return names
}
