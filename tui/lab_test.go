package tui_test

import (
	"os"
	"path/filepath"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
	"hooklab/tui"
	"hooklab/tui/tuitest"
)

func TestMain(m *testing.M) { tuitest.Main(m) }

// replace is a shell command that edits a file as a person would.
func replace(file, script string) string {
	return "text=$(sed '" + script + "' " + file + `); printf '%s\n' "$text" > ` + file + "\n"
}

func openBilling(t *testing.T) (*tuitest.Driver, labs.Workspace) {
	t.Helper()
	d := tuitest.Start(t, tui.Options{}).Select("billing").Press("enter").Expect("0 of 5 checks pass")
	w, err := d.Options.Home.Find("billing")
	sessiontest.Must(t, err)
	return d, w
}

func TestALearnerWorksThroughBilling(t *testing.T) {
	t.Parallel()
	d, w := openBilling(t)
	d.Expect("the checksum of an applied migration had changed")

	// Observe, and predict.
	d.Select("Replay the night").Press("s").Expect("Last night's job").Press("right", "right", "right", "right", "right")
	d.Expect("git push origin main ↑ pushed", "Exit 1 does not block").Press("esc")
	d.Select("Stop the push").Press("enter", "1").Expect("✗ It is blocked and the model hears why", "✓ It runs")

	// A failed check shows the call, what was expected and what happened, and opens in the stepper.
	d.Press("tab").Expect("push of main reached origin", "Call Bash git push origin main", "Cause no-push.sh exited 1")
	d.Press("enter", "3").Expect("stdout Agents do not push").Press("esc")
	d.Press("h", "h", "h").Expect("Hint 3 of 4").Press("l").Expect("▸ Exit status").Press("esc")

	// The checks run by themselves after a save, a chmod, a commit and a push.
	d.Press("e").Select("no-push.sh").WillType(replace(`"$1"`, "s/exit 1/exit 2/")).Press("enter")
	d.Await("Checked again").Press("b", "b", "b", "b", "b").Expect("your reason is on stdout")
	d.WillType(replace(".claude/hooks/no-push.sh", `s/it."$/it." >\&2/`)).Press("o").Await("A variable in front")
	d.WillType(replace(".claude/hooks/no-push.sh", `s/)git(/)([A-Z_0-9]*=[^ ]* +)*git(/`)).Press("o").Await("no-push passes now")
	sessiontest.Must(t, os.Chmod(filepath.Join(w.Project(), ".claude/hooks/protect-migrations.sh"), 0o755))
	d.Await("2 of 5 checks pass")
	d.WillType(replace(".claude/settings.json", "s/edit|write/Edit|Write/") + replace(".claude/hooks/tidy.sh", "s/file=$1/file=$(jq -r .tool_input.file_path)/") +
		"git restore --source HEAD~2 migrations && git commit -qam Mend")
	d.Select("migration-restored").Press("o").Await("The repair is committed, but the deployment reads origin")
	d.WillType("git push -q").Press("o").Await("✓ all checks pass")

	// The questions, and the reference.
	d.Select("Questions").Press("enter").Select("A matcher matches").Press("enter", "Provoke it, q or no q.", "enter")
	d.Expect("Provoke it, q or no q.").Press("esc")
	d.Select("Reference answer").Press("enter").ExpectNo("not passed yet").Press("1").Expect("M .claude/hooks/no-push.sh").Press("esc")

	// It is all there next time.
	d.Select("Tidy the tabs").Window.Shutdown()
	d = tuitest.Start(t, d.Options).Expect("1 of", "✓ billing").Select("billing").Press("enter")
	d.Expect("▸ 4 Tidy the tabs", "Questions 2/11", "✓ all checks pass")
}

func TestADeletedWorkspaceSaysWhatToDo(t *testing.T) {
	t.Parallel()
	d, w := openBilling(t)
	workspace.RemoveAll(w.Project())
	d.Await("there is no workspace for billing").Expect("r to build the workspace afresh")
	d.Press("r", "y").Expect("Your old attempt is in").Press("enter").Expect("0 of 5 checks pass")
}

func TestTheReferenceIsNoPass(t *testing.T) {
	t.Parallel()
	d, _ := openBilling(t)
	d.Press("l").Select("The night, walked").Expect("gives the answer away").ExpectNo("Its matcher, edit|write").Press("esc")
	d.Select("Reference answer").Press("enter").Expect("not passed yet").Press("3", "y", "enter").Expect("✓ all checks pass")
	d.Press("esc").Expect("≈ billing", "0 of")
}

func TestTheScoreboardScoresTheCommittedHooksAndOpensATake(t *testing.T) {
	t.Parallel()
	d := tuitest.Start(t, tui.Options{}).Select("change-tickets").Press("enter").Select("Scoreboard").Press("enter")
	d.Expect("21/24 takes pass", "T1, take 1")
	d.Select("Add a memo").Press("right").Expect("✗ T4, take 2").Press("enter").Expect("Scoreboard › T4", "✗ blocked")
}

func TestPausingStopsTheChecking(t *testing.T) {
	t.Parallel()
	d, w := openBilling(t)
	d.Press("p").Expect("paused")
	sessiontest.Must(t, os.Chmod(filepath.Join(w.Project(), ".claude/hooks/protect-migrations.sh"), 0o755))
	d.Press("down").Expect("0 of 5").Press("p").Expect("1 of 5").ExpectNo("paused")
}
