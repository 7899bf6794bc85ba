package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"hooklab/sessions/proc"
)

// Files reaches files by the absolute paths that a session's processes know them by. Under an
// overlay, those paths would lead hooklab's own process to the original. In a copy, a path that leads to
// the original is led to the copy. The zero value is the machine's files.
type Files struct {
	root     string // where the session's / is
	redirect redirect
}

// maxLinks is how many links one path may go through, as on Linux.
const maxLinks = 40

// Resolve follows the links in a path, which need not exist. A link that leads nowhere yet is followed too.
func (f Files) Resolve(path string) string {
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(path)
	}
	done, rest := "/", strings.Split(path[1:], "/")
	for links := 0; len(rest) > 0; {
		next := filepath.Join(done, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(f.root + next)
		if err != nil || links == maxLinks {
			done = next
			continue
		}
		if links++; filepath.IsAbs(target) {
			done = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return done
}

// Contains reports whether path lies in dir once links are followed. It need not exist.
func (f Files) Contains(dir, path string) bool {
	_, inside := Within(f.Resolve(dir), f.Resolve(path))
	return inside
}

// target is where hooklab finds what a path leads to. The system would follow an absolute link out of the root.
func (f Files) target(path string) string {
	if f == (Files{}) {
		return path
	}
	return f.root + f.redirect.path(f.Resolve(path))
}

// entry is target for a call that is about a link itself.
func (f Files) entry(path string) string {
	if f == (Files{}) {
		return path
	}
	return filepath.Join(f.target(filepath.Dir(path)), filepath.Base(path))
}

// named gives an error the paths that the session knows.
func (f Files) named(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		e.Path = strings.TrimPrefix(e.Path, f.root)
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		e.Old, e.New = strings.TrimPrefix(e.Old, f.root), strings.TrimPrefix(e.New, f.root)
	}
	return err
}

// Stat is os.Stat.
func (f Files) Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(f.target(path))
	return info, f.named(err)
}

// Lstat is os.Lstat.
func (f Files) Lstat(path string) (fs.FileInfo, error) {
	info, err := os.Lstat(f.entry(path))
	return info, f.named(err)
}

// ReadDir is os.ReadDir.
func (f Files) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(f.target(path))
	return entries, f.named(err)
}

// OpenFile is os.OpenFile, but never waits for the other end of a pipe.
func (f Files) OpenFile(path string, flag int, mode fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(f.target(path), flag|syscall.O_NONBLOCK, mode)
	return file, f.named(err)
}

// WalkDir is filepath.WalkDir, but follows a link at the top.
func (f Files) WalkDir(dir string, visit fs.WalkDirFunc) error {
	return fs.WalkDir(os.DirFS(f.target(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		return visit(filepath.Join(dir, name), entry, err)
	})
}

// MkdirAll is os.MkdirAll.
func (f Files) MkdirAll(path string) error { return f.named(os.MkdirAll(f.target(path), 0o755)) }

// Chmod is os.Chmod.
func (f Files) Chmod(path string, mode fs.FileMode) error {
	return f.named(os.Chmod(f.target(path), mode))
}

// Symlink is os.Symlink.
func (f Files) Symlink(target, path string) error { return f.named(os.Symlink(target, f.entry(path))) }

// Remove is os.Remove.
func (f Files) Remove(path string) error { return f.named(os.Remove(f.entry(path))) }

// RemoveAll is os.RemoveAll.
func (f Files) RemoveAll(path string) error { return f.named(os.RemoveAll(f.entry(path))) }

// Rename is os.Rename.
func (f Files) Rename(from, to string) error { return f.named(os.Rename(f.entry(from), f.entry(to))) }

// ReadFile reads a regular file of at most limit bytes. A pipe or a device could hold the session for ever.
func (f Files) ReadFile(path string, limit int) ([]byte, error) {
	file, err := f.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, limit>>20)
	}
	return data, f.named(err)
}

// Read returns the text of a file, as a tool reads it.
func (f Files) Read(path string) (string, error) {
	data, err := f.ReadFile(path, proc.MaxOutput)
	return string(data), err
}

// Write creates or replaces a file, making its folders and keeping its mode.
func (f Files) Write(path, content string) error {
	if err := f.MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	// A script that is open for writing while another goroutine forks cannot be run ("text file busy").
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	file, err := f.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(f.named(err), file.Close())
}
