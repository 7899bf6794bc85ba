// Package proc is the one place where hooklab starts and ends processes.
package proc

import (
	"cmp"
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
	// heldOpenTime is how long a child may hold a finished process's output open. It is Claude Code's figure.
	heldOpenTime = 500 * time.Millisecond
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
	// Sockets gives it sockets as streams, in place of pipes. On Linux, /dev/stdin and its like cannot then be opened.
	Sockets bool
	// AwaitStreams makes the run last, and its timeout count, until children have closed its output too.
	AwaitStreams bool
	// Linger, if set, makes the timeout gentle: the process alone gets SIGTERM, and the run may go on for this long.
	Linger time.Duration
}

func (s Spec) rewrite(change func(string) string) Spec {
	all := func(texts []string) (changed []string) {
		for _, text := range texts {
			changed = append(changed, change(text))
		}
		return changed
	}
	s.Path, s.Args, s.Env = change(s.Path), all(s.Args), all(s.Env)
	return s
}

// Result is how a process ended. Ending badly is a result, not an error.
type Result struct {
	Pid       int
	Exit      int // 128 plus the signal's number, if one ended it
	Status    int // of an HTTP response, where one stands in for a process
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

// Run runs one of hooklab's own commands, such as git, and then ends its process group.
// What a hook or a script asks for belongs in a Group.
func Run(ctx context.Context, spec Spec) Result {
	leader := 0
	result := run(ctx, spec, func(spec Spec, streams []*os.File) (*child, error) {
		c, err := startDirectly(spec, streams)
		if err == nil {
			leader = c.pid
		}
		return c, err
	})
	if leader != 0 {
		_ = syscall.Kill(-leader, syscall.SIGKILL)
	}
	return result
}

// Run waits for one process. Children that outlive it go on until the group closes.
func (g *Group) Run(ctx context.Context, spec Spec) Result { return run(ctx, spec, g.start) }

func run(ctx context.Context, spec Spec, start starter) (result Result) {
	began := time.Now()
	defer func() {
		result.Finished = time.Now()
		result.Duration = result.Finished.Sub(began)
	}()
	if err := ctx.Err(); err != nil {
		return Result{Exit: 1, Err: err}
	}
	p, err := open(spec, start)
	if err != nil {
		return Result{Exit: 1, Err: err}
	}
	stdout := capture(p.Stdout)
	go func() {
		// A process need not read its input, so a broken pipe is no error.
		_, _ = io.WriteString(p.Stdin, spec.Stdin)
		_ = p.Stdin.Close()
	}()
	over := p.done
	if spec.AwaitStreams {
		over = allClosed(p.done, stdout.closed, p.stderr.closed)
	}
	result = p.wait(ctx, spec, over)
	_ = p.Stdin.Close() // a child may be waiting for the end of its input
	deadline := time.Now().Add(heldOpenTime)
	result.Stdout, result.Stderr = stdout.collect(deadline, &result), p.stderr.collect(deadline, &result)
	return result
}

// Command prepares a process that belongs to no group.
func Command(spec Spec) *exec.Cmd {
	path, err := spec.Env.LookPath(spec.Path)
	env := append(Env{}, spec.Env...) // exec would take nil for hooklab's own
	if spec.Dir != "" {
		env = env.With("PWD", spec.Dir)
	}
	return &exec.Cmd{
		Path: path, Args: append([]string{cmp.Or(spec.Name, spec.Path)}, spec.Args...), Err: err,
		Dir: spec.Dir, Env: env, SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
}

// Interactive prepares a process that takes over the terminal, such as an editor.
func Interactive(spec Spec) *exec.Cmd {
	cmd := Command(spec)
	cmd.SysProcAttr = nil
	return cmd
}

func startDirectly(spec Spec, streams []*os.File) (*child, error) {
	return startCommand(Command(spec), streams)
}

func startCommand(cmd *exec.Cmd, streams []*os.File) (*child, error) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams[0], streams[1], streams[2]
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{pid: cmd.Process.Pid, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		_ = cmd.Wait() // the status says how it went
		c.status, _ = cmd.ProcessState.Sys().(syscall.WaitStatus)
	}()
	return c, nil
}

func allClosed(channels ...chan struct{}) chan struct{} {
	all := make(chan struct{})
	go func() {
		defer close(all)
		for _, channel := range channels {
			<-channel
		}
	}()
	return all
}

// wait waits until the run is over, which is no sooner than the process ends.
func (c *child) wait(ctx context.Context, spec Spec, over <-chan struct{}) (result Result) {
	expires := func(limit time.Duration) bool {
		var expired <-chan time.Time
		if limit > 0 {
			expired = time.After(limit)
		}
		select {
		case <-over:
		case <-expired:
			return true
		case <-ctx.Done():
			result.Err = ctx.Err()
		}
		return false
	}
	result.Pid, result.TimedOut = c.pid, expires(spec.Timeout)
	late := result.TimedOut
	if late && spec.Linger > 0 {
		select {
		case <-c.done:
		default:
			_ = syscall.Kill(c.pid, syscall.SIGTERM)
		}
		late = expires(spec.Linger)
	}
	if late || result.Err != nil {
		c.terminate()
	}
	result.Exit = c.status.ExitStatus()
	if c.status.Signaled() {
		result.Exit, result.Signalled = 128+int(c.status.Signal()), true
	}
	return result
}

func (c *child) terminate() {
	_ = syscall.Kill(-c.pid, syscall.SIGTERM)
	select {
	case <-c.done:
	case <-time.After(termTime):
	}
	_ = syscall.Kill(-c.pid, syscall.SIGKILL)
	if c.parent != nil {
		c.parent.wake()
	}
	<-c.done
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
