// Package shared is what every screen uses: the window, the user's home and
// labs, and their editor and shell.
package shared

import (
	"strings"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/tui/ui"
)

// App is shared by the screens. None of its fields changes once the app has started.
type App struct {
	*ui.Window
	Home    labs.Home
	Library *labs.Library
	// Yes is --yes: run any project's commands without asking.
	Yes bool
}

// WithConsent calls then, after asking if the user has not yet agreed to what would run.
func (a *App) WithConsent(what playground.Disclosure, then func()) {
	if a.Yes || what.Given(a.Home.Consent()) {
		then()
		return
	}
	warning := "They are from " + what.Folder + ". They run in a scratch copy, but with your rights: that is no sandbox."
	a.Confirm("Run these commands?", warning+"\n\n"+strings.Join(what.Lines, "\n"), func() {
		a.Failed(what.Give(a.Home.Consent()))
		then()
	})
}
