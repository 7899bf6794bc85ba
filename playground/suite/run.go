package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Options choose which tests run, on what, and what else is found out.
type Options struct {
	// Only, if set, keeps the tests whose name or call holds one of these texts.
	Only []string
	// ProjectOnly leaves out the user's own and the managed configuration.
	ProjectOnly bool
	// Script, if set, runs in place of the configured hooks.
	Script    string
	AllAgents bool
	Coverage  bool
	Mutate    bool
	// Progress, if not nil, is told of slow work.
	Progress func(text string)
}

// job is a test, and the project as the agent that plays it sees it.
type job struct {
	labs.OwnTest
	file    *labs.TestFile
	project playground.Project
	options Options
	results []Result
}

// Run runs the tests one after another, since the user's hooks may share state outside the project. Each has a fresh copy.
// An error means that hooklab could not do the job, not that a test failed.
func Run(ctx context.Context, p playground.Project, options Options, files ...*labs.TestFile) (*Report, error) {
	if options.Mutate && (p.IsInPlace() || p.Site.Project == "" || options.Script != "") {
		return nil, errors.New("--mutate breaks the configured hooks in a copy of a project; leave out --in-place, --config and --script")
	}
	// A project that cannot be copied is no verdict on its hooks.
	p, cool := p.Warm()
	defer cool()
	set, err := p.NewCopy(ctx, labs.Setting{})
	if err != nil {
		return nil, err
	}
	set.Close()
	jobs, err := choose(p, options, files)
	if err != nil {
		return nil, err
	}
	report := &Report{Tests: []Result{}}
	if options.AllAgents {
		if jobs, report.Agents, err = onAllAgents(p, options, jobs); err != nil {
			return nil, err
		}
	}
	for _, j := range jobs {
		err := j.run(ctx)
		if slices.ContainsFunc(j.results, func(r Result) bool { return p.NeedsCopy(r.Trace) }) {
			err = j.run(ctx)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), j.file.At(j.Test, err))
		}
		report.add(j.results)
	}
	report.finish()
	report.Warnings = p.Warnings(ctx, report.traces()...)
	if options.Coverage {
		if report.Coverage, err = cover(ctx, report.traces()); err != nil {
			return nil, err
		}
	}
	if options.Mutate && report.Passed {
		if report.Mutants, err = tryMutants(ctx, p, options, jobs); err != nil {
			return nil, err
		}
		report.Passed = len(report.Mutants.Missed) == 0
	} else if options.Mutate {
		report.Notes = append(report.Notes, "No mutant was tried, since a test fails with the hooks as they are.")
	}
	return report, nil
}

func choose(p playground.Project, options Options, files []*labs.TestFile) (jobs []*job, err error) {
	for _, f := range files {
		for _, test := range f.Tests {
			if options.Only == nil || slices.ContainsFunc(options.Only, func(text string) bool { return mentions(test.Test, text) }) {
				jobs = append(jobs, &job{OwnTest: test, file: f, project: p, options: options})
			}
		}
	}
	if jobs == nil {
		return nil, fmt.Errorf("no test's name or call holds %q, so nothing was tested; check the spelling", options.Only[0])
	}
	return jobs, nil
}

func (j *job) runner() grader.Runner {
	p := j.project
	session := func(name string) (labs.Session, error) {
		session, err := j.file.Session(name)
		session.Script = session.Rewrite(p.Portable)
		return session, err
	}
	adjust := func(request *sessions.Request) error {
		if request.ProjectOnly = j.options.ProjectOnly; j.options.Script == "" {
			return nil
		}
		return p.Wire(request, j.options.Script, j.event())
	}
	assets := labs.Assets{FS: os.DirFS(filepath.Dir(j.file.Path))}
	return grader.Runner{NewCopy: p.NewCopy, Agent: p.Agent, Assets: assets, Session: session, Adjust: adjust}
}

func (j *job) run(ctx context.Context) error {
	result := Result{File: j.file.Path, Line: j.Line()}
	if j.Skip.Given() {
		result.Name, result.Skipped = j.Name(), j.Skip.Text("The test says to skip it.")
		result.Test, result.About, result.Agent = j.ID, j.About, j.project.Agent.Profile().ID
		j.results = []Result{result}
		return nil
	}
	if j.project.IsInPlace() && j.Node.Get("before") != nil {
		return errors.New(`its "before" would change your own files; leave out --in-place`)
	}
	test, err := j.Fill(j.project.Portable)
	if err != nil {
		return err
	}
	began := time.Now()
	evidence, err := j.runner().Try(ctx, test)
	j.results = nil
	for _, e := range evidence {
		result.Name = cmp.Or(e.About, e.Test, e.Call, j.Name())
		if len(test.Each) > 1 && result.Name != e.Call && e.About == test.About {
			result.Name += ": " + e.Call
		}
		if len(test.Agents) > 1 || j.options.AllAgents {
			result.Name += " (" + e.Agent + ")"
		}
		result.Evidence, result.Seconds = e, time.Since(began).Seconds()/float64(len(evidence))
		result.BlockedBy, result.Note = refusal(test, e)
		j.results = append(j.results, result)
	}
	j.excuseFailures()
	return err
}

// excuseFailures applies known_failure. A test that no longer fails must lose that mark, or it would guard nothing.
func (j *job) excuseFailures() {
	if !j.KnownFailure.Given() || j.results == nil {
		return
	}
	failed := false
	for i, r := range j.results {
		if !r.Passed {
			failed, j.results[i].KnownFailure = true, j.KnownFailure.Text("The test says that it is known to fail.")
		}
	}
	if first := &j.results[0]; !failed {
		first.Passed, first.Expected = false, "it to fail"
		first.Happened = `It passes now, so take "known_failure" off it.`
	}
}

// event is the one that the test is about.
func (j *job) event() string {
	if j.Fire != nil {
		return j.Fire.Event
	}
	return string(hooks.BeforeTool)
}

// mentions reports whether the test's name, or anything that it tries, holds a text in any case.
func mentions(t labs.Test, text string) bool {
	var holds func(n *doc.Node) bool
	holds = func(n *doc.Node) bool {
		return strings.Contains(strings.ToLower(n.Str()), strings.ToLower(text)) || slices.ContainsFunc(n.Elements(), holds) ||
			slices.ContainsFunc(n.Fields(), func(m doc.Member) bool { return holds(m.Value) })
	}
	return holds(t.Node.Without("expect"))
}
