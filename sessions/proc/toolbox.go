package proc

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2"
	"github.com/itchyny/gojq/cli"
)

// Started under the name jq, any program that holds this package is gojq.
// Doing it here rather than in main makes it true of test binaries too.
func init() {
	if filepath.Base(os.Args[0]) == "jq" {
		os.Exit(cli.Run())
	}
}

// Stock fills a folder with links to hooklab itself: one under its own name,
// and one as jq if the machine has none that works in a sealed environment.
func Stock(dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	names := []string{"hooklab"}
	if path, err := Inherited().LookPath("jq"); err != nil || IsShim(path) {
		names = append(names, "jq")
	} else if _, err := os.Readlink(filepath.Join(dir, "jq")); err == nil {
		_ = os.Remove(filepath.Join(dir, "jq")) // the machine has gained one; if this fails, ours goes on serving
	}
	for _, name := range names {
		link := filepath.Join(dir, name)
		if target, _ := os.Readlink(link); target == self {
			continue
		}
		if err := renameio.Symlink(self, link); err != nil {
			return err
		}
	}
	return nil
}

// SealedPath is the user's PATH, led by the folders that python3, node and bun
// really live in. A version manager's shims stop working when HOME changes.
func SealedPath() string {
	return strings.Join(append(interpreterDirs(), os.Getenv("PATH")), string(os.PathListSeparator))
}

var interpreterDirs = sync.OnceValue(func() []string {
	var dirs []string
	for _, ask := range [][]string{
		{"python3", "-c", "import sys; print(sys.executable)"},
		{"node", "-p", "process.execPath"},
		{"bun", "-p", "process.execPath"},
	} {
		env := Inherited()
		if path, err := env.LookPath(ask[0]); err != nil || !IsShim(path) {
			continue
		}
		found := Run(context.Background(), Spec{Path: ask[0], Args: ask[1:], Env: env, Timeout: 10 * time.Second})
		if found.Failure() == nil {
			dirs = append(dirs, filepath.Dir(strings.TrimSpace(found.Stdout)))
		}
	}
	return dirs[:len(dirs):len(dirs)]
})

// IsShim reports whether a program is a version manager's stand-in. It knows pyenv, asdf, mise, nodenv and Volta.
func IsShim(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	return filepath.Base(filepath.Dir(path)) == "shims" || strings.Contains(filepath.Base(target), "shim")
}
