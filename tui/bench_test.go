package tui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
	"hooklab/tui"
	"hooklab/tui/journal"
	"hooklab/tui/shared"
	"hooklab/tui/stepper"
	"hooklab/tui/tuitest"
)

// BenchmarkSaveToVerdict runs from a change in billing's workspace to the new verdict on the screen.
func BenchmarkSaveToVerdict(b *testing.B) {
	d := tuitest.Start(b, tui.Options{}).OpenLab("billing")
	w, err := d.Options.Home.Find("billing")
	st.Must(b, err)
	for i := 0; b.Loop(); i++ {
		// A save straight after each verdict would always fall at the same point between two polls.
		b.StopTimer()
		time.Sleep(time.Duration(i*37%250) * time.Millisecond)
		b.StartTimer()
		st.Must(b, os.Chmod(filepath.Join(w.Project(), ".claude/hooks/protect-migrations.sh"), []os.FileMode{0o755, 0o644}[i%2]))
		d.Await([]string{"1 of 5", "0 of 5"}[i%2])
	}
}

// pressEach presses keys in turn, in colour at 140×40. Each is an update and a redraw. The slowest is reported too.
func pressEach(b *testing.B, first func(*shared.App), keys []string) {
	b.Helper()
	defer lipgloss.SetColorProfile(lipgloss.ColorProfile())
	lipgloss.SetColorProfile(termenv.ANSI256)
	d := tuitest.Start(b, tui.Options{First: first}).Resize(140, 40)
	var slowest time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		d.Send(tuitest.Key(keys[i%len(keys)]))
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
}

func BenchmarkKeyInALongTrace(b *testing.B) {
	trace := st.Play(b, agents.All[0], st.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}}`,
		"guard.sh":              "#!/bin/sh\n" + `case $(cat) in *secret*) echo "No." >&2; exit 2 ;; esac` + "\n" + strings.Repeat("# A line of comment.\n", 40),
	}, "steps:\n"+strings.Repeat("- write: {path: a.txt, content: one}\n- write: {path: a.txt, content: two}\n", 500))
	pressEach(b, func(app *shared.App) {
		app.Push(stepper.OfEvidence(app, "Long", grader.Evidence{Trace: trace, Step: "1"}))
	}, strings.Fields("j j 2 j 3 j 4 5 j 6 j 1 G k g"))
}

// BenchmarkKeyInAJournal turns to every section of every journal, so the slowest key is the longest section's.
func BenchmarkKeyInAJournal(b *testing.B) {
	all, err := labs.Builtin().All()
	st.Must(b, err)
	joined := *all[0]
	joined.Journal.Sections = nil
	for _, lab := range all {
		joined.Journal.Sections = append(joined.Journal.Sections, lab.Journal.Sections...)
	}
	keys := strings.Fields(strings.Repeat("j ", len(joined.Journal.Sections)+len(labs.Topics().Sections)) + "g")
	pressEach(b, func(d *shared.App) {
		d.Push(journal.OfLab(d, &joined, d.Home.Planned(&joined), progress.Lab{SawWalkThrough: true}, ""))
	}, keys)
}
