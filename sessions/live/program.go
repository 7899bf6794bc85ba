package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// PathVariable names the program when it is not on PATH.
const PathVariable = "HOOKLAB_CLAUDE"

// ErrNotInstalled says that there is no Claude Code to run.
var ErrNotInstalled = errors.New("live mode needs Claude Code")

// Find gives the absolute path of the program.
func Find() (string, error) {
	env := proc.Inherited()
	named := env.Get(PathVariable)
	if named == "" {
		path, err := env.LookPath("claude")
		if err != nil {
			return "", fmt.Errorf("%w, and there is no claude on PATH; install it (npm install -g @anthropic-ai/claude-code) or set %s to its path",
				ErrNotInstalled, PathVariable)
		}
		return path, nil
	}
	path, lookErr := env.LookPath(named)
	if info, err := os.Stat(path); lookErr != nil || err != nil || info.IsDir() || info.Mode()&0o111 == 0 {
		return "", fmt.Errorf("%w, and %s names %s, which is not a program; correct it, or unset it to use the claude on PATH",
			ErrNotInstalled, PathVariable, named)
	}
	return filepath.Abs(path)
}

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// Version asks a program from Find for its version, such as 2.1.358.
func Version(ctx context.Context, program string) (string, error) {
	home, err := workspace.TempDir()
	if err != nil {
		return "", err
	}
	defer workspace.RemoveAll(home)
	env := proc.Env{}.With("PATH", proc.SealedPath(), "HOME", home).WithAll(offline)
	result := proc.Run(ctx, proc.Spec{Path: program, Args: []string{"--version"}, Dir: home, Env: env, Timeout: 30 * time.Second})
	if err := result.Failure(); err != nil {
		return "", fmt.Errorf("%s --version failed: %w", program, err)
	}
	if version := versionNumber.FindString(result.Stdout); version != "" {
		return version, nil
	}
	return "", fmt.Errorf("%s --version printed no version; is it Claude Code?", program)
}
