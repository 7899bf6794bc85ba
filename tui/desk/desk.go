// Package desk is what every screen has to hand: the app, the user's home and
// labs, and their editor and shell.
package desk

import (
	"strings"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/tui/ui"
)

// Desk is shared by the screens. None of its fields changes once the app has started.
type Desk struct {
	*ui.App
	Home    labs.Home
	Library *labs.Library
	// Yes is --yes: run any project's commands without asking.
	Yes bool
}

// WithConsent calls then, after asking if the user has not yet agreed to what would run.
func (d *Desk) WithConsent(what playground.Disclosure, then func()) {
	if d.Yes || what.Given(d.Home.Consent()) {
		then()
		return
	}
	d.Confirm("Run these commands?", "They are from "+what.Folder+". They run in a scratch copy, but with your rights: that is no sandbox.\n\n"+strings.Join(what.Lines, "\n"), func() {
		d.Failed(what.Give(d.Home.Consent()))
		then()
	})
}
