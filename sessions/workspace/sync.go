package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// sync compares each name that may differ, on either side. It trusts no record but the time
// of the last sync, so a kill at any moment, or another hooklab's turn, leaves nothing to repair.
func (m *mirror) sync(ctx context.Context) error {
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
			m.forget()
			return err
		}
	}
	if err := m.syncGit(); err != nil {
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
func (m *mirror) stale() (names []string) {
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
func (m *mirror) unlock(name string, stat fileStat) fileStat {
	if stat.mode.IsDir() && stat.mode&0o700 != 0o700 {
		_ = os.Chmod(filepath.Join(m.copy.dir, name), 0o700)
	}
	return stat
}

// current reports whether a name in the copy is as it should be.
func (m *mirror) current(name string) bool {
	want, have := m.of.survey.stat(name), m.copy.stat(name)
	switch {
	case want.mode.IsDir():
		return have.mode == want.mode|0o700
	case want.isLink():
		target, _ := m.of.lead(name)
		found, _ := os.Readlink(filepath.Join(m.copy.dir, name))
		return have.isLink() && found == target
	case want.isFile():
		if text, changed := m.redirected(name); changed {
			found, _ := os.ReadFile(filepath.Join(m.copy.dir, name))
			return have.mode == want.mode && string(found) == text
		}
		untouched := want.changed+clockTick < have.changed && have.changed <= m.synced
		return untouched && have.mode == want.mode && have.size == want.size && have.modified == want.modified
	}
	return want == have
}

// put copies one name. What has vanished, or cannot be read, is left out.
func (m *mirror) put(name string) error {
	from, to := filepath.Join(m.of.Top, name), filepath.Join(m.copy.dir, name)
	switch want := m.of.survey.stat(name); {
	case want.mode.IsDir():
		return errors.Join(os.MkdirAll(to, 0o700), os.Chmod(to, want.mode.Perm()|0o700))
	case want.isLink():
		target, _ := m.of.lead(name)
		return os.Symlink(target, to)
	case want.isFile():
		if text, changed := m.redirected(name); changed {
			return WriteFile(to, []byte(text), want.mode)
		}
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

// redirected is a file that a package manager wrote, with the copy's path in place of the original's.
// Only ignored files are changed, so that git shows nothing of it.
func (m *mirror) redirected(name string) (text string, changed bool) {
	const largest = 64 << 10
	if !strings.Contains(name, "bin/") && !strings.Contains(name, "site-packages/") || !installed.MatchString(name) {
		return "", false
	}
	if m.of.survey.stat(name).size > largest || m.of.ignores.repositories[""] && m.of.ignores.fates[path.Dir(name)] == 0 {
		return "", false
	}
	before, _ := Files{}.Read(filepath.Join(m.of.Top, name))
	if strings.ContainsRune(before, 0) {
		return "", false
	}
	text = m.redirect().text(before)
	return text, text != before
}
