// Package workspace makes and watches the folders that sessions run in. It is
// the one place where hooklab calls git.
package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hooklab/sessions/proc"
)

// Site is where a session runs: the folders an agent sees, and its environment.
type Site struct {
	Project string
	Home    string
	System  string // what stands for / when an agent looks for managed settings
	Origin  string // the bare repository that pushes reach, if hooklab made one
	Env     proc.Env
	// Plugins are the folders of plugins that an agent is started with, relative to the project if they lie there.
	Plugins []string
	// Files is the only way to the site's files, and NewGroup to its processes.
	Files Files
	// Moved is set if the site has the work tree at another path than the user's own files know it by.
	Moved Move
	// Repointed is set if a path was changed in the text of the site's files, to lead into the copy.
	Repointed Move

	// One of these is set for a view of a user's project.
	overlay *overlay
	mirror  *mirror
}

// Move is a folder's path, and the one that stands for it in a copy. The zero value changes nothing.
type Move struct{ From, To string }

// Undo puts the first path back in a text.
func (m Move) Undo(text string) string { return ReplacePath(text, m.To, m.From) }

// InPlace is a folder as the user's own agent would see it.
func InPlace(project string) Site {
	env := proc.Inherited()
	return Site{Project: project, Home: env.Get("HOME"), System: "/", Env: env}
}

// ManagedDir is a folder of machine-wide settings, by its name under /etc and its name on macOS.
func (s Site) ManagedDir(linux, mac string) string {
	if runtime.GOOS == "darwin" {
		return filepath.Join(s.System, "Library/Application Support", mac)
	}
	return filepath.Join(s.System, "etc", linux)
}

// NewGroup is a group whose processes see the site's files.
func (s Site) NewGroup() *proc.Group {
	switch {
	case s.overlay != nil:
		return &proc.Group{Parent: s.overlay.group}
	case s.mirror != nil:
		return &proc.Group{Rewrite: s.Files.redirect.text}
	}
	return new(proc.Group)
}

// Original is the path by which the user's own files know one of the site's: they name the project, not its copy.
func (s Site) Original(path string) string {
	if rel, inside := Within(s.Moved.To, path); inside {
		return filepath.Join(s.Moved.From, rel)
	}
	return path
}

// Show names a file for people: by its path in the project if it is there.
func (s Site) Show(path string) string {
	if rel, ok := Within(s.Project, path); ok {
		return rel
	}
	return path
}

// Within gives path relative to dir, if it lies there.
func Within(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Contains reports whether path lies in dir once links are followed. It need not exist.
func Contains(dir, path string) bool { return Files{}.Contains(dir, path) }

func resolve(path string) string { return Files{}.Resolve(path) }

// Root is a folder that holds a project and, beside it, its own origin, home and
// system folders. A lab's workspace is one, and so is every scratch copy.
type Root struct {
	Dir  string
	Name string // the project's folder, as a path from Dir

	overlay *overlay // if set, the project is the folder that it covers
	inner   string   // see Narrow
}

// Narrow returns the root with one of its project's folders as the project.
func (r Root) Narrow(folder string) Root {
	r.inner, _ = Within(r.Project(), folder)
	return r
}

// Holds reports whether a write to a path would stay in the root, once links are followed.
func (r Root) Holds(path string) bool {
	if r.overlay != nil {
		return r.overlay.files.Contains(r.Dir, path) || r.overlay.files.Contains(r.overlay.layout.top, path)
	}
	return Contains(r.Dir, path)
}

// Project is the work tree.
func (r Root) Project() string {
	if r.overlay != nil {
		return filepath.Join(r.overlay.top(), r.inner)
	}
	return filepath.Join(r.Dir, r.Name, r.inner)
}

// Origin is the bare repository that the project pushes to.
func (r Root) Origin() string { return r.beside("origin.git") }

// Home stands for the user's home folder.
func (r Root) Home() string { return r.beside("home") }

// System stands for /.
func (r Root) System() string { return r.beside("system") }

// Bin holds hooklab, and jq when the machine has none.
func (r Root) Bin() string { return r.beside("bin") }

// beside names a folder next to the project, giving way to a project of the same name.
func (r Root) beside(name string) string {
	if top, _, _ := strings.Cut(r.Name, "/"); name == top {
		name += "_"
	}
	return filepath.Join(r.Dir, name)
}

// Sealed is the root as a site in which the user's home, git config and agent settings play no part.
func (r Root) Sealed() Site {
	env := gitEnv().With(
		"PATH", r.Bin()+string(os.PathListSeparator)+proc.SealedPath(),
		"HOME", r.Home(), "LAB_HOME", r.Home(), "TMPDIR", r.beside("tmp"),
		"GIT_CEILING_DIRECTORIES", r.Dir, "PYTHONDONTWRITEBYTECODE", "1",
	)
	return Site{Project: r.Project(), Home: r.Home(), System: r.System(), Origin: r.Origin(), Env: env}
}

// Prepare makes the folders that a sealed site needs, where they are missing.
func (r Root) Prepare() error {
	for _, dir := range []string{r.Home(), r.beside("tmp")} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return proc.Stock(r.Bin())
}

// Resolve places a path that lab data gives: ~/ is the root's home, / its system
// folder, and anything else is in the project.
func (r Root) Resolve(path string) (string, error) {
	base, rest := r.Project(), path
	if inHome, ok := strings.CutPrefix(path, "~/"); ok {
		base, rest = r.Home(), inHome
	} else if inSystem, ok := strings.CutPrefix(path, "/"); ok {
		base, rest = r.System(), inSystem
	}
	if !filepath.IsLocal(rest) {
		return "", fmt.Errorf("the path %q leaves the workspace", path)
	}
	return filepath.Join(base, rest), nil
}

// Remove deletes the root.
func (r Root) Remove() { RemoveAll(r.Dir) }

// RemoveAll deletes a folder, even if a hook made parts of it read-only.
func RemoveAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}
