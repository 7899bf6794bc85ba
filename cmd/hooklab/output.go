package main

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"hooklab/sessions/doc"
	"hooklab/tui/view"
)

// report prints a result to stdout: as JSON if that was asked for, or else as text for people.
// The text must be safe already, as all that comes from package view is.
func (a *app) report(result any, text func(width int) string) error {
	if !a.json {
		_, err := fmt.Println(text(width()))
		return err
	}
	return doc.Encode(os.Stdout, result)
}

// verdict is report for a result that decides the exit status.
func (a *app) verdict(passed bool, result any, text func(width int) string) error {
	if err := a.report(result, text); err != nil || passed {
		return err
	}
	return errFailed
}

// tell prints progress or advice, which is no part of a result, to stderr.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf(format, args...)))
}

func width() int {
	if columns, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && columns >= 40 {
		return min(columns, 120)
	}
	return 100
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
