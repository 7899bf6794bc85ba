package playground

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// maxNeighbours bounds the walk of one script's folder.
const maxNeighbours = 5000

var (
	// dataName is the name of a file that changes all day, and that no program runs.
	dataName = regexp.MustCompile(`(?i)\.(log|jsonl?|ndjson|txt|md|[ct]sv|lock|pid|db|sqlite3?|` +
		`tmp|bak|sw[a-p]|pyc|DS_Store|png|jpe?g|wav|mp3)$`)
	// foreignFolder is a path through packages, caches, logs or git's own files.
	foreignFolder = regexp.MustCompile(`/(node_modules|\.?venv|__pycache__|\.\w+_cache|logs?|\.git)/`)
)

// folders are those of the scripts that the commands start. Reading cannot tell all that a script loads, but what it
// loads nearly always lies beside it. The project, the home and an agent's folder in either hold too much else to count.
func (s scripts) folders() []string {
	var dirs []string
	for path := range s.started {
		dir := filepath.Dir(path)
		parent, name := filepath.Split(dir)
		tops := []string{s.site.Project, s.site.Home}
		crowded := slices.Contains(tops, dir) || slices.Contains(tops, filepath.Clean(parent)) && isAgentFolder(name)
		if _, isScript := s.texts[path]; isScript && s.isUsers(path) && !crowded && !strings.ContainsRune(s.texts[path], 0) {
			dirs = append(dirs, dir)
		}
	}
	for dir := range s.plugins { // a plugin's scripts load from anywhere in its folder
		if dir != s.site.Project {
			dirs = append(dirs, dir)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

// isUsers reports whether a file is the user's own, and not the machine's or a package's.
func (s scripts) isUsers(path string) bool {
	for _, top := range slices.AppendSeq([]string{s.site.Project, s.site.Home}, maps.Keys(s.plugins)) {
		if rel, inside := workspace.Within(top, path); inside {
			return !foreignFolder.MatchString("/" + rel)
		}
	}
	return false
}

// fingerprints stand for the files that may run beyond those whose texts were read: each
// that a command names or that lies in a script's folder, unless its name says that it is data.
func (s scripts) fingerprints() (prints []string) {
	paths := maps.Clone(s.started)
	for _, dir := range s.folders() {
		limit := len(paths) + maxNeighbours
		_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() && foreignFolder.MatchString("/"+name+"/") {
				return fs.SkipDir
			} else if len(paths) >= limit {
				return fs.SkipAll
			}
			paths[filepath.Join(dir, name)] = true
			return nil
		})
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		info, err := os.Stat(path)
		_, read := s.texts[path]
		if read || err != nil || !info.Mode().IsRegular() || !s.isUsers(path) || dataName.MatchString(path) {
			continue
		}
		content, err := doc.ReadFile(path)
		if err != nil { // it is too large, as a compiled hook is
			content = fmt.Append(nil, info.Size(), info.ModTime().UnixNano())
		}
		prints = append(prints, digest(path, content))
	}
	return prints
}

// covers reports whether a file is, or once written would be, among those that may run.
func (s scripts) covers(path string) bool {
	if _, read := s.texts[path]; read {
		return true
	}
	beside := slices.ContainsFunc(s.folders(), func(dir string) bool { return workspace.Contains(dir, path) })
	return (beside || s.started[path]) && !dataName.MatchString(path)
}
