package store

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// Draft is a file's next content, which takes its place only once it is whole.
// The file keeps its mode, owner and group, and the links that lead to it.
type Draft struct {
	*os.File
	pending *renameio.PendingFile
	path    string
	inPlace bool // a new file could not stand in for the old one
}

// NewDraft starts a draft beside a file, which need not exist. The caller must Discard it.
func NewDraft(path string) (*Draft, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // without the draft's name, which means nothing to the user
	}
	d := &Draft{File: pending.File, pending: pending, path: path}
	if info, err := os.Stat(path); err == nil {
		old, ok := info.Sys().(*syscall.Stat_t)
		d.inPlace = ok && (old.Nlink > 1 || pending.Chown(int(old.Uid), int(old.Gid)) != nil)
	}
	return d, nil
}

// Commit puts the draft in the file's place: in one step, unless the file has
// hard links or an owner whom this user cannot give files to.
func (d *Draft) Commit() error {
	if !d.inPlace {
		return d.pending.CloseAtomicallyReplace()
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return d.pending.CloseAtomicallyReplace() // only the folder can be written
	} else if err != nil {
		return err
	}
	size, err := io.Copy(file, io.NewSectionReader(d.File, 0, math.MaxInt64))
	if err == nil {
		err = errors.Join(file.Truncate(size), copyMode(d.File, file))
	}
	return errors.Join(err, file.Close())
}

func copyMode(from, to *os.File) error {
	want, wantErr := from.Stat()
	has, hasErr := to.Stat()
	if err := errors.Join(wantErr, hasErr); err != nil || want.Mode().Perm() == has.Mode().Perm() {
		return err
	}
	return to.Chmod(want.Mode())
}

// Discard removes what is left of a draft. At worst a hidden file stays behind.
func (d *Draft) Discard() { _ = d.pending.Cleanup() }

// WriteFile writes a file through a draft.
func WriteFile(path string, data []byte) error {
	d, err := NewDraft(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	if _, err := d.Write(data); err != nil {
		return err
	}
	return d.Commit()
}
