package cohort

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// maxStream is how much of a hook's stream or script is brought back for the stepper.
const maxStream = 128 << 10

// replayed is a check's result, with what its public JSON leaves out.
type replayed struct {
	Result grader.Result
	Traces []traced // one for each piece of evidence
}

type traced struct {
	Line    int
	Step    string
	Trace   *sessions.Trace
	Scripts []string // one for each run
}

// Replay grades one check again, confined and with the same seed, so that its evidence has traces for the stepper.
func (c *Class) Replay(ctx context.Context, w *Work, checkID string) (grader.Result, error) {
	if w.Report == nil {
		return grader.Result{}, errors.New(w.Problem)
	}
	if _, err := w.Lab.Check(checkID); err != nil {
		return grader.Result{}, err
	}
	commits, err := namedCommits(ctx, w.Lab)
	if err != nil {
		return grader.Result{}, err
	}
	r, err := send[replayed](ctx, c, replayJob, w, order{Commits: commits, Seed: w.Report.Seed, Check: checkID})
	for i, t := range r.Traces {
		e := &r.Result.Evidence[i]
		e.Line, e.Step, e.Trace = t.Line, t.Step, t.Trace
		for j, run := range runsOf(t.Trace) {
			run.ScriptText = t.Scripts[j]
		}
	}
	return r.Result, err
}

func replay(ctx context.Context, lab *labs.Lab, w labs.Workspace, o order) (replayed, error) {
	report, err := regrade(ctx, lab, w, o)
	if err != nil {
		return replayed{}, err
	}
	r := replayed{Result: report.Checks[0]}
	for _, e := range r.Result.Evidence {
		t := traced{Line: e.Line, Step: e.Step, Trace: e.Trace}
		for _, run := range runsOf(e.Trace) {
			run.Stdout, run.Stderr, run.Message = clip(run.Stdout), clip(run.Stderr), clip(run.Message)
			t.Scripts = append(t.Scripts, clip(run.ScriptText))
		}
		r.Traces = append(r.Traces, t)
	}
	return r, nil
}

func runsOf(trace *sessions.Trace) (runs []*hooks.Run) {
	if trace == nil {
		return nil
	}
	for _, frame := range trace.Frames() {
		for _, run := range frame.Runs() {
			runs = append(runs, run)
		}
	}
	return runs
}

func clip(text string) string {
	if len(text) <= maxStream {
		return text
	}
	return fmt.Sprintf("%s\n… and %d more bytes", text[:maxStream], len(text)-maxStream)
}

// Diffs are what would turn the starter, and the reference, into a learner's files.
type Diffs struct {
	Starter, Reference []workspace.Change
}

// Diffs compares some work, confined, with the lab's starter and its reference answer.
func (c *Class) Diffs(ctx context.Context, w *Work) (Diffs, error) {
	if err := w.gradable(); err != nil {
		return Diffs{}, err
	}
	return send[Diffs](ctx, c, diffJob, w, order{})
}

func diff(ctx context.Context, lab *labs.Lab, w labs.Workspace, _ order) (d Diffs, err error) {
	// In a staged copy, paths that the learner spelt out lead to the copy, so they do not show as changes.
	theirs, err := w.NewCopy(ctx, labs.Setting{})
	if err != nil {
		return d, err
	}
	against := func(starter labs.Starter) ([]workspace.Change, error) {
		base, err := starter.Scratch(ctx)
		if err != nil {
			return nil, err
		}
		changes := workspace.Compare(ctx, base.Root, theirs.Root)
		for i := range changes {
			changes[i].Diff = strings.ReplaceAll(changes[i].Diff, base.Dir, w.Was)
		}
		return changes, nil
	}
	if d.Starter, err = against(lab.Starter()); err == nil {
		d.Reference, err = against(lab.Solved(lab.Reference()))
	}
	return d, err
}
