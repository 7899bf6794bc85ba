package labs

import (
	"context"
	"time"

	"hooklab/labs/progress"
	"hooklab/sessions/workspace"
)

// These are the things a learner does that change their record.

// Start finds or builds a lab's workspace.
func (h Home) Start(ctx context.Context, lab *Lab) (Workspace, error) {
	if err := lab.Ready(); err != nil {
		return Workspace{}, err
	}
	w, err := h.Build(ctx, lab.Starter())
	if err == nil {
		_, err = h.Progress().UpdateLab(lab.ID, begin)
	}
	return w, err
}

func begin(record *progress.Lab) {
	if record.Started.IsZero() {
		record.Started = time.Now().UTC()
	}
}

// Reset starts a lab again, from the starter or with the reference applied. The old attempt is kept.
func (h Home) Reset(ctx context.Context, lab *Lab, withReference bool) (w Workspace, kept string, err error) {
	if err := lab.Ready(); err != nil {
		return w, "", err
	}
	starter := lab.Starter()
	if withReference {
		starter = lab.Solved(lab.Reference())
		starter.reference = true
	}
	// Held throughout, so that of two resets the one that leaves its workspace also leaves its mark.
	unlock, err := h.lock(lab.ID)
	if err != nil {
		return w, "", err
	}
	defer unlock()
	// The mark goes on before the reference arrives and comes off after it has gone. If a kill leaves it wrong, the next check rights it.
	if _, err := h.Progress().UpdateLab(lab.ID, func(record *progress.Lab) {
		begin(record)
		record.Applied, record.SawReference = record.Applied || withReference, record.SawReference || withReference
	}); err != nil {
		return w, "", err
	}
	if w, kept, err = h.rebuild(ctx, starter); err != nil {
		return w, kept, err
	}
	_, err = h.Progress().UpdateLab(lab.ID, func(record *progress.Lab) { record.Applied, record.Checks = withReference, nil })
	return w, kept, err
}

// NextHint reveals one more of a check's hints, and returns all that are revealed.
func (h Home) NextHint(lab *Lab, check Check) ([]Hint, error) {
	record, err := h.Progress().UpdateLab(lab.ID, check.Reveal)
	w, findErr := h.Find(lab.ID)
	if findErr != nil {
		w = h.Planned(lab)
	}
	return check.Revealed(record, w), err
}

// Reveal counts one more hint as asked for, if there is one.
func (c Check) Reveal(record *progress.Lab) {
	record.Hints[c.ID] = min(max(record.Hints[c.ID], 0)+1, len(c.Hints))
}

// Revealed are the hints that a learner has asked for.
func (c Check) Revealed(record progress.Lab, w Workspace) (hints []Hint) {
	for _, hint := range c.Hints[:min(max(record.Hints[c.ID], 0), len(c.Hints))] {
		hint.Text = w.Fill(hint.Text)
		hints = append(hints, hint)
	}
	return hints
}

// Solution is the reference answer, to be read.
type Solution struct {
	About    string             `json:"about"`
	Changes  []workspace.Change `json:"changes"`
	Commands string             `json:"commands"` // run after the files are changed
}

// Solution shows how the reference differs from a workspace, or from the starter if that is nil.
func (l *Lab) Solution(ctx context.Context, from *Workspace) (Solution, error) {
	reference := l.Reference()
	solved, err := l.Solved(reference).Scratch(ctx)
	if err != nil {
		return Solution{}, err
	}
	defer solved.Remove()
	if from == nil {
		starter, err := l.Starter().Scratch(ctx)
		if err != nil {
			return Solution{}, err
		}
		defer starter.Remove()
		from = &starter
	}
	return Solution{About: reference.About, Changes: workspace.Compare(ctx, from.Root, solved.Root), Commands: from.Fill(reference.Run)}, nil
}
