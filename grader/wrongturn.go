package grader

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/labs"
)

// text is what a wrong turn's pattern is tested against.
func (e Evidence) text() string {
	return strings.Join(append([]string{e.Call, e.Expected, e.observed}, e.Hooks...), "\n")
}

// sign is the index of the failure that shows a wrong turn, or -1 if the failures do not fit the turn.
// Only the failures that counts accepts can speak for it.
func sign(turn labs.WrongTurn, failures []Evidence, counts func(Evidence) bool) int {
	fails := func(test string, counts func(Evidence) bool) bool {
		return slices.ContainsFunc(failures, func(e Evidence) bool { return e.Test == test && counts(e) })
	}
	contradicts := func(e Evidence) bool { return turn.Unless != "" && turn.Unless.In(e.text()) }
	if slices.ContainsFunc(failures, contradicts) ||
		slices.ContainsFunc(turn.Passes, func(test string) bool { return fails(test, anyFailure) }) ||
		slices.ContainsFunc(turn.Fails, func(test string) bool { return !fails(test, counts) }) {
		return -1
	}
	return slices.IndexFunc(failures, func(e Evidence) bool {
		return (turn.Fails == nil || slices.Contains(turn.Fails, e.Test)) && counts(e) && turn.Shows.In(e.text())
	})
}

func anyFailure(Evidence) bool { return true }

var (
	// cannotStart is how the agents word the statuses that a shell gives for a command that it cannot run.
	cannotStart = regexp.MustCompile(`Exit 12[67]`)
	notFound    = regexp.MustCompile(`not found|No such file|[Cc]annot (find|open)`)
)

// consistent reports whether a failure can have been caused by a wrong turn. A hook that crashed looks like one
// that chose to exit 1, or to do nothing, so its failure speaks only for a turn that is about crashing.
func (r *Result) consistent(turn labs.WrongTurn, e Evidence) bool {
	crash := e.Crash()
	switch {
	case crash == nil:
		return true
	case turn.Crash != "":
		return turn.Crash.In(crash.Error)
	case turn.Passes != nil && notFound.MatchString(crash.Error) && strings.Contains(crash.Error, "/") &&
		!r.missingIn(turn.Passes, e.Runs[0]):
		return true // the same hook works in another test, so the path that it lost is what the turn is about
	case turn.Shows == "":
		return false
	case turn.Shows.In(crash.Error + crash.accident):
		return true
	}
	return crash.Line == 0 && !turn.Shows.In(cannotStart.ReplaceAllString(e.text(), "Exit 1"))
}

// missingIn reports whether the shell could not find a hook in one of some tests, which may pass thanks to another hook.
func (r *Result) missingIn(tests []string, hook HookRun) bool {
	for _, e := range r.Evidence {
		if e.Trace == nil || !slices.Contains(tests, e.Test) {
			continue
		}
		for _, f := range e.Trace.Frames() {
			for event, run := range f.Runs() {
				if run.Exit == 127 && event.Name == hook.Event && run.Line == hook.Line {
					return true
				}
			}
		}
	}
	return false
}

// nameWrongTurn names the first wrong turn that the failures bear out, and returns the index of the one that shows it.
func (r *Result) nameWrongTurn(turns []labs.WrongTurn, failures []Evidence) int {
	for _, turn := range turns {
		if r.fits == "" && sign(turn, failures, anyFailure) >= 0 {
			r.fits = turn.ID
		}
		if at := sign(turn, failures, func(e Evidence) bool { return r.consistent(turn, e) }); at >= 0 {
			r.WrongTurn, r.Message = turn.ID, strings.TrimSpace(turn.Say)
			return at
		}
	}
	return -1
}
