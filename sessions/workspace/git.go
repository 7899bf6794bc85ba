package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/proc"
)

// ErrNoGit says that git is not installed.
var ErrNoGit = errors.New("git is not on your PATH; install it and try again (`hooklab setup` checks this machine)")

// gitEnv keeps the user's and the machine's git config out.
func gitEnv() proc.Env {
	return proc.Env{}.With(
		"PATH", os.Getenv("PATH"), "LANG", "C.UTF-8", "TERM", "dumb",
		"GIT_CONFIG_NOSYSTEM", "1", "GIT_CONFIG_GLOBAL", os.DevNull, "GIT_TERMINAL_PROMPT", "0", "GIT_EDITOR", "true",
	)
}

// Repo is a work tree or bare repository that hooklab runs git in.
type Repo struct {
	Dir string
	Env []string // further variables, as names and values in turn

	users bool // git reads the user's own settings
}

// Git runs git and returns its output. It takes no optional locks and runs none
// of the repository's hooks, so it is safe beside the user's own git.
func (r Repo) Git(ctx context.Context, args ...string) (string, error) {
	env := gitEnv()
	if r.users {
		env = proc.Inherited().With("GIT_CONFIG_NOSYSTEM", os.Getenv("GIT_CONFIG_NOSYSTEM"))
		if file := os.Getenv("GIT_CONFIG_GLOBAL"); file != "" {
			env = env.With("GIT_CONFIG_GLOBAL", file)
		}
	}
	env = env.With("GIT_OPTIONAL_LOCKS", "0", "GIT_CEILING_DIRECTORIES", filepath.Dir(r.Dir)).With(r.Env...)
	result := proc.Run(ctx, proc.Spec{
		Path: "git", Dir: r.Dir, Env: env, Timeout: 2 * time.Minute,
		Args: append([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "safe.directory=*"}, args...),
	})
	if err := result.Failure(); errors.Is(err, exec.ErrNotFound) {
		return "", ErrNoGit
	} else if err != nil {
		return result.Stdout, fmt.Errorf("git %s: %w", args[0], err)
	}
	return result.Stdout, nil
}

// Line is Git for a command that prints one line.
func (r Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Git(ctx, args...)
	return strings.TrimSpace(out), err
}

// Repo is the project as a repository.
func (r Root) Repo() Repo {
	return Repo{Dir: r.Project(), Env: []string{"GIT_CEILING_DIRECTORIES", r.Dir}}
}

// Init makes the project a repository on branch main, with an empty origin.
func (r Root) Init() error {
	return errors.Join(
		initGitDir(r.Origin(), true, nil),
		initGitDir(filepath.Join(r.Project(), ".git"), false, append(remote("origin", r.originFrom(r.Project())),
			setting{"branch.main.remote", "origin"}, setting{"branch.main.merge", "refs/heads/main"})),
	)
}

// originFrom is the origin's URL. It is relative, so that the root can move.
func (r Root) originFrom(workTree string) string {
	url, _ := filepath.Rel(workTree, r.Origin())
	return url
}

// Commit commits everything. The same files, message, author and time give the same id.
func (r Repo) Commit(ctx context.Context, message, author string, when time.Time) (id string, err error) {
	date := when.UTC().Format(time.RFC3339)
	email := strings.ToLower(strings.ReplaceAll(author, " ", "-")) + "@example.invalid"
	r.Env = []string{
		"GIT_AUTHOR_NAME", author, "GIT_AUTHOR_EMAIL", email, "GIT_AUTHOR_DATE", date,
		"GIT_COMMITTER_NAME", author, "GIT_COMMITTER_EMAIL", email, "GIT_COMMITTER_DATE", date,
	}
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--allow-empty", "--message", message}} {
		if _, err := r.Git(ctx, args...); err != nil {
			return "", err
		}
	}
	return r.Line(ctx, "rev-parse", "HEAD")
}

// Publish pushes main to origin, and packs both repositories so that they copy quickly.
func (r Root) Publish(ctx context.Context) error {
	if _, err := r.Repo().Git(ctx, "repack", "-adqn"); err != nil {
		return err
	}
	_, err := r.Repo().Git(ctx, "push", "--quiet", "--receive-pack=git -c receive.unpackLimit=1 receive-pack", "origin", "main")
	return err
}

// Top is the work tree that holds dir, or dir itself outside a repository.
func Top(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// Unfinished names the git operation that a work tree is in the middle of, or "".
func Unfinished(workTree string) string {
	own, _ := gitDirs(workTree)
	for _, op := range [][2]string{
		{"MERGE_HEAD", "merge"},
		{"REVERT_HEAD", "revert"},
		{"CHERRY_PICK_HEAD", "cherry-pick"},
		{"rebase-merge", "rebase"},
		{"rebase-apply", "rebase"},
	} {
		if _, err := os.Stat(filepath.Join(own, op[0])); err == nil {
			return op[1]
		}
	}
	return ""
}
