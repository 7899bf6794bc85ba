package tools

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hooklab/sessions/workspace"
)

// Operation is what a patch does to a file.
type Operation string

// The operations.
const (
	Create Operation = "create"
	Update Operation = "update"
	Delete Operation = "delete"
)

// FilePatch is the part of a "*** Begin Patch" text that concerns one file.
type FilePatch struct {
	Operation     Operation
	Path, MoveTo  string
	Before, After string // filled in by ApplyPatch
	body          []string
}

var patchHeaders = map[string]Operation{"*** Add File": Create, "*** Update File": Update, "*** Delete File": Delete}

// ParsePatch reads a patch.
func ParsePatch(text string) ([]FilePatch, error) {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	if len(lines) < 3 || strings.TrimSpace(lines[0]) != "*** Begin Patch" || strings.TrimSpace(lines[len(lines)-1]) != "*** End Patch" {
		return nil, errors.New("a patch starts with *** Begin Patch, names a file, and ends with *** End Patch")
	}
	var files []FilePatch
	for _, line := range lines[1 : len(lines)-1] {
		header, path, _ := strings.Cut(line, ": ")
		path = strings.TrimSpace(path)
		switch last := len(files) - 1; {
		case patchHeaders[header] != "" && path != "":
			files = append(files, FilePatch{Operation: patchHeaders[header], Path: path})
		case last < 0:
			return nil, fmt.Errorf("the line %q comes before any file is named", line)
		case header == "*** Move to":
			files[last].MoveTo = path
		case line != "*** End of File":
			files[last].body = append(files[last].body, line)
		}
	}
	return files, nil
}

// ApplyPatch applies a patch in dir, and returns its files with absolute paths.
// If any part does not fit, no file is changed.
func ApplyPatch(dir, text string) ([]FilePatch, error) {
	files, err := ParsePatch(text)
	if err != nil {
		return nil, err
	}
	for i := range files {
		if err := files[i].prepare(dir); err != nil {
			return nil, err
		}
	}
	for _, f := range files {
		if err := f.write(); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f *FilePatch) prepare(dir string) (err error) {
	f.Path = workspace.Abs(dir, f.Path)
	if f.MoveTo != "" {
		f.MoveTo = workspace.Abs(dir, f.MoveTo)
	}
	if f.Operation == Create {
		for i, line := range f.body {
			f.body[i] = strings.TrimPrefix(line, "+")
		}
		f.After = strings.Join(f.body, "\n") + "\n"
		return nil
	}
	if f.Before, err = Read(f.Path); err != nil || f.Operation == Delete {
		return err
	}
	f.After, err = f.patched()
	return err
}

func (f *FilePatch) patched() (string, error) {
	lines, at := strings.Split(f.Before, "\n"), 0
	var old, replacement []string
	// The closing @@ flushes the last hunk.
	for _, line := range append(f.body, "@@") {
		anchor, isHeader := strings.CutPrefix(line, "@@")
		if !isHeader {
			mark, text := line[:min(1, len(line))], line[min(1, len(line)):]
			if mark != "+" {
				old = append(old, text)
			}
			if mark != "-" {
				replacement = append(replacement, text)
			}
			continue
		}
		if len(old)+len(replacement) > 0 {
			start := locate(lines, old, at)
			if start < 0 {
				return "", fmt.Errorf("these lines are not in %s:\n%s", f.Path, strings.Join(old, "\n"))
			}
			lines, at = slices.Replace(lines, start, start+len(old), replacement...), start+len(replacement)
		}
		old, replacement = nil, nil
		if anchor = strings.TrimSpace(anchor); anchor != "" {
			at += max(0, slices.IndexFunc(lines[at:], func(l string) bool { return strings.Contains(l, anchor) }))
		}
	}
	return strings.Join(lines, "\n"), nil
}

// locate finds a run of lines at or after from. A hunk with no context goes at the end.
func locate(lines, run []string, from int) int {
	if len(run) == 0 && len(lines) > 0 && lines[len(lines)-1] == "" {
		return len(lines) - 1
	} else if len(run) == 0 {
		return len(lines)
	}
	for i := from; i+len(run) <= len(lines); i++ {
		if slices.Equal(lines[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

func (f FilePatch) write() error {
	switch {
	case f.Operation == Delete:
		return os.Remove(f.Path)
	case f.MoveTo == "" || f.MoveTo == f.Path:
		return Write(f.Path, f.After)
	}
	if err := Write(f.MoveTo, f.After); err != nil {
		return err
	}
	return os.Remove(f.Path)
}
