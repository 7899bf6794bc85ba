// Package store keeps versioned JSON files. A save is atomic and safe beside
// another hooklab, and never replaces a file that is damaged or newer.
package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"hooklab/sessions/doc"
)

// Header is embedded in a stored type, and carries its format's version.
type Header struct {
	Format int `json:"format"`
}

func (h *Header) header() *Header { return h }

// Stored is a pointer to a type that embeds Header.
type Stored[T any] interface {
	*T
	header() *Header
}

// Load reads a file of at most that format. A missing file gives the zero value, whose Format is 0.
func Load[T any, P Stored[T]](path string, format int) (value T, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	} else if err != nil {
		return value, fmt.Errorf("%w; check its permissions, or set HOOKLAB_HOME to another folder", err)
	}
	data = []byte(doc.Text(data)) // it may have been repaired in an editor
	var head Header
	if err = json.Unmarshal(data, &head); err == nil && head.Format > format {
		return value, fmt.Errorf("%s is in format %d, from a newer hooklab, and this one reads up to %d; upgrade hooklab (the file is untouched)", path, head.Format, format)
	} else if err == nil && head.Format < 1 {
		err = errors.New("it has no format number")
	}
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		const next = "repair it, or move it aside to start afresh (the file is untouched)"
		return value, fmt.Errorf("%s is damaged (%s); %s", path, damage(data, err), next)
	}
	return value, nil
}

// damage says what is wrong with a file and on which line, where that can be told.
func damage(data []byte, err error) string {
	if _, syntax := doc.ParseJSON(data, doc.Strict); syntax != nil {
		return syntax.Error()
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := 1 + bytes.Count(data[:min(wrong.Offset, int64(len(data)))], []byte("\n"))
		return fmt.Sprintf("line %d: this %s is the wrong kind of value", line, wrong.Value)
	}
	return err.Error()
}

// Update changes a file under a lock, and returns what it saved.
func Update[T any, P Stored[T]](path string, format int, change func(P)) (value T, err error) {
	unlock, err := Lock(path)
	if err != nil {
		return value, err
	}
	defer unlock()
	if value, err = Load[T, P](path, format); err != nil {
		return value, err
	}
	change(&value)
	RemoveUnfinished(path)
	err = Save(path, format, P(&value))
	return value, err
}

// RemoveUnfinished removes the temporary files that killed hooklabs left while writing a path.
// The caller holds the lock that keeps other writers away.
func RemoveUnfinished(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		serial, ok := strings.CutPrefix(entry.Name(), "."+filepath.Base(path))
		if _, err := strconv.ParseUint(serial, 10, 64); ok && err == nil {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// Save writes a file whole or not at all.
func Save[T any, P Stored[T]](path string, format int, value P) error {
	value.header().Format = format
	data, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		err = WriteFile(path, append(data, '\n'))
	}
	return Unwritable(path, err)
}

// Lock keeps other hooklabs away from a path until unlock is called.
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, Unwritable(path, err)
	}
	lock := lockOf(path)
	if err := lock.Lock(); err != nil {
		return nil, Unwritable(path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// IfFree runs do under a path's lock, unless another hooklab holds it.
func IfFree(path string, do func()) {
	lock := lockOf(path)
	if held, _ := lock.TryLock(); held {
		defer func() { _ = lock.Unlock() }()
		do()
	}
}

func lockOf(path string) *flock.Flock {
	return flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
}

// Unwritable adds the next step to a failure to write in hooklab's home.
func Unwritable(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w; free some space, or set HOOKLAB_HOME to a folder you can write to", path, err)
}
