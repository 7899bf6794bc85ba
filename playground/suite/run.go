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
)

// Result is how one test came out, for one of its items and one of its agents.
type Result struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	grader.Evidence
	Seconds float64 `json:"seconds"`
}

// Message says why the test failed.
func (r Result) Message() string {
	return r.Summary()
}

// Details are the call, the message, and each hook's part.
func (r Result) Details() string {
	return strings.TrimSpace(strings.Join(append([]string{r.Call, r.Message()}, r.Hooks...), "\n"))
}

// Report is how all the tests came out.
type Report struct {
	Passed bool     `json:"passed"`
	Failed int      `json:"failed"`
	Tests  []Result `json:"tests"`
	// Warnings are as a trace's.
	Warnings []string `json:"warnings,omitempty"`
}

// Run runs the tests one after another, since the user's hooks may share state outside the project. Each has a fresh copy.
// An error means that hooklab could not do the job, not that a test failed.
func Run(ctx context.Context, p playground.Project, files ...*File) (*Report, error) {
	// A project that cannot be copied is no verdict on its hooks.
	p, cool := p.Warm()
	defer cool()
	set, err := p.NewCopy(ctx, labs.Setting{})
	if err != nil {
		return nil, err
	}
	set.Close()
	report := &Report{}
	for _, f := range files {
		for _, test := range f.Tests {
			results, err := f.run(ctx, p, test)
			if slices.ContainsFunc(results, func(r Result) bool { return p.NeedsCopy(r.Trace) }) {
				results, err = f.run(ctx, p, test)
			}
			if err != nil {
				return nil, cmp.Or(ctx.Err(), f.at(test, err))
			}
			report.Tests = append(report.Tests, results...)
		}
	}
	var traces []*sessions.Trace
	for _, result := range report.Tests {
		if result.Trace != nil {
			traces = append(traces, result.Trace)
		}
		if !result.Passed {
			report.Failed++
		}
	}
	report.Passed, report.Warnings = report.Failed == 0, p.Warnings(ctx, traces...)
	return report, nil
}

func (f *File) run(ctx context.Context, p playground.Project, test labs.Test) (results []Result, err error) {
	if p.IsInPlace() && test.Node.Get("before") != nil {
		return nil, errors.New(`its "before" would change your own files; leave out --in-place`)
	}
	if test, err = test.Fill(p.Portable); err != nil {
		return nil, err
	}
	session := func(name string) (labs.Session, error) {
		session, err := f.session(name)
		session.Script = session.Rewrite(p.Portable)
		return session, err
	}
	runner := grader.Runner{NewCopy: p.NewCopy, Agent: p.Agent, Assets: labs.Assets{FS: os.DirFS(filepath.Dir(f.Path))}, Session: session}
	began := time.Now()
	evidence, err := runner.Try(ctx, test)
	for _, e := range evidence {
		name := cmp.Or(e.About, e.Test, e.Call, fmt.Sprint("the test on line ", test.Line()))
		if len(test.Each) > 1 && name != e.Call && e.About == test.About {
			name += ": " + e.Call
		}
		if len(test.Agents) > 1 {
			name += " (" + e.Agent + ")"
		}
		results = append(results, Result{name, f.Path, test.Line(), e, time.Since(began).Seconds() / float64(len(evidence))})
	}
	return results, err
}
