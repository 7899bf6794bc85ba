package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"hooklab/labs/store"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// Edit is one mechanical change to a file.
type Edit struct {
	Path string
	// Text replaces the bytes from Start to End.
	Start, End int
	Text       string
	// Set and Clear are bits of its mode.
	Set, Clear fs.FileMode
	// UnixLines turns each CRLF into LF.
	UnixLines bool

	seen string // the content that it was made for
}

// edit is empty for a file outside the project, which is never changed.
func (c *agentConfig) edit(path string, start, end int, text string) Edit {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || !workspace.Contains(c.site.Project, target) {
		return Edit{}
	}
	return Edit{Path: target, Start: start, End: end, Text: text, seen: c.text(path)}
}

// whole is an edit of a file as a whole.
func (c *agentConfig) whole(path string, change Edit) Edit {
	e := c.edit(path, 0, 0, "")
	if e.Path != "" {
		e.Set, e.Clear, e.UnixLines = change.Set, change.Clear, change.UnixLines
	}
	return e
}

// Repair is the changes that mend some findings.
type Repair struct {
	Changes []Change
	Mended  []Finding
}

// Change is one file, before and after.
type Change struct {
	File             string // as a finding names it
	Before, After    string
	OldMode, NewMode fs.FileMode

	path string
}

// Plan works out the repair for those findings that have edits, and changes nothing.
// A finding whose edits overlap an earlier one's is left for another time.
func Plan(site workspace.Site, findings []Finding) (repair Repair, err error) {
	var edits []Edit
	for _, f := range findings {
		if len(f.Edits) > 0 && !slices.ContainsFunc(f.Edits, func(e Edit) bool { return slices.ContainsFunc(edits, e.overlaps) }) {
			edits, repair.Mended = append(edits, f.Edits...), append(repair.Mended, f)
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start-b.Start, a.End-b.End) })
	if site.Project, err = filepath.EvalSymlinks(site.Project); err != nil {
		return Repair{}, err
	}
	for edits = slices.Compact(edits); len(edits) > 0; {
		count := slices.IndexFunc(edits, func(e Edit) bool { return e.Path != edits[0].Path })
		if count < 0 {
			count = len(edits)
		}
		change, err := planFile(site.Show(edits[0].Path), edits[:count])
		if err != nil {
			return Repair{}, err
		}
		repair.Changes, edits = append(repair.Changes, change), edits[count:]
	}
	return repair, nil
}

func (e Edit) overlaps(other Edit) bool {
	return e.Start < other.End && other.Start < e.End && e.Path == other.Path && e != other
}

func planFile(name string, edits []Edit) (Change, error) {
	c := Change{File: name, path: edits[0].Path}
	data, err := doc.ReadFile(c.path)
	info, statErr := os.Stat(c.path)
	if err = cmp.Or(err, statErr); err != nil {
		return c, fmt.Errorf("cannot read %s: %w", name, err)
	}
	c.Before, c.OldMode, c.NewMode = string(data), info.Mode().Perm(), info.Mode().Perm()
	var after strings.Builder
	at := 0
	for _, e := range edits {
		if e.seen != c.Before {
			return c, stale(name)
		}
		after.WriteString(c.Before[at:max(at, e.Start)] + e.Text)
		at, c.NewMode = max(at, e.End), (c.NewMode|e.Set)&^e.Clear
	}
	c.After = after.String() + c.Before[at:]
	if slices.ContainsFunc(edits, func(e Edit) bool { return e.UnixLines }) {
		c.After = strings.ReplaceAll(c.After, "\r\n", "\n")
	}
	return c, nil
}

func stale(name string) error {
	return errors.New(name + " has changed since it was examined, so nothing was fixed; run the doctor again")
}

// Diff shows the repair as a unified diff. A change of mode, line ends or encoding gets one line.
func (r Repair) Diff() string {
	var b strings.Builder
	for _, c := range r.Changes {
		if c.OldMode != c.NewMode {
			fmt.Fprintf(&b, "mode of %s: %o → %o\n", c.File, c.OldMode, c.NewMode)
		}
		before, after := doc.Text([]byte(c.Before)), doc.Text([]byte(c.After))
		if strings.Contains(c.Before, "\r\n") && !strings.Contains(c.After, "\r\n") {
			fmt.Fprintf(&b, "line ends of %s: CRLF → LF\n", c.File)
		}
		if marked(c.Before) && !marked(c.After) {
			fmt.Fprintf(&b, "encoding of %s: now UTF-8, with no byte order mark\n", c.File)
		}
		b.WriteString(udiff.Unified("a/"+c.File, "b/"+c.File, before, after))
	}
	return b.String()
}

func marked(text string) bool { return strings.HasPrefix(text, bom) || isUTF16(text) }

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
}

// Apply makes the changes. Every new file is written in full before any takes an old one's place.
func (r Repair) Apply() error {
	var written []*store.Draft
	for _, c := range r.Changes {
		if now, err := doc.ReadFile(c.path); err != nil || string(now) != c.Before {
			return stale(c.File)
		}
		draft, err := store.NewDraft(c.path)
		if err == nil {
			defer draft.Discard()
			_, err = draft.WriteString(c.After)
			err = cmp.Or(err, draft.Chmod(c.NewMode))
		}
		if err != nil {
			return fmt.Errorf("cannot write %s, so nothing was fixed: %w", c.File, err)
		}
		written = append(written, draft)
	}
	for i, draft := range written {
		if err := draft.Commit(); err != nil {
			return fmt.Errorf("cannot replace %s: %w", r.Changes[i].File, err)
		}
	}
	return nil
}
