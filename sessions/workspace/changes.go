package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const maxDiffed = 1 << 20

// Change is one file that was added, modified or deleted.
type Change struct {
	Path   string `json:"path"`
	Status string `json:"status"` // A, M or D
	Diff   string `json:"diff,omitempty"`
}

type version struct {
	stat    fileStat
	content *string // nil if it was not read
}

func (v version) differs(now version) bool {
	if v.content == nil {
		return v.stat != now.stat
	}
	return *v.content != *now.content || v.stat.mode != now.stat.mode || v.stat.size > keptBytes && v.stat != now.stat
}

func compare(before, after map[string]version) []Change {
	var changes []Change
	for name, now := range after {
		switch old := before[name]; {
		case !now.stat.isFile():
		case !old.stat.isFile():
			changes = append(changes, Change{name, "A", Diff(name, new(""), now.content)})
		case old.differs(now):
			changes = append(changes, Change{name, "M", modeDiff(old.stat, now.stat) + Diff(name, old.content, now.content)})
		}
	}
	for name, old := range before {
		if old.stat.isFile() && !after[name].stat.isFile() {
			changes = append(changes, Change{name, "D", Diff(name, old.content, new(""))})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

func modeDiff(before, after fileStat) string {
	if before.mode == after.mode {
		return ""
	}
	return fmt.Sprintf("old mode %o\nnew mode %o\n", before.mode.Perm(), after.mode.Perm())
}

// Compare lists what would turn the files of one root into those of another.
// Those in the home and system folders are named as Resolve takes them.
func Compare(ctx context.Context, from, to Root) (changes []Change) {
	for _, prefix := range []string{"", "~/", "/"} {
		var trees [2]map[string]version
		for i, root := range []Root{from, to} {
			dir, _ := root.Resolve(prefix + ".")
			trees[i] = map[string]version{}
			files := &survey{dir: dir}
			files.start(false)
			for name, stat := range files.all {
				if stat.isFile() && ctx.Err() == nil {
					trees[i][prefix+name] = version{stat, new(strings.ReplaceAll(*readContent(dir, name, stat), root.Dir, from.Dir))}
				}
			}
		}
		changes = append(changes, compare(trees[0], trees[1])...)
	}
	return changes
}

// Diff is a unified diff of two texts, or "" if either is unknown, large or binary.
func Diff(name string, before, after *string) string {
	for _, text := range []*string{before, after} {
		if text == nil || len(*text) > maxDiffed || strings.ContainsRune(*text, 0) {
			return ""
		}
	}
	return udiff.Unified("a/"+name, "b/"+name, *before, *after)
}
