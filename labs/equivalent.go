package labs

import (
	"errors"

	"hooklab/sessions/doc"
)

// Equivalent lists mutants of the reference that still do all that the briefing asks, so that no check may fail them.
type Equivalent struct {
	doc.Source
	Mutants []string `doc:"mutants"` // their ids
	Reason  string   `doc:"reason"`
}

// Validate implements doc.Validator.
func (e *Equivalent) Validate() error {
	if len(e.Mutants) == 0 {
		return errors.New(`an equivalent needs "mutants": the ids that "lab verify --mutate" prints`)
	}
	return required("an equivalent", "reason", e.Reason)
}
