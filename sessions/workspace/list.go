package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxWalked bounds the search of a folder that git does not know, which may be a whole home.
const maxWalked = 200_000

// Listing is what a folder holds, by paths relative to it.
type Listing struct {
	Files []string
	// Repositories are the submodules and other work trees in it, whose files are not listed.
	Repositories []string
	// Err says why the lists are not whole.
	Err error
}

// List finds the files in a folder that git does not ignore. It passes over each folder whose name skip accepts.
func List(ctx context.Context, dir string, skip func(name string) bool) (l Listing) {
	top := Top(dir)
	if hasGit(top) {
		repo := Repo{Dir: dir, users: true, Env: []string{"GIT_CEILING_DIRECTORIES", filepath.Dir(top)}}
		// A folder that is itself ignored lists nothing, and was asked for all the same.
		if listed, err := repo.Git(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard"); err == nil && listed != "" {
			return parseListing(dir, listed, skip)
		}
	}
	walked := 0
	l.Err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch walked++; {
		case walked > maxWalked:
			return fmt.Errorf("it is no git repository, and holds more than %d files", maxWalked)
		case err != nil || name == ".":
			return ctx.Err()
		case !entry.IsDir():
			l.Files = append(l.Files, name)
			return nil
		case entry.Name() == ".git" || skip(entry.Name()):
			return fs.SkipDir
		case hasGit(filepath.Join(dir, name)):
			l.Repositories = append(l.Repositories, name)
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return l
}

func hasGit(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// parseListing sorts out what git ls-files printed. It ends an untracked repository in a slash, and a submodule in nothing.
func parseListing(dir, listed string, skip func(name string) bool) (l Listing) {
	submodules, _ := os.ReadFile(filepath.Join(Top(dir), ".gitmodules"))
	for _, name := range slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSuffix(listed, "\x00"), "\x00"))) {
		switch {
		case slices.ContainsFunc(strings.Split(filepath.Dir(name), "/"), skip):
		case (len(submodules) > 0 || strings.HasSuffix(name, "/")) && hasGit(filepath.Join(dir, name)):
			l.Repositories = append(l.Repositories, filepath.Clean(name))
		default:
			l.Files = append(l.Files, name)
		}
	}
	return l
}
