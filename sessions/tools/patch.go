package tools

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// FilePatch is the part of a "*** Begin Patch" text that concerns one file. ApplyPatch fills in its texts.
type FilePatch struct {
	hooks.FileChange
	body []string
}

var patchHeaders = map[string]hooks.Operation{
	"*** Add File": hooks.Create, "*** Update File": hooks.Update, "*** Delete File": hooks.Delete,
}

// ParsePatch reads a patch.
func ParsePatch(text string) ([]FilePatch, error) {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	if len(lines) < 3 || strings.TrimSpace(lines[0]) != "*** Begin Patch" ||
		strings.TrimSpace(lines[len(lines)-1]) != "*** End Patch" {
		return nil, errors.New("a patch starts with *** Begin Patch, names a file, and ends with *** End Patch")
	}
	var files []FilePatch
	for _, line := range lines[1 : len(lines)-1] {
		header, path, _ := strings.Cut(line, ": ")
		path = strings.TrimSpace(path)
		switch last := len(files) - 1; {
		case patchHeaders[header] != "" && path != "":
			files = append(files, FilePatch{FileChange: hooks.FileChange{Operation: patchHeaders[header], Path: path}})
		case last < 0:
			return nil, fmt.Errorf("the line %q comes before any file is named", line)
		case header == "*** Move to" && files[last].Operation != hooks.Update:
			return nil, errors.New("*** Move to can only follow *** Update File")
		case header == "*** Move to":
			files[last].MoveTo = path
		default:
			files[last].body = append(files[last].body, line)
		}
	}
	return files, nil
}

// PatchActions are the changes of a patch, for an agent that has no tool for one.
func PatchActions(text string) (actions []hooks.Action, err error) {
	files, err := ParsePatch(text)
	for _, f := range files {
		switch f.Operation {
		case hooks.Create:
			actions = append(actions, hooks.Action{Write: &hooks.Write{Path: f.Path, Content: f.added()}})
		case hooks.Delete:
			actions = append(actions, hooks.Action{Delete: f.Path})
		case hooks.Update:
			changes, err := readHunks(f.body)
			if err != nil {
				return nil, err
			}
			actions = append(actions, f.edits(changes)...)
		}
	}
	if err == nil && actions == nil {
		err = errors.New("the patch changes nothing")
	}
	return actions, err
}

func (f FilePatch) edits(changes []change) (actions []hooks.Action) {
	path := shell.Quote(f.Path)
	for _, c := range changes {
		old, replacement := strings.Join(c.old, "\n"), strings.Join(c.replacement, "\n")
		switch {
		case old != "" && c.replacement == nil:
			actions = append(actions, hooks.Action{Edit: &hooks.Edit{Path: f.Path, Old: old + "\n"}})
		case old != "":
			actions = append(actions, hooks.Action{Edit: &hooks.Edit{Path: f.Path, Old: old, New: replacement}})
		case c.replacement != nil:
			actions = append(actions, hooks.Action{Shell: `printf '%s\n' ` + shell.Quote(replacement) + " >> " + path})
		}
	}
	if f.MoveTo != "" {
		move := fmt.Sprintf("mkdir -p %s && mv %s %s", shell.Quote(filepath.Dir(f.MoveTo)), path, shell.Quote(f.MoveTo))
		actions = append(actions, hooks.Action{Shell: move})
	}
	return actions
}

// added is the text of a new file.
func (f FilePatch) added() string {
	var text strings.Builder
	for _, line := range f.body {
		if line != endOfFile {
			text.WriteString(strings.TrimPrefix(line, "+") + "\n")
		}
	}
	return text.String()
}

// ApplyPatch applies a patch in dir, and returns its files with absolute paths.
// If any part does not fit, no file is changed.
func ApplyPatch(disk workspace.Files, dir, text string) (changes []hooks.FileChange, err error) {
	files, err := ParsePatch(text)
	if err != nil {
		return nil, err
	}
	planned := plan{}
	for i := range files {
		if err := planned.add(disk, dir, &files[i]); err != nil {
			return nil, err
		}
	}
	for _, f := range files {
		if err := f.write(disk); err != nil {
			return nil, err
		}
		changes = append(changes, f.FileChange)
	}
	return changes, nil
}

// plan is what the earlier parts of a patch will have made of each file; nil if it will be gone.
type plan map[string]*string

func (p plan) read(disk workspace.Files, path string) (string, error) {
	switch text, touched := p[path]; {
	case !touched:
		return disk.Read(path)
	case text == nil:
		return "", &fs.PathError{Op: "open", Path: path, Err: syscall.ENOENT}
	default:
		return *text, nil
	}
}

func (p plan) add(disk workspace.Files, dir string, f *FilePatch) (err error) {
	f.Path = workspace.Abs(dir, f.Path)
	if f.Operation == hooks.Create {
		f.After, p[f.Path] = f.added(), &f.After
		return nil
	}
	if f.Before, err = p.read(disk, f.Path); err != nil {
		return err
	}
	if p[f.Path] = nil; f.Operation == hooks.Delete {
		return nil
	}
	if f.MoveTo != "" {
		f.MoveTo = workspace.Abs(dir, f.MoveTo)
	}
	p[cmp.Or(f.MoveTo, f.Path)] = &f.After
	if f.After, err = applyHunks(f.Before, f.body); err != nil {
		return &fs.PathError{Op: "cannot update", Path: f.Path, Err: err}
	}
	return nil
}

func (f FilePatch) write(disk workspace.Files) error {
	if f.Operation == hooks.Delete {
		return disk.Remove(f.Path)
	}
	if f.MoveTo != "" {
		// Renaming keeps the mode.
		if err := cmp.Or(disk.MkdirAll(filepath.Dir(f.MoveTo)), disk.Rename(f.Path, f.MoveTo)); err != nil {
			return err
		}
	}
	return disk.Write(cmp.Or(f.MoveTo, f.Path), f.After)
}
