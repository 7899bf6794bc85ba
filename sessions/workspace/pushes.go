package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Push is one ref that moved on origin. An empty id means there was no such ref.
type Push struct {
	Ref  string `json:"ref"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Pushes lists the refs that have moved on origin since the last call.
func (t *Tracker) Pushes() (pushes []Push) {
	refs := readRefs(t.site.Origin)
	all := maps.Clone(refs)
	maps.Copy(all, t.refs)
	for ref := range all {
		if refs[ref] != t.refs[ref] {
			pushes = append(pushes, Push{ref, t.refs[ref], refs[ref]})
		}
	}
	slices.SortFunc(pushes, func(a, b Push) int { return strings.Compare(a.Ref, b.Ref) })
	t.refs = refs
	return pushes
}

// readRefs reads an origin's refs from its files, which is quicker than starting git.
// hooklab made the origin, so it knows their format.
func readRefs(origin string) map[string]string {
	refs := map[string]string{}
	if origin == "" {
		return refs
	}
	packed, _ := os.ReadFile(filepath.Join(origin, "packed-refs"))
	for line := range strings.Lines(string(packed)) {
		if id, ref, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(ref, "refs/") {
			refs[ref] = id
		}
	}
	files := os.DirFS(origin)
	_ = fs.WalkDir(files, "refs", func(ref string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(ref, ".lock") {
			id, _ := fs.ReadFile(files, ref)
			refs[ref] = strings.TrimSpace(string(id))
		}
		return nil
	})
	return refs
}
