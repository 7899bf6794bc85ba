package labs

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"hooklab/labs/catalog"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Library is the labs on offer: the built-in ones, and those in further folders.
// A built-in lab is read when it is first wanted.
type Library struct {
	labs map[string]func() (*Lab, error)
	// Broken are the mistakes of labs in further folders that did not load.
	Broken []error
}

// Builtin is the library with no further folders.
var Builtin = sync.OnceValue(func() *Library {
	l := &Library{labs: map[string]func() (*Lab, error){}}
	entries, _ := fs.ReadDir(catalog.Files, "labs") // it is embedded
	for _, entry := range entries {
		files, _ := fs.Sub(catalog.Files, "labs/"+entry.Name())
		l.labs[entry.Name()] = sync.OnceValues(func() (*Lab, error) { return load(files, entry.Name(), entry.Name()) })
	}
	return l
})

// OpenLibrary adds folders, each a lab or a folder of labs, to the built-in labs.
func OpenLibrary(folders ...string) (*Library, error) {
	l := &Library{labs: maps.Clone(Builtin().labs)}
	for _, folder := range folders {
		dirs, err := Dirs(folder)
		if err != nil {
			return nil, err
		}
		for _, dir := range dirs {
			lab, err := LoadDir(dir)
			if err == nil && l.labs[lab.ID] != nil {
				err = fmt.Errorf("%s: there is already a lab with the id %q; give this one another", lab.File, lab.ID)
			}
			if err != nil {
				l.Broken = append(l.Broken, err)
				continue
			}
			l.labs[lab.ID] = func() (*Lab, error) { return lab, nil }
		}
	}
	return l, nil
}

// Dirs lists the labs in a folder, or the folder itself if it is one.
func Dirs(folder string) ([]string, error) {
	isLab := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "lab.yaml"))
		return err == nil
	}
	if isLab(folder) {
		return []string{folder}, nil
	}
	entries, err := os.ReadDir(folder)
	var dirs []string
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); isLab(dir) {
			dirs = append(dirs, dir)
		}
	}
	if dirs == nil {
		return nil, fmt.Errorf("no lab in %s: %w; `hooklab lab new DIR` makes one", folder, cmp.Or(err, errors.New("neither it nor a folder in it has a lab.yaml")))
	}
	return dirs, nil
}

// IDs lists the labs' ids, alphabetically.
func (l *Library) IDs() []string { return slices.Sorted(maps.Keys(l.labs)) }

// Find returns the lab with that id.
func (l *Library) Find(id string) (*Lab, error) {
	if open := l.labs[id]; open != nil {
		return open()
	}
	return nil, errors.Join(append([]error{hooks.OneOf("lab", id, l.IDs()...)}, l.Broken...)...)
}

// All returns the labs in teaching order, the built-in ones first.
func (l *Library) All() ([]*Lab, error) {
	ids := l.IDs()
	all, errs := make([]*Lab, len(ids)), make([]error, len(ids))
	var loading sync.WaitGroup
	for i, id := range ids {
		loading.Go(func() { all[i], errs[i] = l.Find(id) })
	}
	loading.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	slices.SortStableFunc(all, func(a, b *Lab) int {
		return cmp.Or(hooks.Count(a.Dir != "")-hooks.Count(b.Dir != ""), a.Order-b.Order)
	})
	return all, nil
}

// Digest changes whenever any file of the lab does.
func (l *Lab) Digest() string {
	sum := sha256.New()
	_ = fs.WalkDir(l.Assets.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		content, _ := fs.ReadFile(l.Assets.FS, name) // a folder has none
		fmt.Fprintf(sum, "%s\x00%d\x00%s", name, len(content), content)
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Commands lists the shell commands that building and grading the lab would run, as its files spell them.
func (l *Lab) Commands() (commands []string) {
	var collect func(n *doc.Node)
	collect = func(n *doc.Node) {
		for _, m := range n.Fields() {
			if m.Key == "run" || m.Key == "shell" {
				commands = append(commands, strings.TrimSpace(m.Value.Str()))
			}
			collect(m.Value)
		}
		for _, item := range n.Elements() {
			collect(item)
		}
	}
	scripts, _ := fs.Glob(l.Assets.FS, "sessions/*.*")
	for _, name := range append(scripts, "lab.yaml", scoreboardFile) {
		data, _ := fs.ReadFile(l.Assets.FS, name) // loading the lab has read it, if it exists
		root, _ := doc.Parse(data)
		collect(root)
	}
	slices.Sort(commands)
	return slices.Compact(commands)
}
