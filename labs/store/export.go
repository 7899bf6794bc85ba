package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
)

// Export is a kind of report that is written to a file which the user names.
type Export struct {
	Name    string   // as a message calls it
	Endings []string // of the names that such files have, the usual one first
	Example string   // of a name, if there are no endings
	Opening string   // what hooklab's reports of this kind start with
}

// Check refuses a file that is one of the inputs, or that is there already and is no report of this kind.
// A flag whose file was forgotten takes the next word, which is most likely an input.
func (e Export) Check(path string, inputs ...string) error {
	info, _ := os.Stat(path) // if it cannot be written, writing it will say so
	if info == nil || !info.Mode().IsRegular() || info.Size() == 0 || isOutput(info) {
		return nil
	}
	isInput := slices.ContainsFunc(inputs, func(input string) bool {
		other, err := os.Stat(input)
		return err == nil && os.SameFile(info, other)
	})
	if !isInput && (slices.Contains(e.Endings, strings.ToLower(filepath.Ext(path))) || e.opens(path)) {
		return nil
	}
	example := e.Example
	if example == "" {
		example = "report" + e.Endings[0]
	}
	return fmt.Errorf("%s exists and is not %s, so it is left as it is; name the file to write, such as %s", path, e.Name, example)
}

func (e Export) opens(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 512))
	return strings.HasPrefix(doc.Text(start), e.Opening)
}

// Write checks a file and writes it, whole or not at all. A device or pipe, such as /dev/stdout, is written as it is.
func (e Export) Write(path string, write func(io.Writer) error) error {
	if err := e.Check(path); err != nil {
		return err
	}
	file, finish, discard, err := openExport(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; choose another place", path, err)
	}
	defer discard()
	buffered := bufio.NewWriter(file)
	if err := errors.Join(write(buffered), buffered.Flush()); err != nil {
		return err
	}
	return finish()
}

func openExport(path string) (file io.Writer, finish func() error, discard func(), err error) {
	// /dev/stdout may lead to a regular file, which a draft would take away from under the shell.
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || isOutput(info)) {
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return stream, stream.Close, func() { _ = stream.Close() }, errors.Unwrap(err)
	}
	draft, err := NewDraft(path)
	return draft, draft.Commit, draft.Discard, err
}

func isOutput(file os.FileInfo) bool {
	return slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(info, file)
	})
}
