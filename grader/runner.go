package grader

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// HookLimit bounds any one hook while grading.
const HookLimit = 30 * time.Second

// slots bounds the tests in flight in this process. They mostly wait for
// other processes, so there are more slots than cores.
var slots = make(chan struct{}, 2*runtime.GOMAXPROCS(0))

// Runner runs tests against one project, each in a fresh copy.
type Runner struct {
	NewCopy labs.Copier
	// LaterCopy, if set, makes the copies for replays, which may be asked for when NewCopy's source is gone.
	LaterCopy labs.Copier
	Agent     hooks.Agent
	Assets    labs.Assets
	// Session finds a session that a test names.
	Session func(name string) (labs.Session, error)
	// Adjust, if set, changes each request before it is played.
	Adjust func(*sessions.Request) error
	// ReasonWords is the fewest words that count as a reason, if that is more than one.
	ReasonWords int
	Options

	headOnly bool // the work tree is of no interest, so a failure on HEAD is not tried there
	grading  bool // its tests are a learner's, which a probe is grading
	// soundRuns, if set, has each run of a learner's test with no fault, by its soundKey, for the probes to share.
	// All of NewCopy's copies must then be alike.
	soundRuns *sync.Map
}

// Each calls do for all items at once, and returns the results in order.
func Each[T, R any](ctx context.Context, items []T, do func(T) (R, error)) ([]R, error) {
	results, errs := make([]R, len(items)), make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { results[i], errs[i] = do(item) })
	}
	running.Wait()
	return results, cmp.Or(append([]error{ctx.Err()}, errs...)...)
}

// trial is one test, for one of its items and one of its agents.
type trial struct {
	labs.Test
	agent       hooks.Agent
	reasonWords int
}

// Try runs tests and returns the evidence, one piece for each item and agent of each.
// An error means that hooklab could not do the job, not that a test failed.
func (r Runner) Try(ctx context.Context, tests ...labs.Test) ([]Evidence, error) {
	evidence, err := r.tryGroups(ctx, [][]labs.Test{tests})
	return evidence[0], err
}

// job is a trial that waits for a slot, and then what came of it.
type job struct {
	trial
	group, steps int
	evidence     Evidence
	err          error
}

// tryGroups is Try for several groups of tests, which share one queue.
func (r Runner) tryGroups(ctx context.Context, groups [][]labs.Test) ([][]Evidence, error) {
	evidence := make([][]Evidence, len(groups))
	var jobs []*job
	for group, tests := range groups {
		for _, test := range tests {
			trials, err := r.expand(test)
			if err != nil {
				return evidence, err
			}
			for _, t := range trials {
				session, _ := r.script(t.Test) // running it reports the error
				jobs = append(jobs, &job{trial: t, group: group, steps: len(session.Steps)})
			}
		}
	}
	r.runLongestFirst(ctx, jobs)
	err := ctx.Err()
	for _, j := range jobs {
		evidence[j.group], err = append(evidence[j.group], j.evidence), cmp.Or(err, j.err)
	}
	return evidence, err
}

// runLongestFirst keeps the cores busy to the end: a long session that started last would finish alone.
func (r Runner) runLongestFirst(ctx context.Context, jobs []*job) {
	var running sync.WaitGroup
	for _, j := range slices.SortedStableFunc(slices.Values(jobs), func(a, b *job) int { return b.steps - a.steps }) {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			if ctx.Err() == nil {
				j.evidence, j.err = r.run(ctx, j.trial)
			}
		})
	}
	running.Wait()
}

func (r Runner) expand(test labs.Test) (trials []trial, err error) {
	chosen := []hooks.Agent{r.Agent}
	if test.Agents != nil {
		chosen = make([]hooks.Agent, len(test.Agents))
		for i, id := range test.Agents {
			if chosen[i], err = agents.Find(id); err != nil {
				return nil, doc.Errorf(test.Line(), "%v", err)
			}
		}
	}
	items := test.Each
	if items == nil {
		items = []*doc.Node{nil}
	}
	for _, item := range items {
		filled, err := test.Fill(variables(r.Seed, test.ID, item))
		if err != nil {
			return nil, err
		}
		for _, agent := range chosen {
			trials = append(trials, trial{filled, agent, r.ReasonWords})
		}
	}
	return trials, nil
}

func (r Runner) run(ctx context.Context, t trial) (e Evidence, err error) {
	e = Evidence{Test: t.ID, About: t.About, Agent: t.agent.Profile().ID, Line: t.Line(), Before: t.Before, StateOnly: !t.Plays()}
	session, err := r.script(t.Test)
	if err != nil {
		return e, err
	}
	e.Surrounded = t.Or(session.Surroundings) != labs.Surroundings{}
	scratch, err := r.open(ctx, t, session)
	if err == nil {
		defer scratch.Close()
		// Hooks fail in their own ways on a full disk, so look before this copy frees its share.
		defer func() { err = cmp.Or(workspace.CheckRoom(nil), err) }()
	} else {
		// The learner's files can be the cause, so this is a verdict, unless the disk is full.
		e.Expected, e.observed = "a project that the probe can be set up in", err.Error()
		e.Happened = "The project could not be set up for this test: " + closed(err.Error())
		return e, workspace.CheckRoom(err)
	}
	request, err := r.request(t, scratch, session)
	switch {
	case err != nil:
	case t.Fire != nil:
		e.Trace, err = sessions.Fire(ctx, request, t.Fire.Shot())
	case t.Plays() && r.Player != nil:
		e.Trace, err = r.Player(ctx, request)
	case t.Plays():
		e.Trace, err = sessions.Play(ctx, request)
	}
	if err != nil {
		return e, err
	}
	if e.Trace != nil {
		e.Trace.Replay = r.replay(t, session)
	}
	filled, err := t.Fill(func(text string) string {
		return strings.ReplaceAll(scratch.Fill(text), "{{session_id}}", sessionID(e.Trace))
	})
	if err == nil {
		e.evaluate(ctx, r, scratch, trial{filled, t.agent, t.reasonWords})
	}
	if err == nil && !e.Passed && len(scratch.Uncommitted) > 0 && !r.headOnly {
		e.Uncommitted, err = r.uncommitted(ctx, t, e, scratch.Uncommitted)
	}
	return e, err
}

// uncommitted plays on the work tree a trial that failed on HEAD, and says so if the changed files make a difference.
func (r Runner) uncommitted(ctx context.Context, t trial, atHead Evidence, changed []string) (string, error) {
	t.From = string(labs.InWork)
	inWork, err := r.run(ctx, t)
	if err != nil || !inWork.Passed && inWork.Summary() == atHead.Summary() {
		return "", err
	}
	lead := "Your changes are not committed."
	if inWork.Passed {
		lead = "The fix is not committed."
	}
	return lead + " This test plays your last commit, which lacks your changes to " + clip(strings.Join(changed, ", "), 200) + ".", nil
}

// open makes the copy that a trial is played in.
func (r Runner) open(ctx context.Context, t trial, session labs.Session) (*labs.Copy, error) {
	setting := labs.Setting{From: cmp.Or(t.From, session.From), Folder: cmp.Or(t.Folder, session.Folder)}
	return t.Or(session.Surroundings).Around(r.NewCopy, r.Assets, t.Before)(ctx, setting)
}

func (r Runner) request(t trial, scratch *labs.Copy, session labs.Session) (request sessions.Request, err error) {
	request = sessions.Request{Agent: t.agent, Site: scratch.Site, Script: session.Script, Cap: HookLimit}
	if r.Adjust != nil {
		err = r.Adjust(&request)
	}
	return request, err
}

// script is what the test plays. Its options are the test's own, unless it names a session.
func (r Runner) script(t labs.Test) (labs.Session, error) {
	if t.Session != "" && r.Session == nil {
		return labs.Session{}, errors.New("no sessions can be named here")
	} else if t.Session != "" {
		return r.Session(t.Session)
	}
	script := sessions.Script{Title: t.About, Prompt: t.Prompt, Steps: t.Steps, Options: t.Options}
	if t.Forms() > 0 {
		script.Steps = []sessions.Step{{Action: t.Action}}
	}
	return labs.Session{Script: script}, nil
}

// sessionID is the id that the hooks were given.
func sessionID(trace *sessions.Trace) string {
	if trace == nil {
		return ""
	}
	for _, frame := range slices.Backward(trace.Frames()) {
		for _, event := range frame.Events {
			payload, _ := doc.ParseJSON([]byte(event.Stdin), doc.Strict)
			if id := payload.Get("session_id").Str(); id != "" {
				return id
			}
		}
	}
	return ""
}
