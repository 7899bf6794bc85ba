package playground

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// maxFiles bounds the files on offer from each folder, since a project may be huge.
const maxFiles = 200

// File is one that the user may want to edit.
type File struct {
	Path, Name string
	Exists     bool
	OfHooks    bool // a hook or its configuration
}

// Files lists the agent's configuration, even if it is still to be written, then the hooks, then other files.
func (p Project) Files() []File {
	config, _ := p.Agent.Wire(nil)
	paths := []string{filepath.Join(p.Site.Project, config)}
	dirs := []string{filepath.Join(p.Site.Project, p.Agent.Profile().Folder), p.Site.Project}
	if !p.Own {
		dirs = append(dirs, p.Site.Home, p.Site.System)
	}
	for _, dir := range dirs {
		limit := len(paths) + maxFiles
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
				return fs.SkipDir
			case len(paths) >= limit:
				return fs.SkipAll
			case !entry.IsDir() && !slices.Contains(paths, path):
				paths = append(paths, path)
			}
			return nil
		})
	}
	var files []File
	for _, path := range paths {
		_, err := os.Stat(path)
		name, inProject := workspace.Within(p.Site.Project, path)
		ofHooks := !inProject || strings.HasPrefix(name, p.Agent.Profile().Folder) || strings.Contains(name, "hooks")
		files = append(files, File{Path: path, Name: name, Exists: err == nil, OfHooks: ofHooks})
	}
	slices.SortStableFunc(files, func(a, b File) int { return hooks.Count(b.OfHooks) - hooks.Count(a.OfHooks) })
	return files
}
