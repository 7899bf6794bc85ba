package tools

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/workspace"

	"github.com/bmatcuk/doublestar/v4"
)

// Glob lists the files under dir that match any pattern, relative to dir.
func Glob(files workspace.Files, dir string, patterns ...string) []string {
	var found []string
	_ = files.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		rel, _ := workspace.Within(dir, path)
		if !entry.IsDir() && slices.ContainsFunc(patterns, func(pattern string) bool { return MatchPath(pattern, rel) }) {
			found = append(found, rel)
		}
		return nil
	})
	return found
}

// MatchPath tests a pattern as .gitignore does: one with no slash matches at any depth.
func MatchPath(pattern, rel string) bool {
	if pattern == "" {
		return false
	}
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
	return doublestar.MatchUnvalidated(pattern, rel) || doublestar.MatchUnvalidated(pattern+"/**", rel)
}

// Grep lists the files under dir whose text matches a regular expression.
func Grep(files workspace.Files, dir, expr string) ([]string, error) {
	re, err := regexp.Compile("(?m)" + expr)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(Glob(files, dir, "**"), func(rel string) bool {
		text, _ := files.Read(filepath.Join(dir, rel))
		return !re.MatchString(text)
	}), nil
}
