package cohort_test

import (
	"os"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/proc/confine"
	"hooklab/sessions/sessiontest"
)

// facilitator has a home, the labs, and a folder of submissions.
type facilitator struct {
	testing.TB
	home    labs.Home
	library *labs.Library
	inbox   string
	roster  string
	graded  int // by the last review, as opposed to kept
}

func newFacilitator(t testing.TB) *facilitator {
	t.Helper()
	if err := confine.Check(t.Context()); err != nil {
		sessiontest.Skip(t, err.Error())
	}
	library, err := labs.OpenLibrary("testdata/lab")
	sessiontest.Must(t, err)
	return &facilitator{TB: t, home: labs.Home{Dir: t.TempDir()}, library: library, inbox: t.TempDir()}
}

func (d *facilitator) lab(id string) *labs.Lab {
	lab, err := d.library.Find(id)
	sessiontest.Must(d, err)
	return lab
}

type learner struct {
	facilitator *facilitator
	home        labs.Home
	lab         string
	labs.Workspace
}

func (d *facilitator) learner(starter labs.Starter) learner {
	l := learner{facilitator: d, home: labs.Home{Dir: d.TempDir()}, lab: starter.ID}
	var err error
	l.Workspace, err = l.home.Build(d.Context(), starter)
	sessiontest.Must(d, err)
	return l.record(func(*progress.Lab) {})
}

// starts and solves give a learner on the tiny lab.
func (d *facilitator) starts() learner { return d.learner(d.lab("tiny").Starter()) }

func (d *facilitator) solves() learner {
	return d.learner(d.lab("tiny").Solved(d.lab("tiny").Reference()))
}

func (l learner) record(change func(*progress.Lab)) learner {
	_, err := l.home.Progress().UpdateLab(l.lab, change)
	sessiontest.Must(l.facilitator, err)
	return l
}

func (l learner) guard(script string) learner {
	sessiontest.Write(l.facilitator, l.Root, sessiontest.Files{"guard.sh": "#!/usr/bin/env bash\n" + script + "\n"})
	return l
}

// submit writes a new file in the inbox.
func (l learner) submit(name string) (file string) {
	f, err := os.CreateTemp(l.facilitator.inbox, "*.hooklab")
	sessiontest.Must(l.facilitator, err)
	f.Close()
	_, err = submission.Write(l.facilitator.Context(), l.home, name, f.Name())
	sessiontest.Must(l.facilitator, err)
	return f.Name()
}

func (d *facilitator) gather() *cohort.Class {
	class, err := cohort.Gather(d.Context(), d.home, d.library, cohort.Inbox{Paths: []string{d.inbox}, Roster: d.roster})
	sessiontest.Must(d, err)
	return class
}

func (d *facilitator) review(options cohort.Options) *cohort.Class {
	class := d.gather()
	d.graded, options.Progress = 0, func(p cohort.Progress) {
		if !p.Kept {
			d.graded++
		}
	}
	sessiontest.Must(d, class.Grade(d.Context(), options))
	return class
}

// expect checks the status of each learner's first lab, in order of name.
func (d *facilitator) expect(class *cohort.Class, statuses ...cohort.Status) {
	d.Helper()
	if len(class.Learners) != len(statuses) {
		d.Fatalf("there are %d learners, not %d; rejected: %v", len(class.Learners), len(statuses), class.Rejected)
	}
	for i, l := range class.Learners {
		if w := l.Work[0]; w.Status() != statuses[i] {
			d.Fatalf("%s is %s, not %s: %s %+v", l.Name, w.Status(), statuses[i], w.Problem, w.Report)
		}
	}
}
