package sessions

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// Move is a step, and its place in the script.
type Move struct {
	Step
	Place
	branches int // the order of the first step of its branches
}

// Place identifies a step across runs of one script, whichever branches they took.
type Place struct {
	// ID is such as 2. The first step of its if_blocked is 2.b1, of its if_told 2.t1, of its subagent 2.s1,
	// and of its parallel calls 2.p1.
	ID     string `json:"id"`
	Order  int    `json:"order"`            // its position when the whole script is read from the top
	Depth  int    `json:"depth"`            // how many branches and subagents it lies in
	Branch string `json:"branch,omitempty"` // if_blocked or if_told

	Within string `json:"within,omitempty"` // the id of the step whose subagent takes it
	Batch  string `json:"batch,omitempty"`  // the id of the parallel step that it is a call of
}

// InBranch reports whether the step is played only after some outcome.
func (p Place) InBranch() bool { return strings.ContainsAny(p.ID, "bt") && p.ID != "start" }

// Subagents is how many subagents deep the step lies.
func (p Place) Subagents() int { return strings.Count(p.ID, ".s") }

// lay gives each of some steps its place.
func lay(steps []Step, prefix string, at Place) (moves []Move) {
	for i, step := range steps {
		at.ID = fmt.Sprint(prefix, i+1)
		inner, _ := measure(step.Inner())
		moves = append(moves, Move{step, at, at.Order + 1 + inner})
		size, _ := measure(steps[i : i+1])
		at.Order += size
	}
	return moves
}

// calls are the moves of a parallel step. All of them come before any of their branches.
func (m Move) calls() []Move {
	at := m.Place
	at.Batch = m.ID
	moves, branches := lay(m.Parallel, m.ID+".p", at), m.Order+1+len(m.Parallel)
	for i := range moves {
		size, _ := measure(m.Parallel[i : i+1])
		moves[i].Order, moves[i].branches = m.Order+1+i, branches
		branches += size - 1
	}
	return moves
}

// delegated are the moves of a step's subagent, if it has one.
func (m Move) delegated() []Move {
	if m.Subagent == nil {
		return nil
	}
	return lay(m.Inner(), m.ID+".s", Place{Order: m.Order + 1, Depth: m.Depth + 1, Within: m.ID})
}

// Walk decides what the scripted model, or a subagent, does next.
type Walk struct {
	ahead   []Move // the next is last
	stopped bool   // the latest move was a say, or the turn has ended
}

// NewWalk starts at the first step.
func NewWalk(steps []Step) *Walk { return new(Walk).push(lay(steps, "", Place{Order: 1})) }

func (w *Walk) push(moves []Move) *Walk {
	slices.Reverse(moves)
	w.ahead = append(w.ahead, moves...)
	return w
}

// Next takes the next move, if the script has one.
func (w *Walk) Next() (Move, bool) {
	if len(w.ahead) == 0 {
		return Move{}, false
	}
	move := w.ahead[len(w.ahead)-1]
	w.ahead, w.stopped = w.ahead[:len(w.ahead)-1], move.Say != nil
	return move, true
}

// AtTurnEnd reports whether the script has nothing more for this turn. After the model's last words, a manual
// compaction is something that the user types, like a prompt.
func (w *Walk) AtTurnEnd() bool {
	if len(w.ahead) == 0 {
		return true
	}
	next := w.ahead[len(w.ahead)-1]
	return next.Prompt != nil || w.stopped && next.Compact == "manual"
}

// React takes the branch, if any, that an outcome calls for. A refusal with no
// if_blocked counts as being told, if the hook gave a reason.
func (w *Walk) React(move Move, out hooks.Outcome) {
	at := Place{Order: move.branches, Depth: move.Depth + 1, Within: move.Within}
	switch {
	case (out.Denied || out.StopBlocked) && move.IfBlocked != nil:
		at.Branch = "if_blocked"
		w.push(lay(move.IfBlocked, move.ID+".b", at))
	case len(out.Feedback) > 0:
		blocked, _ := measure(move.IfBlocked)
		at.Order, at.Branch = at.Order+blocked, "if_told"
		w.push(lay(move.IfTold, move.ID+".t", at))
	}
}

// EndTurn skips to what the user types next, and returns the scripted steps that were not reached.
func (w *Walk) EndTurn() (unreached []Move) {
	for w.stopped = true; !w.AtTurnEnd(); w.stopped = true {
		if move, _ := w.Next(); move.Branch == "" {
			unreached = append(unreached, move)
		}
	}
	return unreached
}
