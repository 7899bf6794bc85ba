package proc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Env is a process's whole environment, as NAME=value. Its methods return copies.
type Env []string

// Inherited is hooklab's own environment without git's variables, which could
// point a command in a copy at the real repository.
func Inherited() Env {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
}

// Get is the value of a variable, or "".
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Lookup is the value of a variable, and whether it is set.
func (e Env) Lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(e) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value, true
		}
	}
	return "", false
}

// With sets variables, given as names and values in turn.
func (e Env) With(pairs ...string) Env {
	for i := 0; i+1 < len(pairs); i += 2 {
		e = append(e.Without(pairs[i]), pairs[i]+"="+pairs[i+1])
	}
	return e
}

// WithAll sets every variable in a map.
func (e Env) WithAll(variables map[string]string) Env {
	for name, value := range variables {
		e = e.With(name, value)
	}
	return e
}

// Without removes a variable.
func (e Env) Without(name string) Env {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool {
		key, _, _ := strings.Cut(entry, "=")
		return key == name
	})
}

// LookPath finds a program on this environment's PATH, which exec.LookPath cannot.
func (e Env) LookPath(name string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, dir := range filepath.SplitList(e.Get("PATH")) {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && filepath.IsAbs(path) && !info.IsDir() && info.Mode()&0o111 != 0 {
			return path, nil
		}
	}
	return name, fmt.Errorf("%s: %w", name, exec.ErrNotFound)
}

// WithoutPrograms takes programs off the PATH. Each folder that has one gives way to a folder of links to all else
// that it has, which is made in scratch.
func (e Env) WithoutPrograms(scratch string, names []string) (Env, error) {
	for _, name := range names {
		if _, err := e.LookPath(name); err != nil || strings.Contains(name, "/") {
			return nil, fmt.Errorf("no program on the PATH is named %q, so there is nothing to leave out; check the spelling", name)
		}
	}
	dirs := filepath.SplitList(e.Get("PATH"))
	for i, dir := range dirs {
		entries, _ := os.ReadDir(dir) // a PATH often names folders that are not there
		unwanted := func(entry os.DirEntry) bool { return slices.Contains(names, entry.Name()) }
		if !filepath.IsAbs(dir) || !slices.ContainsFunc(entries, unwanted) {
			continue
		}
		var err error
		if dirs[i], err = os.MkdirTemp(scratch, "bin"); err != nil {
			return nil, err
		}
		for _, entry := range slices.DeleteFunc(entries, unwanted) {
			if err := os.Symlink(filepath.Join(dir, entry.Name()), filepath.Join(dirs[i], entry.Name())); err != nil {
				return nil, err
			}
		}
	}
	return e.With("PATH", strings.Join(dirs, string(os.PathListSeparator))), nil
}
