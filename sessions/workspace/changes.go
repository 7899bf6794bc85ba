package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
)

const (
	// keptBytes and keptFiles bound what is read ahead for diffs.
	keptBytes, keptFiles = 64 << 20, 5000
	maxDiffed            = 1 << 20
	// clockTick is how close two writes can be and share a timestamp.
	clockTick = 20 * time.Millisecond
)

// Change is one file that was added, modified or deleted.
type Change struct {
	Path   string `json:"path"`
	Status string `json:"status"` // A, M or D
	Diff   string `json:"diff,omitempty"`
}

// Push is one ref that moved on origin. An empty id means there was no such ref.
type Push struct {
	Ref  string `json:"ref"`
	From string `json:"from"`
	To   string `json:"to"`
}

type version struct {
	stat    fileStat
	content *string // nil if it was not read
}

// Tracker reports what changes in a site. It reads the folders itself, because
// git would miss ignored files and rewrite the index.
type Tracker struct {
	site        Site
	first, last map[string]version
	looked      time.Time
	refs        map[string]string
	refsStamp   Stamp
}

// Track starts watching a site.
func Track(ctx context.Context, site Site) *Tracker {
	t := &Tracker{site: site, first: map[string]version{}, looked: time.Now()}
	budget := int64(keptBytes)
	t.walk(func(name string, stat fileStat) {
		v := version{stat: stat}
		if stat.size <= min(budget, maxDiffed) && len(t.first) < keptFiles {
			v.content, budget = t.read(name, stat), budget-stat.size
		}
		t.first[name] = v
	})
	t.last = t.first
	t.Pushes(ctx)
	return t
}

func (t *Tracker) walk(visit func(name string, stat fileStat)) {
	walkStats(t.site.Project, func(name string) bool { return filepath.Base(name) == ".git" }, visit)
}

func (t *Tracker) read(name string, stat fileStat) *string {
	path := filepath.Join(t.site.Project, name)
	var content string
	if stat.mode&fs.ModeSymlink != 0 {
		content, _ = os.Readlink(path)
	} else if stat.size <= keptBytes {
		data, _ := os.ReadFile(path)
		content = string(data)
	}
	return &content
}

// Changes lists what has changed in the work tree since the last call.
func (t *Tracker) Changes() []Change {
	now, began := make(map[string]version, len(t.last)), time.Now()
	t.walk(func(name string, stat fileStat) {
		v, known := t.last[name]
		recent := v.content != nil && stat.changed > t.looked.Add(-clockTick).UnixNano()
		if !known || v.stat != stat || recent {
			v = version{stat, t.read(name, stat)}
		}
		now[name] = v
	})
	changes := compare(t.last, now)
	t.last, t.looked = now, began
	return changes
}

// Total lists the changes from the start to the last call of Changes, and gives
// each changed file's content, which is nil for a deleted one.
func (t *Tracker) Total() ([]Change, map[string]*string) {
	changes, files := compare(t.first, t.last), map[string]*string{}
	for _, c := range changes {
		files[c.Path] = t.last[c.Path].content
	}
	return changes, files
}

func compare(before, after map[string]version) []Change {
	var changes []Change
	for name, now := range after {
		old, existed := before[name]
		switch {
		case !existed:
			changes = append(changes, Change{name, "A", Diff(name, new(""), now.content)})
		case old.content == now.content:
		case old.content == nil || *old.content != *now.content || old.stat.mode != now.stat.mode:
			changes = append(changes, Change{name, "M", modeDiff(old.stat, now.stat) + Diff(name, old.content, now.content)})
		}
	}
	for name, old := range before {
		if _, exists := after[name]; !exists {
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
			for name, v := range Track(ctx, Site{Project: dir}).first {
				if v.content != nil {
					v.content = new(strings.ReplaceAll(*v.content, root.Dir, from.Dir))
				}
				trees[i][prefix+name] = v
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

// Pushes lists the refs that have moved on origin since the last call.
func (t *Tracker) Pushes(ctx context.Context) []Push {
	if t.site.Origin == "" {
		return nil
	}
	stamp := stampTrees(t.site.Origin)
	if t.refs != nil && stamp == t.refsStamp {
		return nil
	}
	listing, _ := Repo{Dir: t.site.Origin}.Git(ctx, "for-each-ref", "--format=%(refname) %(objectname)")
	refs := map[string]string{}
	for line := range strings.Lines(listing) {
		ref, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[ref] = id
	}
	all := maps.Clone(refs)
	maps.Copy(all, t.refs)
	var pushes []Push
	for _, ref := range slices.Sorted(maps.Keys(all)) {
		if refs[ref] != t.refs[ref] {
			pushes = append(pushes, Push{ref, t.refs[ref], refs[ref]})
		}
	}
	t.refs, t.refsStamp = refs, stamp
	return pushes
}
