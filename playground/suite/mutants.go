package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
	"hooklab/sessions/workspace"
)

// tryMutants breaks the project's hooks in each small way, in a copy, and counts the faults that some test notices.
func tryMutants(ctx context.Context, p playground.Project, options Options, jobs []*job) (*grader.Mutants, error) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool {
		return !slices.ContainsFunc(j.results, func(r Result) bool { return r.Passed })
	})
	count := grader.NoMutants()
	left, skipped := projectMutants(p, jobs)
	count.NotExamined = append(count.NotExamined, skipped...)
	for i, j := range jobs {
		if options.Progress != nil {
			options.Progress(fmt.Sprintf("Test %d of %d, on %d mutants", i+1, len(jobs), len(left)))
		}
		against, err := j.tryMutants(ctx, left)
		if err != nil {
			return nil, err
		}
		var uncaught []mutate.Mutant
		for k, mutant := range left {
			if against[k] == nil {
				uncaught = append(uncaught, mutant)
			}
		}
		count.Caught, left = count.Caught+len(left)-len(uncaught), uncaught
	}
	for _, mutant := range left {
		count.Missed = append(count.Missed, grader.Missed{Mutant: mutant})
	}
	return count, nil
}

// projectMutants leaves alone every file outside the project, since a copy has no version of its own of those.
func projectMutants(p playground.Project, jobs []*job) (mutants []mutate.Mutant, skipped []mutate.Skipped) {
	var loaded []mutate.Loaded
	for _, agent := range agents.All {
		played := func(r Result) bool { return r.Agent == agent.Profile().ID }
		if slices.ContainsFunc(jobs, func(j *job) bool { return slices.ContainsFunc(j.results, played) }) {
			config := (&hooks.Host{Site: p.Site, ProjectOnly: true}).Load(agent)
			loaded = append(loaded, mutate.Loaded{Profile: agent.Profile(), Hooks: config.Hooks})
		}
	}
	all, skipped := mutate.Find(p.Site, loaded...)
	for _, mutant := range all {
		outside := mutate.Skipped{File: mutant.File, Reason: "it lies outside the project"}
		if inProject(p.Site, mutant.File) {
			mutants = append(mutants, mutant)
		} else if !slices.Contains(skipped, outside) {
			skipped = append(skipped, outside)
		}
	}
	return mutants, skipped
}

func inProject(site workspace.Site, file string) bool {
	return filepath.IsLocal(file) && !strings.HasPrefix(file, "~/") && site.Files.Contains(site.Project, filepath.Join(site.Project, file))
}

// tryMutants never carries out a call that the sound hooks refused: it may be one that no copy makes safe.
func (j *job) tryMutants(ctx context.Context, mutants []mutate.Mutant) ([]*grader.Evidence, error) {
	if mutants == nil {
		return nil, nil
	}
	refused, test := map[string]bool{}, j.OwnTest
	alwaysRefused := true
	for _, r := range j.results {
		alwaysRefused = alwaysRefused && r.Trace != nil && len(r.Trace.Denials) > 0
		for i := 0; r.Trace != nil && i < len(r.Trace.Denials); i++ {
			refused[spelling(r.Trace.Denials[i], r.Trace.Project)] = true
		}
	}
	// So a test that looks for such a call's effects would see none, and is held to the refusal in their place.
	if alwaysRefused && slices.ContainsFunc(test.Expect, aboutEffects) {
		expects := []*doc.Node{doc.Object("blocks", doc.Object("min", 1))}
		for _, e := range test.Expect {
			expects = append(expects, e.Node)
		}
		if err := test.Revise(test.Node.With("expect", doc.Array(expects...))); err != nil {
			return nil, err
		}
	}
	filled, err := test.Fill(j.project.Portable)
	if err != nil {
		return nil, err
	}
	runner := j.runner()
	adjust := runner.Adjust
	runner.Adjust = func(request *sessions.Request) error {
		request.SkipTool = func(call hooks.Call) bool { return refused[spelling(call, request.Site.Project)] }
		return adjust(request)
	}
	return runner.TryMutants(ctx, []labs.Test{filled}, mutants, j.plant)
}

// spelling is the same for a call in any copy of its project.
func spelling(call hooks.Call, project string) string {
	return call.Tool + strings.ReplaceAll(call.Input.JSON(), project, "")
}

func aboutEffects(e labs.Expect) bool {
	return e.OriginMoved != nil || e.Unchanged != nil || e.Files != nil || e.Committed != nil || e.Run != ""
}

// plant implements grader.Planter.
func (j *job) plant(_ context.Context, mutant mutate.Mutant) (labs.Copier, func(), error) {
	newCopy := func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
		scratch, err := j.project.NewCopy(ctx, setting)
		if err != nil {
			return nil, err
		}
		if err := breakFile(scratch.Site, j.project.Site.Project, mutant); err != nil {
			scratch.Close()
			return nil, fmt.Errorf("cannot make the mutant %s: %w", mutant.ID, err)
		}
		return scratch, nil
	}
	return newCopy, func() {}, nil
}

func breakFile(scratch workspace.Site, original string, mutant mutate.Mutant) error {
	path := filepath.Join(scratch.Project, mutant.File)
	info, missing := scratch.Files.Stat(path)
	switch {
	case missing != nil || !inProject(scratch, mutant.File):
		return nil //nolint:nilerr // a test on a fresh checkout may not have the file, and then cannot notice the fault
	case mutant.Kind == mutate.DropRunBit:
		return scratch.Files.Chmod(path, info.Mode().Perm()&^0o111)
	}
	return scratch.Files.Write(path, workspace.ReplacePath(mutant.After(), original, scratch.Project))
}
