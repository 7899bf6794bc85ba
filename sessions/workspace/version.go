package workspace

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"hooklab/sessions/proc"
)

// The oldest git that obeys GIT_CONFIG_GLOBAL, on which the diverting of pushes and the sealing of labs depend.
const minGitMajor, minGitMinor = 2, 32

var soundGits sync.Map // by path

// CheckGit is an error unless the git on the PATH works, and is new enough.
func CheckGit(ctx context.Context) error {
	env := gitEnv()
	path, err := env.LookPath("git")
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("git is not on your PATH; install it and try again (`hooklab setup` checks this machine)")
	}
	if _, known := soundGits.Load(path); known {
		return nil
	}
	result := proc.Run(ctx, proc.Spec{Path: path, Args: []string{"--version"}, Env: env, Timeout: time.Minute})
	var major, minor int
	_, err = fmt.Sscanf(result.Stdout, "git version %d.%d", &major, &minor)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case result.Failure() != nil:
		return fmt.Errorf("%s does not work (%w); install git again, on a Mac with `xcode-select --install`", path, result.Failure())
	case err != nil:
		return fmt.Errorf("%s does not answer as git does; put a real git first on your PATH", path)
	case major < minGitMajor || major == minGitMajor && minor < minGitMinor:
		return fmt.Errorf("%s is too old: with it a push from a session could reach your real remote; install git %d.%d or later",
			strings.TrimSpace(result.Stdout), minGitMajor, minGitMinor)
	}
	soundGits.Store(path, true)
	return nil
}
