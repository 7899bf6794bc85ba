package submission

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/labs/store"
)

// ErrNoName says that the learner has never given a name.
var ErrNoName = errors.New(`say who you are, with --name "Your Name"`)

// Receipt says what went into a submission.
type Receipt struct {
	File    string   `json:"file"`
	Learner string   `json:"learner"`
	Name    string   `json:"name"`
	Labs    []Packed `json:"labs"`
}

// Packed is what went in for one lab. Paths are within its workspace.
type Packed struct {
	Lab
	Files   []string `json:"files"` // apart from git's own
	Size    int64    `json:"bytes"`
	LeftOut []string `json:"left_out"` // links that lead out of the workspace, sockets and pipes
}

// Write packs every started lab into a file, whole or not at all. The name is
// remembered for next time. With no file, it is named after the learner.
func Write(ctx context.Context, home labs.Home, name, file string) (Receipt, error) {
	m, workspaces, err := describe(home, strings.TrimSpace(name))
	if err != nil {
		return Receipt{}, err
	}
	if file, err = filepath.Abs(cmp.Or(file, fileName(m.Name))); err != nil {
		return Receipt{}, err
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		file = filepath.Join(file, fileName(m.Name))
	}
	if err := replaceable(file, m.Learner); err != nil {
		return Receipt{}, err
	}
	unlock, err := store.Lock(filepath.Join(home.Dir, "submit"))
	if err != nil {
		return Receipt{}, err
	}
	defer unlock()
	store.RemoveUnfinished(file)
	draft, err := store.NewDraft(file)
	if err != nil {
		return Receipt{}, fmt.Errorf("cannot write %s: %w; choose another place with --out", file, err)
	}
	defer draft.Discard()
	zipped := gzip.NewWriter(draft)
	p := packer{archive: tar.NewWriter(zipped), tree: newTree(m.Labs), skip: []string{file, draft.Name()}}
	receipt := Receipt{File: file, Learner: m.Learner, Name: m.Name}
	if err := p.manifest(m); err != nil {
		return receipt, err
	}
	for _, lab := range m.Labs {
		packed, err := p.workspace(ctx, lab, workspaces[lab.ID])
		if err != nil {
			return receipt, fmt.Errorf("cannot pack %s: %w; remove what does not belong in %s, and submit again", lab.ID, err, lab.Was)
		}
		receipt.Labs = append(receipt.Labs, packed)
	}
	if err = errors.Join(p.archive.Close(), zipped.Close()); err == nil {
		err = draft.Commit()
	}
	return receipt, err
}

func describe(home labs.Home, name string) (m Manifest, workspaces map[string]labs.Workspace, err error) {
	record, err := home.Progress().Load()
	if err != nil {
		return m, nil, err
	}
	m, workspaces = Manifest{Format: Format, Name: cmp.Or(name, record.Name), Submitted: time.Now().UTC()}, map[string]labs.Workspace{}
	for _, id := range slices.Sorted(maps.Keys(record.Labs)) {
		w, err := home.Find(id)
		if err != nil && !errors.Is(err, labs.ErrNoWorkspace) {
			return m, nil, err
		} else if err == nil || record.Lab(id).Status() != progress.NotStarted {
			m.Labs, workspaces[id] = append(m.Labs, Lab{ID: id, Was: w.Dir, Record: record.Lab(id)}), w
		}
	}
	switch {
	case m.Labs == nil:
		return m, nil, fmt.Errorf("there is nothing to submit, since no lab is started in %s; `hooklab start LAB` starts one", home.Dir)
	case m.Name == "":
		return m, nil, ErrNoName
	}
	if err := checkName(m.Name); err != nil {
		return m, nil, err
	}
	record, err = home.Progress().Update(func(p *progress.Progress) { p.Name = m.Name })
	m.Learner = record.Learner
	return m, workspaces, cmp.Or(err, m.validate())
}

func fileName(name string) string { return Slug(name) + ".hooklab" }

// Slug is a learner's name as the start of a file's name.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return fmt.Sprintf("%.50s", cmp.Or(strings.Join(words, "-"), "submission"))
}

// replaceable lets a learner write over an empty file or a submission of their own, and nothing else.
func replaceable(file, learner string) error {
	info, err := os.Stat(file)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // if it cannot be written, writing it will say so
	}
	if f, err := Open(file); err == nil {
		defer f.Close()
		if old, _ := Scan(f); old.Learner == learner {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not a submission of yours; choose another name with --out", file)
}
