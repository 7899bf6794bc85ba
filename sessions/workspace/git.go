package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/proc"
)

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

	users   bool     // git reads the user's own settings
	overlay *overlay // that git must see, if any
}

// Git runs git and returns its output. It takes no optional locks and runs none
// of the repository's hooks, so it is safe beside the user's own git.
func (r Repo) Git(ctx context.Context, args ...string) (string, error) {
	if err := CheckGit(ctx); err != nil {
		return "", err
	}
	env, run := gitEnv(), proc.Run
	if r.overlay != nil {
		run = r.overlay.group.Run
	}
	if r.users {
		env = proc.Inherited().With("GIT_CONFIG_NOSYSTEM", os.Getenv("GIT_CONFIG_NOSYSTEM"))
		if file := os.Getenv("GIT_CONFIG_GLOBAL"); file != "" {
			env = env.With("GIT_CONFIG_GLOBAL", file)
		}
	}
	env = env.With("GIT_OPTIONAL_LOCKS", "0", "GIT_CEILING_DIRECTORIES", filepath.Dir(r.Dir)).With(r.Env...)
	result := run(ctx, proc.Spec{
		Path: "git", Dir: r.Dir, Env: env, Timeout: 2 * time.Minute,
		Args: append([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "safe.directory=*"}, args...),
	})
	if err := result.Failure(); err != nil {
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
	return Repo{Dir: r.Project(), Env: []string{"GIT_CEILING_DIRECTORIES", r.ceiling()}, overlay: r.overlay}
}

// OriginRepo is the origin as a repository.
func (r Root) OriginRepo() Repo { return Repo{Dir: r.Origin(), overlay: r.overlay} }

// ceiling keeps git from finding a repository that lies around the root's, or around the folder under its overlay.
func (r Root) ceiling() string {
	if r.overlay != nil {
		return r.Dir + ":" + filepath.Dir(r.overlay.layout.top)
	}
	return r.Dir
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

// Uncommitted lists the files that differ from HEAD or are new, among some paths or else in the whole work tree.
func (r Repo) Uncommitted(ctx context.Context, paths ...string) (files []string, err error) {
	status, err := r.Git(ctx, append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}, paths...)...)
	for entry := range strings.SplitSeq(status, "\x00") {
		if len(entry) > len("XY ") {
			files = append(files, entry[len("XY "):])
		}
	}
	return files, err
}

// Checkout makes the work tree what a fresh clone of HEAD would be, with the submodules that it has checked out.
func (r Repo) Checkout(ctx context.Context) error {
	_, resetErr := r.Git(ctx, "reset", "--quiet", "--hard")
	_, cleanErr := r.Git(ctx, "clean", "-qffdx")
	if err := cmp.Or(resetErr, cleanErr); err != nil || !lstat(r.Dir+"/.gitmodules").exists && r.overlay == nil {
		return err
	}
	listing, err := r.Git(ctx, "ls-files", "--stage", "-z")
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		fields, inner := strings.Fields(about), Repo{Dir: filepath.Join(r.Dir, name), overlay: r.overlay}
		if len(fields) < 2 || fields[0] != submoduleMode {
			continue
		}
		if _, notCheckedOut := inner.Git(ctx, "rev-parse", "HEAD"); notCheckedOut != nil {
			continue
		}
		if _, err := inner.Git(ctx, "checkout", "--quiet", "--force", "--detach", fields[1]); err != nil {
			return fmt.Errorf("the submodule %s lacks the commit that HEAD names; run `git submodule update`: %w", name, err)
		}
		err = errors.Join(err, inner.Checkout(ctx))
	}
	return err
}

const submoduleMode = "160000"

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

// Unfinished names the git operation that the project is in the middle of, or "".
func (s Site) Unfinished() string {
	own, _ := gitDirs(Top(s.Project))
	for _, op := range [][2]string{
		{"MERGE_HEAD", "merge"},
		{"REVERT_HEAD", "revert"},
		{"CHERRY_PICK_HEAD", "cherry-pick"},
		{"rebase-merge", "rebase"},
		{"rebase-apply", "rebase"},
	} {
		if _, err := s.Files.Stat(filepath.Join(own, op[0])); err == nil {
			return op[1]
		}
	}
	return ""
}
