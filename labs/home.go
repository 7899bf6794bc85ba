package labs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hooklab/labs/progress"
	"hooklab/labs/store"
	"hooklab/sessions/workspace"
)

const (
	factsFile   = "workspace.json"
	factsFormat = 1
)

// ErrNoWorkspace says that a workspace was never built, or has been deleted.
var ErrNoWorkspace = errors.New("there is no workspace")

// Home is the folder that holds a learner's workspaces and progress.
type Home struct{ Dir string }

// FindHome is $HOOKLAB_HOME, or ~/hooklab.
func FindHome() (Home, error) {
	dir := os.Getenv("HOOKLAB_HOME")
	if dir == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return Home{}, errors.New("HOME is not set; set it, or set HOOKLAB_HOME to a folder for your workspaces")
		}
		dir = filepath.Join(user, "hooklab")
	}
	dir, err := filepath.Abs(dir)
	return Home{dir}, err
}

// Progress is the learner's record.
func (h Home) Progress() progress.File { return progress.In(h.Dir) }

// Consent is the record of whose commands may run.
func (h Home) Consent() store.Consent { return store.ConsentIn(h.Dir) }

func (h Home) dirOf(id string) string { return filepath.Join(h.Dir, "workspaces", id) }

// Planned is where a lab's workspace is or will be, for a briefing to name its folders.
func (h Home) Planned(lab *Lab) Workspace {
	return Workspace{Root: workspace.Root{Dir: h.dirOf(lab.ID), Name: lab.Project}}
}

// Find opens a workspace that has been built.
func (h Home) Find(id string) (Workspace, error) {
	w, err := h.find(id)
	if !errors.Is(err, ErrNoWorkspace) {
		return w, err
	}
	// Another hooklab may be between the two renames of a reset.
	if exists(h.readyOf(id)) {
		if unlock, err := h.lock(id); err == nil {
			defer unlock()
		}
	}
	return h.find(id)
}

func (h Home) find(id string) (Workspace, error) {
	dir := h.dirOf(id)
	facts, err := store.Load[Facts](filepath.Join(dir, factsFile), factsFormat)
	if err != nil {
		return Workspace{}, err
	}
	w := Workspace{Root: workspace.Root{Dir: dir, Name: facts.Folder}, Facts: facts}
	if info, err := os.Stat(w.Project()); err != nil || !info.IsDir() || !filepath.IsLocal(facts.Folder) {
		return Workspace{}, fmt.Errorf("%w for %s in %s; `hooklab start %s` builds one", ErrNoWorkspace, id, filepath.Dir(dir), id)
	}
	return w, nil
}

// Build finds a starter's workspace, or builds it.
func (h Home) Build(ctx context.Context, starter Starter) (w Workspace, err error) {
	unlock, err := h.lock(starter.ID)
	if err != nil {
		return w, err
	}
	defer unlock()
	if w, err = h.find(starter.ID); errors.Is(err, ErrNoWorkspace) {
		w, _, err = h.rebuild(ctx, starter)
	} else if err == nil {
		_ = w.Prepare() // hooklab may have moved; a read-only workspace can still be graded
	}
	return w, err
}

// Rebuild builds a workspace afresh. The old one, if any, is moved to the folder kept.
func (h Home) Rebuild(ctx context.Context, starter Starter) (w Workspace, kept string, err error) {
	unlock, err := h.lock(starter.ID)
	if err != nil {
		return w, "", err
	}
	defer unlock()
	return h.rebuild(ctx, starter)
}
