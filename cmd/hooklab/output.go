package main

import (
	"fmt"
	"os"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	v1 "github.com/go-json-experiment/json/v1"
	"golang.org/x/term"

	"hooklab/tui/view"
)

// report prints a result to stdout: as JSON if that was asked for, or else as text for people.
// The text must be safe already, as all that comes from package view is.
func (a *app) report(result any, text func(width int) string) error {
	if !a.json {
		_, err := fmt.Println(text(width()))
		return err
	}
	// An empty list is [], not null, so that scripts can loop over it.
	data, err := json.Marshal(result, v1.DefaultOptionsV1(), json.FormatNilSliceAsNull(false), json.FormatNilMapAsNull(false),
		jsontext.EscapeForHTML(false), jsontext.WithIndent("  "), jsontext.SpaceAfterColon(true))
	if err == nil {
		_, err = fmt.Println(highControls.ReplaceAllStringFunc(string(data), escapeInJSON))
	}
	return err
}

// highControls are the control characters that JSON allows as they are, and that a terminal may obey.
var highControls = regexp.MustCompile(`[\x{7f}-\x{9f}]`)

func escapeInJSON(character string) string { return fmt.Sprintf(`\u%04x`, []rune(character)[0]) }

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
