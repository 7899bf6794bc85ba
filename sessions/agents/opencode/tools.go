package opencode

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const bashTimeout = 2 * time.Minute

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, in := s.Defaults.Job(call), call.Input
	switch call.Tool {
	case "bash":
		job.Dir = workspace.Abs(s.Dir, in.Get("workdir").Str())
		job.Timeout = cmp.Or(time.Duration(in.Get("timeout").Float())*time.Millisecond, bashTimeout)
	case "edit":
		job.All = in.Get("replaceAll").True()
	case "glob":
		job.Kind, job.Dir, job.Globs = hooks.Search, workspace.Abs(s.Dir, in.Get("path").Str()), []string{in.Get("pattern").Str()}
	case "grep":
		job.Kind, job.Dir = hooks.Search, workspace.Abs(s.Dir, in.Get("path").Str())
		job.Grep, job.Text, job.Globs = true, in.Get("pattern").Str(), []string{cmp.Or(in.Get("include").Str(), "*")}
	}
	if job.Kind == hooks.CallServer && job.Err != nil && s.Config.Modules != nil {
		job.Kind, job.Err = hooks.NotModelled, nil // a plugin may define it
	}
	return job
}

// Tell implements hooks.Rules. A command that exits badly is no failure of the tool.
func (*session) Tell(o hooks.Occurrence) hooks.Report {
	job, result := o.Job, o.Result
	told := result.Text
	switch {
	case result.Err != nil:
		return hooks.Report{Told: failure(job, result.Err), Failed: true}
	case job.Kind == hooks.RunCommand && result.Process.TimedOut:
		told += fmt.Sprintf("\n\nThe command was ended after %d ms.", job.Timeout.Milliseconds())
	case job.Kind == hooks.RunCommand:
		told = cmp.Or(told, "(no output)")
	case job.Kind == hooks.ReadFile:
		told = listing(job.Path, told, int(o.Call.Input.Get("offset").Float()), int(o.Call.Input.Get("limit").Float()))
	case job.Kind == hooks.WriteFile:
		told = "Wrote file successfully."
	case job.Kind == hooks.EditFile:
		told = "Edit applied successfully."
	case job.Kind == hooks.ApplyPatch:
		told = "Success. Updated the files."
	case job.Kind == hooks.Search:
		var paths []string
		for _, found := range result.Found {
			paths = append(paths, filepath.Join(job.Dir, found))
		}
		told = cmp.Or(strings.Join(paths, "\n"), "No files found")
	}
	return hooks.Report{Told: told}
}

func failure(job hooks.Job, err error) string {
	var mismatch tools.MatchError
	switch {
	case errors.Is(err, fs.ErrNotExist) && job.Kind == hooks.ReadFile:
		return "File not found: " + job.Path
	case errors.Is(err, fs.ErrNotExist) && job.Kind == hooks.EditFile:
		return "File " + job.Path + " not found"
	case errors.As(err, &mismatch) && mismatch.Count == 0:
		return "Could not find oldString in the file."
	case errors.As(err, &mismatch):
		return "Found multiple matches for oldString."
	}
	return err.Error()
}

// listing is a file as the read tool shows it. Its offset counts from 1.
func listing(path, text string, offset, limit int) string {
	all, first := slices.Collect(strings.Lines(text)), max(offset, 1)
	var lines []string
	for n := first; n <= len(all) && len(lines) < cmp.Or(limit, 2000); n++ {
		lines = append(lines, fmt.Sprintf("%d: %s", n, strings.TrimRight(all[n-1], "\r\n")))
	}
	end := fmt.Sprintf("End of file - total %d lines", len(all))
	if last := first + len(lines) - 1; last < len(all) {
		end = fmt.Sprintf("Showing lines %d-%d of %d. Use offset=%d to continue.", first, last, len(all), last+1)
	}
	return fmt.Sprintf("<path>%s</path>\n<type>file</type>\n<content>\n%s\n\n(%s)\n</content>", path, strings.Join(lines, "\n"), end)
}
