package workspace

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is how close two writes can be and share a timestamp.
const clockTick = int64(20 * time.Millisecond)

// fileStat is what stat says of a name. A folder has only its mode, since what it holds is listed apart.
type fileStat struct {
	exists   bool
	mode     fs.FileMode
	size     int64
	inode    uint64
	modified int64
	changed  int64 // ctime, which a chmod moves too and no program can set back
	replaces bool  // it is a folder in an overlay's upper layer that hides the project's
}

// special stands for what is neither copied as it is nor compared: a .git, a socket or a pipe.
var special = fileStat{exists: true, mode: fs.ModeIrregular}

func lstat(name string) fileStat {
	var s unix.Stat_t
	if unix.Lstat(name, &s) != nil {
		return fileStat{}
	}
	stat := fileStat{
		exists: true, mode: fs.FileMode(s.Mode) & fs.ModePerm, size: s.Size, inode: s.Ino,
		modified: s.Mtim.Nano(), changed: s.Ctim.Nano(),
	}
	switch s.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFLNK:
		stat.mode |= fs.ModeSymlink
	case unix.S_IFDIR:
		return fileStat{exists: true, mode: stat.mode | fs.ModeDir}
	default:
		return special
	}
	return stat
}

func (s fileStat) isLink() bool { return s.mode&fs.ModeSymlink != 0 }

// isFile is true of links too.
func (s fileStat) isFile() bool { return s.exists && s.mode&(fs.ModeDir|fs.ModeIrregular) == 0 }

// touch says that a name may have changed, and what it was before.
type touch struct {
	name   string
	before fileStat
}

// survey knows every name under a folder, and keeps a journal of those that change.
// Where the system reports changes, an update costs time only for them; elsewhere it walks the tree.
type survey struct {
	dir string
	// alsoAt, if set, is a second path through which its files are written, and at which they are watched too.
	alsoAt string
	// sift, if set, may alter what is known of a name, or hide it.
	sift func(name string, stat fileStat) fileStat

	folders map[string]map[string]fileStat // by "" or "a/b/", and then by base name
	journal []touch
	names   int
	bytes   int64
	looked  int64
	watch   *watch
	watched bool // a watch has been asked for
}

// start takes the first look, which is not journalled.
func (s *survey) start(watched bool) {
	s.folders = map[string]map[string]fileStat{}
	if s.watched = watched; watched {
		s.watch = newWatch(s.dir)
	}
	s.walk()
}

func (s *survey) update() {
	names, complete := s.watch.drain(s.dir)
	if !s.watched && s.names > watchedNames {
		s.watch, s.watched = newWatch(s.dir), true
	}
	if !complete {
		s.walk()
		return
	}
	s.looked = time.Now().UnixNano()
	slices.Sort(names) // folders before what they hold
	for _, name := range slices.Compact(names) {
		if folder, base := path.Split(name); s.folders[folder] != nil {
			s.look(folder, base, true)
		}
	}
}

func (s *survey) walk() {
	began := time.Now().UnixNano()
	s.scan("")
	s.looked = began
}

func (s *survey) scan(folder string) {
	s.watch.add(s.dir, folder)
	if s.alsoAt != "" {
		s.watch.add(s.alsoAt, folder)
	}
	var present []string
	if dir, err := os.Open(s.dir + "/" + folder); err == nil {
		present, _ = dir.Readdirnames(0)
		_ = dir.Close()
	}
	if s.folders[folder] == nil {
		s.folders[folder] = make(map[string]fileStat, len(present))
	}
	slices.Sort(present)
	for base := range s.folders[folder] {
		if _, found := slices.BinarySearch(present, base); !found {
			s.note(folder, base, fileStat{})
		}
	}
	for _, base := range present {
		s.look(folder, base, false)
	}
}

// look examines one name, and all that lies under it.
func (s *survey) look(folder, base string, suspect bool) {
	stat := lstat(s.dir + "/" + folder + base)
	if stat.exists && base == ".git" {
		stat = special
	}
	if stat.exists && s.sift != nil {
		stat = s.sift(folder+base, stat)
	}
	// A file written just before the last look may have been written again, with the same stat.
	if suspect || stat != s.folders[folder][base] || stat.changed > s.looked-clockTick {
		s.note(folder, base, stat)
	}
	if stat.mode.IsDir() {
		s.scan(folder + base + "/")
	}
}

func (s *survey) note(folder, base string, stat fileStat) {
	before := s.folders[folder][base]
	if inner := folder + base + "/"; before.mode.IsDir() && !stat.mode.IsDir() {
		for base := range s.folders[inner] {
			s.note(inner, base, fileStat{})
		}
		delete(s.folders, inner)
	}
	if s.looked != 0 && (before.exists || stat.exists) {
		s.journal = append(s.journal, touch{folder + base, before})
	}
	s.names, s.bytes = s.names-len(s.folders[folder]), s.bytes+stat.size-before.size
	if stat.exists {
		s.folders[folder][base] = stat
	} else {
		delete(s.folders[folder], base)
	}
	s.names += len(s.folders[folder])
}

func (s *survey) stat(name string) fileStat {
	folder, base := path.Split(name)
	return s.folders[folder][base]
}

// all yields every name, in no order.
func (s *survey) all(yield func(name string, stat fileStat) bool) {
	for folder, entries := range s.folders {
		for base, stat := range entries {
			if !yield(folder+base, stat) {
				return
			}
		}
	}
}

// A tree is large above either figure.
var largeNames, largeBytes = 2000, int64(64 << 20)

// watchedNames is the size from which a tree is watched. Below it a walk costs next to nothing.
const watchedNames = 100

func isLarge(dir string) bool { return exceeds(dir, largeNames, largeBytes) }

// exceeds stops counting as soon as it knows. It passes over git's folders.
func exceeds(dir string, mostNames int, mostBytes int64) bool {
	names, size := 0, int64(0)
	var count func(at string) bool
	count = func(at string) bool {
		stat := lstat(at)
		if names, size = names+1, size+stat.size; names > mostNames || size > mostBytes {
			return true
		}
		return stat.mode.IsDir() && slices.ContainsFunc(listFolder(at), func(e fs.DirEntry) bool {
			return e.Name() != ".git" && count(at+"/"+e.Name())
		})
	}
	return count(dir)
}

// worthWatching reports whether a tree is large enough already, so that its first walk can set the watch.
func worthWatching(dir string) bool { return exceeds(dir, watchedNames, largeBytes) }
