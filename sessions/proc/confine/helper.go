package confine

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"hooklab/sessions/proc"
)

// A helper knows its stage by the name that it was started under.
const (
	firstStage  = "hooklab-confining"
	secondStage = "hooklab-confined"
	emptyJob    = "nothing"
)

// plan is what the first stage needs to know.
type plan struct {
	Job, Self string
	Scratch   string // an empty folder
	Read      []string
	Disk      int64
	Trusted   bool
	Loopback  bool
}

type reply[Out any] struct {
	Output      Out
	Error       string
	Unavailable *Unavailable
}

// The stages begin in init, so that a test binary can be a helper too. Go keeps
// init on one thread, which is the one that gives up its rights and executes.
func init() {
	if len(os.Args) == 2 && os.Args[0] == firstStage {
		finish(struct{}{}, enter(os.Args[1]))
	}
	Serve(emptyJob, func(context.Context, struct{}) (struct{}, error) { return struct{}{}, nil })
}

// enter returns only if it fails.
func enter(encoded string) error {
	var p plan
	if err := json.Unmarshal([]byte(encoded), &p); err != nil {
		return err
	}
	scratch, err := p.build()
	if err != nil {
		return err
	}
	return syscall.Exec(p.Self, []string{secondStage, p.Job}, proc.Env(os.Environ()).With("TMPDIR", scratch, "HOME", scratch))
}

// Serve defines a job. Call it from an init: in that job's helper it does the work and exits.
func Serve[In, Out any](name string, do func(context.Context, In) (Out, error)) {
	if len(os.Args) != 2 || os.Args[0] != secondStage || os.Args[1] != name {
		return
	}
	var input In
	if err := errors.Join(shield(), json.NewDecoder(os.Stdin).Decode(&input)); err != nil {
		finish(struct{}{}, err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	output, err := do(ctx, input)
	stop()
	finish(output, err)
}

func finish[Out any](output Out, err error) {
	r := reply[any]{Output: output}
	if err != nil {
		r = reply[any]{Error: err.Error()}
		r.Unavailable, _ = errors.AsType[*Unavailable](err)
	}
	if json.NewEncoder(os.Stdout).Encode(r) != nil {
		os.Exit(1)
	}
	syscall.Exit(0) // os.Exit would have a binary built for coverage write its counts
}
