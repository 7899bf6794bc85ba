// Package tools does what agents' tools do, to real files and processes. How a
// result is worded is each agent's own business.
package tools

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"hooklab/sessions/proc"
)

// Read returns a file's text. It refuses a pipe or device, which could hold the session for ever.
func Read(path string) (string, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	data, err := io.ReadAll(io.LimitReader(f, proc.MaxOutput+1))
	if len(data) > proc.MaxOutput {
		return "", fmt.Errorf("%s is larger than %d MiB", path, proc.MaxOutput>>20)
	}
	return string(data), err
}

// Write creates or replaces a file, making its folders and keeping its mode.
func Write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	// A script that is open for writing while another goroutine forks cannot be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|syscall.O_NONBLOCK, 0o644)
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	return errors.Join(err, f.Close())
}

// MatchError says that the text to replace did not occur exactly once.
type MatchError struct{ Count int }

func (e MatchError) Error() string {
	return fmt.Sprintf("the text to replace occurs %d times", e.Count)
}

// Replace returns text with old replaced. Unless all is set, old must occur just once.
func Replace(text, old, replacement string, all bool) (string, error) {
	if n := strings.Count(text, old); n == 0 || n > 1 && !all {
		return "", MatchError{n}
	}
	return strings.ReplaceAll(text, old, replacement), nil
}

// Window returns the lines from first (counted from 0), and at most limit of them if that is positive.
func Window(text string, first, limit int) []string {
	lines := strings.Split(text, "\n")
	lines = lines[min(max(first, 0), len(lines)):]
	if limit > 0 {
		lines = lines[:min(limit, len(lines))]
	}
	return lines
}
