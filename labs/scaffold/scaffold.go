// Package scaffold helps people write labs: it makes a first one, and a JSON Schema for their editor.
package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/workspace"
)

// SchemaFile is the name that a new lab.yaml points its editor to.
const SchemaFile = "lab.schema.json"

//go:embed all:template
var template embed.FS

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// Made is a new lab.
type Made struct {
	ID    string   `json:"id"`
	Dir   string   `json:"dir"`
	Files []string `json:"files"`
}

// New writes a small lab that verifies as it is. The folder must be new or empty.
func New(dir string) (Made, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return Made{}, err
	}
	made := Made{Dir: dir, ID: cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(filepath.Base(abs)), "-"), "-"), "my-lab")}
	if made.ID == labs.TopicsID || made.ID == labs.DrillID || slices.Contains(labs.Builtin().IDs(), made.ID) {
		return made, fmt.Errorf("a lab takes its id from its folder, and hooklab already uses %q; choose another name", made.ID)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return made, fmt.Errorf("cannot make a lab in %s: %w; name a new folder", dir, errors.Unwrap(err))
	} else if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return made, fmt.Errorf("%s is not empty, so nothing was written; name a new folder", dir)
	}
	write := func(name string, content []byte, err error) error {
		made.Files = append(made.Files, name)
		return cmp.Or(err, workspace.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	schema, err := Schema()
	if err := write(SchemaFile, schema, err); err != nil {
		return made, err
	}
	err = fs.WalkDir(template, "template", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := template.ReadFile(name)
		return write(strings.TrimPrefix(name, "template/"), []byte(strings.Replace(string(content), "LAB_ID", strconv.Quote(made.ID), 1)), err)
	})
	return made, err
}
