package labs

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hooklab/labs/store"
	"hooklab/sessions/workspace"
)

// A workspace is built as .ID.draft-RANDOM, becomes .ID.ready once it is whole, and then takes
// its place. So whenever hooklab is killed, the names say what to remove and what to finish.
const draftMark, readyMark = ".draft-", ".ready"

func (h Home) readyOf(id string) string { return h.dirOf("." + id + readyMark) }

// rebuild builds a workspace, and moves the old one to the folder kept. The caller holds its lock.
func (h Home) rebuild(ctx context.Context, starter Starter) (w Workspace, kept string, err error) {
	// No two drafts share a name, since a killed hooklab's git may still be writing to the last.
	dir, ready, draft := h.dirOf(starter.ID), h.readyOf(starter.ID), h.dirOf("."+starter.ID+draftMark+rand.Text())
	defer h.recoverDrafts(starter.ID)
	defer workspace.RemoveAll(draft)
	if w, err = starter.build(ctx, workspace.Root{Dir: draft, Name: starter.Project}, dir); err != nil {
		if workspace.IsFull(err) && !strings.Contains(err.Error(), "HOOKLAB_HOME") {
			err = store.Unwritable(dir, err)
		}
		return w, "", err
	}
	if err := store.Save(filepath.Join(draft, factsFile), factsFormat, &w.Facts); err != nil {
		return w, "", err
	}
	if err := os.Rename(draft, ready); err != nil {
		return w, "", store.Unwritable(dir, err)
	}
	if exists(dir) {
		kept = filepath.Join(h.Dir, "attempts", starter.ID+time.Now().Format("-2006-01-02-150405.000"))
		if err := errors.Join(os.MkdirAll(filepath.Dir(kept), 0o755), os.Rename(dir, kept)); err != nil {
			return w, "", store.Unwritable(kept, err)
		}
	}
	w.Dir = dir
	return w, kept, store.Unwritable(dir, os.Rename(ready, dir))
}

// lock keeps other hooklabs from building a workspace, and clears up what the last one left.
func (h Home) lock(id string) (unlock func(), err error) {
	if unlock, err = store.Lock(h.dirOf(id)); err == nil {
		h.recoverDrafts(id)
	}
	return unlock, err
}

// Tidy finishes or removes the workspaces that hooklabs were building when they were killed.
func (h Home) Tidy() {
	entries, _ := os.ReadDir(h.dirOf(""))
	for _, entry := range entries {
		if id, ok := unfinished(entry.Name()); ok {
			store.IfFree(h.dirOf(id), func() { h.recoverDrafts(id) })
		}
	}
}

// recoverDrafts finishes a reset that had put the old attempt away, and removes all other drafts.
func (h Home) recoverDrafts(id string) {
	if !exists(h.dirOf(id)) {
		_ = os.Rename(h.readyOf(id), h.dirOf(id)) // usually there is none
	} else if exists(h.readyOf(id)) {
		// Renamed first, so that half of it is never left under the name that means whole.
		_ = os.Rename(h.readyOf(id), h.dirOf("."+id+draftMark+rand.Text()))
	}
	entries, _ := os.ReadDir(h.dirOf(""))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "."+id+draftMark) {
			workspace.RemoveAll(h.dirOf(entry.Name()))
		}
	}
}

// unfinished gives the workspace that a folder is a draft of, if it is one.
func unfinished(name string) (id string, ok bool) {
	if id, ok = strings.CutSuffix(name, readyMark); !ok {
		id, _, ok = strings.Cut(name, draftMark)
	}
	id, hidden := strings.CutPrefix(id, ".")
	return id, ok && hidden
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
