package shared

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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
	open := func(path string) error {
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			a.openEditor(p.Site.Project, Place{File: path}, env, then)
		}
		return err
	}
	a.Choose("Edit which file?", "", items, func(i int) {
		switch {
		case i < at:
			a.Failed(open(files[i].Path))
		case i == at:
			folder := p.Agent.Profile().Folder + "/hooks/"
			q := ui.Question{Title: "A new file", About: "Its path in the project:", Text: folder, Verb: "edit"}
			a.Ask(q, func(name string) error { return open(workspace.Abs(p.Site.Project, name)) })
		case i == at+1:
			a.Failed(open(p.Site.Project))
		default:
			a.Failed(open(files[i-2].Path))
		}
	})
}

// Place is a line of a file that a trace names. The zero value is no place.
type Place struct {
	File string
	Line int // zero if it is not known
}

// EditKeys are e, which opens a place in the editor, and E, which offers every file. With no place, e does that too.
func (a *App) EditKeys(p playground.Project, env proc.Env, at Place, then func()) []ui.Key {
	choose := func() { a.Edit(p, env, then) }
	if at.File == "" {
		return []ui.Key{ui.Bind("e E", "edit", "Choose a file to open in your editor", choose)}
	}
	label := "edit " + view.Line(filepath.Base(at.File), 24)
	if at.Line > 0 {
		label += fmt.Sprint(":", at.Line)
	}
	return []ui.Key{
		ui.Bind("e", label, "Open the line that is marked in your editor", func() { a.EditAt(p, env, at, then) }),
		ui.Bind("E", "files", "Choose a file to open in your editor", choose).Minor(),
	}
}

// EditAt opens a place in the editor. If the project has no such file, since only the run made it, it offers the others.
func (a *App) EditAt(p playground.Project, env proc.Env, at Place, then func()) {
	at.File = workspace.Abs(p.Site.Project, workspace.Shorten(at.File))
	if info, err := os.Stat(at.File); err != nil || info.IsDir() {
		a.Edit(p, env, then)
		return
	}
	a.openEditor(p.Site.Project, at, env, then)
}

// arguments open a place in an editor. One that is not known gets only the file, lest it take the line for another.
func (at Place) arguments(editor string) []string {
	both := fmt.Sprint(at.File, ":", at.Line)
	for _, word := range strings.Fields(editor) {
		switch name := filepath.Base(strings.Trim(word, `"'`)); {
		case at.Line == 0:
		case slices.Contains(strings.Fields("vi vim nvim gvim mvim nano pico emacs emacsclient micro kak joe mg gedit"), name):
			return []string{fmt.Sprint("+", at.Line), at.File}
		case slices.Contains(strings.Fields("code code-insiders codium cursor windsurf"), name):
			return []string{"--goto", both}
		case slices.Contains(strings.Fields("subl zed hx helix"), name):
			return []string{both}
		}
	}
	return []string{at.File}
}

func (a *App) openEditor(dir string, at Place, env proc.Env, then func()) {
	path := at.File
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
	// The variable may hold flags, as in "code --wait", so a shell splits it. The path stays one word.
	args := append([]string{"-c", editor + ` "$@"`, "sh"}, at.arguments(editor)...)
	cmd := proc.Interactive(proc.Spec{Path: "/bin/sh", Args: args, Dir: dir, Env: env})
	a.Suspend(cmd, func(err error) {
		then() // first, since it may leave the screen
		if err != nil {
			a.Failed(fmt.Errorf("the editor (%s) failed: %w; check EDITOR, or open %s yourself", editor, err, path))
		}
	})
}

// Shell opens the user's shell in a folder.
func (a *App) Shell(dir string, env proc.Env, then func()) {
	const greet = `printf 'You are in %s\nType exit to go back to hooklab.\n' "$PWD"; exec "$0"`
	shell := cmp.Or(env.Get("SHELL"), "/bin/sh")
	cmd := proc.Interactive(proc.Spec{Path: "/bin/sh", Args: []string{"-c", greet, shell}, Dir: dir, Env: env})
	a.Suspend(cmd, func(err error) {
		// A shell ends with the status of its last command, which is no failure of ours.
		if _, ended := errors.AsType[*exec.ExitError](err); !ended {
			a.Failed(err)
		}
		then()
	})
}
