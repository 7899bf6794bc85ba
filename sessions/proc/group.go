package proc

import (
	"bytes"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
)

// markVariable is inherited by every descendant, even one that leaves its process group.
const markVariable = "HOOKLAB_RUN"

// Group owns the processes of one session. The zero value is ready to use.
type Group struct {
	mu      sync.Mutex
	id      string
	first   int
	leaders map[int]bool
	closed  bool
}

func (g *Group) mark(env Env, dir string) Env {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.id == "" {
		g.id = rand.Text()
	}
	if dir != "" {
		env = env.With("PWD", dir)
	}
	return env.With(markVariable, g.id)
}

// Start starts a process from Command, and answers for ending it.
func (g *Group) Start(cmd *exec.Cmd) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return errors.New("the session has ended")
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if g.leaders == nil {
		g.leaders, g.first = map[int]bool{}, cmd.Process.Pid
	}
	g.leaders[cmd.Process.Pid] = true
	return nil
}

// forgetIfGone drops an empty process group, whose id another program may be given.
func (g *Group) forgetIfGone(leader int) {
	if syscall.Kill(-leader, 0) != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.leaders, leader)
	}
}

// Close ends every process that is left.
func (g *Group) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for leader := range maps.Keys(g.leaders) {
		_ = syscall.Kill(-leader, syscall.SIGKILL)
	}
	clear(g.leaders)
	if g.first != 0 {
		g.endDaemons()
	}
}

// endDaemons finds processes that called setsid by their mark. It needs /proc,
// so on macOS such a process survives.
func (g *Group) endDaemons() { endMarked(g.first, markVariable+"="+g.id) }

// EndStrays ends the processes that a killed hooklab started in a folder, whose
// name must be unique. Like endDaemons, it needs /proc.
func EndStrays(dir string) { endMarked(0, "/"+filepath.Base(dir)+"/") }

// endMarked ends the processes, later than an id, that a hooklab started with a text in their environment.
func endMarked(after int, text string) {
	for _, pid := range startedAfter(after) {
		environ, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
		if bytes.Contains(environ, []byte(markVariable+"=")) && bytes.Contains(environ, []byte(text)) && pid != os.Getpid() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

// startedAfter lists the ids that processes younger than one may have.
func startedAfter(first int) (pids []int) {
	const few = 16 // trying this many is quicker than listing /proc
	last := lastPID()
	if first <= last && last <= first+few {
		for pid := first + 1; pid <= last; pid++ {
			pids = append(pids, pid)
		}
		return pids
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && (pid > first || last < first) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// lastPID is the id most recently given to a process, or zero if that is not known.
func lastPID() int {
	load, _ := os.ReadFile("/proc/loadavg")
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	return pid
}
