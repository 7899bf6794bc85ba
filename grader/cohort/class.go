// Package cohort grades a class's submissions again, from the facilitator's own
// labs, and says who is stuck on what.
//
// Gather reads the files and runs nothing. Class.Grade grades them. After that a
// Class does not change, apart from its marks, and may be used from any goroutine.
package cohort

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"hooklab/grader"
	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
)

// Class is the latest submission of each learner.
type Class struct {
	Labs     []*labs.Lab // those that someone submitted, in teaching order
	Learners []*Learner  // by name
	Rejected []Rejection
	// Missing are the roster's names that no submission bears, and Unlisted the labels of the learners whom it lacks.
	// With no roster both are nil.
	Missing, Unlisted []string
	// Unconfined names the part of the confinement that Options.Trust did without, or is "".
	Unconfined string

	home    labs.Home
	options Options
}

// Learner is one person, known by a random id.
type Learner struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	File      string    `json:"file"`
	Submitted time.Time `json:"submitted"`
	// Superseded are the learner's earlier files, which are not graded.
	Superseded []string `json:"superseded"`
	// Label is the name, with the start of the id if someone else has that name too.
	Label string  `json:"-"`
	Work  []*Work `json:"-"`

	digest string
	room   int64 // that the submission takes unpacked
}

// Work is one learner's attempt at one lab.
type Work struct {
	Learner *Learner
	ID      string
	Lab     *labs.Lab // nil if the facilitator has no such lab
	// Record is the learner's own account of hints, time and answers. Its verdicts are left out.
	Record progress.Lab
	// Report is without its evidence, which Evidence has. If it is nil, Problem says why.
	Report  *grader.Report
	Problem string

	was     string // the folder that the workspace was in
	result  string // the file that the verdict is kept in
	noDrill error  // why its drill could not be made
}

// Rejection is a file that is no usable submission.
type Rejection struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Gather reads the submissions in an inbox. Results and marks will be kept in home.
func Gather(ctx context.Context, home labs.Home, library *labs.Library, inbox Inbox) (*Class, error) {
	all, err := library.All()
	if err != nil {
		return nil, err
	}
	var roster []string
	if inbox.Roster != "" {
		if roster, err = ReadRoster(inbox.Roster); err != nil {
			return nil, err
		}
	}
	files, err := inbox.files()
	if err != nil {
		return nil, err
	}
	found, errs := make([]*Learner, len(files)), make([]error, len(files))
	if err := onEveryCore(ctx, len(files), func(ctx context.Context, i int) error {
		found[i], errs[i] = read(ctx, files[i], all)
		return nil
	}); err != nil {
		return nil, err
	}
	c := &Class{home: home}
	for i, err := range errs {
		if at, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("it cannot be read: %w", at.Err)
		}
		if err != nil {
			c.Rejected = append(c.Rejected, Rejection{files[i], err.Error()})
		}
	}
	c.enrol(slices.DeleteFunc(found, func(l *Learner) bool { return l == nil }))
	if roster != nil {
		c.compareRoster(roster)
	}
	c.Labs = slices.DeleteFunc(all, func(lab *labs.Lab) bool { return c.WorkOn(lab) == nil })
	c.addDrills()
	return c, nil
}

// addDrills adds one lab to stand for all the learners' drills, whose checks have the same ids and titles.
func (c *Class) addDrills() {
	for _, w := range c.allWork() {
		if w.Lab != nil && !w.Lab.Drill.IsZero() {
			drills := *w.Lab
			drills.Title = "Drills, each from its own seed"
			c.Labs = append(c.Labs, &drills)
			return
		}
	}
}

// isOn tells a lab by its id, since each learner's drill is a lab of its own.
func (w *Work) isOn(lab *labs.Lab) bool {
	return w.Lab != nil && w.ID == lab.ID && w.Lab.Drill.IsZero() == lab.Drill.IsZero()
}

func onEveryCore(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(running, i) })
	}
	err := group.Wait()
	return cmp.Or(ctx.Err(), err)
}

func read(ctx context.Context, file string, known []*labs.Lab) (*Learner, error) {
	f, err := submission.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	s, err := submission.Scan(f)
	if err != nil {
		return nil, err
	}
	const page = 4096
	l := &Learner{ID: s.Learner, Name: s.Name, Label: s.Name, File: file, Submitted: s.Submitted.UTC(), digest: s.Digest, room: s.Size + page*int64(s.Files)}
	for _, lab := range s.Labs {
		w := &Work{Learner: l, ID: lab.ID, Record: lab.Record, was: lab.Was}
		w.Record.Passed, w.Record.Checks = time.Time{}, nil
		if i := slices.IndexFunc(known, func(k *labs.Lab) bool { return k.ID == lab.ID }); i >= 0 {
			w.Lab = known[i]
		}
		if lab.ID == labs.DrillID && !lab.Record.Drill.IsZero() {
			w.Lab, w.noDrill = labs.NewDrill(ctx, lab.Record.Drill)
		}
		l.Work = append(l.Work, w)
	}
	return l, nil
}

// enrol keeps the latest submission of each learner.
func (c *Class) enrol(found []*Learner) {
	slices.SortStableFunc(found, func(a, b *Learner) int { return b.Submitted.Compare(a.Submitted) })
	latest, named := map[string]*Learner{}, map[string]int{}
	for _, l := range found {
		if kept := latest[l.ID]; kept != nil {
			kept.Superseded = append(kept.Superseded, l.File)
			continue
		}
		latest[l.ID], c.Learners = l, append(c.Learners, l)
		named[l.Name]++
	}
	for _, l := range c.Learners {
		if named[l.Name] > 1 {
			l.Label = fmt.Sprintf("%s (%.4s)", l.Name, l.ID)
		}
	}
	order := collate.New(language.Und, collate.Loose, collate.Numeric) // Seat 2 before Seat 10, and É beside E
	slices.SortFunc(c.Learners, func(a, b *Learner) int {
		return cmp.Or(order.CompareString(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
}

// WorkOn is every attempt at a lab: the rows of its grid, whose columns are the lab's checks.
func (c *Class) WorkOn(lab *labs.Lab) (rows []*Work) {
	for _, w := range c.allWork() {
		if w.isOn(lab) {
			rows = append(rows, w)
		}
	}
	return rows
}

// WorkOn is the learner's attempt at a lab, or nil.
func (l *Learner) WorkOn(lab *labs.Lab) *Work {
	if i := slices.IndexFunc(l.Work, func(w *Work) bool { return w.isOn(lab) }); i >= 0 {
		return l.Work[i]
	}
	return nil
}

func (c *Class) allWork() (all []*Work) {
	for _, l := range c.Learners {
		all = append(all, l.Work...)
	}
	return all
}

// Passed reports whether all work passed and no file was rejected.
func (c *Class) Passed() bool {
	return c.Rejected == nil && !slices.ContainsFunc(c.allWork(), func(w *Work) bool { return w.Report == nil || !w.Report.Passed })
}
