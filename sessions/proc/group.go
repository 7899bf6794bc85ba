package proc

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"hooklab/sessions/proc/supervisor"
)

// Group owns the processes of one session, through a supervisor that starts with the first of them.
// The zero value is ready to use.
type Group struct {
	// Parent, if set, is the group whose overlays the processes see.
	Parent *Group
	// Rewrite, if set, is applied to each process's program, arguments and variables.
	Rewrite func(string) string

	mu         sync.Mutex
	connection *os.File
	supervisor *child
	closed     bool
}

// child is a process that has started. Its status is set when done closes.
type child struct {
	pid    int
	done   chan struct{}
	status syscall.WaitStatus
	parent *child // its supervisor, if it has one
}

// wake continues a supervisor that a hook has stopped, and that would otherwise never report again.
func (c *child) wake() {
	select {
	case <-c.done:
	default:
		_ = syscall.Kill(c.pid, syscall.SIGCONT)
	}
}

// starter starts a process with the given stdin, stdout and stderr.
type starter func(spec Spec, streams []*os.File) (*child, error)

func (g *Group) start(spec Spec, streams []*os.File) (*child, error) {
	if g.Rewrite != nil {
		spec = spec.rewrite(g.Rewrite)
	}
	cmd := Command(spec)
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	c, err := g.ask(supervisor.Request{Path: cmd.Path, Dir: cmd.Dir, Args: cmd.Args, Env: cmd.Env}, streams)
	if errno, ok := err.(syscall.Errno); ok { //nolint:errorlint // a wrapped one is about the supervisor
		err = &fs.PathError{Op: "fork/exec", Path: cmd.Path, Err: errno}
	}
	return c, err
}

// ask sends a request to the supervisor, and follows the process that it starts.
func (g *Group) ask(request supervisor.Request, streams []*os.File) (*child, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	err = g.send(append([]*os.File{theirs}, streams...))
	_ = theirs.Close()
	replies := gob.NewDecoder(ours)
	var started supervisor.Started
	if err == nil && (gob.NewEncoder(ours).Encode(request) != nil || replies.Decode(&started) != nil) {
		err = errors.New("hooklab's supervisor process was ended from outside")
	}
	if err == nil && started.Errno != 0 {
		err = started.Errno
	}
	if started.Pid == 0 {
		_ = ours.Close()
		return nil, err
	}
	c := &child{pid: started.Pid, done: make(chan struct{}), parent: g.supervisor}
	go func() {
		defer close(c.done)
		defer ours.Close()
		if replies.Decode(&c.status) != nil {
			_ = syscall.Kill(-c.pid, syscall.SIGKILL)
			c.status = syscall.WaitStatus(syscall.SIGKILL)
		}
	}()
	return c, nil
}

func (g *Group) send(files []*os.File) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return errors.New("the session has ended")
	}
	if g.supervisor == nil {
		start := startDirectly
		if g.Parent != nil {
			start = g.Parent.start
		}
		if err := g.startSupervisor(start); err != nil {
			return fmt.Errorf("hooklab cannot start its supervisor process: %w", err)
		}
	}
	var fds []int
	for _, f := range files {
		fds = append(fds, int(f.Fd()))
	}
	err := syscall.Sendmsg(int(g.connection.Fd()), []byte{0}, syscall.UnixRights(fds...), nil, 0)
	return os.NewSyscallError("sendmsg", err)
}

func (g *Group) startSupervisor(start starter) error {
	ours, theirs, err := socketPair()
	if err != nil {
		return err
	}
	defer theirs.Close()
	spec := Spec{Path: supervisor.Program(), Name: supervisor.Name, Dir: "/", Env: Env{"GOMAXPROCS=2"}}
	if g.supervisor, err = start(spec, []*os.File{theirs, theirs, theirs}); err != nil {
		_ = ours.Close()
		return err
	}
	g.connection = ours
	return syscall.SetNonblock(int(ours.Fd()), false) // so that send waits when many processes start at once
}

// Close ends every process that is left, and waits for that.
func (g *Group) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.closed && g.supervisor != nil {
		_ = g.connection.Close()
		g.supervisor.wake()
		<-g.supervisor.done
	}
	g.closed = true
}
