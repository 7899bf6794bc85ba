package tui_test

import (
	"path/filepath"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/tui"
	"hooklab/tui/tuitest"
)

// startWithVault opens the app with the small lab in testdata beside the built-in ones.
func startWithVault(t *testing.T) *tuitest.Driver {
	t.Helper()
	folder, err := filepath.Abs("testdata/vault")
	sessiontest.Must(t, err)
	library, err := labs.OpenLibrary(folder)
	sessiontest.Must(t, err)
	return tuitest.Start(t, tui.Options{Library: library, Yes: true})
}

func openVault(t *testing.T) (*tuitest.Driver, labs.Workspace) {
	t.Helper()
	d := startWithVault(t).OpenLab("vault").Expect("1 of 2 checks pass")
	w, err := d.Options.Home.Find("vault")
	sessiontest.Must(t, err)
	return d, w
}

func TestScreensOfTheFirstPage(t *testing.T) {
	t.Parallel()
	d := startWithVault(t).Select("Keep the vault shut").Golden("home")
	d.Press("/", "vault shut").Golden("home-filter").Press("enter", "?").Golden("help")
}

func TestScreensOfALab(t *testing.T) {
	t.Parallel()
	d, _ := openVault(t)
	d.Golden("lab-briefing").Press("down", "s", "right", "right").Golden("session").Press("esc")
	d.Press("down", "enter").Golden("predict").Press("1", "down").Golden("lab-step")
	d.Press("f").Golden("playground").Press("i").Golden("playground-json").Press("esc", "esc")
	d.Press("tab").Golden("lab-check").Press("n", "n").Golden("lab-line-by-line").Press("esc")
	d.Press("h").Golden("lab-hint").Press("l", "/", "answers with its exit status", "enter").Golden("journal").Press("esc", "esc")
	d.Select("Questions").Press("enter", "enter", "It said nothing.").Golden("answer").Press("enter").Golden("questions").Press("esc")
	d.Select("Scoreboard").Press("enter", "right").Golden("scoreboard").Press("esc")
	d.WillType(replace("guard.sh", "s/exit 1/exit 2/")).Press("o").Await("What your answer holds").Golden("debrief")
}

func TestScreenOfAComparison(t *testing.T) {
	t.Parallel()
	tuitest.Start(t, tui.Options{}).Press("p").Golden("compare")
}

func TestScreensOfADrill(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Select("A new drill").Press("enter", "3", "ctrl+u", "many", "enter").Expect("a whole number")
	d.Press("ctrl+u", "17", "enter").Expect("1 of 4 checks pass").Golden("drill")
	d.Press("tab", "h").Expect("Hint 1 of 4").Press("esc")
	d.Select("Drill 17 (hard)").Press("enter", "tab").Expect("Hint 1 of 4")
}
