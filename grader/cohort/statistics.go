package cohort

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Status is a piece of work's state in a word.
type Status string

// The statuses.
const (
	Passed    Status = "passed"
	Failed    Status = "failed"
	Applied   Status = "reference-applied" // it passes, but with the reference answer
	NotGraded Status = "not-graded"
)

// Status sums up the work.
func (w *Work) Status() Status {
	switch {
	case w.Report == nil:
		return NotGraded
	case !w.Report.Passed:
		return Failed
	case w.Record.Applied:
		return Applied
	}
	return Passed
}

// StuckOn is the index of the check that stops the learner, or -1: the first in the guide's order that is required and fails.
func (w *Work) StuckOn() int {
	if w.Report == nil {
		return -1
	}
	stops := func(check grader.Result) bool { return !check.Passed && !check.Extension }
	for _, step := range w.Lab.Steps {
		if i := slices.IndexFunc(w.Report.Checks, func(c grader.Result) bool { return c.ID == step.Check && stops(c) }); i >= 0 {
			return i
		}
	}
	return slices.IndexFunc(w.Report.Checks, stops)
}

// Stuck is the failing work that the learner started last, or nil.
func (l *Learner) Stuck() (latest *Work) {
	for _, w := range l.Work {
		if w.Status() == Failed && (latest == nil || w.Record.Started.After(latest.Record.Started)) {
			latest = w
		}
	}
	return latest
}

// Hints is how many hints the learner asked for.
func (w *Work) Hints() (n int) {
	for _, shown := range w.Record.Hints {
		n += max(shown, 0)
	}
	return n
}

// Minutes is how long the learner had the lab open in the app.
func (w *Work) Minutes() int { return max(w.Record.Seconds+30, 0) / 60 }

// Tally is a check that learners fail, or a wrong turn that they take.
type Tally struct {
	Lab       string   `json:"lab"`
	Check     string   `json:"check"`
	Extension bool     `json:"extension"`
	WrongTurn string   `json:"wrong_turn,omitempty"`
	About     string   `json:"about"`    // the check's title, or what is said of the wrong turn
	Learners  []string `json:"learners"` // their labels
	Of        int      `json:"of"`       // how many were graded on the lab
}

// Statistics say where a class is stuck. The most common comes first, and extensions last.
type Statistics struct {
	Failed     []Tally `json:"checks_failed"`
	WrongTurns []Tally `json:"wrong_turns"`
}

// Statistics counts over some of the class's labs.
func (c *Class) Statistics(over ...*labs.Lab) (s Statistics) {
	for _, lab := range over {
		graded := slices.DeleteFunc(c.WorkOn(lab), func(w *Work) bool { return w.Report == nil })
		for i, check := range lab.Checks {
			count := func(to *[]Tally, turn, about string) {
				t := Tally{Lab: lab.ID, Check: check.ID, Extension: check.Extension, WrongTurn: turn, About: strings.TrimSpace(about), Of: len(graded)}
				for _, w := range graded {
					if result := w.Report.Checks[i]; !result.Passed && (turn == "" || result.WrongTurn == turn) {
						t.Learners = append(t.Learners, w.Learner.Label)
					}
				}
				if t.Learners != nil {
					*to = append(*to, t)
				}
			}
			count(&s.Failed, "", check.Title)
			for _, turn := range check.WrongTurns {
				count(&s.WrongTurns, turn.ID, anywhere(lab).Fill(turn.Say))
			}
		}
	}
	for _, tallies := range [][]Tally{s.Failed, s.WrongTurns} {
		slices.SortStableFunc(tallies, func(a, b Tally) int {
			return cmp.Or(hooks.Count(a.Extension)-hooks.Count(b.Extension), len(b.Learners)-len(a.Learners))
		})
	}
	return s
}

// anywhere fills in a lab's prose for no learner in particular.
func anywhere(lab *labs.Lab) labs.Workspace {
	return labs.Workspace{Root: workspace.Root{Dir: "WORKSPACE", Name: lab.Project}}
}
