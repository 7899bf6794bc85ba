// Package tui is the app. Its packages are screens, and the parts that they are
// made of; no rule about hooks or grading lives here.
package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/tui/home"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
)

// Options say what the app works on.
type Options struct {
	Home    labs.Home
	Library *labs.Library
	Yes     bool
	// First, if set, opens a screen above Home.
	First func(*shared.App)
}

// New makes the app, with its first screen open. The caller shuts it down.
func New(ctx context.Context, o Options) (*ui.Window, error) {
	all, err := o.Library.All()
	if err != nil {
		return nil, err
	}
	folder, err := playground.FindFolder("")
	if err != nil || agents.Detect(folder) == nil {
		folder = ""
	}
	app := &shared.App{Window: ui.NewWindow(ctx), Home: o.Home, Library: o.Library, Yes: o.Yes}
	app.Push(home.New(app, all, folder))
	if o.First != nil {
		o.First(app)
	}
	return app.Window, nil
}

// Run shows the app until the user quits or the context ends. It leaves no process or scratch folder behind.
func Run(ctx context.Context, o Options) error {
	window, err := New(ctx, o)
	if err != nil {
		return err
	}
	defer window.Shutdown()
	_, err = tea.NewProgram(window, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
