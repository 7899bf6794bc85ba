// Package confine runs a job in a second hooklab that cannot reach the user's
// files, the network or other processes. Whatever the job starts is held with it.
//
// The helper runs in two stages. The first builds the walls, gives up the right
// to change them and executes the second, which does the job.
package confine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

const (
	maxReply = 64 << 20
	// windDown is how long a helper has to end its own processes.
	windDown = 3 * time.Second
)

// ErrTimeout says that a job was stopped at its time limit.
var ErrTimeout = errors.New("it was stopped at the time limit")

// Unavailable says that this machine lacks a part of the confinement.
type Unavailable struct{ Part, Cause string }

func (u *Unavailable) Error() string {
	return fmt.Sprintf("this machine does not give hooklab %s (%s)", u.Part, u.Cause)
}

// Job is work for a helper, and its bounds.
type Job struct {
	Name     string   // as given to Serve
	Read     []string // files and folders that it may read, beyond the system's
	Programs []string // that it may run from PATH, beyond the usual interpreters
	Disk     int64    // the size of its scratch folder, in bytes
	Timeout  time.Duration
	// Loopback lets its processes reach each other by TCP, on an interface that is theirs alone.
	Loopback bool
	// Trusted does without namespaces, on a machine that fails Check.
	Trusted bool
}

// Check reports whether this machine can confine a job. If not, the error is an *Unavailable.
func Check(ctx context.Context) error {
	_, err := Run[struct{}](ctx, Job{Name: emptyJob, Disk: 1 << 20, Timeout: time.Minute}, struct{}{})
	return err
}

// Run gives input to a new helper and returns its output. Both travel as JSON.
func Run[Out any](ctx context.Context, job Job, input any) (output Out, err error) {
	request, err := json.Marshal(input)
	if err != nil {
		return output, err
	}
	said, err := job.run(ctx, request)
	if err != nil {
		return output, err
	}
	var r reply[Out]
	switch err := json.Unmarshal(said, &r); {
	case err != nil:
		return output, fmt.Errorf("the confined process gave no result: %w", err)
	case r.Unavailable != nil:
		return output, r.Unavailable
	case r.Error != "":
		return output, errors.New(r.Error)
	}
	return r.Output, nil
}

func (j Job) run(ctx context.Context, request []byte) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	scratch, err := workspace.TempDir()
	if err != nil {
		return nil, err
	}
	defer workspace.RemoveAll(scratch)
	walls, err := json.Marshal(plan{Job: j.Name, Self: self, Scratch: scratch, Disk: j.Disk, Trusted: j.Trusted, Loopback: j.Loopback,
		Read: append(readable(j.Programs), append([]string{self}, j.Read...)...)})
	if err != nil {
		return nil, err
	}
	cmd := proc.Command(proc.Spec{Path: self, Name: firstStage, Args: []string{string(walls)}, Dir: "/", Env: proc.Env{}.With(
		"PATH", proc.SealedPath(), "LANG", "C.UTF-8", "TZ", cmp.Or(os.Getenv("TZ"), ":/etc/localtime"),
		"GOMAXPROCS", "2", // callers run a job for each core
		"GORACE", "atexit_sleep_ms=0",
	)})
	stdout, stderr := &capped{room: maxReply}, &capped{room: 2 << 10}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(request), stdout, stderr, windDown
	if j.Trusted {
		err = cmd.Start()
	} else {
		err = startApart(cmd)
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, j.Timeout, fmt.Errorf("%w of %s", ErrTimeout, j.Timeout))
	defer cancel()
	switch err := wait(ctx, cmd); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case stdout.room < 0:
		return nil, fmt.Errorf("its result is larger than the limit of %d MiB", maxReply>>20)
	case err != nil:
		return nil, fmt.Errorf("the confined process ended early: %s", strings.TrimSpace(err.Error()+"\n"+string(stderr.kept)))
	}
	return stdout.kept, nil
}

func wait(ctx context.Context, cmd *exec.Cmd) error {
	defer context.AfterFunc(ctx, func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		time.AfterFunc(windDown, func() { _ = cmd.Process.Kill() })
	})()
	return cmd.Wait()
}

// capped keeps the start of a stream. Its room is negative once something has been dropped.
type capped struct {
	kept []byte
	room int
}

func (c *capped) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p[:min(len(p), max(c.room, 0))]...)
	c.room -= len(p)
	return len(p), nil
}
