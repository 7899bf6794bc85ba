package confine_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"hooklab/sessions/proc"
	"hooklab/sessions/proc/confine"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func init() {
	confine.Serve("shell", shell)
	confine.Serve("check", func(ctx context.Context, _ struct{}) (struct{}, error) { return struct{}{}, confine.Check(ctx) })
}

// shell gives the command its own id as $1.
func shell(ctx context.Context, command string) (string, error) {
	var group proc.Group
	defer group.Close()
	result := group.Run(ctx, proc.Spec{Path: "bash", Args: []string{"-ec", command, "bash", fmt.Sprint(os.Getpid())}, Env: proc.Inherited()})
	return result.Stdout, result.Failure()
}

func job(t *testing.T) confine.Job {
	t.Helper()
	sessiontest.Need(t, "bash")
	if err := confine.Check(t.Context()); err != nil {
		sessiontest.Skip(t, err.Error())
	}
	return confine.Job{Name: "shell", Disk: 4 << 20, Timeout: 2 * time.Minute}
}

func listen(t *testing.T, network, address string) net.Addr {
	t.Helper()
	listener, err := net.Listen(network, address)
	sessiontest.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr()
}

func TestWalls(t *testing.T) {
	t.Parallel()
	j, hidden, shown := job(t), t.TempDir(), t.TempDir()
	j.Read = []string{shown}
	for _, dir := range []string{hidden, shown} {
		sessiontest.Must(t, os.WriteFile(dir+"/file", []byte("text"), 0o644))
	}
	port := listen(t, "tcp", "127.0.0.1:0").(*net.TCPAddr).Port
	// Each of these works outside, which proves that it is the walls that stop it.
	for name, command := range map[string]string{
		"read":             "cat " + hidden + "/file",
		"see":              "test -e " + hidden + "/file",
		"write":            "echo x > " + hidden + "/new",
		"write to a view":  "echo x > " + shown + "/new",
		"chmod in a view":  "chmod 600 " + shown + "/file",
		"connect":          fmt.Sprintf("exec 3<>/dev/tcp/127.0.0.1/%d", port),
		"signal":           fmt.Sprintf("kill -0 %d", os.Getpid()),
		"fill the disk":    `f=$(mktemp); trap 'rm $f' EXIT; head -c 5000000 /dev/zero > $f`,
		"reach the helper": "readlink /proc/$1/fd/1",
		"see a variable":   "env | grep -qv -E '^(PATH|LANG|TZ|GO[A-Z]+|TMPDIR|HOME|PWD|SHLVL|_)='",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if out, err := confine.Run[string](t.Context(), j, "if ( "+command+" ) >/dev/null; then echo done; else echo stopped; fi"); !strings.HasPrefix(out, "stopped") {
				t.Errorf("confined, it gives %q, %v", out, err)
			}
			if _, err := shell(t.Context(), command); err != nil {
				t.Errorf("it fails even outside: %v", err)
			}
		})
	}
}

func TestTheSupervisorIsOutOfReach(t *testing.T) {
	t.Parallel()
	out, err := confine.Run[string](t.Context(), job(t), "test -d /proc/$PPID; readlink /proc/$PPID/fd/0 || echo stopped")
	sessiontest.Equal(t, "output", fmt.Sprint(out, err), "stopped\n<nil>")
}

func TestOrdinaryWorkGoesAhead(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "git", "python3")
	j, shown := job(t), t.TempDir()
	link := filepath.Join(t.TempDir(), "link")
	sessiontest.Must(t, errors.Join(os.WriteFile(shown+"/file", []byte("text"), 0o644), os.Symlink(shown, link)))
	j.Read = []string{link}
	out, err := confine.Run[string](t.Context(), j, `cd $TMPDIR; git init -q; mkdir a; cp `+link+`/file a; mv a/file .
		echo said >/dev/stderr; cat <(python3 -c 'import json; print(json.dumps(open("file").read()))'); grep CapEff /proc/self/status`)
	if want := "\"text\"\nCapEff:\t0000000000000000\n"; out != want {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAnInterpreterIsShownWithoutItsNeighbours(t *testing.T) {
	j, prefix := job(t), t.TempDir()
	for name, text := range map[string]string{"bin/tool": "#!/bin/sh\ncat " + prefix + "/lib/part", "lib/part": "works", "bin/private": "", "credentials": ""} {
		sessiontest.Must(t, workspace.WriteFile(filepath.Join(prefix, name), []byte(text), 0o755))
	}
	t.Setenv("PATH", prefix+"/bin:"+os.Getenv("PATH"))
	j.Programs = []string{"tool"}
	if out, err := confine.Run[string](t.Context(), j, "tool; cd "+prefix+"; echo '' * bin/*"); out != "works bin lib bin/tool\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestNoProcessIsLeft(t *testing.T) {
	t.Parallel()
	seconds := fmt.Sprintf("600.%d", os.Getpid())
	// The daemon sheds its session and its environment, by which proc would know it.
	_, err := confine.Run[string](t.Context(), job(t), `cd $TMPDIR; mkfifo up
		env -i setsid sh -c 'echo >up; sleep `+seconds+`; :' >/dev/null 2>&1 & read <up`)
	sessiontest.Must(t, err)
	processes, _ := filepath.Glob("/proc/*/cmdline")
	for _, file := range processes {
		if command, _ := os.ReadFile(file); strings.Contains(string(command), seconds) {
			t.Errorf("%s is still running: %q", file, command)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	for _, trusted := range []bool{false, true} {
		j := job(t)
		j.Trusted, j.Timeout = trusted, 300*time.Millisecond
		if _, err := confine.Run[string](t.Context(), j, "trap '' TERM; sleep 600"); !errors.Is(err, confine.ErrTimeout) {
			t.Errorf("an endless job gives %v", err)
		}
	}
	// JSON spells each NUL in six bytes.
	if _, err := confine.Run[string](t.Context(), job(t), "head -c 12000000 /dev/zero"); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("a flood gives %v", err)
	}
}

// A confined job may make no namespace, and so stands in for a machine that has none.
func TestAMissingPartIsNamed(t *testing.T) {
	t.Parallel()
	j := job(t)
	j.Name = "check"
	_, err := confine.Run[struct{}](t.Context(), j, struct{}{})
	if lack, ok := errors.AsType[*confine.Unavailable](err); !ok || !strings.HasPrefix(lack.Part, "a user namespace") {
		t.Errorf("got %v", err)
	}
}

func TestATrustedJobRunsOnAnyMachine(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "bash")
	out, err := confine.Run[string](t.Context(), confine.Job{Name: "shell", Timeout: time.Minute, Trusted: true}, `touch $TMPDIR/file; printf %s $TMPDIR`)
	if _, gone := os.Stat(out); err != nil || out == "" || gone == nil {
		t.Errorf("got %q, %v, and of its scratch folder, %v", out, err, gone)
	}
}

func TestWallsHoldForAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	job(t)
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		return // the other tests have shown it
	}
	dir, err := workspace.TempDir()
	sessiontest.Must(t, err)
	defer workspace.RemoveAll(dir)
	self, err := os.Executable()
	sessiontest.Must(t, errors.Join(err, os.Chmod(dir, 0o755), workspace.CopyTree(self, dir+"/test"), os.Chmod(dir+"/test", 0o755)))
	cmd := exec.CommandContext(t.Context(), dir+"/test", "-test.v", "-test.run", "^(TestWalls|TestNoProcessIsLeft)$")
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "USER=nobody"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	out, err := cmd.CombinedOutput()
	if strings.Contains(string(out), "SKIPPED") || cmd.Process == nil {
		sessiontest.Skip(t, fmt.Sprintf("an ordinary user cannot confine here: %v %s", err, out))
	} else if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
