package labs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hooklab/labs/store"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Workspace is a project that a starter built, with its own origin and home.
type Workspace struct {
	workspace.Root
	Facts
	// Was is the folder that the learner's files know it by, if this is a copy.
	Was string
	// mentions are the files that spell out that folder, as paths in the root.
	mentions []string
}

// Facts are what a workspace remembers about how it was built.
type Facts struct {
	store.Header
	Folder  string            `json:"project"`
	Commits map[string]string `json:"commits"` // ids, by the names that the lab gives them
	// Reference says that it was built with the reference answer in it, so passing in it is no pass.
	Reference bool `json:"reference,omitempty"`
}

// Setting is the state of a project that a session starts from.
type Setting struct {
	// From is work (the default), head for a fresh checkout, or a named commit.
	From string `doc:"from"`
	// Folder puts the project elsewhere under that name, as on a teammate's machine.
	Folder string `doc:"folder"`
}

// Copy is a project that one session may do as it likes with.
type Copy struct {
	Root    workspace.Root
	Site    workspace.Site
	Commits map[string]string
	Close   func()
	// OfLab marks a copy of a workspace that hooklab built, as opposed to the user's own project.
	OfLab bool
	// Uncommitted are the changed files that it left behind, if it is a checkout of HEAD.
	Uncommitted []string
}

// Copier makes copies. It may be called from several goroutines.
type Copier func(ctx context.Context, setting Setting) (*Copy, error)

func (w Workspace) asCopy(release func()) *Copy {
	return &Copy{Root: w.Root, Site: w.Sealed(), Commits: w.Commits, Close: release, OfLab: true}
}

// Fill replaces {{project}}, {{home}}, {{system}} and {{commit.NAME}}.
func (s *Copy) Fill(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	pairs := []string{"{{project}}", s.Site.Project, "{{home}}", s.Site.Home, "{{system}}", s.Site.System}
	for name, id := range s.Commits {
		pairs = append(pairs, "{{commit."+name+"}}", id[:min(len(id), 10)])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Fill is Copy.Fill for the workspace itself, as its briefing needs.
func (w Workspace) Fill(text string) string {
	site := workspace.Site{Project: w.Project(), Home: w.Home(), System: w.System()}
	return (&Copy{Site: site, Commits: w.Commits}).Fill(text)
}

// Env is for the learner's editor and shell. It keeps their HOME.
func (w Workspace) Env() proc.Env {
	env := proc.Inherited()
	return env.With("LAB_HOME", w.Home(), "PATH", w.Bin()+string(os.PathListSeparator)+env.Get("PATH"))
}

// NewCopy gives copies of the workspace as it is at each call.
func (w Workspace) NewCopy(ctx context.Context, setting Setting) (*Copy, error) {
	frozen, err := w.Freeze(ctx)
	if err != nil {
		return nil, err
	}
	scratch, err := frozen.Open(ctx, setting)
	if err != nil {
		frozen.Remove()
		return nil, err
	}
	scratch.Close = func() {
		scratch.Root.Remove()
		frozen.Remove()
	}
	return scratch, nil
}

// Freeze copies the workspace to a scratch folder, for Open. The caller removes it.
func (w Workspace) Freeze(ctx context.Context) (Workspace, error) {
	root, err := w.Snapshot(ctx)
	if err != nil {
		return w, cmp.Or(workspace.CheckRoom(err), fmt.Errorf("cannot copy the workspace: %w", err))
	}
	frozen := Workspace{Root: root, Facts: w.Facts, Was: cmp.Or(w.Was, w.Dir)}
	for _, path := range filesHolding(root.Dir, frozen.Was) {
		frozen.mentions = append(frozen.mentions, strings.TrimPrefix(path, root.Dir))
	}
	return frozen, nil
}

// filesHolding lists the files under a folder in which a text occurs, apart from git's and npm's own.
func filesHolding(dir, wanted string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && (strings.HasSuffix(path, ".git") || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil // one link here leads to hooklab itself, which is slow to read
		}
		if text, _ := (workspace.Files{}).Read(path); strings.Contains(text, wanted) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func checkFolderName(name string) error {
	if !filepath.IsLocal(name) || strings.Contains(name, "/") {
		return fmt.Errorf("%q should be the plain name of a folder", name)
	}
	return nil
}

// Open is the Copier of a scratch workspace, which nobody else changes and which outlives its copies.
func (w Workspace) Open(ctx context.Context, setting Setting) (*Copy, error) {
	name := cmp.Or(setting.Folder, w.Name)
	if err := checkFolderName(name); err != nil {
		return nil, err
	}
	root, err := w.Clone(name)
	if err != nil {
		return nil, err
	}
	scratch := Workspace{Root: root, Facts: w.Facts}.asCopy(root.Remove)
	if w.mentions != nil {
		// The home's records are repointed too, so they know the project by its old name in the new root.
		scratch.Site.Moved = workspace.Move{From: filepath.Join(root.Dir, w.Name), To: root.Project()}
		scratch.Site.Repointed = workspace.Move{From: w.Was, To: root.Dir}
	}
	if err := errors.Join(scratch.Rewind(ctx, setting.From), w.repoint(ctx, root)); err != nil {
		root.Remove()
		return nil, err
	}
	return scratch, nil
}

// repoint leads paths that the learner spelt out into the copy, so that no hook
// reaches the original. If the project has a new name they lead nowhere, as for a teammate.
func (w Workspace) repoint(ctx context.Context, to workspace.Root) error {
	for _, name := range w.mentions {
		if rest, inProject := strings.CutPrefix(name, "/"+w.Name+"/"); inProject {
			name = filepath.Join(to.Name, rest)
			// This edit is ours, so git must not show it as the learner's. It fails, rightly, for an untracked file.
			if status, _ := to.Repo().Git(ctx, "status", "--porcelain", "--", rest); status == "" {
				_, _ = to.Repo().Git(ctx, "update-index", "--assume-unchanged", "--", rest)
			}
		}
		path := filepath.Join(to.Dir, name)
		if text, err := (workspace.Files{}).Read(path); err == nil {
			if err := (workspace.Files{}).Write(path, strings.ReplaceAll(text, w.Was, to.Dir)); err != nil {
				return err
			}
		}
	}
	return nil
}
