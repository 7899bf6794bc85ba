package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"

	"hooklab/sessions/proc"
	"hooklab/sessions/sessiontest"
)

// terminal is the built binary on a real pseudo-terminal, which never answers a question about its colours.
type terminal struct {
	t      testing.TB
	cmd    *exec.Cmd
	master *os.File
	tty    *os.File
	cooked *term.State

	mu      sync.Mutex
	screen  *vt.Emulator
	raw     strings.Builder
	changed chan struct{}
}

// sandbox is a home and a scratch folder for the built binary, and an environment that leads to them.
type sandbox struct {
	home, scratch string
	env           proc.Env
}

func newSandbox(t testing.TB) sandbox {
	t.Helper()
	s := sandbox{home: filepath.Join(t.TempDir(), "my home"), scratch: t.TempDir()}
	sessiontest.Must(t, os.Mkdir(s.home, 0o755))
	s.env = proc.Env{}.With("PATH", proc.SealedPath(), "HOME", s.home, "TMPDIR", s.scratch,
		"TERM", "xterm-256color", "LANG", "C.UTF-8", "SHELL", "/bin/sh", "GORACE", "atexit_sleep_ms=0")
	return s
}

func (s sandbox) command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(built(t), args...)
	cmd.Env, cmd.Dir = s.env, s.home
	return cmd
}

func (s sandbox) expectTidy(t testing.TB) {
	t.Helper()
	if left, _ := filepath.Glob(filepath.Join(s.scratch, "*")); left != nil {
		t.Errorf("scratch folders are left: %v", left)
	}
}

func onTerminal(t testing.TB, cmd *exec.Cmd) *terminal {
	t.Helper()
	const width, height = 80, 24
	master, tty, err := pty.Open()
	sessiontest.Must(t, err)
	sessiontest.Must(t, pty.Setsize(master, &pty.Winsize{Cols: width, Rows: height}))
	// Reading through the poller lets Close hang up while a read is waiting.
	fd, err := syscall.Dup(int(master.Fd()))
	sessiontest.Must(t, err)
	syscall.CloseOnExec(fd)
	sessiontest.Must(t, syscall.SetNonblock(fd, true))
	master.Close()
	tm := &terminal{t: t, cmd: cmd, master: os.NewFile(uintptr(fd), "pty"), tty: tty, screen: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	tm.cooked, err = term.GetState(int(tty.Fd()))
	sessiontest.Must(t, err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	sessiontest.Must(t, cmd.Start())
	t.Cleanup(func() {
		tm.master.Close()
		tty.Close()
		_ = cmd.Wait()
	})
	go func() { _, _ = io.Copy(io.Discard, tm.screen) }()
	go func() { _, _ = io.Copy(tm, tm.master) }()
	return tm
}

func (tm *terminal) Write(output []byte) (int, error) {
	tm.mu.Lock()
	defer tm.mu.Unlock()
	tm.raw.Write(output)
	n, err := tm.screen.Write(output)
	select {
	case tm.changed <- struct{}{}:
	default:
	}
	return n, err
}

func (tm *terminal) read() (screen, raw string) {
	tm.mu.Lock()
	defer tm.mu.Unlock()
	return tm.screen.String(), tm.raw.String()
}

// press types keys, and waits until some text has been drawn.
func (tm *terminal) press(keys, text string) *terminal {
	tm.t.Helper()
	_, err := tm.master.WriteString(keys)
	sessiontest.Must(tm.t, err)
	return tm.until(text, func(screen, _ string) bool { return strings.Contains(screen, text) })
}

func (tm *terminal) until(what string, holds func(screen, raw string) bool) *terminal {
	tm.t.Helper()
	for expired := time.After(3 * time.Minute); !holds(tm.read()); {
		select {
		case <-tm.changed:
		case <-expired:
			screen, _ := tm.read()
			tm.t.Fatalf("still waiting for %q:\n%s", what, screen)
		}
	}
	return tm
}

// expectSane waits for the program to end, and for the terminal to be as it was found.
func (tm *terminal) expectSane() {
	tm.t.Helper()
	_ = tm.cmd.Wait()
	tm.until("the main screen and the cursor", func(_, raw string) bool {
		last := func(on, off string) bool { return strings.LastIndex(raw, off) > strings.LastIndex(raw, on) }
		return last("\x1b[?1049h", "\x1b[?1049l") && last("\x1b[?25l", "\x1b[?25h") && last("\x1b[?1002h", "\x1b[?1002l")
	})
	if now, err := term.GetState(int(tm.tty.Fd())); err != nil || *now != *tm.cooked {
		tm.t.Errorf("the terminal's modes were not restored (%v)", err)
	}
}
