package grader

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"hooklab/labs"
)

// Case is a workspace whose verdict a lab declares.
type Case struct {
	Name    string
	Starter labs.Starter
	Line    int
	Needs   []string
	// Right is set for a right answer; Check and WrongTurn for a wrong turn; neither for the starter.
	Right            bool
	Check, WrongTurn string
	// Builtin holds a wrong turn to being named. In other labs one that a crash hides need only fit, as it always did.
	Builtin bool
}

// Cases lists the starter, the right answers and the example of each wrong turn.
func Cases(lab *labs.Lab) []Case {
	cases := []Case{{Name: "starter", Starter: lab.Starter(), Line: 1}}
	for _, answer := range lab.Answers {
		cases = append(cases, Case{Name: answer.ID, Starter: lab.Solved(answer), Line: answer.Line(), Needs: answer.Needs, Right: true})
	}
	for _, check := range lab.Checks {
		for _, turn := range check.WrongTurns {
			for i, example := range turn.Examples {
				name := check.ID + "/" + turn.ID
				if len(turn.Examples) > 1 {
					name += "/" + cmp.Or(example.ID, fmt.Sprint(i+1))
				}
				cases = append(cases, Case{
					Name: name, Starter: lab.Solved(example), Line: example.Line(), Needs: example.Needs,
					Check: check.ID, WrongTurn: turn.ID, Builtin: lab.Dir == "",
				})
			}
		}
	}
	return cases
}

// Proof is how one claim of a lab's came out.
type Proof struct {
	Case    string `json:"case"`
	Passed  bool   `json:"passed"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Problem string `json:"problem,omitempty"`
	Skipped string `json:"skipped,omitempty"` // why it could not be tried here
}

// Verification is the verdict on a lab.
type Verification struct {
	ID     string  `json:"id"`
	File   string  `json:"file"`
	Passed bool    `json:"passed"`
	Seed   uint32  `json:"seed"`
	Proofs []Proof `json:"cases"`

	Mutants *Mutants `json:"mutants,omitempty"` // nil unless Mutate has been called
}

// Verify proves a lab sound: its starter fails, its right answers pass, and each
// wrong turn fails its check and is named. Loading the lab has proved its links.
func Verify(ctx context.Context, lab *labs.Lab, options Options) (Verification, error) {
	v := Verification{ID: lab.ID, File: lab.File, Seed: cmp.Or(options.Seed, NewSeed())}
	if err := lab.Ready(); err != nil {
		return v, err
	}
	options.Seed = v.Seed
	building := make(chan struct{}, runtime.GOMAXPROCS(0))
	proofs, err := Each(ctx, Cases(lab), func(c Case) (Proof, error) {
		if missing := labs.Missing(c.Needs); len(missing) > 0 {
			return Proof{Case: c.Name, Passed: true, Line: c.Line, Skipped: "it needs " + strings.Join(missing, " and ")}, nil
		}
		building <- struct{}{}
		defer func() { <-building }()
		options := options
		options.Only = c.Check
		w, err := c.Starter.Scratch(ctx)
		if err != nil {
			return Proof{Case: c.Name, Line: c.Line, Problem: err.Error()}, nil // That is the lab's fault, and so a verdict.
		}
		defer w.Remove()
		report, err := Grade(ctx, lab, w, options)
		if err != nil {
			return Proof{}, err
		}
		problem := c.problem(report, c.Name == lab.Reference().ID)
		return Proof{Case: c.Name, Passed: problem == "", Line: c.Line, Problem: problem}, nil
	})
	v.Proofs = slices.Concat(proofs, gaps(lab))
	for i := range v.Proofs {
		v.Proofs[i].File = lab.File
	}
	v.Passed = !slices.ContainsFunc(v.Proofs, func(p Proof) bool { return !p.Passed })
	return v, err
}

// problem says how a report differs from what the case declares, or is "".
func (c Case) problem(report *Report, isReference bool) string {
	switch {
	case c.Right:
		for _, check := range report.Checks {
			if !check.Passed && (isReference || !check.Extension) {
				return "it should pass, but fails " + check.ID + account(check)
			}
		}
	case c.Check == "" && report.Passed:
		return "the starter already passes"
	case c.Check == "":
	case report.Checks[0].Passed:
		return "it should fail " + c.Check + ", but passes"
	case report.Checks[0].WrongTurn != c.WrongTurn && (c.Builtin || report.Checks[0].fits != c.WrongTurn):
		return "it fails, but is taken for " + cmp.Or(report.Checks[0].WrongTurn, "no known wrong turn") + account(report.Checks[0])
	}
	return ""
}

// account shows an author the first failure of each test, in the words that "shows" is tested against.
func account(check Result) (text string) {
	for _, e := range slices.CompactFunc(check.Failures(), func(a, b Evidence) bool { return a.Test == b.Test }) {
		text += "\n" + e.Test + ": " + strings.ReplaceAll(strings.TrimSpace(e.text()), "\n", "\n  ")
	}
	return text
}

// gaps are the parts that a lab lacks.
func gaps(lab *labs.Lab) (proofs []Proof) {
	if len(lab.Answers) < 2 {
		proofs = append(proofs, Proof{Case: "answers", Line: lab.Reference().Line(),
			Problem: "add a second right answer, written differently, to prove that the checks judge behaviour"})
	}
	for _, check := range lab.Checks {
		if len(check.Hints) == 0 {
			proofs = append(proofs, Proof{Case: check.ID, Line: check.Line(), Problem: "it has no hints"})
		}
		for _, turn := range check.WrongTurns {
			if turn.Examples == nil {
				proofs = append(proofs, Proof{Case: check.ID + "/" + turn.ID, Line: turn.Line(), Problem: `it has no "example" to prove it by`})
			}
		}
	}
	return proofs
}
