package playground

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"hooklab/labs"
	"hooklab/playground/doctor"
	"hooklab/sessions/hooks"
)

// maxViews bounds how many hooks run at once, since each needs a view of its own.
const maxViews = 4

// TrialIntent is that of running some hooks for the doctor.
func TrialIntent(subjects []doctor.Subject) (intent Intent) {
	for _, subject := range subjects {
		intent.Hooks = append(intent.Hooks, subject.Hook)
	}
	return intent
}

// RunHooks has the doctor run each hook in a fresh view of the project. Progress is called as each one ends, one call at a time.
func (p Project) RunHooks(ctx context.Context, subjects []doctor.Subject, progress func(done int, hook hooks.Hook)) ([]doctor.Finding, []hooks.Unexamined, error) {
	type result struct {
		found []doctor.Finding
		gap   string
		err   error
	}
	results, next, ended := make([]result, len(subjects)), make(chan int, len(subjects)), make(chan int)
	for i := range subjects {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range min(runtime.NumCPU(), maxViews, len(subjects)) {
		workers.Go(func() {
			warm, done := p.Warm()
			defer done()
			for i := range next {
				r := &results[i]
				r.found, r.gap, r.err = warm.runHook(ctx, subjects[i])
				ended <- i
			}
		})
	}
	for done := range subjects {
		if i := <-ended; results[i].err == nil {
			progress(done+1, subjects[i].Hook)
		}
	}
	workers.Wait()
	var found []doctor.Finding
	var gaps []hooks.Unexamined
	for i, r := range results {
		if r.err != nil {
			return nil, nil, r.err
		}
		gap := hooks.Unexamined{File: subjects[i].Hook.File, Reason: r.gap}
		if found = append(found, r.found...); r.gap != "" && !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	return found, gaps, nil
}

func (p Project) runHook(ctx context.Context, subject doctor.Subject) ([]doctor.Finding, string, error) {
	view, err := p.NewCopy(ctx, labs.Setting{})
	if err != nil {
		return nil, "", err
	}
	defer view.Close()
	return doctor.Run(ctx, subject, view.Site)
}
