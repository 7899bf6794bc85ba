// Package progress remembers how far a learner has come.
package progress

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"time"

	"hooklab/labs/store"
)

const format = 1

// Progress is one learner's record.
type Progress struct {
	store.Header
	Learner string          `json:"learner"` // a random id
	Name    string          `json:"name,omitempty"`
	Last    string          `json:"last,omitempty"` // the lab to continue with
	Labs    map[string]*Lab `json:"labs"`
}

// Lab is the record for one lab.
type Lab struct {
	Started time.Time `json:"started,omitzero"`
	Passed  time.Time `json:"passed,omitzero"`
	Seconds int       `json:"seconds"` // with the lab open in the app
	Page    int       `json:"page"`    // of the guide: 0 is the briefing, then the steps

	Checks  map[string]bool   `json:"checks,omitempty"`  // the last verdicts
	Hints   map[string]int    `json:"hints,omitempty"`   // how many of each check's are shown
	Answers map[string]string `json:"answers,omitempty"` // by question
	// Revisions has an entry, at first empty, for each open question whose model answer was read. What is
	// written after that goes here, so that Answers stays the learner's unaided work.
	Revisions map[string]string `json:"revisions,omitempty"`

	// Tried has the titles of the guide's steps that are done, among those with no check or question to show it.
	Tried []string `json:"tried,omitempty"`

	SawWalkThrough bool `json:"saw_walk_through,omitempty"`
	SawReference   bool `json:"saw_reference,omitempty"`
	// Applied says that the workspace holds the reference, so passing in it is no pass.
	Applied bool `json:"applied,omitempty"`

	Drill Drill `json:"drill,omitzero"` // which one the record is of, if the lab is a drill
}

// Drill is all that it takes to make a drill again.
type Drill struct {
	Seed  uint32 `json:"seed"`
	Level string `json:"level"`
}

// IsZero reports whether this is no drill at all.
func (d Drill) IsZero() bool { return d == Drill{} }

// String names the drill for people, or is "" if there is none.
func (d Drill) String() string {
	if d.IsZero() {
		return ""
	}
	return fmt.Sprintf("%d (%s)", d.Seed, d.Level)
}

// Status is a lab's state in a word.
type Status string

// The statuses.
const (
	NotStarted Status = "not-started"
	InProgress Status = "in-progress"
	Applied    Status = "reference-applied"
	Passed     Status = "passed"
)

// Status sums up the record.
func (l Lab) Status() Status {
	switch {
	case !l.Passed.IsZero():
		return Passed
	case l.Applied:
		return Applied
	case !l.Started.IsZero():
		return InProgress
	}
	return NotStarted
}

// Grade records a verdict.
func (l *Lab) Grade(checks map[string]bool, passed bool) {
	l.Checks = checks
	if passed && !l.Applied && l.Passed.IsZero() {
		l.Passed = time.Now().UTC()
	}
}

// MayReadWalkThrough reports whether the walk-through has nothing left to give away.
func (l Lab) MayReadWalkThrough() bool {
	return !l.Passed.IsZero() || l.SawWalkThrough || l.SawReference
}

// SeeWalkThrough records that the walk-through was read. After a pass that does not count.
func (l *Lab) SeeWalkThrough() { l.SawWalkThrough = l.SawWalkThrough || l.Passed.IsZero() }

// SeeReference records that the reference was read. After a pass that does not count.
func (l *Lab) SeeReference() { l.SawReference = l.SawReference || l.Passed.IsZero() }

// Lab is the record for a lab, which is empty if it was never opened.
func (p Progress) Lab(id string) Lab {
	if lab := p.Labs[id]; lab != nil {
		return *lab
	}
	return Lab{}
}

// File is where progress is kept.
type File struct{ path string }

// In is the progress file of a hooklab home.
func In(home string) File { return File{filepath.Join(home, "progress.json")} }

// Load reads the record.
func (f File) Load() (Progress, error) { return store.Load[Progress](f.path, format) }

// Update changes the record, and gives a new learner an id.
func (f File) Update(change func(*Progress)) (Progress, error) {
	return store.Update(f.path, format, func(p *Progress) {
		if p.Learner == "" {
			p.Learner = rand.Text()
		}
		if p.Labs == nil {
			p.Labs = map[string]*Lab{}
		}
		change(p)
	})
}

// UpdateLab changes one lab's record, and makes it the lab to continue with.
func (f File) UpdateLab(id string, change func(*Lab)) (Lab, error) {
	p, err := f.Update(func(p *Progress) {
		lab := p.Lab(id)
		if lab.Hints == nil {
			lab.Hints = map[string]int{}
		}
		if lab.Answers == nil {
			lab.Answers = map[string]string{}
		}
		if lab.Revisions == nil {
			lab.Revisions = map[string]string{}
		}
		change(&lab)
		p.Labs[id], p.Last = &lab, id
	})
	return p.Lab(id), err
}
