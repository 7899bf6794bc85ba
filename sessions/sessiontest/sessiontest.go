// Package sessiontest builds real, sealed projects for tests.
package sessiontest

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Files are a project's files by path. ~/ is its home and / its system folder.
// A file that starts with #! is executable.
type Files map[string]string

// Project makes a repository with an origin, and commits and pushes the files.
func Project(t testing.TB, files Files) workspace.Root {
	t.Helper()
	root, err := workspace.NewScratch("project")
	Must(t, err)
	t.Cleanup(root.Remove)
	Must(t, root.Init())
	Write(t, root, files)
	_, err = root.Repo().Commit(t.Context(), "Start", "Tester", time.Unix(1e9, 0))
	Must(t, err)
	Must(t, root.Publish(t.Context()))
	return root
}

// Write puts files in a root.
func Write(t testing.TB, root workspace.Root, files Files) {
	t.Helper()
	for name, text := range files {
		path, err := root.Resolve(name)
		Must(t, err)
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(text, "#!") {
			mode = 0o755
		}
		Must(t, workspace.WriteFile(path, []byte(text), mode))
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Exhaustive reports whether slow tests should try every case, as in CI, and not a sample.
func Exhaustive() bool { return os.Getenv("HOOKLAB_EXHAUSTIVE") != "" }

// Long skips a test that takes seconds, under -short.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is long; go test without -short runs it")
	}
}

// Need skips the test, aloud, on a machine that lacks a program. With HOOKLAB_NO_SKIP set, as in CI, it fails.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := proc.Inherited().LookPath(program); err != nil {
			Skip(t, program+" is not installed")
		}
	}
}

// Skip is Need for any other reason.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("HOOKLAB_NO_SKIP") != "" {
		t.Fatal("cannot run: " + reason)
	}
	t.Skip("SKIPPED: " + reason)
}

// NeedOverlay is Need for a machine that lets hooklab mount overlays.
func NeedOverlay(t testing.TB) {
	t.Helper()
	why, err := workspace.NewOriginal(t.TempDir(), "", workspace.Needs{}).WhyCopy(t.Context())
	if Must(t, err); why != "" {
		Skip(t, "projects are copied here, because "+why)
	}
}
