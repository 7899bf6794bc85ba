package sessions

import (
	"fmt"
	"slices"

	"hooklab/sessions/hooks"
)

// Move is a step, and its place in the script.
type Move struct {
	Step
	Place
}

// Place identifies a step across runs of one script, whichever branches they took.
type Place struct {
	ID     string `json:"id"`               // such as 2, or 2.b1 for the first step of its if_blocked
	Order  int    `json:"order"`            // its position when the whole script is read from the top
	Depth  int    `json:"depth"`            // how many branches it lies in
	Branch string `json:"branch,omitempty"` // if_blocked or if_told
}

// Walk decides what the scripted model does next.
type Walk struct {
	ahead []Move // the next is last
}

// NewWalk starts at the first step.
func NewWalk(steps []Step) *Walk {
	w := &Walk{}
	w.push(steps, "", Place{Order: 1})
	return w
}

func (w *Walk) push(steps []Step, prefix string, at Place) {
	from := len(w.ahead)
	for i, step := range steps {
		at.ID = fmt.Sprint(prefix, i+1)
		w.ahead = append(w.ahead, Move{step, at})
		size, _ := measure(steps[i : i+1])
		at.Order += size
	}
	slices.Reverse(w.ahead[from:])
}

// Next takes the next move, if the script has one.
func (w *Walk) Next() (Move, bool) {
	if len(w.ahead) == 0 {
		return Move{}, false
	}
	move := w.ahead[len(w.ahead)-1]
	w.ahead = w.ahead[:len(w.ahead)-1]
	return move, true
}

// AtTurnEnd reports whether the script has nothing more for this turn.
func (w *Walk) AtTurnEnd() bool { return len(w.ahead) == 0 || w.ahead[len(w.ahead)-1].Prompt != nil }

// React takes the branch, if any, that an outcome calls for. A refusal with no
// if_blocked counts as being told, if the hook gave a reason.
func (w *Walk) React(move Move, out hooks.Outcome) {
	at := Place{Order: move.Order + 1, Depth: move.Depth + 1}
	switch {
	case (out.Denied || out.StopBlocked) && move.IfBlocked != nil:
		at.Branch = "if_blocked"
		w.push(move.IfBlocked, move.ID+".b", at)
	case len(out.Feedback) > 0:
		blocked, _ := measure(move.IfBlocked)
		at.Order, at.Branch = at.Order+blocked, "if_told"
		w.push(move.IfTold, move.ID+".t", at)
	}
}

// EndTurn skips to the next prompt, and returns the scripted steps that were not reached.
func (w *Walk) EndTurn() (unreached []Move) {
	for !w.AtTurnEnd() {
		if move, _ := w.Next(); move.Depth == 0 {
			unreached = append(unreached, move)
		}
	}
	return unreached
}
