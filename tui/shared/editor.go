package shared

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"hooklab/playground"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Edit offers a project's files, those of its hooks first, and opens the chosen one in the user's editor.
func (a *App) Edit(p playground.Project, env proc.Env, then func()) {
	files := p.Files()
	var items []ui.Item
	for _, file := range files {
		item := ui.Item{Text: file.Name}
		if !file.Exists {
			item.Note = view.Muted.Render("new")
		}
		items = append(items, item)
	}
	at := slices.IndexFunc(append(files, playground.File{}), func(f playground.File) bool { return !f.OfHooks })
	items = slices.Insert(items, at, ui.Item{Text: "A new file…"}, ui.Item{Text: "The whole folder"})
	open := func(path string) { a.openEditor(p.Site.Project, path, env, then) }
	a.Choose("Edit which file?", "", items, func(i int) {
		switch {
		case i < at:
			open(files[i].Path)
		case i == at:
			a.Ask("A new file", "Its path in the project:", p.Agent.Profile().Folder+"/hooks/", 1, func(name string) { open(workspace.Abs(p.Site.Project, name)) })
		case i == at+1:
			open(p.Site.Project)
		default:
			open(files[i-2].Path)
		}
	})
}

func (a *App) openEditor(dir, path string, env proc.Env, then func()) {
	editor := cmp.Or(env.Get("VISUAL"), env.Get("EDITOR"))
	for _, name := range []string{"nano", "vim", "vi"} {
		if _, err := env.LookPath(name); editor == "" && err == nil {
			editor = name
		}
	}
	if editor == "" {
		a.Tell("No editor found", "Set EDITOR and start hooklab again, or open this in any editor while hooklab runs:\n\n"+path)
		return
	}
	if a.Failed(os.MkdirAll(filepath.Dir(path), 0o755)) {
		return
	}
	// The variable may hold flags, as in "code --wait", so a shell splits it. The path stays one word.
	cmd := proc.Interactive(proc.Spec{Path: "/bin/sh", Args: []string{"-c", editor + ` "$1"`, "sh", path}, Dir: dir, Env: env})
	a.Suspend(cmd, func(err error) {
		if err != nil {
			a.Failed(fmt.Errorf("the editor (%s) failed: %w; check EDITOR, or open %s yourself", editor, err, path))
		}
		then()
	})
}

// Shell opens the user's shell in a folder.
func (a *App) Shell(dir string, env proc.Env, then func()) {
	const greet = `printf 'You are in %s\nType exit to go back to hooklab.\n' "$PWD"; exec "$0"`
	cmd := proc.Interactive(proc.Spec{Path: "/bin/sh", Args: []string{"-c", greet, cmp.Or(env.Get("SHELL"), "/bin/sh")}, Dir: dir, Env: env})
	a.Suspend(cmd, func(err error) {
		// A shell ends with the status of its last command, which is no failure of ours.
		if _, ended := errors.AsType[*exec.ExitError](err); !ended {
			a.Failed(err)
		}
		then()
	})
}
