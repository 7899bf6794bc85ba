// Package tools does what agents' tools do, to real files and processes. How a
// result is worded is each agent's own business.
package tools

import (
	"context"
	"slices"
	"time"

	"hooklab/sessions/hooks"
)

// Runner carries out the jobs of one session.
type Runner struct {
	Host    *hooks.Host
	Servers Servers
	Temp    TempDir
}

// Run carries out a job.
func (r *Runner) Run(ctx context.Context, job hooks.Job) (result hooks.Result) {
	began, files := time.Now(), r.Host.Site.Files
	switch job.Kind {
	case hooks.RunCommand:
		result = r.command(ctx, job)
	case hooks.ReadFile:
		result.Text, result.Err = files.Read(job.Path)
	case hooks.WriteFile, hooks.EditFile:
		result.Changes, result.Err = r.write(job)
	case hooks.DeleteFile:
		result.Err = files.Remove(job.Path)
	case hooks.ApplyPatch:
		result.Changes, result.Err = ApplyPatch(files, job.Dir, job.Text)
	case hooks.Search:
		result.Found, result.Err = r.search(job)
	case hooks.CallServer:
		var answer Result
		answer, result.Err = r.Servers.Call(ctx, job.Server, job.Tool, job.Input)
		result.MCP, result.Text = answer.Node, answer.Text()
	default:
		result.Text = job.Text
	}
	result.Took = time.Since(began)
	return result
}

func (r *Runner) write(job hooks.Job) ([]hooks.FileChange, error) {
	change := hooks.FileChange{Operation: hooks.Update, Path: job.Path, After: job.Text}
	var err error
	switch change.Before, err = r.Host.Site.Files.Read(job.Path); {
	case err != nil && job.Kind == hooks.WriteFile:
		change.Operation, err = hooks.Create, nil
	case err == nil && job.Kind == hooks.EditFile:
		change.After, err = Replace(change.Before, job.Old, job.Text, job.All)
	}
	if err == nil {
		err = r.Host.Site.Files.Write(job.Path, change.After)
	}
	if err != nil {
		return nil, err
	}
	return []hooks.FileChange{change}, nil
}

func (r *Runner) search(job hooks.Job) (found []string, err error) {
	if job.Grep {
		found, err = Grep(r.Host.Site.Files, job.Dir, job.Text)
	} else {
		found = Glob(r.Host.Site.Files, job.Dir, job.Globs...)
	}
	return slices.DeleteFunc(found, func(rel string) bool {
		matches := func(pattern string) bool { return MatchPath(pattern, rel) }
		return slices.ContainsFunc(job.Excluded, matches) || job.Globs != nil && !slices.ContainsFunc(job.Globs, matches)
	}), err
}

// Close hangs up on the MCP servers, and removes the temporary folder.
func (r *Runner) Close() {
	r.Servers.Close()
	r.Temp.Remove()
}
