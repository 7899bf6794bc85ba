package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Snapshot copies a root that people work in to a scratch root. Nothing done in
// the copy reaches the original's files, index or origin.
func (r Root) Snapshot(ctx context.Context) (Root, error) {
	return fill(r.Name, func(to Root) error {
		c := copier{from: r, to: to}
		errs := []error{copyWorkTree(ctx, r, to), c.tree(r.Home(), to.Home()), c.tree(r.System(), to.System())}
		if _, err := os.Stat(r.Origin()); err == nil {
			errs = append(errs, copyGitDir(r.Origin(), r.Origin(), to.Origin(), true, nil))
		}
		return errors.Join(errs...)
	})
}

// copyWorkTree gives each repository in the tree a git directory of its own. A
// plain copy of a linked work tree or submodule would commit to the original.
func copyWorkTree(ctx context.Context, from, to Root) error {
	c := copier{from: from, to: to, special: func(source, target string, entry fs.DirEntry) (bool, error) {
		if entry.Name() != ".git" {
			return false, ctx.Err()
		}
		own, common := gitDirs(filepath.Dir(source))
		settings, err := readSettings(ctx, common)
		if err != nil {
			return true, err
		}
		return true, copyGitDir(own, common, target, false, carry(settings, to.originFrom(filepath.Dir(target))))
	}}
	return c.tree(from.Project(), to.Project())
}
