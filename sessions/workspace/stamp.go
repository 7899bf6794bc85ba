package workspace

import (
	"hash/maphash"
	"os"
	"path/filepath"
	"strings"
)

// Stamp stands for the state of some folders, within one process. It is made from
// stat alone, since git status rewrites the index and file watching fails on WSL.
type Stamp struct {
	Sum    uint64
	Locked bool // git is in the middle of a write
}

var stampSeed = maphash.MakeSeed()

// Stamp changes with every save, chmod, commit and push in the root.
func (r Root) Stamp() Stamp { return stampTrees(r.Project(), r.Origin(), r.Home(), r.System()) }

// StampAll is Stamp for everything in the root's folder, temporary files included.
func (r Root) StampAll() Stamp { return stampTrees(r.Dir) }

func stampTrees(paths ...string) (stamp Stamp) {
	var add func(path string, inGit bool)
	add = func(path string, inGit bool) {
		stat := lstat(path)
		if !stat.exists || stat == special {
			return
		}
		stamp.Sum += maphash.Comparable(stampSeed, touch{path, stat})
		stamp.Locked = stamp.Locked || inGit && strings.HasSuffix(path, ".lock")
		if !stat.mode.IsDir() {
			return
		}
		gitDir := strings.HasSuffix(path, ".git")
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			// Editors rewrite their swap files at every pause in typing.
			if name := entry.Name(); filepath.Ext(name) != ".swp" && (!gitDir || name != "objects" && name != "logs") {
				add(path+"/"+name, inGit || gitDir)
			}
		}
	}
	for _, path := range paths {
		add(resolve(path), false)
	}
	return stamp
}
