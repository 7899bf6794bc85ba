// Package proc is the one place where hooklab starts and ends processes.
package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	// settleTime is how long a child may hold a finished process's output open. It is Claude Code's figure.
	settleTime = 500 * time.Millisecond
	// termTime is how long a process has between SIGTERM and SIGKILL.
	termTime = 200 * time.Millisecond
)

// Spec describes a process to run.
type Spec struct {
	Path    string // the program; a bare name is looked up on the PATH in Env
	Args    []string
	Name    string // $0, when it differs from Path
	Dir     string
	Env     Env
	Stdin   string
	Timeout time.Duration // zero means none
	Merge   bool          // stderr joins stdout, in the order written
}

// Result is how a process ended. Ending badly is a result, not an error.
type Result struct {
	Exit      int // 128 plus the signal's number, if one ended it
	Stdout    string
	Stderr    string
	Duration  time.Duration
	Finished  time.Time
	Signalled bool
	TimedOut  bool
	HeldOpen  bool  // a child kept the output open after the process ended
	Truncated bool  // a stream passed MaxOutput
	Err       error // why it could not start, or the context's error
}

// Run runs a process in a group of its own, and ends whatever it leaves behind.
func Run(ctx context.Context, spec Spec) Result {
	var g Group
	defer g.Close()
	return g.Run(ctx, spec)
}

// Run waits for one process. Children that outlive it go on until the group closes.
func (g *Group) Run(ctx context.Context, spec Spec) Result {
	began := time.Now()
	result := g.run(ctx, spec)
	result.Finished = time.Now()
	result.Duration = result.Finished.Sub(began)
	return result
}

func (g *Group) run(ctx context.Context, spec Spec) Result {
	if err := ctx.Err(); err != nil {
		return Result{Exit: 1, Err: err}
	}
	cmd := g.Command(spec)
	streams, err := attach(cmd, spec)
	if err == nil {
		err = g.Start(cmd)
	}
	streams.started()
	defer streams.stdin.Close()
	if err != nil {
		return Result{Exit: 1, Err: err}
	}
	go func() {
		// A process need not read its input, so a broken pipe is no error.
		_, _ = io.Copy(streams.stdin, strings.NewReader(spec.Stdin))
		_ = streams.stdin.Close()
	}()
	result := wait(ctx, cmd, spec.Timeout)
	g.forgetIfGone(cmd.Process.Pid)
	_ = streams.stdin.Close() // a child may be waiting for the end of its input
	streams.collect(&result)
	return result
}

// Command prepares a process that the caller talks to itself. Start it with Start.
func (g *Group) Command(spec Spec) *exec.Cmd {
	path, err := spec.Env.LookPath(spec.Path)
	name := spec.Name
	if name == "" {
		name = spec.Path
	}
	return &exec.Cmd{
		Path: path, Args: append([]string{name}, spec.Args...), Err: err,
		Dir: spec.Dir, Env: g.mark(spec.Env, spec.Dir),
		// With no controlling terminal, a hook cannot draw on ours through /dev/tty.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
}

func wait(ctx context.Context, cmd *exec.Cmd, timeout time.Duration) Result {
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the status is read below
		close(done)
	}()
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	var result Result
	select {
	case <-done:
	case <-expired:
		result.TimedOut = true
		terminate(cmd.Process.Pid, done)
	case <-ctx.Done():
		result.Err = ctx.Err()
		terminate(cmd.Process.Pid, done)
	}
	result.Exit = cmd.ProcessState.ExitCode()
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.Exit, result.Signalled = 128+int(status.Signal()), true
	}
	return result
}

func terminate(leader int, done <-chan struct{}) {
	_ = syscall.Kill(-leader, syscall.SIGTERM)
	select {
	case <-done:
	case <-time.After(termTime):
	}
	_ = syscall.Kill(-leader, syscall.SIGKILL)
	<-done
}

// Failure describes a result that is not a clean exit, and is nil for one that is.
func (r Result) Failure() error {
	switch {
	case r.Err != nil:
		return r.Err
	case r.TimedOut:
		return os.ErrDeadlineExceeded
	case r.Exit == 0:
		return nil
	}
	if said := strings.TrimSpace(r.Stderr + "\n" + r.Stdout); said != "" {
		return errors.New(said)
	}
	return exitError(r.Exit)
}

// Interactive prepares a process that takes over the terminal, such as an editor.
func Interactive(spec Spec) *exec.Cmd {
	path, err := spec.Env.LookPath(spec.Path)
	return &exec.Cmd{Path: path, Args: append([]string{spec.Path}, spec.Args...), Err: err, Dir: spec.Dir, Env: spec.Env.With("PWD", spec.Dir)}
}
