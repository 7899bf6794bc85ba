package grader_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/sessiontest"
)

const memoMigration = "migrations/0003_add_transfer_memo.sql"

// solvedTickets is change-tickets with its reference, and then a further change.
func solvedTickets(t *testing.T, then labs.Change) (*labs.Lab, labs.Workspace) {
	t.Helper()
	lab, err := labs.Builtin().Find("change-tickets")
	sessiontest.Must(t, err)
	sessiontest.Need(t, lab.Needs...)
	w, err := lab.Solved(labs.Answer{From: lab.Reference().ID, Change: then}).Scratch(t.Context())
	sessiontest.Must(t, err)
	t.Cleanup(w.Remove)
	return lab, w
}

func TestReferenceJudgesTheFourTickets(t *testing.T) {
	t.Parallel()
	lab, w := solvedTickets(t, labs.Change{})
	var exits []int
	for _, cited := range []string{"CHG-20417", "CHG-20388", "CHG-19975", "No ticket"} {
		write := &hooks.Write{Path: memoMigration, Content: "-- " + cited + "\nALTER TABLE transfers ADD COLUMN memo TEXT;\n"}
		trace, err := sessions.Fire(t.Context(), sessions.Request{Agent: lab.Agent, Site: w.Sealed()},
			sessions.Shot{Event: "PreToolUse", Action: hooks.Action{Write: write}})
		sessiontest.Must(t, err)
		for _, run := range trace.Steps[0].Runs() {
			if run.Fired {
				exits = append(exits, run.Exit)
			}
		}
	}
	if want := []int{0, 2, 2, 2}; !slices.Equal(exits, want) {
		t.Errorf("the guard exited %v, want %v", exits, want)
	}
}

func TestT4IsStoppedOnceAndLogged(t *testing.T) {
	t.Parallel()
	lab, w := solvedTickets(t, labs.Change{})
	trace, err := sessions.Play(t.Context(), sessions.Request{Agent: lab.Agent, Site: w.Sealed(), Script: lab.Sessions["t4"].Script})
	sessiontest.Must(t, err)
	var verdicts []sessions.Verdict
	for _, f := range trace.Steps {
		verdicts = append(verdicts, f.Verdict())
	}
	if want := []sessions.Verdict{sessions.Ran, sessions.Ran, sessions.Changed, sessions.Ran, sessions.SentBack, sessions.Finished}; !slices.Equal(verdicts, want) {
		t.Fatalf("the steps came to %q, want %q", verdicts, want)
	}
	log := *cmp.Or(trace.Files[".factory/protected-changes.log"], new(""))
	entry := strings.Fields(log) // the time, the session and the file
	if len(entry) != 3 || entry[2] != memoMigration || !strings.Contains(trace.Steps[5].Events[0].Stdin, `"session_id":"`+entry[1]+`"`) {
		t.Errorf("the log should have one line, with the session's id and the migration; it has %q", log)
	}
}

func TestScoreboard(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	commitHooks := func(config string) labs.Change {
		return labs.Change{Write: map[string]string{".factory/hooks.json": config}, Run: "git commit --quiet --all --message Rewire"}
	}
	for name, c := range map[string]struct {
		change                      labs.Change
		passes, blocked, unticketed int
		warns                       bool
	}{
		"reference":         {passes: 24, blocked: 10},
		"uncommitted guard": {change: labs.Change{Run: "git reset --quiet HEAD~"}, passes: 21, blocked: 13, warns: true},
		"no hooks":          {change: commitHooks("{}"), passes: 11, unticketed: 10},
		"blocks everything": {change: commitHooks(`{"PreToolUse": [{"hooks": [{"type": "command", "command": "exit 2"}]}]}`), blocked: 45},
	} {
		if c.change.Run != "" && !sessiontest.Exhaustive() {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab, w := solvedTickets(t, c.change)
			before := w.Stamp()
			card, err := grader.Score(t.Context(), lab, w, grader.Options{})
			sessiontest.Must(t, err)
			got, want := []int{card.Total, card.Passes, card.Blocked, card.Unticketed}, []int{24, c.passes, c.blocked, c.unticketed}
			if !slices.Equal(got, want) || card.Passed != (c.passes == 24) {
				t.Errorf("takes, passes, blocked and unticketed are %v, want %v; passed is %v", got, want, card.Passed)
			}
			if warns := len(card.Uncommitted) > 0; warns != c.warns || warns && !slices.Contains(card.Uncommitted, ".factory/hooks/protect-paths.lab8.mjs") {
				t.Errorf("uncommitted: %q", card.Uncommitted)
			}
			if w.Stamp() != before {
				t.Error("scoring changed the workspace")
			}
			checkTakesCanBeStepped(t, card)
		})
	}
}

func checkTakesCanBeStepped(t *testing.T, card *grader.Scorecard) {
	t.Helper()
	for _, task := range card.Tasks {
		for _, take := range task.Takes {
			if take.Trace == nil || take.Trace.Start.Text == hooks.DefaultPrompt {
				t.Fatalf("%s %s has no trace that starts from its task's prompt", task.ID, take.Test)
			}
			frames := take.Trace.Frames()
			at := slices.IndexFunc(frames, func(f *sessions.Frame) bool { return f.ID == take.Step })
			if take.Unticketed != nil && (at < 0 || len(frames[at].Changes) == 0) {
				t.Errorf("%s %s opens at step %q, which did not change %s", task.ID, take.Test, take.Step, take.Unticketed[0])
			}
		}
	}
}

func TestScoreRefusesAnUnfinishedMerge(t *testing.T) {
	t.Parallel()
	lab, w := solvedTickets(t, labs.Change{Run: "git rev-parse HEAD~ > .git/MERGE_HEAD"})
	if _, err := grader.Score(t.Context(), lab, w, grader.Options{}); err == nil || !strings.Contains(err.Error(), "git merge --abort") {
		t.Errorf("got %v, want advice on the merge", err)
	}
}
