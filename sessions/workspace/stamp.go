package workspace

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

type fileStat struct {
	size    int64
	mode    fs.FileMode
	inode   uint64
	changed int64 // ctime, which a chmod moves too and no program can set back
}

// walkStats visits every file and link under dir, by its path within dir.
func walkStats(dir string, skip func(name string) bool, visit func(name string, stat fileStat)) {
	var walk func(folder string)
	walk = func(folder string) {
		entries, _ := os.ReadDir(dir + "/" + folder)
		for _, entry := range entries {
			name := folder + entry.Name()
			var s unix.Stat_t
			switch {
			case skip(name):
			case entry.IsDir():
				walk(name + "/")
			case entry.Type()&^fs.ModeSymlink == 0 && unix.Lstat(dir+"/"+name, &s) == nil:
				visit(name, fileStat{s.Size, fs.FileMode(s.Mode)&fs.ModePerm | entry.Type(), s.Ino, s.Ctim.Nano()})
			}
		}
	}
	walk("")
}

// Stamp stands for the state of some folders. It is made from stat alone, since
// git status rewrites the index and file watching fails on WSL.
type Stamp struct {
	Sum    uint64
	Locked bool // git is in the middle of a write
}

// Stamp changes with every save, chmod, commit and push in the root.
func (r Root) Stamp() Stamp { return stampTrees(r.Project(), r.Origin(), r.Home(), r.System()) }

func stampTrees(dirs ...string) Stamp {
	var stamp Stamp
	sum := fnv.New64a()
	for _, dir := range dirs {
		inGit := func(name string) bool {
			return strings.HasSuffix(dir, ".git") || strings.HasPrefix(name, ".git/")
		}
		skip := func(name string) bool {
			base := path.Base(name)
			// Editors rewrite their swap files at every pause in typing.
			return inGit(name) && (base == "objects" || base == "logs") || filepath.Ext(base) == ".swp"
		}
		walkStats(dir, skip, func(name string, stat fileStat) {
			stamp.Locked = stamp.Locked || inGit(name) && strings.HasSuffix(name, ".lock")
			_, _ = fmt.Fprint(sum, name, stat)
		})
	}
	stamp.Sum = sum.Sum64()
	return stamp
}
