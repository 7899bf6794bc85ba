package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// sync compares each name that may differ, on either side. It trusts no record but the time
// of the last sync, so a kill at any moment, or another hooklab's turn, leaves nothing to repair.
func (m *Mirror) sync(ctx context.Context) error {
	if err := errors.Join(m.of.update(ctx), m.place()); err != nil {
		return err
	}
	if m.lock != nil {
		m.synced = lstat(m.lock.Path()).modified
	}
	names := m.stale()
	for _, name := range slices.Backward(names) {
		// Inner names go first, while the folders above them are still folders and not links.
		if have := m.copy.stat(name); have.exists && (!have.mode.IsDir() || !m.of.survey.stat(name).mode.IsDir()) {
			RemoveAll(filepath.Join(m.copy.dir, name))
		}
	}
	for _, name := range names {
		if err := errors.Join(ctx.Err(), m.put(name)); err != nil {
			m.copy.watch.close()
			m.copy = nil
			return err
		}
	}
	if err := m.syncGit(ctx); err != nil {
		return err
	}
	m.copy.update()
	m.copy.journal, m.seen = nil, len(m.of.survey.journal)
	clock := m.root.Dir
	if m.lock != nil {
		clock = m.lock.Path()
	}
	var now unix.Stat_t
	err := errors.Join(unix.Utimes(clock, nil), unix.Stat(clock, &now))
	m.synced = now.Mtim.Nano()
	return err
}

// stale lists the names that differ, outermost first.
func (m *Mirror) stale() (names []string) {
	source, first := m.of.survey, m.copy == nil
	if first {
		m.copy = &survey{dir: m.root.Project(), sift: m.unlock}
		m.copy.start(m.lock != nil || source.names > watchedNames)
		for _, s := range []*survey{source, m.copy} {
			for name := range s.all {
				names = append(names, name)
			}
		}
	} else {
		m.copy.dir, m.copy.sift = m.root.Project(), m.unlock
		m.copy.update()
		names = append(touched(source.journal[m.seen:]), touched(m.copy.journal)...)
	}
	m.copy.sift = nil
	names = slices.DeleteFunc(names, m.current)
	slices.Sort(names)
	return slices.Compact(names)
}

// unlock opens up a folder that the last run closed, so that it can be read and changed.
func (m *Mirror) unlock(name string, stat fileStat) fileStat {
	if stat.mode.IsDir() && stat.mode&0o700 != 0o700 {
		_ = os.Chmod(filepath.Join(m.copy.dir, name), 0o700)
	}
	return stat
}

// current reports whether a name in the copy is as it should be.
func (m *Mirror) current(name string) bool {
	want, have := m.of.survey.stat(name), m.copy.stat(name)
	switch {
	case want.mode.IsDir():
		return have.mode == want.mode|0o700
	case want.isLink():
		target, _ := m.of.lead(name)
		found, _ := os.Readlink(filepath.Join(m.copy.dir, name))
		return have.isLink() && found == target
	case want.isFile():
		untouched := want.changed+clockTick < have.changed && have.changed <= m.synced
		return untouched && have.mode == want.mode && have.size == want.size && have.modified == want.modified
	}
	return want == have
}

// put copies one name. What has vanished, or cannot be read, is left out.
func (m *Mirror) put(name string) error {
	from, to := filepath.Join(m.of.Top, name), filepath.Join(m.copy.dir, name)
	switch want := m.of.survey.stat(name); {
	case want.mode.IsDir():
		return errors.Join(os.MkdirAll(to, 0o700), os.Chmod(to, want.mode.Perm()|0o700))
	case want.isLink():
		target, _ := m.of.lead(name)
		return os.Symlink(target, to)
	case want.isFile():
		info, err := os.Lstat(from)
		if err == nil {
			err = copyFile(from, to, info)
		}
		if failure, ok := errors.AsType[*fs.PathError](err); !ok || failure.Path != from {
			return err
		}
	}
	return nil
}
