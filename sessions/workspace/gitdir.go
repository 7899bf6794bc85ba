package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// initGitDir does the work of git init, with no template and no process.
func initGitDir(dir string, bare bool, settings []setting) error {
	for _, sub := range []string{"objects", "refs"} {
		if err := os.MkdirAll(filepath.Join(dir, sub), 0o755); err != nil {
			return err
		}
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "config"), []byte(formatSettings(gitConfig(bare, settings))), 0o644),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o644),
	)
}

// gitConfig puts some settings over those that let git work unattended.
func gitConfig(bare bool, settings []setting) []setting {
	return append([]setting{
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
		{"receive.autogc", "false"},
	}, settings...)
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
	var errs []error
	for _, objects := range objectFolders(filepath.Join(common, "objects")) {
		errs = append(errs, copyObjects(objects, filepath.Join(to, "objects")))
	}
	for _, part := range gitParts(own, common) {
		if own == common || part != (gitPart{own, "reftable"}) { // one folder has no room for both
			errs = append(errs, part.copy(to))
		}
	}
	return errors.Join(errs...)
}

type gitPart struct{ dir, name string }

// copy follows a link, which some tools make here, and which in a copy would lead to the original.
func (p gitPart) copy(to string) error {
	return CopyTree(resolve(filepath.Join(p.dir, p.name)), filepath.Join(to, p.name))
}

// gitParts are the files and folders, apart from objects and config, that make a repository what it is.
func gitParts(own, common string) (parts []gitPart) {
	for _, name := range []string{"refs", "packed-refs", "reftable", "shallow", "info", "logs/refs/stash"} {
		if lstat(filepath.Join(common, name)).exists {
			parts = append(parts, gitPart{common, name})
		}
	}
	entries, _ := os.ReadDir(own)
	for _, entry := range entries {
		if workTreeState.MatchString(entry.Name()) || own != common && (entry.Name() == "info" || entry.Name() == "reftable") {
			parts = append(parts, gitPart{own, entry.Name()})
		}
	}
	return parts
}

// isRepository reports whether a folder has a .git that git would accept.
func isRepository(workTree string) bool {
	own, common := gitDirs(workTree)
	return lstat(own+"/HEAD").exists && lstat(common+"/objects").exists && lstat(common+"/refs").exists
}

var workTreeState = regexp.MustCompile(`^([A-Z_]*HEAD|MERGE_M(SG|ODE)|index|sharedindex\.\w+|rebase-(merge|apply)|sequencer)$`)
