package cohort

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/store"
	"hooklab/sessions/proc/confine"
)

// DefaultTimeout bounds the grading of one lab of one learner's.
const DefaultTimeout = 5 * time.Minute

const resultFormat = 1

// Options are the choices in a review. The zero value is the usual one.
type Options struct {
	// Trust goes on where this machine cannot confine a submission. Where it can, it still does.
	Trust bool
	// Fresh grades everything again, whatever results are kept.
	Fresh   bool
	Seed    uint32
	Timeout time.Duration
	// Progress is called as each piece of work is finished, one call at a time.
	Progress func(Progress)
}

// Progress is how far a review has come.
type Progress struct {
	Done, Total int
	Work        *Work // just finished
	Kept        bool  // its result is from an earlier review
}

// result is a verdict as it is kept between reviews.
type result struct {
	store.Header
	Report  *grader.Report `json:"report,omitempty"`
	Problem string         `json:"problem,omitempty"`
}

// edition is what grading needs to know of the facilitator's copy of a lab.
type edition struct {
	digest  string
	commits func() (map[string]string, error)
}

// Grade grades all the work that has no kept result. The labs' own commands run
// with the user's rights, so get consent for Labs first. If this machine cannot
// confine a submission, the error is a *confine.Unavailable.
func (c *Class) Grade(ctx context.Context, options Options) error {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	c.options, c.Unconfined = options, ""
	if err := confine.Check(ctx); err != nil {
		if _, lacking := errors.AsType[*confine.Unavailable](err); !lacking || !options.Trust {
			return err
		}
		c.Unconfined = err.Error()
	}
	build, err := buildDigest()
	if err != nil {
		return err
	}
	editions := map[*labs.Lab]edition{}
	all, done := c.allWork(), 0
	for _, w := range all {
		if _, known := editions[w.Lab]; !known && w.Lab != nil {
			commits := sync.OnceValues(func() (map[string]string, error) { return namedCommits(ctx, w.Lab) })
			editions[w.Lab] = edition{build + w.Lab.Digest(), commits}
		}
	}
	var reporting sync.Mutex
	return onEveryCore(ctx, len(all), func(ctx context.Context, i int) error {
		kept, err := c.gradeWork(ctx, all[i], editions[all[i].Lab])
		reporting.Lock()
		defer reporting.Unlock()
		if done++; err == nil && options.Progress != nil {
			options.Progress(Progress{Done: done, Total: len(all), Work: all[i], Kept: kept})
		}
		return err
	})
}

// gradeWork gives work its report or its problem. An error ends the whole review.
func (c *Class) gradeWork(ctx context.Context, w *Work, lab edition) (kept bool, err error) {
	if err := w.gradable(); err != nil {
		w.Problem = err.Error()
		return false, nil
	}
	key := sha256.Sum256(fmt.Appendln(nil, w.Learner.digest, w.ID, lab.digest, c.options.Seed, c.options.Timeout, c.Unconfined != ""))
	w.result = filepath.Join(c.home.Dir, "reviews", "results", fmt.Sprintf("%x.json", key[:16]))
	if r, err := store.Load[result](w.result, resultFormat); err == nil && r.Format > 0 && !c.options.Fresh {
		w.take(r)
		return true, nil
	}
	var r result
	commits, err := lab.commits()
	if err == nil {
		r.Report, err = send[*grader.Report](ctx, c, gradeJob, w, order{Commits: commits, Seed: c.options.Seed})
	}
	if err != nil {
		r.Problem = "grading did not finish: " + err.Error()
	}
	defer w.take(r)
	// Any other failure may be this machine's, and is quick to meet again.
	if err != nil && !errors.Is(err, confine.ErrTimeout) {
		return false, ctx.Err()
	}
	if err := os.MkdirAll(filepath.Dir(w.result), 0o755); err != nil {
		return false, store.Unwritable(w.result, err)
	}
	return false, store.Save(w.result, resultFormat, &r)
}

func (w *Work) gradable() error {
	switch {
	case w.noDrill != nil:
		return w.noDrill
	case w.Lab == nil:
		return fmt.Errorf("you have no lab %s; add its folder with --labs", w.ID)
	case w.was == "":
		return errors.New("its workspace had been deleted when it was submitted")
	}
	return w.Lab.Ready()
}

// take keeps a verdict without its evidence, so that memory hardly grows with the class.
func (w *Work) take(r result) {
	w.Report, w.Problem = r.Report, r.Problem
	if w.Report != nil {
		for i := range w.Report.Checks {
			w.Report.Checks[i].Evidence = nil
		}
	}
}

// Evidence is the whole report, read from where it is kept. Class.Replay adds the traces.
func (w *Work) Evidence() (*grader.Report, error) {
	if w.Report == nil {
		return nil, errors.New(w.Problem)
	}
	r, err := store.Load[result](w.result, resultFormat)
	if err == nil && r.Report == nil {
		err = fmt.Errorf("%s has gone; review the class again", w.result)
	}
	return r.Report, err
}

// buildDigest tells builds apart even where they carry no version.
var buildDigest = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(self)
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
})
