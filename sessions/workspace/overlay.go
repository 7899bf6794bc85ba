package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"hooklab/sessions/proc"
	"hooklab/sessions/proc/supervisor"
)

// overlay covers a project at its own path, for the processes of one namespace. Every path
// stays true, and what they write lands in a scratch folder.
type overlay struct {
	root    Root
	layout  *layout
	project string // from the top
	name    string // as given to Take
	covered []supervisor.Overlay
	group   *proc.Group
	files   Files
	used    bool
}

// mountOverlay returns a refusal if this machine or this project cannot have one. The caller holds the lock.
func (o *Original) mountOverlay(name string) (_ *overlay, refusal, err error) {
	if o.layout.foreign != "" {
		return nil, fmt.Errorf("%s belongs to another user or group", o.layout.foreign), nil
	}
	dir, err := TempDir()
	if err != nil {
		return nil, nil, err
	}
	v := &overlay{layout: o.layout, name: name}
	v.root = Root{Dir: dir, Name: name, overlay: v}
	v.project, _ = Within(o.Top, o.project)
	if refusal, err = v.plan(); refusal == nil && err == nil {
		if v.group, v.files.root, refusal = proc.Mount(v.covered); refusal == nil {
			err = v.divertGit()
		}
	}
	if refusal != nil || err != nil {
		v.close()
		return nil, refusal, err
	}
	return v, nil, nil
}

// plan picks the folders to cover, the project first, and makes their layers.
func (v *overlay) plan() (refusal, err error) {
	top := v.layout.top
	dirs := []string{top}
	for _, repo := range v.layout.git.repositories {
		dirs = append(dirs, repo.folders()...)
		// A remote on this machine can be spelt in more ways than git's settings can divert.
		dirs = append(dirs, slices.DeleteFunc(repo.localRemotes(), func(remote string) bool { return Contains(remote, top) })...)
	}
	for i, dir := range dirs {
		within := func(other string) bool { return other != dir && Contains(other, dir) }
		switch {
		case slices.Index(dirs, dir) < i, i > 0 && slices.ContainsFunc(dirs, within):
			continue
		case i > 0 && Contains(dir, top):
			return errors.New("the project lies inside its own git folder"), nil
		case Contains(dir, v.root.Dir):
			return fmt.Errorf("the temporary folder lies in %s", dir), nil
		}
		layer := filepath.Join(v.root.beside("layers"), fmt.Sprint(i))
		o := supervisor.Overlay{Dir: dir, Upper: layer + "/upper", Work: layer + "/work"}
		if i == 0 && v.name != "" {
			o.AlsoAt = v.top()
			err = os.Mkdir(o.AlsoAt, 0o755)
		}
		if err := errors.Join(err, os.MkdirAll(o.Work, 0o700), makeLike(o.Upper, dir)); err != nil {
			return nil, err
		}
		v.covered = append(v.covered, o)
	}
	return nil, nil
}

// makeLike makes a folder with the mode and owner of another, since an overlay's top shows those of its upper layer.
func makeLike(dir, model string) error {
	var s unix.Stat_t
	if err := errors.Join(unix.Stat(model, &s), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	_ = os.Chown(dir, int(s.Uid), int(s.Gid)) // only root can, and only root needs to
	return os.Chmod(dir, fs.FileMode(s.Mode).Perm())
}

// top is where the session finds the work tree.
func (v *overlay) top() string {
	if v.name != "" {
		return filepath.Join(v.root.Dir, v.name)
	}
	return v.layout.top
}

// divertGit gives each repository the settings that a copy would have, and an origin of its own.
func (v *overlay) divertGit() error {
	git := v.layout.git
	errs := []error{git.makeOrigins(v.root, func(repo repository) []string { return []string{repo.common + "/objects"} })}
	done := map[string]bool{}
	for _, repo := range git.repositories {
		if repo.folder == "" && !Contains(repo.tree, repo.own) { // a relative pointer would miss from another path
			errs = append(errs, v.replace(repo.tree+"/.git", "gitdir: "+repo.own+"\n"))
		}
		if done[repo.common] {
			continue
		}
		done[repo.common] = true
		errs = append(errs,
			v.replace(repo.common+"/config", formatSettings(gitConfig(false, carry(repo.settings, git.origin(v.root, repo))))),
			v.files.RemoveAll(repo.common+"/hooks"), v.unlinkFiles(repo), v.forgetOtherTrees(repo))
	}
	return errors.Join(errs...)
}

// replace writes a file in place of whatever is there, which may be a link that leads out.
func (v *overlay) replace(path, content string) error {
	return errors.Join(v.files.RemoveAll(path), v.files.Write(path, content))
}

// unlinkFiles puts real files where a git folder has links to files elsewhere, such as packed-refs.
func (v *overlay) unlinkFiles(repo repository) (err error) {
	for _, link := range repo.links() {
		if base := filepath.Base(link); base == "config" || base == "HEAD" {
			continue
		}
		if content, readErr := os.ReadFile(link); readErr == nil {
			err = errors.Join(err, v.replace(link, string(content)))
		}
	}
	return err
}

// forgetOtherTrees hides the work trees that the overlay does not cover, or `git worktree remove` would delete them.
func (v *overlay) forgetOtherTrees(repo repository) (err error) {
	for _, entry := range listFolder(repo.common + "/worktrees") {
		own := filepath.Join(repo.common, "worktrees", entry.Name())
		if !slices.ContainsFunc(v.layout.git.repositories, func(r repository) bool { return r.own == own }) {
			err = errors.Join(err, v.files.RemoveAll(own))
		}
	}
	return err
}

// isUnused reports whether the overlay was made ahead, and the project is still as it was then.
func (v *overlay) isUnused(now *layout, name string) bool {
	return v != nil && !v.used && v.layout == now && v.name == name
}

func (v *overlay) site() Site {
	v.used = true
	site := isolatedSite(filepath.Join(v.top(), v.project), v.root)
	site.Files, site.overlay = v.files, v
	site.Moved = Move{From: v.layout.top, To: v.top()}
	return site
}

// isolatedSite is a project with the user's own home and environment, whose git knows only the root's origins.
func isolatedSite(project string, root Root) Site {
	site := InPlace(project)
	site.Origin = root.Origin()
	site.Env = site.Env.With(
		"GIT_CEILING_DIRECTORIES", root.ceiling(), "GIT_CONFIG_NOSYSTEM", "1", "GIT_CONFIG_GLOBAL", globalConfig(root))
	return site
}

// markReplacements is the sift of an upper layer. A folder that was removed and made again hides the project's.
func (v *overlay) markReplacements(name string, stat fileStat) fileStat {
	if stat.mode.IsDir() {
		value := make([]byte, 1)
		_, _ = unix.Getxattr(v.covered[0].Upper+"/"+name, "user.overlay.opaque", value)
		stat.replaces = value[0] == 'y'
	}
	return stat
}

// lower is what the project itself has under a name. A name behind a link is another's.
func (v *overlay) lower(name string) fileStat {
	path := filepath.Join(v.layout.top, name)
	if stat := lstat(path); stat.exists && (!strings.Contains(name, "/") || resolve(filepath.Dir(path)) == filepath.Dir(path)) {
		return stat
	}
	return fileStat{}
}

func (v *overlay) close() {
	if v == nil {
		return
	}
	if v.group != nil {
		v.group.Close()
	}
	v.root.Remove()
}
