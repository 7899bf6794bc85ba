package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"hooklab/sessions/sessiontest"
)

var build = sync.OnceValues(func() (string, error) {
	// testscript puts this test binary in a folder that it removes at the end.
	self, err := exec.LookPath("hooklab")
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(self), "built", "hooklab")
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", path, ".")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// built is the path of the real binary, for the tests that need a terminal, a signal or another user.
func built(t testing.TB) string {
	t.Helper()
	path, err := build()
	sessiontest.Must(t, err)
	return path
}
