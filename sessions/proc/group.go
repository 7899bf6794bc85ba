package proc

import (
	"bytes"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"os/exec"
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
func (g *Group) endDaemons() {
	entries, _ := os.ReadDir("/proc")
	mark := []byte(markVariable + "=" + g.id)
	wrapped := lastPID() < g.first
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid <= g.first && !wrapped {
			continue
		}
		if environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environ, mark) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

// lastPID is the id most recently given to a process, or zero if that is not known.
func lastPID() int {
	load, _ := os.ReadFile("/proc/loadavg")
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	return pid
}
