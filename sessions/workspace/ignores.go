package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// dependencies are the folders that package managers fill.
var dependencies = []string{"node_modules", ".venv", "venv", "vendor", ".yarn", ".bundle", ".tox", "__pypackages__"}

// fate is what a copy does with an ignored folder or file.
type fate int

const (
	copied fate = iota + 1 // it is small
	opened                 // it is copied, and each thing in it is weighed in turn
	linked                 // the copy has a folder of links, so that removing that harms nothing
	leftOut
)

// ignores decides the fate of what git ignores.
type ignores struct {
	top          string
	needs        Needs
	repositories map[string]bool // those whose lists have been read
	ignored      map[string]bool
	fates        map[string]fate
	err          error
}

func newIgnores(ctx context.Context, top string, needs Needs) ignores {
	i := ignores{top: top, needs: needs, repositories: map[string]bool{}, ignored: map[string]bool{}, fates: map[string]fate{}}
	i.enter(ctx, "")
	return i
}

// enter reads a folder's list of ignored names, if it is a work tree.
func (i *ignores) enter(ctx context.Context, folder string) {
	dir := path.Join(i.top, folder)
	if i.repositories[folder] || !lstat(dir+"/.git").exists || !isRepository(dir) {
		return
	}
	i.repositories[folder] = true
	listing, err := usersRepo(dir).Git(ctx, "--work-tree="+dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		i.err = cmp.Or(i.err, fmt.Errorf("git cannot read the repository %s; `git status` there should say why: %w", dir, err))
	}
	for name := range strings.SplitSeq(listing, "\x00") {
		i.ignored[folder+strings.TrimSuffix(name, "/")] = name != ""
	}
}

func (i *ignores) sift(ctx context.Context, name string, stat fileStat) fileStat {
	if i.lends(name) {
		return fileStat{exists: true, mode: fs.ModeSymlink}
	}
	if stat.mode.IsDir() || stat.size > largeBytes {
		if _, decided := i.fates[name]; !decided {
			i.fates[name] = i.decide(name, stat)
		}
		switch fate := i.fates[name]; {
		case fate == leftOut:
			return fileStat{}
		case fate != linked && stat.mode.IsDir():
			i.enter(ctx, name+"/")
		}
	}
	return stat
}

// decide gives zero for what is not ignored.
func (i *ignores) decide(name string, stat fileStat) fate {
	base, around, full := path.Base(name), i.fates[path.Dir(name)], i.top+"/"+name
	ignored := i.ignored[name] || around != 0
	// Outside a repository nothing says what is ignored, but dependencies are known by sight.
	if stat.mode.IsDir() && (ignored || !i.repositories[""]) && (slices.Contains(dependencies, base) || lstat(full+"/pyvenv.cfg").exists) {
		return linked
	}
	switch {
	case !ignored:
		return 0
	case slices.Contains(i.needs.Folders, base):
		return opened
	case around == copied || !isLarge(full):
		return copied
	case !i.named(base):
		return leftOut
	case stat.mode.IsDir():
		return linked
	}
	return copied
}

func (i *ignores) named(base string) bool { return i.needs.Named != nil && i.needs.Named(base) }

// lends reports whether a name lies directly in a linked folder.
func (i *ignores) lends(name string) bool {
	slash := strings.LastIndexByte(name, '/')
	return slash > 0 && i.fates[name[:slash]] == linked
}

func (i *ignores) having(wanted fate) (names []string) {
	for name, fate := range i.fates {
		if fate == wanted && lstat(i.top+"/"+name).exists {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// stale reports whether some changes call for deciding again.
func (i *ignores) stale(s *survey, changes []touch) bool {
	for _, t := range changes {
		now := s.stat(t.name)
		if base := path.Base(t.name); now != t.before && (now.mode.IsDir() || now.size > largeBytes || base == ".gitignore" || base == ".git") {
			return true
		}
	}
	return len(changes) > 0 && slices.ContainsFunc(i.having(leftOut), func(name string) bool { return i.named(path.Base(name)) })
}
