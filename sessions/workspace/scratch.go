package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// NewScratch makes a temporary root with an empty project. The caller removes it.
func NewScratch(name string) (Root, error) {
	dir, err := TempDir()
	if err != nil {
		return Root{}, err
	}
	root := Root{Dir: dir, Name: name}
	if err := errors.Join(checkRunnable(dir), os.Mkdir(root.Project(), 0o755), root.Prepare()); err != nil {
		root.Remove()
		return Root{}, err
	}
	return root, nil
}

// fill makes a scratch root and has build fill it. On failure nothing is left.
func fill(name string, build func(Root) error) (Root, error) {
	root, err := NewScratch(name)
	if err != nil {
		return Root{}, err
	}
	if err := build(root); err != nil {
		root.Remove()
		return Root{}, err
	}
	return root, nil
}

// Clone copies a scratch root as it is, under a new project name. The copy borrows the project's git objects,
// which are most of its folders, so the root must outlive it. Origin's are copied: a push to a repository
// that borrows starts several more git processes.
func (r Root) Clone(name string) (Root, error) {
	return fill(name, func(to Root) error {
		c := copier{from: r, to: to, special: func(source, target string, entry fs.DirEntry) (bool, error) {
			if !entry.IsDir() || source != filepath.Join(r.Project(), ".git/objects") {
				return false, nil
			}
			return true, borrowObjects(target, source)
		}}
		return errors.Join(
			c.tree(r.Project(), to.Project()), c.tree(r.Origin(), to.Origin()),
			c.tree(r.Home(), to.Home()), c.tree(r.System(), to.System()),
		)
	})
}

// copier copies trees, keeping modes and times.
type copier struct {
	from, to Root
	// special may deal with an entry itself, and says whether it did.
	special func(from, to string, entry fs.DirEntry) (bool, error)
}

// tree copies a file or folder. One that is missing, or vanishes meanwhile, is left out.
func (c copier) tree(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = c.entry(path, to+path[len(from):], entry)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}

func (c copier) entry(from, to string, entry fs.DirEntry) error {
	if c.special != nil {
		if done, err := c.special(from, to, entry); err != nil {
			return err
		} else if done && entry.IsDir() {
			return fs.SkipDir
		} else if done {
			return nil
		}
	}
	info, err := entry.Info()
	switch {
	case err != nil:
		return err
	case entry.IsDir():
		return os.MkdirAll(to, info.Mode().Perm()|0o700)
	case entry.Type() == fs.ModeSymlink:
		return c.link(from, to)
	case entry.Type().IsRegular():
		return copyFile(from, to, info)
	}
	return nil // a socket or pipe
}

// link copies a symbolic link. One that leads into the original leads into the copy.
func (c copier) link(from, to string) error {
	target, err := os.Readlink(from)
	if err != nil {
		return err
	}
	if filepath.IsAbs(target) {
		if rel, ok := Within(c.from.Project(), target); ok {
			target = filepath.Join(c.to.Project(), rel)
		}
	}
	return os.Symlink(target, to)
}

// copyFile shares the blocks where the file system can: by a clone on macOS, and within ReadFrom on Linux.
func copyFile(from, to string, info fs.FileInfo) error {
	if cloneFile(from, to) {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	// A script that is open for writing while another goroutine forks cannot be run ("text file busy").
	if info.Mode()&0o111 != 0 {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = target.ReadFrom(source)
	return errors.Join(err, target.Chmod(info.Mode().Perm()), target.Close(), os.Chtimes(to, time.Time{}, info.ModTime()))
}

// WriteFile writes a file with exactly that mode, making its folders.
func WriteFile(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	syscall.ForkLock.RLock() // as in copyFile
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, content, mode); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

// CopyTree copies a file or folder, if it exists, over another.
func CopyTree(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return copier{}.tree(from, to)
}
