package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// maxCopiedObjects is the size up to which a copy gets its own objects. Above it
// the copy borrows the original's, which git reads but never adds to.
const maxCopiedObjects = 8 << 20

// initGitDir does the work of git init, with no template and no process.
func initGitDir(dir string, bare bool, settings []setting) error {
	for _, sub := range []string{"objects", "refs"} {
		if err := os.MkdirAll(filepath.Join(dir, sub), 0o755); err != nil {
			return err
		}
	}
	settings = append([]setting{
		{"core.repositoryformatversion", "0"},
		{"core.filemode", "true"},
		{"core.autocrlf", "false"},
		{"core.bare", strconv.FormatBool(bare)},
		{"user.name", "Learner"},
		{"user.email", "learner@example.invalid"},
		{"commit.gpgsign", "false"},
		{"tag.gpgsign", "false"},
		{"push.gpgsign", "false"},
		{"gc.auto", "0"},
		{"maintenance.auto", "false"},
	}, settings...)
	return errors.Join(
		writeSettings(filepath.Join(dir, "config"), settings),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o644),
	)
}

// gitDirs finds a work tree's own git directory, and the one it shares with
// other work trees. In a plain repository they are the same.
func gitDirs(workTree string) (own, common string) {
	own = filepath.Join(workTree, ".git")
	if pointer, err := os.ReadFile(own); err == nil {
		own = Abs(workTree, strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")))
	}
	if pointer, err := os.ReadFile(filepath.Join(own, "commondir")); err == nil {
		return own, Abs(own, strings.TrimSpace(string(pointer)))
	}
	return own, own
}

// Abs resolves a path against dir, without following links.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// copyGitDir makes an independent git directory with the history, index and
// unfinished operations of another.
func copyGitDir(own, common, to string, bare bool, settings []setting) error {
	if err := initGitDir(to, bare, settings); err != nil {
		return err
	}
	errs := []error{copyObjects(resolve(filepath.Join(common, "objects")), filepath.Join(to, "objects"))}
	for _, part := range gitParts(own, common) {
		// Some tools make these links, which in a copy would lead to the original.
		errs = append(errs, CopyTree(resolve(filepath.Join(part.dir, part.name)), filepath.Join(to, part.name)))
	}
	return errors.Join(errs...)
}

type gitPart struct{ dir, name string }

// gitParts are the files and folders, apart from objects and config, that make a repository what it is.
func gitParts(own, common string) (parts []gitPart) {
	for _, name := range []string{"refs", "packed-refs", "reftable", "shallow", "info", "logs/refs/stash"} {
		if lstat(filepath.Join(common, name)).exists {
			parts = append(parts, gitPart{common, name})
		}
	}
	entries, _ := os.ReadDir(own)
	for _, entry := range entries {
		if workTreeState.MatchString(entry.Name()) || own != common && entry.Name() == "info" {
			parts = append(parts, gitPart{own, entry.Name()})
		}
	}
	return parts
}

// isRepository reports whether a folder has a .git that git would accept.
func isRepository(workTree string) bool {
	own, _ := gitDirs(workTree)
	return lstat(filepath.Join(own, "HEAD")).exists
}

var workTreeState = regexp.MustCompile(`^([A-Z_]*HEAD|MERGE_M(SG|ODE)|index|sharedindex\.\w+|rebase-(merge|apply)|sequencer)$`)

func copyObjects(from, to string) error {
	var size int64
	_ = filepath.WalkDir(from, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			size += max(info.Size(), 4096)
		}
		if size > maxCopiedObjects {
			return fs.SkipAll
		}
		return nil
	})
	_, err := os.Stat(filepath.Join(from, "info", "alternates"))
	if borrows := err == nil; borrows || size > maxCopiedObjects {
		return borrowObjects(from, to)
	}
	return copier{}.tree(from, to)
}

func borrowObjects(from, to string) error {
	return WriteFile(filepath.Join(to, "info", "alternates"), []byte(from+"\n"), 0o644)
}
