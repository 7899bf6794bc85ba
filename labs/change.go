package labs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hooklab/labs/catalog"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Change alters a workspace. Commits, answers and a test's set-up are all
// changes. Its parts apply in the order given here.
type Change struct {
	Files  []string          `doc:"files"` // folders to lay over the project
	Write  map[string]string `doc:"write"`
	Edit   []hooks.Edit      `doc:"edit"`
	Remove []string          `doc:"remove"`
	Modes  map[string]string `doc:"modes"`
	// Approve trusts the project and approves its hooks, in an agent that asks for that.
	Approve bool   `doc:"approve"`
	Run     string `doc:"run"`
}

// Assets finds the files that lab data names: its own, or the catalog's after "builtin:".
type Assets struct{ fs.FS }

func (a Assets) locate(name string) (fs.FS, string) {
	if inCatalog, ok := strings.CutPrefix(name, "builtin:"); ok || a.FS == nil {
		return catalog.Files, path.Clean(inCatalog)
	}
	return a.FS, path.Clean(name)
}

// Apply makes the change in a copy. What it writes and runs is passed through fill.
func (c Change) Apply(ctx context.Context, assets Assets, scratch *Copy, fill func(string) string) error {
	var errs []error
	for _, folder := range c.Files {
		errs = append(errs, overlay(assets, folder, scratch))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Write)) {
		errs = append(errs, scratch.put(name, []byte(fill(c.Write[name]))))
	}
	for _, edit := range c.Edit {
		errs = append(errs, scratch.at(edit.Path, func(path string) error { return replace(scratch.Site.Files, path, fill(edit.Old), fill(edit.New)) }))
	}
	for _, name := range c.Remove {
		errs = append(errs, scratch.at(name, scratch.Site.Files.RemoveAll))
	}
	for name, mode := range c.Modes {
		errs = append(errs, scratch.at(name, func(path string) error { return chmod(scratch.Site.Files, path, mode) }))
	}
	if c.Approve {
		_, err := Approve(scratch.Site)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil || c.Run == "" {
		return err
	}
	if err := scratch.Shell(ctx, fill(c.Run)).Failure(); err != nil {
		return fmt.Errorf("`%s` failed: %w", strings.TrimSpace(c.Run), err)
	}
	return nil
}

// Approve does in a sealed site what its user would in each agent that wants hooks reviewed. It lists the files it wrote.
func Approve(site workspace.Site) (written []string, err error) {
	for _, agent := range agents.Detect(site.Project) {
		approver, reviews := agent.(hooks.Approver)
		if !reviews {
			continue
		}
		path, content, err := approver.Approve(site)
		if err == nil && !site.Files.Contains(filepath.Dir(site.Home), path) {
			err = fmt.Errorf("%s leads out of the workspace; remove the link", path)
		}
		if err == nil {
			err = site.Files.Write(path, content)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot approve the hooks of %s: %w", agent.Profile().Name, err)
		}
		written = append(written, path)
	}
	if written == nil {
		return nil, errors.New("this project has no hooks for an agent that wants them approved, so there is nothing to do")
	}
	return written, nil
}

// Shell runs a command of the lab's in the project. The first part to fail ends it.
func (s *Copy) Shell(ctx context.Context, command string) proc.Result {
	group := s.Site.NewGroup()
	defer group.Close()
	return group.Run(ctx, proc.Spec{Path: "/bin/sh", Args: []string{"-ec", command}, Dir: s.Site.Project, Env: s.Site.Env, Timeout: 30 * time.Second})
}

// at acts on a path of the copy. It refuses one that a link leads out of it.
func (s *Copy) at(name string, act func(path string) error) error {
	path, err := s.Root.Resolve(name)
	if err == nil && !s.Root.Holds(path) {
		err = errors.New("a link leads it out of the workspace")
	}
	if err == nil {
		err = act(path)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// put writes a file. Embedding loses modes, so a script is known by its #! line.
func (s *Copy) put(name string, content []byte) error {
	mode := fs.FileMode(0o644)
	if strings.HasPrefix(string(content), "#!") {
		mode = 0o755
	}
	return s.at(name, func(path string) error {
		return cmp.Or(s.Site.Files.Write(path, string(content)), s.Site.Files.Chmod(path, mode))
	})
}

func overlay(assets Assets, folder string, scratch *Copy) error {
	files, dir := assets.locate(folder)
	return fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return scratch.put(placed(strings.TrimPrefix(name, dir+"/")), content)
	})
}

// placed turns a fixture's name into its path: dot-x is .x, _home is ~ and _system is /.
func placed(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if rest, ok := strings.CutPrefix(part, "dot-"); ok {
			parts[i] = "." + rest
		}
	}
	if parts[0] == "_system" {
		return "/" + path.Join(parts[1:]...)
	}
	parts[0] = cmp.Or(map[string]string{"_home": "~"}[parts[0]], parts[0])
	return path.Join(parts...)
}

func replace(files workspace.Files, path, old, replacement string) error {
	text, err := files.Read(path)
	if err == nil {
		text, err = tools.Replace(text, old, replacement, false)
	}
	if err != nil {
		return err
	}
	return files.Write(path, text)
}

func chmod(files workspace.Files, path, mode string) error {
	bits, err := strconv.ParseUint(mode, 8, 9)
	if err != nil {
		return fmt.Errorf("%q is not a mode such as 644", mode)
	}
	return files.Chmod(path, fs.FileMode(bits))
}
