// Hooklab teaches and tests the hooks of coding agents.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"hooklab/sessions/workspace"
	"hooklab/tui/quietstart"
	"hooklab/tui/view"
)

// The exit statuses.
const (
	exitFine   = 0
	exitFailed = 1 // a check, test or finding failed
	exitUnable = 2 // hooklab could not do the job
)

// errFailed ends a command that has reported its own failing result.
var errFailed = errors.New("failed")

func main() {
	quietstart.Restore()
	os.Exit(run())
}

// delayCollection puts off the next garbage collection until the heap has about 20 MiB, which most commands never reach.
func delayCollection() {
	usual := debug.SetGCPercent(500)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func run() int {
	delayCollection()
	// A signal cancels the work rather than the process, so that hooks are ended and scratch folders removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Nor may a reader that goes away, as head does, end the process: the write fails instead.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	workspace.Sweep()
	switch err := rootCommand().ExecuteContext(ctx); {
	case err == nil:
		return exitFine
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, syscall.EPIPE): // the reader has all that it wanted
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "hooklab: interrupted")
	default:
		fmt.Fprintln(os.Stderr, "hooklab:", view.Safe(err.Error()))
	}
	return exitUnable
}
