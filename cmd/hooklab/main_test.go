package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"hooklab/sessions/proc"
	"hooklab/sessions/sessiontest"
	"hooklab/tui/quietstart"
)

func TestMain(m *testing.M) {
	quietstart.Restore()
	testscript.Main(m, map[string]func(){"hooklab": func() { os.Exit(run()) }})
}

// Each file in testdata is a transcript of commands, and of what they print.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "jq", "python3")
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			for _, pair := range [][2]string{
				{"HOME", home}, {"PATH", proc.SealedPath()}, {"GIT_CONFIG_NOSYSTEM", "1"},
				{"GIT_AUTHOR_NAME", "Tester"}, {"GIT_AUTHOR_EMAIL", "tester@example.invalid"},
				{"GIT_COMMITTER_NAME", "Tester"}, {"GIT_COMMITTER_EMAIL", "tester@example.invalid"},
				{"GORACE", "atexit_sleep_ms=0"}, // or each command takes a second longer
			} {
				env.Setenv(pair[0], pair[1])
			}
			return os.MkdirAll(home, 0o755)
		},
	})
}

// exits is exec for a command that must end with a given status: exits 2 hooklab check nothing.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
