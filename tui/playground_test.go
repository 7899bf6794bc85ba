package tui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
	"hooklab/tui"
	"hooklab/tui/explore"
	"hooklab/tui/shared"
	"hooklab/tui/tuitest"
)

func TestSteppingT2SideBySide(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Press("p").Expect("none file-guard ▾full", "Droid", "step 2 of 9")
	d.Expect("none ✗ src/money/ changed · 1 file changed · 0 refused · nobody told", "full ✓ src/money/ intact")
	d.Press("right").Expect("round.mjs ✗ changed ■ blocked ■ blocked", "step 3 of 9").Press("J").Expect("Model hears BLOCKED")
	d.Press("shift+tab").Expect("protect-paths.sh", "did not fire", "does not match Execute", "M src/money/round.mjs")
	d.Press("6", "J").Expect("Math.round(")
	d.Press("left", "2").Expect(`"tool_name": "Edit"`)
	d.Press("3").Expect("exit 2", "stdout (empty)", "stderr BLOCKED: src/money/round.mjs is protected")
	d.Press("4").Expect("Error: BLOCKED")
	d.Press("5").Expect("It exited at line")
	d.Press("G", "left", "left", "left", "left").Expect("· · ✓ restored")

	// A copy of full, less its Stop hook, is the fourth column.
	d.Press("tab", "e").WillType(`text=$(jq 'del(.Stop)' "$1"); printf '%s' "$text" > "$1"`).Press("enter")
	d.Expect("▾yours", "yours ✗ src/money/ changed")

	// Each press cancels the play before it.
	toFirst := strings.Repeat("a", len(agents.All)-slices.Index(agents.IDs(), "droid"))
	d.Resize(140, 40).Press(toFirst).Expect("Claude Code", "↳ Bash sh scripts/set-rounding.sh round").ExpectNo("yours")
}

func TestFiringAnEditedEvent(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Press("f").Select("git status").Press("enter").Expect("→ not blocked")
	d.Press("i", " > legacy/out", "enter").Expect("■ blocked", "git status > legacy/out", "edited")
	d.Press("i", `"`).Expect("Not JSON").Press("backspace").Expect("Valid JSON").Press("esc")
	d.Press("r", "enter").Expect("→ not blocked")
}

func TestTheMouse(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Mouse(tea.MouseButtonLeft, "T2, side by side").Expect("One task, three sets of hooks")
	d.Mouse(tea.MouseButtonLeft, "▸").Mouse(tea.MouseButtonLeft, "Execute").Expect("step 3 of 9")
	d.Mouse(tea.MouseButtonLeft, "none").Expect("▾none").Mouse(tea.MouseButtonWheelUp, "Edit").Expect("step 2 of 9")
	d.Mouse(tea.MouseButtonLeft, "stdin").ExpectNo("transcript_path").Mouse(tea.MouseButtonWheelUp, "tool_name").Press("K").Expect("transcript_path")
}

// openOwn opens a project whose one hook, on every tool, is a script.
func openOwn(t *testing.T, script string) *tuitest.Driver {
	t.Helper()
	root := sessiontest.Project(t, sessiontest.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`,
		"guard.sh":              "#!/bin/sh\n" + script,
	})
	return tuitest.Start(t, tui.Options{First: func(app *shared.App) { app.Push(explore.New(app, playground.OfFolder(root.Project(), nil), nil)) }})
}

func TestWildOutputStaysText(t *testing.T) {
	t.Parallel()
	d := openOwn(t, `printf '\033[2J\033]0;title\007\r\377' >&2; yes 'flood 漢字' | head -c 20000000; exit 2`)
	d.Select("git push").Press("enter").Expect("Run these commands?", "guard.sh").Press("y").Expect("■ blocked", "␛[2J␛]0;title␇")
	for _, size := range [][2]int{{140, 40}, {41, 13}, {20, 5}, {80, 24}} {
		d.Resize(size[0], size[1]).Press(strings.Split("123456", "")...)
	}
}

func TestAHookThatHangsHoldsNoKeyAndEndsWithItsScreen(t *testing.T) {
	t.Parallel()
	line := sessiontest.NewLifeline(t)
	d := openOwn(t, line.Hold())
	d.Select("git push").Press("enter").Send(tuitest.Key("y"))
	line.Held()
	d.Expect("running…").Send(tuitest.Key("down")).Expect("▸ git status")
	d.Press("esc").Expect("Start here")
	line.Released()
}

func TestFindingAndKeepingAFixInYourOwnProject(t *testing.T) {
	t.Parallel()
	d := openOwn(t, "grep -q 'git push' || exit 0\necho 'Blocked: do not push.' >&2\nexit 1\n").Expect("1 hook loaded", "guard.sh")
	d.Select("git push").Press("enter", "n").ExpectNo("exit 1").Press("enter", "y").Expect("not blocked", "Exit 1 does not block")
	d.Select("Doctor").Expect("guard.sh:4").Press("enter").Expect("+exit 2").Press("y").Expect("No faults found")

	// The script has changed, so the user is asked again.
	d.Select("git push").Press("enter").Expect("Run these commands?").Press("y").Expect("■ blocked")
	d.Press("5").Expect("n runs it again").ExpectNo("●").Press("n", "G").Expect("$ exit 2").Press("esc", "1")
	d.Press("i").Expect(`"command": "git push origin main"`).Press("esc")
	d.Press("w").Expect("path with a space", "■ blocked").Press("w")
	d.Press("p").Expect("git -C . push").Press("esc", "t").Expect("Saved as a test")
	d.Select("Tests").Press("enter").Expect("✓ Tests")

	// An edit made here is the user's own.
	d.Press("E").Select("guard.sh").WillType(`echo '#!/bin/sh' > "$1"`).Press("enter", "enter").Expect("✗ Tests", "went ahead")
}

func TestACopyThatMayBeWrongSaysSoBesideItsVerdict(t *testing.T) {
	t.Setenv(workspace.IsolationVariable, "copy")
	root := sessiontest.Project(t, sessiontest.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}`,
	})
	sessiontest.Write(t, root, sessiontest.Files{"guard.sh": "test -e '" + root.Project() + "/lock'\n"})
	open := func(app *shared.App) { app.Push(explore.New(app, playground.OfFolder(root.Project(), nil), nil)) }
	d := tuitest.Start(t, tui.Options{First: open}).Resize(140, 40)
	d.Select("git push").Press("enter").Expect("Run these commands?").Press("y").Expect("not blocked", "! guard.sh")
}

func TestAnEventIsFiredOnEveryAgentAtOnce(t *testing.T) {
	t.Parallel()
	d := openOwn(t, "echo No pushing. >&2; exit 2").Select("git push").Press("A").Expect("Run these commands?").Press("y")
	d.Expect("All agents", "Claude Code ■ blocked", "Droid · no hook", "The agents disagree")
}

func TestAnotherAgentGetsTheSameCall(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Press("f").Select("Create .env").Press("enter", "a")
	d.Expect("Cursor", "preToolUse", "▸→ Write .env")
}

func TestASubagentsStepsAreNestedInTheStepper(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "s.yaml")
	const steps = "steps: [{subagent: {task: Tidy up., steps: [{shell: rm a}, {parallel: [{shell: ls}, {shell: pwd}]}]}}]"
	sessiontest.Must(t, os.WriteFile(script, []byte(steps), 0o600))
	d := openOwn(t, "grep -q 'rm a' || exit 0\necho 'Keep it.' >&2\nexit 2\n")
	d.Press("s", script, "enter", "y").Expect("1 subagent", "2 │ Bash", "3 │ ∥ Bash", "4 │ ∥ Bash")
	d.Press("right", "right").Expect("■ blocked", "The subagent is told why")
}
