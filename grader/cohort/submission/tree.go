package submission

import (
	"archive/tar"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// tree holds the rules for entries. Writing and reading share it, so that nothing is packed that would be refused.
type tree struct {
	isFolder map[string]bool
	files    int
	size     int64
}

func newTree(labs []Lab) *tree {
	t := &tree{isFolder: map[string]bool{}}
	for _, lab := range labs {
		t.isFolder[path.Join(labsFolder, lab.ID)] = true
	}
	return t
}

// admit counts an entry, or says why it cannot be taken.
func (t *tree) admit(entry *tar.Header) error {
	name := strings.TrimSuffix(entry.Name, "/")
	entry.Name = name
	_, repeated := t.isFolder[name]
	switch kind := entry.Typeflag; {
	case len(name) > maxPath || len(entry.Linkname) > maxPath:
		return fmt.Errorf("the path %.80q… is longer than the limit of %d bytes", name, maxPath)
	// Asking for a known folder also keeps an entry from being written through a link.
	case name != path.Clean(name) || !t.isFolder[path.Dir(name)]:
		return fmt.Errorf("the path %q is not in a folder of the submission", name)
	case repeated:
		return fmt.Errorf("it holds %q twice", name)
	case kind != tar.TypeReg && kind != tar.TypeDir && kind != tar.TypeSymlink:
		return fmt.Errorf("%q is not a plain file, a folder or a symbolic link", name)
	case kind == tar.TypeSymlink && !staysInside(name, entry.Linkname):
		return fmt.Errorf("the link %q leads out of its workspace, to %q", name, entry.Linkname)
	case t.files >= MaxFiles:
		return errTooMany
	case entry.Size < 0 || entry.Size > MaxSize-t.size:
		return errTooLarge
	}
	t.isFolder[name] = entry.Typeflag == tar.TypeDir
	t.files, t.size = t.files+1, t.size+entry.Size
	return nil
}

// staysInside wants a clean target, which climbs only at its start. One that
// climbed after passing through another link could end up anywhere.
func staysInside(name, target string) bool {
	inWorkspace := strings.SplitN(name, "/", 3)[2]
	return target == path.Clean(target) && !path.IsAbs(target) && filepath.IsLocal(path.Join(path.Dir(inWorkspace), target))
}
