package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// objects holds the copy's git objects, which outlast its git folders since they are slow to copy.
func (m *mirror) objects() string { return m.root.beside("objects") }

// stores are the folders of a repository's objects. The last is that of Git LFS.
func (r repository) stores() []string {
	return append(objectFolders(r.common+"/objects"), resolve(r.common+"/lfs/objects"))
}

// syncGit gives each repository in the copy git folders and an origin of its own, unless they are still as they were made.
func (m *mirror) syncGit() error {
	git, made := m.of.git, []string{m.root.Origin()}
	for _, folder := range m.of.workTrees() {
		made = append(made, filepath.Join(m.root.Project(), folder, ".git"))
	}
	if m.git == git && m.gitStamp == stampTrees(made...).Sum && lstat(m.objects()).exists {
		return nil
	}
	for _, dir := range made {
		RemoveAll(dir)
	}
	errs, synced := []error{os.MkdirAll(m.objects(), 0o755)}, map[string]bool{}
	for i, repo := range git.repositories {
		var copies []string
		for _, store := range repo.stores() {
			copies = append(copies, filepath.Join(m.objects(), keyOf(store), "objects"))
			if !synced[store] {
				errs, synced[store] = append(errs, syncObjects(store, copies[len(copies)-1])), true
			}
		}
		errs = append(errs, m.copyRepository(i, copies[:len(copies)-1], filepath.Dir(copies[len(copies)-1])))
	}
	errs = append(errs, git.makeOrigins(m.root, func(repo repository) []string { return []string{m.commonDir(repo) + "/objects"} }))
	m.git, m.gitStamp = nil, stampTrees(made...).Sum
	if err := errors.Join(errs...); err != nil {
		return err
	}
	m.git = git
	return nil
}

// commonDir is where the copy has the git folder that a repository's work trees share.
func (m *mirror) commonDir(repo repository) string {
	for _, main := range m.of.git.repositories {
		if main.own == repo.common {
			return filepath.Join(m.root.Project(), main.folder, ".git")
		}
	}
	return filepath.Join(m.root.Origin(), "common", keyOf(repo.common)+".git")
}

// copyRepository keeps a linked work tree linked, since hooks ask git whether they are in one.
func (m *mirror) copyRepository(i int, objects []string, lfsStorage string) error {
	repos := m.of.git.repositories
	repo := repos[i]
	common, pointer := m.commonDir(repo), filepath.Join(m.root.Project(), repo.folder, ".git")
	var errs []error
	if !slices.ContainsFunc(repos[:i], func(r repository) bool { return r.common == repo.common }) {
		settings := append(carry(repo.settings, m.of.git.origin(m.root, repo)), setting{"lfs.storage", lfsStorage})
		if m.lock != nil {
			// The copied index has the original's inodes. Heeding them, git would read every file again.
			settings = append(settings, setting{"core.checkstat", "minimal"}, setting{"core.trustctime", "false"})
		}
		errs = append(errs, initGitDir(common, false, settings), borrowObjects(common+"/objects", objects...))
		for _, part := range gitParts(repo.common, repo.common) {
			errs = append(errs, part.copy(common))
		}
	}
	if repo.own == repo.common {
		return errors.Join(errs...)
	}
	own := filepath.Join(common, "worktrees", filepath.Base(repo.own))
	for _, part := range gitParts(repo.own, repo.common) {
		if part.dir == repo.own {
			errs = append(errs, part.copy(own))
		}
	}
	for file, text := range map[string]string{pointer: "gitdir: " + own, own + "/gitdir": pointer, own + "/commondir": "../.."} {
		errs = append(errs, WriteFile(file, []byte(text+"\n"), 0o644))
	}
	return errors.Join(errs...)
}
