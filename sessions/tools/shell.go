package tools

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// TempDir is a folder, made on first use, for the files that an agent keeps beside a session.
type TempDir struct{ dir string }

// Path names a file in the folder.
func (t *TempDir) Path(name string) string {
	if t.dir == "" {
		var err error
		if t.dir, err = workspace.TempDir(); err != nil {
			return os.DevNull
		}
	}
	return filepath.Join(t.dir, name)
}

// Remove deletes the folder.
func (t *TempDir) Remove() {
	if t.dir != "" {
		workspace.RemoveAll(t.dir)
	}
}

// command runs a command in bash, or in sh on a machine with no bash. Stderr joins stdout.
func (r *Runner) command(ctx context.Context, job hooks.Job) (result hooks.Result) {
	spec := proc.Spec{Path: "bash", Name: job.ShellName, Dir: job.Dir, Env: job.Env, Timeout: job.Timeout, Merge: true}
	if _, err := spec.Env.LookPath(spec.Path); err != nil {
		spec.Path, spec.Name = "/bin/sh", ""
	}
	text, dirFile := job.Text, ""
	if job.FollowCd { // only a command that succeeds moves the shell
		dirFile = r.Temp.Path("cwd")
		_ = os.Remove(dirFile)
		text = "eval " + shell.Quote(text) + " && pwd -P >| " + shell.Quote(dirFile)
	}
	prelude := ""
	for _, file := range job.Preludes {
		if _, err := os.Stat(file); err == nil {
			prelude += ". " + shell.Quote(file) + "; "
		}
	}
	spec.Args = []string{"-c", prelude + text}
	result.Process = r.Host.Run(ctx, spec)
	if result.Text = result.Process.Stdout; result.Process.Err != nil {
		result.Text = result.Process.Err.Error()
	}
	noted, _ := os.ReadFile(dirFile)
	result.Dir = strings.TrimSuffix(string(noted), "\n")
	return result
}

// Exports returns env with what a file of export lines adds to it.
func Exports(ctx context.Context, host *hooks.Host, file string, env proc.Env) proc.Env {
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		return env
	}
	// Only a shell can say what the lines mean. awk, unlike env -0, is everywhere.
	const dump = `. "$1" >/dev/null 2>&1; exec awk 'BEGIN { for (k in ENVIRON) printf "%s=%s\001", k, ENVIRON[k] }'`
	args := []string{"-c", dump, "sh", file}
	result := host.Run(ctx, proc.Spec{Path: "/bin/sh", Args: args, Dir: host.Dir(), Env: env, Timeout: time.Minute})
	for entry := range strings.SplitSeq(result.Stdout, "\x01") {
		if name, value, ok := strings.Cut(entry, "="); ok && !strings.HasPrefix(name, "AWK") {
			env = env.With(name, value)
		}
	}
	return env
}
