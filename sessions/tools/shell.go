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

// Notes is a folder, made on first use, for the files that an agent keeps beside a session.
type Notes struct{ dir string }

// Path names a file in the folder.
func (n *Notes) Path(name string) string {
	if n.dir == "" {
		var err error
		if n.dir, err = workspace.TempDir(); err != nil {
			return os.DevNull
		}
	}
	return filepath.Join(n.dir, name)
}

// Remove deletes the folder.
func (n *Notes) Remove() {
	if n.dir != "" {
		workspace.RemoveAll(n.dir)
	}
}

// Command is a shell command of the model's.
type Command struct {
	Text    string
	Dir     string
	Env     proc.Env
	Timeout time.Duration
	// BashName, if set, is what bash calls itself in its error messages.
	BashName string
	// DirFile, if set, is where the shell notes its last folder after a command that succeeds.
	DirFile string
}

// Run runs the command in bash, or in sh on a machine with no bash. Stderr joins
// stdout. It returns the folder that the shell ended in, if that is followed.
func (c Command) Run(ctx context.Context, host *hooks.Host) (result proc.Result, dir string) {
	program, name, text := "bash", c.BashName, c.Text
	if _, err := c.Env.LookPath(program); err != nil {
		program, name = "/bin/sh", ""
	}
	if c.DirFile != "" {
		_ = os.Remove(c.DirFile)
		text = "eval " + shell.Quote(text) + " && pwd -P >| " + shell.Quote(c.DirFile)
	}
	result = host.Run(ctx, proc.Spec{Path: program, Name: name, Args: []string{"-c", text}, Dir: c.Dir, Env: c.Env, Timeout: c.Timeout, Merge: true})
	if result.Err != nil {
		result.Stdout = result.Err.Error()
	}
	if noted, _ := os.ReadFile(c.DirFile); len(noted) > 0 {
		return result, strings.TrimSuffix(string(noted), "\n")
	}
	return result, c.Dir
}

// Exports returns env with what a file of export lines adds to it.
func Exports(ctx context.Context, host *hooks.Host, file string, env proc.Env) proc.Env {
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		return env
	}
	// Only a shell can say what the lines mean. awk, unlike env -0, is everywhere.
	const dump = `. "$1" >/dev/null 2>&1; exec awk 'BEGIN { for (k in ENVIRON) printf "%s=%s\001", k, ENVIRON[k] }'`
	result := host.Run(ctx, proc.Spec{Path: "/bin/sh", Args: []string{"-c", dump, "sh", file}, Dir: host.Dir(), Env: env, Timeout: time.Minute})
	for entry := range strings.SplitSeq(result.Stdout, "\x01") {
		if name, value, ok := strings.Cut(entry, "="); ok && !strings.HasPrefix(name, "AWK") {
			env = env.With(name, value)
		}
	}
	return env
}
