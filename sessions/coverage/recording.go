package coverage

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/proc"
)

//go:embed tracers
var tracers embed.FS

// maxSteps bounds the steps that are kept, and those that one Python or Node process logs.
const maxSteps = 10000

// dependencies matches the paths of code that a project holds but did not write.
const dependencies = `/(node_modules|site-packages|dist-packages|\.?venv|\.pyenv|\.nvm|shims|lib/python[0-9.]+)/`

// Recording is the folder in which one run of a hook logs what it does. Its processes append to the file "log",
// a record a line, and describe each script that they meet in ID.json.
type Recording struct {
	dir     string
	project string
}

// scope tells the tracers what to follow. They read it from scope.json.
type scope struct {
	Roots    []string `json:"roots"` // only files in these folders are traced
	Skip     string   `json:"skip"`
	Shell    string   `json:"shell"` // matches a command that may start a shell script
	Limit    int      `json:"limit"`
	Launcher string   `json:"launcher"`
}

// script describes one file or inline command that a process met.
type script struct {
	Path     string    `json:"path"` // empty for an inline command
	Language Language  `json:"language"`
	Text     string    `json:"text"`
	Runnable []int     `json:"runnable"`
	Commands []command `json:"commands"`
	Unread   string    `json:"unread"` // the syntax error at which instrumenting stopped
}

// Record prepares to trace the scripts in a project and in any other folders given.
// It fills dir, which must lie outside the project, and which the caller removes.
func Record(dir, project string, others ...string) (*Recording, error) {
	r := &Recording{dir: dir, project: project}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	files, err := tracers.ReadDir("tracers")
	errs := []error{err, os.MkdirAll(dir, 0o700), os.Symlink(self, r.path(launcherName)), r.write("log", "")}
	for _, file := range files {
		text, err := tracers.ReadFile("tracers/" + file.Name())
		errs = append(errs, err, r.write(file.Name(), string(text)))
	}
	errs = append(errs, r.writeJSON("scope.json", scope{
		Roots: append([]string{project}, others...), Skip: dependencies, Shell: `\b(ba|da)?sh\b`,
		Limit: maxSteps, Launcher: r.path(launcherName),
	}))
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("cannot prepare the trace: %w", err)
	}
	return r, nil
}

// Instrument returns the process that does what spec would, and logs it.
func (r *Recording) Instrument(spec proc.Spec) proc.Spec {
	spec.Args = slices.Concat([]string{"/bin/sh", spec.Path}, spec.Args)
	spec.Path, spec.Name = r.path(launcherName), ""
	return spec
}

func (r *Recording) path(name string) string { return filepath.Join(r.dir, name) }

func (r *Recording) write(name, text string) error {
	return os.WriteFile(r.path(name), []byte(text), 0o600)
}

func (r *Recording) writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	return errors.Join(err, r.write(name, string(data)))
}

func (r *Recording) readJSON(name string, value any) error {
	data, err := os.ReadFile(r.path(name))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// find gives the name by which a file lies in the scope, if it does.
func (s scope) find(name string) (string, bool) {
	abs, _ := filepath.Abs(name)
	target, _ := filepath.EvalSymlinks(abs)
	if info, err := os.Stat(abs); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	skip := regexp.MustCompile(s.Skip)
	for _, path := range []string{target, abs} {
		for _, root := range s.Roots {
			if strings.HasPrefix(path, root+"/") && !skip.MatchString(path[len(root):]) {
				return path, true
			}
		}
	}
	return "", false
}
