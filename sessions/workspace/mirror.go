package workspace

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Mirror is a copy of an original that can be brought up to date, which undoes whatever was done in it.
// A large project's is kept on disk, and hooklabs take turns with it. A mirror is for one goroutine at a time.
type Mirror struct {
	of   *Original
	root Root
	lock *flock.Flock // nil unless it is kept on disk

	copy     *survey
	seen     int   // how much of the original's journal
	synced   int64 // when, by the file system's clock
	gitStamp uint64
}

// Mirror makes no folder until the first Take.
func (o *Original) Mirror() *Mirror { return &Mirror{of: o} }

// Take waits for its turn, and makes the copy equal to the original. The name, if
// not empty, replaces that of the copy's folder. Unless it fails, call Release afterwards.
func (m *Mirror) Take(ctx context.Context, name string) (err error) {
	if name != "" && (!filepath.IsLocal(name) || name == "." || strings.Contains(name, "/")) {
		return fmt.Errorf("%q should be the plain name of a folder", name)
	}
	if err := m.claim(ctx); err != nil {
		return err
	}
	m.of.mu.Lock()
	defer m.of.mu.Unlock()
	m.root.Name = cmp.Or(name, filepath.Base(m.of.Top))
	if err := m.sync(ctx); err != nil {
		m.Release()
		return err
	}
	return nil
}

// claim finds the mirror's folder, and locks it if it is shared.
func (m *Mirror) claim(ctx context.Context) (err error) {
	o := m.of
	if m.root.Dir == "" {
		if _, err := o.Gaps(ctx); err != nil {
			return err
		}
		// A cache that cannot be written costs only time.
		if o.large() && o.cache != "" && os.MkdirAll(o.cache, 0o700) == nil {
			sum := sha256.Sum256([]byte(o.Top))
			m.root.Dir = filepath.Join(o.cache, fmt.Sprintf("%x", sum[:8]))
			m.lock = flock.New(m.root.Dir + ".lock")
		} else if m.root.Dir, err = TempDir(); err != nil {
			return err
		}
	}
	if m.lock != nil {
		_, err = m.lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	return err
}

func (o *Original) large() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.survey.names > largeNames || o.survey.bytes > largeBytes
}

// place leaves in the root only the origin and a folder for the work tree.
func (m *Mirror) place() error {
	if err := os.MkdirAll(m.root.Dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(m.root.Dir)
	if project := m.root.Project(); !lstat(project).mode.IsDir() {
		RemoveAll(project)
	}
	for _, entry := range entries {
		switch path := filepath.Join(m.root.Dir, entry.Name()); {
		case path == m.root.Project() || path == m.root.Origin() && entry.IsDir():
		case entry.IsDir() && os.Rename(path, m.root.Project()) == nil: // the work tree, under its last name
		default:
			RemoveAll(path)
		}
	}
	return errors.Join(err, os.MkdirAll(m.root.Project(), 0o755), os.Chmod(m.root.Project(), 0o755))
}

// Root is the copy, with the whole work tree as its project.
func (m *Mirror) Root() Root { return m.root }

// Site is the project in the copy, with the user's own home and environment.
func (m *Mirror) Site() Site {
	rel, _ := Within(m.of.Top, m.of.project)
	site := InPlace(filepath.Join(m.root.Project(), rel))
	site.Origin, site.mirror = m.root.Origin(), m
	site.Env = site.Env.With("GIT_CEILING_DIRECTORIES", m.root.Dir, "GIT_CONFIG_NOSYSTEM", "1", "GIT_CONFIG_GLOBAL", m.globalConfig())
	if len(m.of.having(linked)) > 0 {
		site.Env = site.Env.With("PYTHONDONTWRITEBYTECODE", "1") // or importing a package would write to the original
	}
	return site
}

func (o *Original) having(wanted fate) []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.ignores.having(wanted)
}

// Release gives others their turn.
func (m *Mirror) Release() {
	if m.lock != nil {
		_ = m.lock.Unlock()
	}
}

// Close removes the copy, unless it is one that is kept on disk.
func (m *Mirror) Close() {
	if m.copy != nil {
		m.copy.watch.close()
	}
	if m.lock == nil && m.root.Dir != "" {
		m.root.Remove()
	}
}

// RemoveMirrors deletes the mirrors in a cache, and counts them. It passes over those that are in use.
func RemoveMirrors(cache string) (removed, busy int) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() }) {
		dir := filepath.Join(cache, entry.Name())
		lock := flock.New(dir + ".lock") // it stays, since another hooklab may be waiting on it
		if locked, _ := lock.TryLock(); !locked {
			busy++
			continue
		}
		RemoveAll(dir)
		removed++
		_ = lock.Unlock()
	}
	return removed, busy
}
