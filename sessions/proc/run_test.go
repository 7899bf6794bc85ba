package proc_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
)

func sh(script string) proc.Spec {
	return proc.Spec{Path: "sh", Args: []string{"-c", script}, Env: proc.Inherited()}
}

func TestResult(t *testing.T) {
	t.Parallel()
	spec := sh("cat; echo err >&2; echo $0; exit 3")
	spec.Stdin, spec.Name = "in ", "named"
	r := proc.Run(t.Context(), spec)
	st.Equal(t, "result", fmt.Sprintf("%d %q %q", r.Exit, r.Stdout, r.Stderr), `3 "in named\n" "err\n"`)
	spec.Merge = true
	st.Equal(t, "merged", proc.Run(t.Context(), spec).Stdout, "in err\nnamed\n")

	r = proc.Run(t.Context(), sh("kill -KILL $$"))
	st.Equal(t, "signalled", r.Signalled, true)
	st.Equal(t, "failure", fmt.Sprint(r.Failure()), "exit status 137")
}

func TestProcessesThatCannotStart(t *testing.T) {
	t.Parallel()
	noPath := proc.Spec{Path: "sh", Env: proc.Env{"PATH=" + t.TempDir()}}
	st.Equal(t, "its own PATH is searched", errors.Is(proc.Run(t.Context(), noPath).Err, exec.ErrNotFound), true)
	var g proc.Group
	g.Close()
	st.Contains(t, "closed group", fmt.Sprint(g.Run(t.Context(), sh("true")).Failure()), "ended")
}

func TestAFloodIsCutAndDrained(t *testing.T) {
	t.Parallel()
	r := proc.Run(t.Context(), sh(fmt.Sprintf("head -c %d /dev/zero; printf done >&2", proc.MaxOutput+1<<20)))
	st.Equal(t, "result", fmt.Sprintln(len(r.Stdout), r.Truncated, r.Stderr), fmt.Sprintln(proc.MaxOutput, true, "done"))
}

func TestStdinNeedNotBeRead(t *testing.T) {
	t.Parallel()
	spec := sh("exit 0")
	spec.Stdin = strings.Repeat("x", 4<<20)
	st.Must(t, proc.Run(t.Context(), spec).Failure())
}

func TestATimeoutEndsAProcessThatIgnoresSIGTERM(t *testing.T) {
	t.Parallel()
	spec := sh("trap '' TERM; sleep 600")
	spec.Timeout = 50 * time.Millisecond
	st.Equal(t, "failure", proc.Run(t.Context(), spec).Failure(), os.ErrDeadlineExceeded)
}

func TestCancellingEndsChildrenToo(t *testing.T) {
	t.Parallel()
	line := st.NewLifeline(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		line.Held()
		cancel()
	}()
	st.Equal(t, "error", proc.Run(ctx, sh("trap '' TERM; sh -c '"+line.Hold()+"' & wait")).Err, context.Canceled)
	line.Released()
}

func TestChildrenLiveUntilTheGroupCloses(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]string{
		"child": "sh -c", "child with no environment": "env -i /bin/sh -c",
		"daemon": "setsid sh -c", "daemon with no environment": "env -i setsid /bin/sh -c",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if strings.HasPrefix(name, "daemon") && runtime.GOOS != "linux" {
				st.Skip(t, "only Linux lets a process adopt daemons")
			}
			line := st.NewLifeline(t)
			var g proc.Group
			r := g.Run(t.Context(), sh("echo early; "+start+" '"+line.Hold()+"' &"))
			st.Equal(t, "result", fmt.Sprintln(r.Stdout, r.HeldOpen), "early\n true\n")
			line.Held()
			g.Close()
			line.Released()
		})
	}
}

func TestClosingAGroupLeavesOthersAlone(t *testing.T) {
	t.Parallel()
	var closed, other proc.Group
	defer other.Close()
	st.Must(t, closed.Run(t.Context(), sh("true")).Failure())
	cat, err := other.Start(sh("cat"))
	st.Must(t, err)
	closed.Close()
	_, err = io.WriteString(cat.Stdin, "alive")
	st.Must(t, errors.Join(err, cat.Stdin.Close()))
	said, _ := io.ReadAll(cat.Stdout)
	st.Equal(t, "output", string(said), "alive")
}

func TestSocketsAsStreams(t *testing.T) {
	t.Parallel()
	var g proc.Group
	defer g.Close()
	spec := sh(`for fd in 0 1 2; do test -S /dev/fd/$fd || exit 9; done; cat; echo err >&2`)
	spec.Stdin, spec.Sockets = "in", true
	r := g.Run(t.Context(), spec)
	st.Equal(t, "result", fmt.Sprintf("%d %q %q", r.Exit, r.Stdout, r.Stderr), `0 "in" "err\n"`)
}

func TestAHookThatHarmsItsParentCannotHoldTheSession(t *testing.T) {
	t.Parallel()
	for _, signal := range []string{"STOP", "TERM", "KILL"} {
		var g proc.Group
		spec := sh("read started; kill -" + signal + " $PPID; exec sleep 600")
		spec.Timeout = 500 * time.Millisecond
		st.Equal(t, signal, g.Run(t.Context(), spec).Signalled, true)
		g.Close()
	}
}

func TestEnv(t *testing.T) {
	t.Setenv("GIT_DIR", "/elsewhere")
	st.Equal(t, "GIT_DIR", proc.Inherited().Get("GIT_DIR"), "")
	env := proc.Env{"A=1", "B=x=y"}
	st.Equal(t, "changed", fmt.Sprint(env.With("A", "2").Without("B"), env, env.Get("B")), "[A=2] [A=1 B=x=y]x=y")
}

func TestStockSuppliesJqWhenThereIsNone(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", "")
	st.Must(t, proc.Stock(dir))
	st.Equal(t, "output", proc.Run(t.Context(), proc.Spec{Path: filepath.Join(dir, "jq"), Args: []string{"-r", ".a"}, Stdin: `{"a": "b"}`}).Stdout, "b\n")
}
