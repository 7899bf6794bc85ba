// Package ui is what the screens are built from: the frame around them, keys,
// panels, lists, dialogs and background jobs.
package ui

import (
	"cmp"
	"context"
	"os/exec"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/tui/view"
)

// Screen is one screen. Its methods are called on one goroutine, so it needs no locks.
type Screen interface {
	// Open starts the screen's work. The context ends when the screen is left.
	Open(ctx context.Context)
	// Title is the screen's name, and a styled status for the right of the header.
	Title() (name, status string)
	// Keys are the keys that work now, the most useful first.
	Keys() []Key
	View(r Rect) string
}

// A screen may also be any of these.
type (
	// Resumer is told when the screen above it is left.
	Resumer interface{ Resume() }
	// Closer is told when it is left, or the app ends.
	Closer interface{ Close() }
	// TextInput takes the keys that are not its Keys while Typing is true, q and ? too.
	TextInput interface {
		Typing() bool
		Type(key tea.KeyMsg)
	}
)

type layer struct {
	Screen
	cancel context.CancelFunc
}

// Window is a stack of screens under a header and a footer.
type Window struct {
	// Exec lends the terminal to a program.
	Exec func(*exec.Cmd, tea.ExecCallback) tea.Cmd

	ctx           context.Context
	stack         []layer
	width, height int
	drawn         string
	zones         []zone
	message       string            // shown until the next key
	unsaved       map[string]string // typed text that could not be saved, by the question that it answers

	queued  []tea.Cmd
	busy    int
	workers sync.WaitGroup
}

// NewWindow makes a window with no screen yet.
func NewWindow(ctx context.Context) *Window {
	return &Window{Exec: tea.ExecProcess, ctx: ctx, width: 80, height: 24, unsaved: map[string]string{}}
}

// Push opens a screen above the present one.
func (w *Window) Push(screen Screen) {
	ctx, cancel := context.WithCancel(w.ctx)
	w.stack = append(w.stack, layer{screen, cancel})
	screen.Open(ctx)
}

// Pop leaves the present screen.
func (w *Window) Pop() {
	w.drop()
	if len(w.stack) == 0 {
		w.queued = append(w.queued, tea.Quit)
	} else if below, ok := w.top().(Resumer); ok {
		below.Resume()
	}
}

func (w *Window) drop() {
	if closer, ok := w.top().(Closer); ok {
		closer.Close()
	}
	w.stack[len(w.stack)-1].cancel()
	w.stack = w.stack[:len(w.stack)-1]
}

func (w *Window) top() Screen { return w.stack[len(w.stack)-1].Screen }

// Showing reports whether a screen is the present one, with no dialog over it.
func (w *Window) Showing(screen Screen) bool { return len(w.stack) > 0 && w.top() == screen }

// Shutdown leaves every screen, and waits until their processes and scratch folders are gone.
func (w *Window) Shutdown() {
	for len(w.stack) > 0 {
		w.drop()
	}
	w.workers.Wait()
}

// Say shows a short message above the footer, until the next key.
func (w *Window) Say(message string) {
	w.message = cmp.Or(message, w.message)
}

// Failed shows an error, if there is one, and reports whether there was.
func (w *Window) Failed(err error) bool {
	if err != nil {
		w.tell(view.Mark(false), "That did not work", err.Error())
	}
	return err != nil
}

// Suspend gives the terminal to a program, and calls then when it has ended.
func (w *Window) Suspend(cmd *exec.Cmd, then func(error)) {
	w.busy++
	w.queued = append(w.queued, w.Exec(cmd, func(err error) tea.Msg {
		return finished(func() {
			w.busy--
			w.queued = append(w.queued, tea.EnableMouseCellMotion) // Bubble Tea does not restore it
			then(err)
		})
	}))
}

// Busy reports whether any work that the user is waiting for is under way.
func (w *Window) Busy() bool { return w.busy > 0 }

// Init implements tea.Model.
func (w *Window) Init() tea.Cmd { return w.flush() }

// Update implements tea.Model.
func (w *Window) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if len(w.stack) == 0 {
		return w, nil
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			w.width, w.height = msg.Width, msg.Height
		}
	case tea.KeyMsg:
		w.press(msg)
	case tea.MouseMsg:
		w.point(msg)
	case finished:
		msg()
	}
	return w, w.flush()
}

// flush draws the screen, and hands over the commands that are waiting.
func (w *Window) flush() tea.Cmd {
	w.drawn = w.draw()
	cmds := w.queued
	w.queued = nil
	return tea.Batch(cmds...)
}
