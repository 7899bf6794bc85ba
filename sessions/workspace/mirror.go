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
	"time"

	"github.com/gofrs/flock"
)

// mirror is a copy of an original that can be brought up to date, which undoes whatever was done in it.
// A large project's is kept on disk, and hooklabs take turns with it.
type mirror struct {
	of   *Original
	root Root
	lock *flock.Flock // nil unless it is kept on disk

	copy     *survey
	seen     int   // how much of the original's journal
	synced   int64 // when, by the file system's clock
	git      *gitState
	gitStamp uint64 // of the copy's git folders, as they were made from it
}

// take waits for its turn, and makes the copy equal to the original.
func (m *mirror) take(ctx context.Context, name string) (err error) {
	if err := m.claim(ctx); err != nil {
		return err
	}
	m.of.mu.Lock()
	defer m.of.mu.Unlock()
	if name = cmp.Or(name, filepath.Base(m.of.Top)); name != m.root.Name {
		m.root.Name = name
		m.forget() // some files hold the copy's path
	}
	if err := m.sync(ctx); err != nil {
		m.release()
		return err
	}
	return nil
}

// forget has the next sync compare everything.
func (m *mirror) forget() {
	if m.copy != nil {
		m.copy.watch.close()
	}
	m.copy, m.git = nil, nil
}

// claim finds the mirror's folder, and locks it if it is shared.
func (m *mirror) claim(ctx context.Context) (err error) {
	o := m.of
	if m.root.Dir == "" {
		if _, err := o.Gaps(ctx); err != nil {
			return err
		}
		// A cache that cannot be written costs only time.
		if o.large() && o.cache != "" && os.MkdirAll(o.cache, 0o700) == nil && checkRunnable(o.cache) == nil {
			m.root.Dir = filepath.Join(o.cache, keyOf(o.Top))
			m.lock = flock.New(m.root.Dir + ".lock")
		} else if m.root.Dir, err = TempDir(); err != nil {
			return err
		}
	}
	if m.lock == nil {
		return checkRunnable(m.root.Dir)
	}
	_, err = m.lock.TryLockContext(ctx, 10*time.Millisecond)
	return err
}

func (o *Original) large() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	hasLargeHistory := func(r repository) bool { return slices.ContainsFunc(r.stores(), isLarge) }
	return o.survey.names > largeNames || o.survey.bytes > largeBytes || slices.ContainsFunc(o.git.repositories, hasLargeHistory)
}

// place leaves in the root only the origin, the objects, a folder for the work tree and a link to it.
func (m *mirror) place() error {
	if err := os.MkdirAll(m.root.Dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(m.root.Dir)
	if project := m.root.Project(); !lstat(project).mode.IsDir() {
		RemoveAll(project)
	}
	for _, entry := range entries {
		switch path := filepath.Join(m.root.Dir, entry.Name()); {
		case path == m.root.Project() || (path == m.root.Origin() || path == m.objects()) && entry.IsDir():
		case entry.IsDir() && os.Rename(path, m.root.Project()) == nil: // the work tree, under its last name
		default:
			RemoveAll(path)
		}
	}
	return errors.Join(err, os.MkdirAll(m.root.Project(), 0o755), os.Chmod(m.root.Project(), 0o755),
		os.Symlink(m.root.Name, m.root.beside("project")))
}

func (m *mirror) site() Site {
	m.of.mu.Lock()
	defer m.of.mu.Unlock()
	rel, _ := Within(m.of.Top, m.of.project)
	site := isolatedSite(filepath.Join(m.root.Project(), rel), m.root)
	site.mirror, site.Files.redirect = m, m.redirect()
	site.Moved = Move{From: m.of.Top, To: m.root.Project()}
	if len(m.of.outsideInstalls()) > 0 {
		site.Env = site.Env.With("PYTHONDONTWRITEBYTECODE", "1") // or importing the project would write to the original
	}
	return site
}

func (m *mirror) redirect() redirect { return m.of.redirect(m.root) }

// release gives others their turn.
func (m *mirror) release() {
	if m.lock != nil {
		_ = m.lock.Unlock()
	}
}

// close removes the copy, unless it is one that is kept on disk.
func (m *mirror) close() {
	m.forget()
	if m.lock == nil && m.root.Dir != "" {
		m.root.Remove()
	}
}

// keyOf names the folder that stands for a path.
func keyOf(path string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(path))) }

// RemoveMirrors deletes the mirrors in a cache, and counts them. It passes over those that are in use.
func RemoveMirrors(cache string) (removed, busy int) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		dir := filepath.Join(cache, entry.Name())
		if !entry.IsDir() || !lstat(dir+".lock").exists {
			continue // hooklab did not make it
		}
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
