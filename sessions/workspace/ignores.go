package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
)

// dependencies are the folders that package managers fill.
var dependencies = []string{"node_modules", ".venv", "venv", "vendor", ".yarn", ".bundle", ".tox", "__pypackages__"}

// fate is what a copy does with an ignored folder or file.
type fate int

const (
	copied fate = iota + 1 // it is small, or needed
	opened                 // it is copied, and each thing in it is weighed in turn
	leftOut
)

// ignores decides the fate of what git ignores.
type ignores struct {
	top          string
	needs        Needs
	home         bool            // it is the home folder, in which everything counts as ignored
	repositories map[string]bool // those whose lists have been read
	ignored      map[string]bool
	fates        map[string]fate
	err          error
}

func newIgnores(ctx context.Context, o *Original) ignores {
	i := ignores{
		top: o.Top, needs: o.needs, home: o.isHome(),
		repositories: map[string]bool{}, ignored: map[string]bool{}, fates: map[string]fate{},
	}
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
	if err != nil && (folder == "" || ctx.Err() != nil) { // an inner one is then a plain folder
		i.err = cmp.Or(i.err, fmt.Errorf("git cannot read the repository %s; `git status` there should say why: %w", dir, err))
	}
	for name := range strings.SplitSeq(listing, "\x00") {
		i.ignored[folder+strings.TrimSuffix(name, "/")] = name != ""
	}
}

func (i *ignores) sift(ctx context.Context, name string, stat fileStat) fileStat {
	if stat.mode.IsDir() || stat.size > largeBytes {
		if _, decided := i.fates[name]; !decided {
			i.fates[name] = i.decide(name, stat)
		}
		switch fate := i.fates[name]; {
		case fate == leftOut:
			return fileStat{}
		case stat.mode.IsDir():
			i.enter(ctx, name+"/")
		}
	}
	return stat
}

// decide gives zero for what is not ignored.
func (i *ignores) decide(name string, stat fileStat) fate {
	base, around, full := path.Base(name), i.fates[path.Dir(name)], i.top+"/"+name
	isDependencies := stat.mode.IsDir() && (slices.Contains(dependencies, base) || lstat(full+"/pyvenv.cfg").exists)
	switch {
	case !i.ignored[name] && around == 0 && !i.home:
		return 0
	case slices.Contains(i.needs.Folders, base):
		return opened
	case around == copied || !isLarge(full):
		return copied
	case (isDependencies || i.named(base)) && !exceeds(full, maxNames/2, maxBytes/2):
		return copied
	}
	return leftOut
}

func (i *ignores) named(base string) bool { return i.needs.Named != nil && i.needs.Named(base) }

func (i *ignores) leftOut() (names []string) {
	for name, fate := range i.fates {
		if fate == leftOut && lstat(i.top+"/"+name).exists {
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
	return len(changes) > 0 && slices.ContainsFunc(i.leftOut(), func(name string) bool { return i.named(path.Base(name)) })
}
