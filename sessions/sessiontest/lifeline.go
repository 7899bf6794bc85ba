package sessiontest

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// Lifeline is a named pipe that a process holds open, so that a test can wait for it to start and to end.
type Lifeline struct {
	t    testing.TB
	path string
	held chan *os.File
}

// NewLifeline makes the pipe.
func NewLifeline(t testing.TB) *Lifeline {
	t.Helper()
	l := &Lifeline{t: t, path: filepath.Join(t.TempDir(), "line"), held: make(chan *os.File, 1)}
	Must(t, syscall.Mkfifo(l.path, 0o600))
	return l
}

// Hold is a shell command that holds the line until it is ended.
func (l *Lifeline) Hold() string { return `exec sleep 600 3>"` + l.path + `"` }

// Held waits until a process holds the line.
func (l *Lifeline) Held() {
	f, _ := os.Open(l.path)
	l.held <- f
}

// Released fails the test unless the process that held the line ends.
func (l *Lifeline) Released() {
	l.t.Helper()
	f := <-l.held
	defer f.Close()
	_ = f.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(f); err != nil {
		l.t.Errorf("a process is still running: %v", err)
	}
}
