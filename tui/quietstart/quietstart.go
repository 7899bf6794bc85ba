// Package quietstart stops Bubble Tea from asking the terminal for its
// background colour at start-up, which stalls for five seconds on a terminal that
// never answers. hooklab's colours suit any background, so it need not know.
//
// Go initialises this package first because it imports only os. Keep it so.
package quietstart

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it first thing in main.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
