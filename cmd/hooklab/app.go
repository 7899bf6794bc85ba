package main

import (
	"context"
	"errors"
	"os"
	"runtime/debug"

	"hooklab/tui"
	"hooklab/tui/shared"
)

// openApp runs the app. first, if not nil, opens a screen above Home.
func (a *app) openApp(ctx context.Context, first func(*shared.App)) error {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return errors.New("the app needs a terminal; `hooklab --help` lists the commands that work without one")
	}
	debug.SetGCPercent(400) // reading every lab makes much garbage, and the first screen waits for it
	return tui.Run(ctx, tui.Options{Home: a.home, Library: a.library, Yes: a.yes, First: first})
}
