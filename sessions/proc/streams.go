package proc

import (
	"bytes"
	"context"
	"io"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// MaxOutput is how much of each stream is kept.
const MaxOutput = 16 << 20

type exitError int

func (e exitError) Error() string { return "exit status " + strconv.Itoa(int(e)) }

// Process is one that the caller talks to itself. Its group ends it.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	*child
	stderr *output
}

// Start starts a process to talk to. The spec's Stdin and Timeout are not used.
func (g *Group) Start(spec Spec) (*Process, error) { return open(spec, g.start) }

// Stderr is what the process has written there. It waits a moment for the stream to end.
func (p *Process) Stderr() string {
	return p.stderr.collect(time.Now().Add(heldOpenTime), new(Result))
}

// Wait waits for the process to end. If the context ends first, it ends the process and its children.
func (p *Process) Wait(ctx context.Context) Result { return p.wait(ctx, Spec{}, p.done) }

// open starts a process on streams of our own. Those of exec would break under a
// background child, which the real agents let live on.
func open(spec Spec, start starter) (*Process, error) {
	var ours, theirs []*os.File
	defer func() { closeAll(theirs) }()
	for i := range 3 {
		our, their, err := newStream(spec.Sockets, i == 0)
		if err != nil {
			closeAll(ours)
			return nil, err
		}
		ours, theirs = append(ours, our), append(theirs, their)
	}
	streams := theirs
	if spec.Merge {
		streams = []*os.File{theirs[0], theirs[1], theirs[1]}
	}
	c, err := start(spec, streams)
	if err != nil {
		closeAll(ours)
		return nil, err
	}
	return &Process{Stdin: ours[0], Stdout: ours[1], child: c, stderr: capture(ours[2])}, nil
}

func newStream(socket, input bool) (ours, theirs *os.File, err error) {
	if socket {
		return socketPair()
	}
	reader, writer, err := os.Pipe()
	if input {
		return writer, reader, err
	}
	return reader, writer, err
}

func socketPair() (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock() // or a process started meanwhile would inherit them
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	_ = syscall.SetNonblock(fds[0], true) // so that Close interrupts a write
	return os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket"), nil
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// output keeps the start of a stream and drains the rest, so a writer never blocks.
type output struct {
	mu        sync.Mutex
	kept      bytes.Buffer
	truncated bool
	closed    chan struct{}
}

func capture(stream io.ReadCloser) *output {
	o := &output{closed: make(chan struct{})}
	go func() {
		defer close(o.closed)
		defer stream.Close()
		_, _ = io.Copy(o, stream) // what was read so far is the result
	}()
	return o
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	room := MaxOutput - o.kept.Len()
	o.kept.Write(p[:min(len(p), room)])
	o.truncated = o.truncated || len(p) > room
	return len(p), nil
}

// collect returns the text once the stream has ended or the deadline has passed, and notes in a result what was amiss.
func (o *output) collect(deadline time.Time, result *Result) string {
	select {
	case <-o.closed:
	case <-time.After(time.Until(deadline)):
		result.HeldOpen = true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	result.Truncated = result.Truncated || o.truncated
	return o.kept.String()
}
