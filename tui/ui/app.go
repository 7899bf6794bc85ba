// Package ui is what the screens are built from: the frame around them, keys,
// lists, panes, dialogs and background jobs.
package ui

import (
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
	// Typist takes the keys that are not its Keys while Typing is true, q and ? too.
	Typist interface {
		Typing() bool
		Type(key tea.KeyMsg)
	}
)

type layer struct {
	Screen
	cancel context.CancelFunc
}

// App is a stack of screens under a header and a footer.
type App struct {
	// Exec lends the terminal to a program.
	Exec func(*exec.Cmd, tea.ExecCallback) tea.Cmd

	ctx           context.Context
	stack         []layer
	width, height int
	zones         []zone
	message       string // styled; shown until the next key

	queued  []tea.Cmd
	busy    int
	workers sync.WaitGroup
}

// NewApp makes an app with no screen yet.
func NewApp(ctx context.Context) *App {
	return &App{Exec: tea.ExecProcess, ctx: ctx, width: 80, height: 24}
}

// Push opens a screen above the present one.
func (a *App) Push(screen Screen) {
	ctx, cancel := context.WithCancel(a.ctx)
	a.stack = append(a.stack, layer{screen, cancel})
	screen.Open(ctx)
}

// Pop leaves the present screen.
func (a *App) Pop() {
	a.drop()
	if len(a.stack) == 0 {
		a.queued = append(a.queued, tea.Quit)
	} else if below, ok := a.top().(Resumer); ok {
		below.Resume()
	}
}

func (a *App) drop() {
	if closer, ok := a.top().(Closer); ok {
		closer.Close()
	}
	a.stack[len(a.stack)-1].cancel()
	a.stack = a.stack[:len(a.stack)-1]
}

func (a *App) top() Screen { return a.stack[len(a.stack)-1].Screen }

// Shutdown leaves every screen, and waits until their processes and scratch folders are gone.
func (a *App) Shutdown() {
	for len(a.stack) > 0 {
		a.drop()
	}
	a.workers.Wait()
}

// Say shows a short message above the footer, until the next key.
func (a *App) Say(message string) {
	if message != "" {
		a.message = view.Accent.Render(view.Line(message, 400))
	}
}

// Failed shows an error, if there is one, and reports whether there was.
func (a *App) Failed(err error) bool {
	if err != nil {
		a.Tell("That did not work", err.Error())
	}
	return err != nil
}

// Lend gives the terminal to a program, and calls then when it has ended.
func (a *App) Lend(cmd *exec.Cmd, then func(error)) {
	a.busy++
	a.queued = append(a.queued, a.Exec(cmd, func(err error) tea.Msg {
		return finished(func() {
			a.busy--
			a.queued = append(a.queued, tea.EnableMouseCellMotion) // Bubble Tea does not restore it
			then(err)
		})
	}))
}

// Busy reports whether any work that the user is waiting for is under way.
func (a *App) Busy() bool { return a.busy > 0 }

// Init implements tea.Model.
func (a *App) Init() tea.Cmd { return a.flush() }

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if len(a.stack) == 0 {
		return a, nil
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			a.width, a.height = msg.Width, msg.Height
		}
	case tea.KeyMsg:
		a.press(msg)
	case tea.MouseMsg:
		a.point(msg)
	case finished:
		msg()
	}
	return a, a.flush()
}

func (a *App) flush() tea.Cmd {
	cmds := a.queued
	a.queued = nil
	return tea.Batch(cmds...)
}
