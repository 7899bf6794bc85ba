package submission

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// maxStream leaves room for each file's headers. Without it, an archive of nothing but headers could go on for hours.
const maxStream = MaxSize + MaxFiles*(4<<10)

// Summary is a submission that has been read to its end and found sound.
type Summary struct {
	Manifest
	Digest string // of the file
	Files  int
	Size   int64
}

// Scan checks a whole submission, and writes nothing.
func Scan(r io.Reader) (Summary, error) {
	return walk(r, func(*tar.Header, io.Reader) error { return nil })
}

// Unpack puts one lab's workspace in an empty folder.
func Unpack(r io.Reader, lab, dir string) (Summary, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Summary{}, err
	}
	defer root.Close()
	return walk(r, func(entry *tar.Header, content io.Reader) error {
		name, wanted := strings.CutPrefix(entry.Name, path.Join(labsFolder, lab)+"/")
		if !wanted {
			return nil
		}
		return create(root, name, entry, content)
	})
}

func create(root *os.Root, name string, entry *tar.Header, content io.Reader) error {
	mode := fs.FileMode(entry.Mode) & fs.ModePerm
	switch entry.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(entry.Linkname, name)
	case tar.TypeDir:
		if err := root.Mkdir(name, 0o700); err != nil {
			return err
		}
		return root.Chmod(name, mode|0o700)
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Chmod(mode), f.Close(), root.Chtimes(name, entry.ModTime, entry.ModTime))
}

// walk visits each entry, once it is known to be safe and within the limits.
func walk(r io.Reader, visit func(*tar.Header, io.Reader) error) (s Summary, err error) {
	digest := sha256.New()
	unzipped, err := gzip.NewReader(io.TeeReader(io.LimitReader(r, maxStream), digest))
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return s, errForeign
	} else if err != nil {
		return s, damaged(err)
	}
	stream := &io.LimitedReader{R: unzipped, N: maxStream}
	archive := tar.NewReader(stream)
	if first, err := archive.Next(); errors.Is(err, io.ErrUnexpectedEOF) {
		return s, damaged(err)
	} else if err != nil || first.Name != manifestName {
		return s, errForeign
	}
	if s.Manifest, err = readManifest(archive); err != nil {
		return s, err
	}
	seen := newTree(s.Labs)
	for {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// The checksum comes last.
			if _, err = io.Copy(io.Discard, stream); err == nil && stream.N > 0 {
				s.Digest, s.Files, s.Size = fmt.Sprintf("%x", digest.Sum(nil)), seen.files, seen.size
				return s, nil
			}
		}
		if stream.N <= 0 {
			return s, errTooLarge
		} else if err != nil {
			return s, damaged(err)
		}
		if err := seen.admit(entry); err != nil {
			return s, err
		}
		if err := visit(entry, archive); err != nil {
			return s, err
		}
	}
}

// Open opens a file for Scan or Unpack. It refuses a pipe, which could keep them waiting.
func Open(file string) (*os.File, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, errForeign
	}
	return os.Open(file)
}
