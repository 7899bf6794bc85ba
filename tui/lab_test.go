package tui_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
	"hooklab/tui"
	"hooklab/tui/tuitest"
)

func TestMain(m *testing.M) { tuitest.Main(m) }

// replace is a shell command that edits a file as a person would.
func replace(file, script string) string {
	return "text=$(sed '" + script + "' " + file + `); printf '%s\n' "$text" > ` + file + "\n"
}

func TestALearnerWorksThroughALab(t *testing.T) {
	t.Parallel()
	d, w := openVault(t)

	// Observe, and predict. Each step ticks when it is done.
	d.Expect("0/3").Select("Watch the break-in").Press("s", "right", "right").Expect("Exit 1 does not block").Press("esc")
	d.Select("Guess").Press("enter", "1").Expect("✓ Watch the break-in", "✓ Guess", "✗ One", "✓ Two", "2/3")

	// A failed check opens in the stepper, and has hints that lead to the journal.
	d.Press("tab", "enter", "3").Expect("stderr The vault is shut").Press("esc")
	d.Press("h", "h").Expect("Hint 2 of 2").Press("l").Expect("▸The exit status").Press("esc")

	// The checks run by themselves after a save and a chmod.
	d.Press("E").Select("guard.sh").WillType(replace(`"$1"`, "s/exit 1/exit 3/")).Press("enter").Await("Checked again")
	d.WillType(replace("guard.sh", "s/exit 3/exit 2/")).Press("o").Await("What your answer holds").Press("esc")
	d.Expect("✓ Shut the vault", "✓ all checks pass")
	guard := filepath.Join(w.Project(), "guard.sh")
	sessiontest.Must(t, os.Chmod(guard, 0o644))
	d.Await("Fails again: The agent cannot read the key")
	sessiontest.Must(t, os.Chmod(guard, 0o755))
	d.Await("What your answer holds").Press("esc")

	// A model answer shows only once the learner has written theirs.
	d.Select("Questions").Press("enter").ExpectNo("passed over in silence").Press("enter", "Quiet, q or no q.", "enter")
	d.Expect("Quiet, q or no q.", "passed over in silence").Press("esc")
	d.Select("Reference answer").Press("enter").ExpectNo("not passed yet").Press("2").Expect("M guard.sh").Press("esc")

	// It is all there next time, and the debrief waits to be asked for.
	d.Select("Guess").Window.Shutdown()
	d = tuitest.Start(t, d.Options).Expect("1 of").OpenLab("vault")
	d.Expect("▸✓ Guess", "✓ Watch the break-in", "Questions 2/2", "✓ all checks pass")
	d.Select("Debrief").Press("enter").Expect("What still gets through").Press("enter").ExpectNo("vault")
}

func TestACrashAndItsLineAreOnTheFirstScreen(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		sessiontest.Skip(t, "it needs python3")
	}
	d := tuitest.Start(t, tui.Options{}).OpenLab("first-hook")
	w, err := d.Options.Home.Find("first-hook")
	sessiontest.Must(t, err)
	sessiontest.Write(t, w.Root, sessiontest.Files{
		"g.py": "#!/usr/bin/env python3\nimport json\ncall = json.load(sys.stdin)\n",
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [
			{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/g.py"}]}]}}`,
	})
	crash := []string{"NameError", "3 │ call = json.load(sys.stdin)", "e edit g.py:3"}
	d.Await(crash[0]).Expect(crash...)
	for range 6 {
		d.Press("down").Expect(crash...)
	}
	d.Press("g").Window.Shutdown()
	tuitest.Start(t, d.Options).OpenLab("first-hook").Expect(crash...)
}

func TestSteppingThroughAScriptShowsItsValues(t *testing.T) {
	t.Parallel()
	d, _ := openVault(t)
	d.Resize(140, 40).Press("tab").Expect("● 3 command=", "▶ 7 exit 1", `"command": "cat vault/key"`).ExpectNo("● 10")
	d.Press("n", "n").Expect("$ command='cat vault/key'", "e edit guard.sh:3").ExpectNo("● 6")
	d.Press("down").Expect("$ case 'cat vault/key' in").Press("N").Expect("▶ 3").Press("G").Expect("$ exit 1")
	d.Press("esc").Expect("It exited at line 7")
}

func TestOnlyAScriptThatIsInViewIsTraced(t *testing.T) {
	t.Parallel()
	d, w := openVault(t)
	log := filepath.Join(t.TempDir(), "runs")
	runs := func() int {
		written, _ := os.ReadFile(log)
		return len(written)
	}
	d.Press("p")
	sessiontest.Write(t, w.Root, sessiontest.Files{"guard.sh": "#!/bin/sh\nprintf x >> " + shell.Quote(log) + "\n"})
	d.Press("down", "s", "right", "right", "2", "3", "left")
	sessiontest.Equal(t, "the runs of a session with two calls", runs(), 2)
	d.Press("5").Expect("▶ 2 printf").Press("1", "5")
	sessiontest.Equal(t, "the runs once the first call's script has been in view", runs(), 3)
}

// The editor is a script of that name, which stands for the real one.
func TestTheEditorOpensAtTheLineThatDecided(t *testing.T) {
	for editor, want := range map[string]string{"vim": "+7 FILE", "code --wait": "--wait --goto FILE:7", "hx": "FILE:7", "ed": "FILE"} {
		dir, name := t.TempDir(), strings.Fields(editor)[0]
		sessiontest.Must(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf %s \"$*\" > \"$0.args\"\n"), 0o755))
		t.Setenv("VISUAL", filepath.Join(dir, editor))
		d, w := openVault(t)
		d.Press("tab", "e")
		got, err := os.ReadFile(filepath.Join(dir, name+".args"))
		sessiontest.Must(t, err)
		sessiontest.Equal(t, "the arguments", string(got), strings.ReplaceAll(want, "FILE", filepath.Join(w.Project(), "guard.sh")))
	}
}

func TestTypedTextOutlivesAFailedSave(t *testing.T) {
	t.Parallel()
	d, _ := openVault(t)
	record := filepath.Join(d.Options.Home.Dir, "progress.json")
	d.Select("Questions").Press("enter", "down", "enter", "My own words.")
	mend := damage(t, record)
	d.Press("enter").Expect("damaged", "My own words.").Press("esc").ExpectNo("My own words.")
	mend()
	d.Press("enter").Expect("Your answer", "My own words.").Press("enter").Expect("You wrote My own words.").Press("esc")

	d.Press("u", "Seat 7")
	mend = damage(t, record)
	d.Press("enter").Expect("damaged", "Seat 7")
	mend()
	d.Press("enter").Expect("Packed 1 lab for Seat 7").Press("esc")

	d.Press("E").Select("A new file").Press("enter", "ctrl+u", "notes.txt/new.sh", "enter").Expect("not a directory", "▎notes.txt/new.sh")
}

// damage makes a file unreadable as JSON, until the function that it returns is called.
func damage(t *testing.T, path string) (mend func()) {
	t.Helper()
	good, err := os.ReadFile(path)
	sessiontest.Must(t, err)
	sessiontest.Must(t, os.WriteFile(path, []byte("{"), 0o644))
	return func() { sessiontest.Must(t, os.WriteFile(path, good, 0o644)) }
}

func TestFilteringTheLabs(t *testing.T) {
	t.Parallel()
	d := startWithVault(t).Press("/", "quite absent").Expect("No lab mentions quite absent").Press("enter", "enter", "j")
	d.Press("/", "ctrl+u", "vault stops").Expect("▸○ Keep the vault shut").ExpectNo("Start here")
	d.Press("esc").Expect("Start here")
}

func TestASearchPutsAMatchingTitleFirst(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{Library: labs.Builtin(), Yes: true})
	d.Press("/", "Ask a server").Expect("▸○ Ask a server", "A gate on an MCP")
	d.Press("ctrl+u", "server ask").Expect("▸○ Ask a server")
}

func TestADeletedWorkspaceSaysWhatToDo(t *testing.T) {
	t.Parallel()
	d, w := openVault(t)
	workspace.RemoveAll(w.Project())
	d.Await("there is no workspace for vault").Expect("r to build the workspace afresh")
	d.Press("r", "y").Expect("Your old attempt is in").Press("enter").Expect("1 of 2 checks pass")
}

func TestTheReferenceIsNoPass(t *testing.T) {
	t.Parallel()
	d, _ := openVault(t)
	d.Press("l").Select("Walk-through").Expect("gives the answer away").ExpectNo("Change the 1").Press("esc")
	d.Select("Reference answer").Press("enter").Expect("not passed yet").Press("3", "y", "enter")
	d.Expect("✓ all checks pass").ExpectNo("What your answer holds").Press("esc").Expect("≈ Keep the vault shut", "0 of")
}

func TestTheScoreboardScoresTheCommittedHooksAndOpensATake(t *testing.T) {
	t.Parallel()
	d, _ := openVault(t)
	d.Select("Scoreboard").Press("enter").Expect("1/2 takes pass", "T1, take 1")
	d.Press("right").Expect("✗ T1, take 2").Press("enter").Expect("Scoreboard › T1", "rm vault/key", "failed open")
	d.Press("esc").WillType(replace("guard.sh", "s/exit 1/exit 2/")).Press("o").Await("uncommitted changes").Expect("1/2 takes pass")
	d.WillType("git commit -qam Mend").Press("o").Await("2/2 takes pass")
}

func TestPausingStopsTheChecking(t *testing.T) {
	t.Parallel()
	d, w := openVault(t)
	d.Press("p").Expect("paused")
	sessiontest.Write(t, w.Root, sessiontest.Files{"guard.sh": "#!/bin/sh\ngrep -q vault/key || exit 0\nexit 2\n"})
	// Either every job ends but the lab's clock, so that nothing is left to see the change, or one does see it.
	d.Until("the watcher to end", func() bool { return d.Jobs <= 1 || d.Shows("all checks pass") })
	d.Expect("1 of 2 checks pass").Press("p").Expect("all checks pass").ExpectNo("paused")
}

func TestACheckOfHeadBlamesNoLineThatHasChanged(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).OpenLab("paths").Select("Both guards hold in a")
	d.Expect("could not find", "e edit settings.json:")
	d.WillType(replace(".claude/settings.json", `s|"[.]claude/|"\\"$CLAUDE_PROJECT_DIR\\"/.claude/|`)).Press("o").Await("not committed")
	d.Expect("o shell").Resize(140, 40).ExpectNo("could not find").ExpectNo("settings.json:")
}

func TestATestOfStateIsWantedAndNotTried(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).OpenLab("billing").Select("Repair main").Expect("o shell", "ticks when")
	d.Press("tab").Resize(140, 40).Expect("Wanted The repair of migration 0002 is pushed.").ExpectNo("Tried")
}

func TestAStepKeepsItsKeysInViewAndItsEventIsFilledIn(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).OpenLab("first-hook").Press("down").Expect("s session", "ticks when you press s")
	d.Press("down").Expect("o shell", "ticks when its check passes")
	d.Press("down", "f").Expect(`"file_path"`).ExpectNo("{{project}}").ExpectNo("! What loaded")
}

func TestADebriefShowsWhatIsKnownBeforeItHasProbed(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	d, _ := openVault(t)
	d.WillType(replace("guard.sh", "s/exit 1/exit 2/")).Press("o").Await("This is expected").Press("esc")
	d.Select("Debrief").Send(tuitest.Key("enter"))
	d.Expect("Trying other ways", "✓ The agent cannot read the key", "enter next lab")
	d.Await("These get past guard.sh").ExpectNo("Trying other ways")
}
