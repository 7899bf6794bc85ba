package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// The most that is copied of a user's project.
const maxNames, maxBytes = 500_000, 16 << 30

// Needs says which of a project's ignored folders matter.
type Needs struct {
	// Folders are the base names of those that are copied whatever their size, such as an agent's own.
	Folders []string
	// Named reports whether the hooks name a folder. A large one is then copied, rather than left out.
	Named func(base string) bool
}

// Original is a user's own project, as the source of views. It is only ever read.
type Original struct {
	// Top is what is isolated: the project, or the work tree that it is a subfolder of.
	Top     string
	project string
	cache   string
	needs   Needs

	mu      sync.Mutex
	git     *gitState
	mounts  bool   // an overlay has worked
	whyCopy string // if none can be had
	gaveUp  bool   // see GiveUpOverlay

	layout *layout // for overlays; the rest is for copies

	survey    *survey
	ignores   ignores
	links     map[string]bool
	leadsBack map[string]bool // for the links to folders outside
	installs  []string
}

// NewOriginal reads nothing yet. If the project proves large, its mirror is kept in the folder cache.
func NewOriginal(project, cache string, needs Needs) *Original {
	if cache != "" {
		cache = resolve(cache)
	}
	return &Original{project: resolve(project), cache: cache, needs: needs, links: map[string]bool{}, leadsBack: map[string]bool{}}
}

// findTop passes over a repository that merely lies around the project: a home folder's, or one that ignores it.
func (o *Original) findTop(ctx context.Context) error {
	if !lstat(o.project).mode.IsDir() {
		return fmt.Errorf("the folder %s has gone", o.project)
	}
	if err := CheckGit(ctx); err != nil || o.Top != "" {
		return err
	}
	top := Top(o.project)
	o.Top = o.project
	if top == o.project || top == resolve(os.Getenv("HOME")) || !isRepository(top) {
		return nil
	}
	rel, _ := Within(top, o.project)
	if _, err := usersRepo(top).Git(ctx, "check-ignore", "--quiet", "./"+rel); err != nil {
		o.Top = top
	}
	return nil
}

// isHome reports whether the project is the home folder or lies around it, as when someone has only hooks of their own.
func (o *Original) isHome() bool {
	home := os.Getenv("HOME")
	return home != "" && Contains(o.Top, home)
}

// redirect leads into a copy. Paths in the home folder are left to lead to the user's programs.
func (o *Original) redirect(root Root) redirect {
	if o.isHome() {
		return redirect{}
	}
	r := redirect{from: o.Top, to: root.Project(), link: root.beside("project"), home: os.Getenv("HOME")}
	r.own = [2]string{root.Dir, root.Dir}
	if temporary := resolve(os.TempDir()); temporary != o.Top && Contains(o.Top, temporary) {
		r.own[1] = temporary
	}
	return r
}

// update brings the survey up to date. The caller holds the lock.
func (o *Original) update(ctx context.Context) error {
	home := o.isHome()
	sift := func(name string, stat fileStat) fileStat {
		if first, _, _ := strings.Cut(name, "/"); home && !slices.Contains(o.needs.Folders, first) {
			return fileStat{}
		}
		return o.sift(ctx, name, stat)
	}
	if o.survey == nil {
		o.survey, o.ignores = &survey{dir: o.Top, sift: sift}, newIgnores(ctx, o)
		o.survey.start(worthWatching(o.Top))
	} else {
		seen := len(o.survey.journal)
		o.survey.sift = sift
		if o.survey.update(); o.ignores.err != nil || o.ignores.stale(o.survey, o.survey.journal[seen:]) {
			o.ignores = newIgnores(ctx, o)
			o.survey.walk()
		}
	}
	if o.survey.names > maxNames || o.survey.bytes > maxBytes {
		return fmt.Errorf("it is over the limit of %d files or %d GiB; give --dir a smaller folder, or use --in-place", maxNames, maxBytes>>30)
	}
	maps.DeleteFunc(o.links, func(name string, _ bool) bool { return !o.survey.stat(name).isLink() })
	_, err := o.readGit(ctx, o.workTrees())
	return cmp.Or(o.ignores.err, err)
}

// sift says what a name is to be in a copy.
func (o *Original) sift(ctx context.Context, name string, stat fileStat) fileStat {
	full := o.Top + "/" + name
	switch {
	case o.survey.names > maxNames && !o.survey.stat(name).exists:
		return fileStat{}
	case stat == special && (path.Base(name) != ".git" || !isRepository(path.Dir(full))):
		return fileStat{}
	case stat.mode.IsDir() && (full == o.cache || isScratch(full)):
		return fileStat{} // or the copy would hold itself
	case stat.isLink():
		if target, elsewhere := o.lead(name); elsewhere {
			if o.leadsBack[name] = o.isReachedFrom(resolve(target)); o.leadsBack[name] {
				return fileStat{}
			}
			o.links[name] = true
		}
	}
	return o.ignores.sift(ctx, name, stat)
}

// isReachedFrom reports whether a folder outside holds the project, or has a link to it near its top.
func (o *Original) isReachedFrom(dir string) bool {
	queue := []string{dir}
	for seen := 0; len(queue) > 0 && seen < largeNames; queue = queue[1:] {
		if Contains(queue[0], o.Top) || Contains(o.Top, queue[0]) {
			return true
		}
		for _, entry := range listFolder(queue[0]) {
			if seen++; entry.IsDir() || entry.Type() == fs.ModeSymlink {
				queue = append(queue, filepath.Join(queue[0], entry.Name()))
			}
		}
	}
	return false
}

// lead is what a link of the original's points to in a copy, and whether that lies outside the copy.
func (o *Original) lead(name string) (target string, elsewhere bool) {
	target, _ = os.Readlink(filepath.Join(o.Top, name))
	if !filepath.IsAbs(target) && filepath.IsLocal(filepath.Join(path.Dir(name), target)) {
		return target, false
	}
	from := filepath.Join(o.Top, path.Dir(name))
	target = Abs(from, target)
	for _, spelling := range []string{target, resolve(target)} {
		if _, inside := Within(o.Top, spelling); inside {
			target, _ = filepath.Rel(from, spelling)
			return target, false
		}
	}
	return target, true
}

// workTrees are those in the survey, as "" or "a/b/", outermost first.
func (o *Original) workTrees() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.ignores.repositories)), func(folder string) bool {
		return o.survey.stat(folder+".git") != special
	})
}
