package labs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"hooklab/labs/store"
	"hooklab/sessions/workspace"
)

// StartCommit names the last commit of a starter.
const StartCommit = "start"

// firstCommit is long ago and fixed, so that a starter's commits have the same ids everywhere.
var firstCommit = time.Date(2024, time.March, 4, 9, 0, 0, 0, time.UTC)

// Starter is the recipe for a workspace.
type Starter struct {
	ID, Project string
	History     []Commit
	// Changes are made after the history, and left as they fall.
	Changes []Change
	Assets  Assets

	reference bool
}

// Starter is the workspace as a learner first finds it.
func (l *Lab) Starter() Starter {
	return Starter{ID: l.ID, Project: l.Project, History: l.History, Changes: []Change{l.Uncommitted}, Assets: l.Assets}
}

// Solved is the workspace with an answer in it.
func (l *Lab) Solved(answer Answer) Starter {
	s := l.Starter()
	if base, err := l.Answer(answer.From); err == nil {
		s = l.Solved(base)
	}
	s.Changes = append(s.Changes, answer.Change)
	return s
}

// Scratch builds the workspace in a temporary folder. The caller removes it.
func (s Starter) Scratch(ctx context.Context) (Workspace, error) {
	root, err := workspace.NewScratch(s.Project)
	if err != nil {
		return Workspace{}, err
	}
	w, err := s.build(ctx, root, root.Dir)
	if err != nil {
		root.Remove()
	}
	return w, err
}

// NewCopy gives a newly built workspace at each call.
func (s Starter) NewCopy(ctx context.Context, setting Setting) (*Copy, error) {
	w, err := s.Scratch(ctx)
	if err != nil {
		return nil, err
	}
	if setting == (Setting{}) {
		return w.asCopy(w.Remove), nil
	}
	defer w.Remove()
	return w.NewCopy(ctx, setting)
}

// build fills a root that will be known as dir.
func (s Starter) build(ctx context.Context, root workspace.Root, dir string) (Workspace, error) {
	w := Workspace{Root: root, Facts: Facts{Folder: s.Project, Reference: s.reference, Commits: map[string]string{}}}
	if err := errors.Join(os.MkdirAll(root.Project(), 0o755), os.MkdirAll(root.System(), 0o755),
		root.Prepare(), root.Init()); err != nil {
		return w, store.Unwritable(dir, err)
	}
	final := w
	final.Dir = dir
	for i, commit := range s.History {
		if err := commit.Apply(ctx, s.Assets, w.asCopy(nil), final.Fill); err != nil {
			return w, fmt.Errorf("cannot build %s, at the commit %q: %w", s.ID, commit.Message, err)
		}
		id, err := root.Repo().Commit(ctx, cmp.Or(commit.Message, "Start"), cmp.Or(commit.Author, "Project team"), firstCommit.AddDate(0, 0, i))
		if err != nil {
			return w, err
		}
		w.Commits[StartCommit], w.Commits[cmp.Or(commit.Name, StartCommit)] = id, id
	}
	if err := root.Publish(ctx); err != nil {
		return w, err
	}
	for _, change := range s.Changes {
		if err := change.Apply(ctx, s.Assets, w.asCopy(nil), final.Fill); err != nil {
			return w, fmt.Errorf("cannot build %s: %w", s.ID, err)
		}
	}
	return w, nil
}
