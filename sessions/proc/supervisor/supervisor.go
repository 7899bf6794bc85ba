// Package supervisor is a second hooklab process that starts a session's processes, and ends them all when its
// connection closes. So they end even if hooklab is killed, and on Linux even if they became daemons.
//
// Go initialises this package before the slow ones because it imports so little. Keep it so: a supervisor
// then starts in a few milliseconds.
package supervisor

import (
	"encoding/gob"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// Name is the name under which hooklab is a supervisor. Its stdin is then the connection.
const Name = "hooklab-supervisor"

// Request is a process to start, or overlays to mount. It arrives on a socket of its own, which
// is sent over the connection together with the process's stdin, stdout and stderr.
type Request struct {
	Path, Dir string
	Args, Env []string
	Overlays  []Overlay
}

// Overlay covers a folder, so that what is written there lands in Upper.
type Overlay struct {
	Dir, Upper, Work string
	AlsoAt           string // a second path for the covered folder, or ""
}

// Started answers a request. If a process started, its syscall.WaitStatus follows when it ends.
type Started struct {
	Pid   int
	Errno syscall.Errno
}

// It begins in init, so that a test binary can be a supervisor too. Go keeps
// init on one thread, which is the one that gives up the right to mount and then forks.
func init() {
	if os.Args[0] == Name {
		s := &supervisor{waiting: map[int]client{}, groups: map[int]bool{}}
		s.serve()
	}
}

type supervisor struct {
	mu      sync.Mutex
	waiting map[int]client // by the id of the process that each asked for
	groups  map[int]bool   // the process groups that may still have members
}

type client struct {
	socket *os.File
	*gob.Encoder
}

func (s *supervisor) serve() {
	adoptOrphans()
	ended, stop := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	signal.Notify(stop, syscall.SIGTERM)
	go func() {
		for {
			select {
			case <-ended:
				s.mu.Lock()
				s.reap()
				s.mu.Unlock()
			case <-stop:
				s.exit()
			}
		}
	}()
	for fds := receive(); fds != nil; fds = receive() {
		s.answer(os.NewFile(uintptr(fds[0]), "request"), fds[1:])
	}
	s.exit()
}

// receive returns the next request's descriptors, or nil when the connection has closed.
func receive() []int {
	control := make([]byte, syscall.CmsgSpace(4*4))
	_, n, _, _, err := syscall.Recvmsg(syscall.Stdin, make([]byte, 1), control, 0)
	if errors.Is(err, syscall.EINTR) {
		return receive()
	}
	messages, _ := syscall.ParseSocketControlMessage(control[:max(n, 0)])
	if len(messages) == 0 {
		return nil
	}
	fds, _ := syscall.ParseUnixRights(&messages[0])
	for _, fd := range fds {
		syscall.CloseOnExec(fd)
	}
	return fds
}

func (s *supervisor) answer(socket *os.File, streams []int) {
	var request Request
	err := gob.NewDecoder(socket).Decode(&request)
	s.mu.Lock()
	defer s.mu.Unlock()
	var started Started
	if err == nil && request.Overlays != nil {
		err = mount(request.Overlays)
	} else if err == nil {
		started.Pid, err = start(request, streams)
	}
	for _, fd := range streams {
		_ = syscall.Close(fd)
	}
	if err != nil && !errors.As(err, &started.Errno) {
		started.Errno = syscall.EINVAL
	}
	c := client{socket, gob.NewEncoder(socket)}
	_ = c.Encode(started) // a client that has gone needs no answer
	if started.Pid == 0 {
		_ = socket.Close()
		return
	}
	s.waiting[started.Pid], s.groups[started.Pid] = c, true
}

func start(request Request, streams []int) (pid int, err error) {
	// With no controlling terminal, a hook cannot draw on ours through /dev/tty.
	attr := &syscall.ProcAttr{Dir: request.Dir, Env: request.Env, Sys: &syscall.SysProcAttr{Setsid: true}}
	for _, fd := range streams {
		attr.Files = append(attr.Files, uintptr(fd))
	}
	return syscall.ForkExec(request.Path, request.Args, attr)
}

// reap reports the children that have ended, and says whether any are left.
func (s *supervisor) reap() (more bool) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			s.forgetEmptyGroups()
			return err == nil
		}
		s.report(pid, status)
	}
}

func (s *supervisor) report(pid int, status syscall.WaitStatus) {
	if c, ok := s.waiting[pid]; ok {
		_ = c.Encode(status)
		_ = c.socket.Close()
		delete(s.waiting, pid)
	}
}

// forgetEmptyGroups drops the ids that another program may be given.
func (s *supervisor) forgetEmptyGroups() {
	for leader := range s.groups {
		if syscall.Kill(-leader, 0) != nil {
			delete(s.groups, leader)
		}
	}
}

// exit ends every descendant. Each that dies leaves its own children to the supervisor, so it goes in rounds.
func (s *supervisor) exit() {
	s.mu.Lock()
	s.reap()
	for leader := range s.groups {
		_ = syscall.Kill(-leader, syscall.SIGKILL)
	}
	for killed := true; killed && s.reap(); {
		killed = false
		for _, pid := range children() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil { // one that sudo started cannot be
				var status syscall.WaitStatus
				_, _ = syscall.Wait4(pid, &status, 0, nil)
				s.report(pid, status)
				killed = true
			}
		}
	}
	syscall.Exit(0) // os.Exit would have a binary built for coverage write its counts
}
