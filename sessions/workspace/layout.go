package workspace

import (
	"context"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// maxSearched bounds the search of a project, which would otherwise make an overlay cost as much as a copy.
var maxSearched = 200_000

// packageFolders hold most of the names in many projects. Only the packages' own folders are searched.
var packageFolders = []string{"node_modules", "site-packages"}

// layout is what an overlay must know of a project. It comes from listing folders, with no look at their files.
type layout struct {
	top     string
	folders []string // that were searched, as "" or "a/b/"
	trees   []string // those that are work trees, outermost first
	links   []string
	partial bool   // the search reached its bound
	foreign string // a folder that the user may write to, but whose ids a namespace would lack
	stamp   uint64 // of the folders
	git     *gitState
}

func searchProject(ctx context.Context, top string) *layout {
	type pending struct {
		folder string
		depth  int // how much further to go, or negative for all the way
	}
	l, seen := &layout{top: top}, 0
	for queue := []pending{{"", -1}}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		if seen > maxSearched {
			l.partial = true
			break
		}
		at := queue[0]
		l.folders, l.stamp = append(l.folders, at.folder), l.stamp+l.examine(at.folder)
		entries := listFolder(filepath.Join(top, at.folder))
		seen += len(entries)
		for _, entry := range entries {
			switch name := at.folder + entry.Name(); {
			case entry.Name() == ".git":
				if isRepository(filepath.Join(top, at.folder)) {
					l.trees = append(l.trees, at.folder)
				}
			case entry.Type() == fs.ModeSymlink:
				l.links = append(l.links, name)
			case !entry.IsDir() || at.depth == 0:
			case at.depth < 0 && slices.Contains(packageFolders, entry.Name()):
				queue = append(queue, pending{name + "/", 1})
			default:
				queue = append(queue, pending{name + "/", at.depth - 1})
			}
		}
	}
	slices.Sort(l.trees)
	slices.Sort(l.links)
	return l
}

// listFolder does not sort, as os.ReadDir does. A folder that cannot be read is empty.
func listFolder(dir string) []fs.DirEntry {
	f, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil
	}
	defer f.Close()
	entries, _ := f.ReadDir(0)
	return entries
}

// examine notes a folder with a foreign owner, and returns a sum that changes when a name in it comes or goes.
func (l *layout) examine(folder string) uint64 {
	var s unix.Stat_t
	dir := l.top + "/" + folder
	_ = unix.Lstat(dir, &s)
	mine := ownUser == 0 || int(s.Uid) == ownUser && int(s.Gid) == ownGroup
	if !mine && l.foreign == "" && (folder == "" || unix.Access(dir, unix.W_OK) == nil) {
		l.foreign = filepath.Clean(dir)
	}
	return maphash.Comparable(stampSeed, touch{folder, fileStat{inode: s.Ino, changed: s.Ctim.Nano()}})
}

var ownUser, ownGroup = os.Geteuid(), os.Getegid()

// isCurrent reports whether a new search would find the same.
func (l *layout) isCurrent() bool {
	var stamp uint64
	for _, folder := range l.folders {
		stamp += l.examine(folder)
	}
	return stamp == l.stamp
}

// scan brings the layout up to date. Any change gives a new one. The caller holds the lock.
func (o *Original) scan(ctx context.Context) error {
	next := o.layout
	if next == nil || !next.isCurrent() {
		next = searchProject(ctx, o.Top)
	}
	git, err := o.readGit(ctx, next.trees)
	if err != nil {
		return err
	}
	if next.git != git {
		next = new(*next)
		next.git = git
	}
	o.layout = next
	return ctx.Err()
}
