package cohort

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hooklab/grader"
	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/proc/confine"
	"hooklab/sessions/workspace"
)

// Whatever touches a submission's files is one of these jobs, done in a confined helper.
const (
	gradeJob  = "grade"
	replayJob = "replay"
	diffJob   = "diff"
)

func init() {
	serve(gradeJob, regrade)
	serve(replayJob, replay)
	serve(diffJob, diff)
}

// order is what a helper is told.
type order struct {
	File, Digest string
	Lab, LabDir  string
	Drill        progress.Drill
	Commits      map[string]string
	Seed         uint32
	Check        string // the only one to grade
}

// send has a helper do a job on some work.
func send[Out any](ctx context.Context, c *Class, name string, w *Work, o order) (out Out, err error) {
	if o.File, err = filepath.Abs(w.Learner.File); err != nil {
		return out, err
	}
	o.Digest, o.Lab, o.LabDir, o.Drill = w.Learner.digest, w.ID, w.Lab.Dir, w.Lab.Drill
	// Grading holds the workspace, a frozen copy, and a copy for each test in flight.
	const copies, spare = 8, 256 << 20
	job := confine.Job{
		Name: name, Read: []string{o.File}, Programs: w.Lab.Needs, Loopback: w.Lab.Serves(),
		Disk: copies*w.Learner.room + spare, Timeout: c.options.Timeout, Trusted: c.Unconfined != "",
	}
	if o.LabDir != "" {
		job.Read = append(job.Read, o.LabDir)
	}
	return confine.Run[Out](ctx, job, o)
}

func serve[Out any](name string, do func(context.Context, *labs.Lab, labs.Workspace, order) (Out, error)) {
	confine.Serve(name, func(ctx context.Context, o order) (out Out, err error) {
		lab, err := o.lab(ctx)
		if err != nil {
			return out, err
		}
		w, err := o.unpack(lab)
		if err != nil {
			return out, err
		}
		return do(ctx, lab, w, o)
	})
}

func (o order) lab(ctx context.Context) (*labs.Lab, error) {
	if !o.Drill.IsZero() {
		return labs.NewDrill(ctx, o.Drill)
	} else if o.LabDir != "" {
		return labs.LoadDir(o.LabDir)
	}
	return labs.Builtin().Find(o.Lab)
}

// unpack rebuilds the workspace in the helper's scratch folder, which goes when the helper does.
func (o order) unpack(lab *labs.Lab) (w labs.Workspace, err error) {
	dir, err := workspace.TempDir()
	if err != nil {
		return w, err
	}
	f, err := submission.Open(o.File)
	if err != nil {
		return w, err
	}
	defer f.Close()
	s, err := submission.Unpack(f, o.Lab, dir)
	if err != nil {
		return w, err
	} else if s.Digest != o.Digest {
		return w, errors.New("the file has changed since it was read; review the class again")
	}
	w = labs.Workspace{Root: workspace.Root{Dir: dir, Name: lab.Project}, Facts: labs.Facts{Folder: lab.Project, Commits: o.Commits}}
	for _, submitted := range s.Labs {
		if submitted.ID == o.Lab {
			w.Was = submitted.Was
		}
	}
	if info, err := os.Lstat(w.Project()); err != nil || !info.IsDir() {
		return w, fmt.Errorf("its workspace has no folder %s; the learner may have another version of the lab", lab.Project)
	}
	return w, nil
}

func regrade(ctx context.Context, lab *labs.Lab, w labs.Workspace, o order) (*grader.Report, error) {
	report, err := grader.Grade(ctx, lab, w, grader.Options{Seed: o.Seed, Only: o.Check})
	if err != nil {
		return nil, err
	}
	for i, check := range report.Checks {
		report.Checks[i].Message = strings.ReplaceAll(check.Message, w.Dir, w.Was)
	}
	return report, nil
}
