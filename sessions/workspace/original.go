package workspace

import (
	"context"
	"fmt"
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
	// Named reports whether the hooks name a folder. A large one is then linked, rather than left out.
	Named func(base string) bool
}

// Original is a user's own project, as the source of copies. It is only ever read.
type Original struct {
	// Top is what is copied: the project, or the work tree that it is a subfolder of.
	Top     string
	project string
	cache   string
	needs   Needs

	mu      sync.Mutex
	survey  *survey
	ignores ignores
	links   map[string]bool
}

// NewOriginal reads nothing yet. If the project proves large, its mirror is kept in the folder cache.
func NewOriginal(project, cache string, needs Needs) *Original {
	if cache != "" {
		cache = resolve(cache)
	}
	return &Original{project: resolve(project), cache: cache, needs: needs, links: map[string]bool{}}
}

// findTop passes over a repository that merely lies around the project: a home folder's, or one that ignores it.
func findTop(ctx context.Context, project string) string {
	top := Top(project)
	if home, _ := os.UserHomeDir(); top == project || top == resolve(home) || !isRepository(top) {
		return project
	}
	rel, _ := Within(top, project)
	if _, err := usersRepo(top).Git(ctx, "check-ignore", "--quiet", "./"+rel); err == nil {
		return project
	}
	return top
}

// update brings the survey up to date. The caller holds the lock.
func (o *Original) update(ctx context.Context) error {
	if !lstat(o.project).mode.IsDir() {
		return fmt.Errorf("the folder %s has gone", o.project)
	}
	sift := func(name string, stat fileStat) fileStat { return o.sift(ctx, name, stat) }
	if o.survey == nil {
		o.Top = findTop(ctx, o.project)
		o.survey, o.ignores = &survey{dir: o.Top, sift: sift}, newIgnores(ctx, o.Top, o.needs)
		o.survey.start(exceeds(o.Top, watchedNames))
	} else {
		seen := len(o.survey.journal)
		o.survey.sift = sift
		if o.survey.update(); o.ignores.err != nil || o.ignores.stale(o.survey, o.survey.journal[seen:]) {
			o.ignores = newIgnores(ctx, o.Top, o.needs)
			o.survey.walk()
		}
	}
	if o.survey.names > maxNames || o.survey.bytes > maxBytes {
		return fmt.Errorf("it is over the limit of %d files or %d GiB; give --dir a smaller folder, or use --in-place", maxNames, maxBytes>>30)
	}
	return o.ignores.err
}

// sift says what a name is to be in a copy.
func (o *Original) sift(ctx context.Context, name string, stat fileStat) fileStat {
	full := o.Top + "/" + name
	switch {
	case o.survey.names > maxNames && !o.survey.stat(name).exists:
		return fileStat{}
	case stat == opaque && (path.Base(name) != ".git" || !isRepository(path.Dir(full))):
		return fileStat{}
	case stat.mode.IsDir() && (full == o.cache || isScratch(full)):
		return fileStat{} // or the copy would hold itself
	case stat.isLink():
		o.links[name] = true
	}
	return o.ignores.sift(ctx, name, stat)
}

// lead is what a link of the original's points to in a copy, and whether that lies outside the copy.
func (o *Original) lead(name string) (target string, elsewhere bool) {
	if o.ignores.lends(name) {
		return filepath.Join(o.Top, name), false
	}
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

// Gaps are the ways in which a copy is not whole, or not apart from everything else. Names are paths from Top.
type Gaps struct {
	Top     string
	Links   []Link   // that lead out of the project
	Linked  []string // ignored folders whose contents are the original's
	LeftOut []string // ignored, and too large to copy
}

// Link is a symbolic link.
type Link struct{ Name, Target string }

// Gaps looks at the project as it is now. It starts nothing that the project or its git config names.
func (o *Original) Gaps(ctx context.Context) (Gaps, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.update(ctx); err != nil {
		return Gaps{}, err
	}
	gaps := Gaps{Top: o.Top, Linked: o.ignores.having(linked), LeftOut: o.ignores.having(leftOut)}
	for _, name := range slices.Sorted(maps.Keys(o.links)) {
		if target, elsewhere := o.lead(name); elsewhere && o.survey.stat(name).isLink() {
			gaps.Links = append(gaps.Links, Link{name, target})
		}
	}
	return gaps, nil
}

// repositories are the work trees in the project, as "" or "a/b/", outermost first.
func (o *Original) repositories() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.ignores.repositories)), func(folder string) bool {
		return o.survey.stat(folder+".git") != opaque
	})
}

func isScratch(dir string) bool {
	return strings.HasPrefix(filepath.Base(dir), "hooklab-") && filepath.Dir(dir) == resolve(os.TempDir())
}
