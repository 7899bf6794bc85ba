package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// objectFolders are a repository's own objects, and all that it borrows.
func objectFolders(objects string) []string {
	dirs := []string{resolve(objects)}
	for i := 0; i < len(dirs); i++ {
		listing, _ := os.ReadFile(filepath.Join(dirs[i], "info", "alternates"))
		for line := range strings.Lines(string(listing)) {
			dir := resolve(Abs(dirs[i], strings.TrimSpace(line)))
			if !strings.HasPrefix(line, "#") && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// borrowObjects is only for lenders that are hooklab's own or under an overlay: git renews the times of borrowed files.
func borrowObjects(objects string, lenders ...string) error {
	return WriteFile(filepath.Join(objects, "info", "alternates"), []byte(strings.Join(lenders, "\n")+"\n"), 0o644)
}

// copyObjects copies the objects that a folder lacks. An object never changes, so its name and size say enough.
func copyObjects(from, to string) error {
	c := copier{special: func(source, target string, entry fs.DirEntry) (bool, error) {
		have := lstat(target)
		return entry.Name() == "info" || have.isFile() && have.size == lstat(source).size, nil
	}}
	return errors.Join(os.MkdirAll(to, 0o755), c.tree(from, to))
}

// syncObjects is copyObjects, and also drops what the source no longer has.
func syncObjects(from, to string) error {
	_ = filepath.WalkDir(to, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && lstat(from+path[len(to):]).size != lstat(path).size {
			_ = os.Remove(path)
		}
		return nil
	})
	return copyObjects(from, to)
}
