package live

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hooklab/sessions/proc"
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
