package playground_test

import (
	"fmt"
	"testing"
	"time"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func repositoryOf(b *testing.B, files int) string {
	b.Helper()
	dir := st.Dir(b, guarded(guard))
	st.Many(b, dir, files)
	st.Sh(b, dir, "git init -q; git add -A; git -c gc.auto=0 commit -qm One; git repack -adq")
	return dir
}

// BenchmarkFireInALargeRepository does all that the command does. Under an overlay every fire is as the first.
// A copy is measured once its mirror exists.
func BenchmarkFireInALargeRepository(b *testing.B) {
	b.Setenv("HOOKLAB_HOME", b.TempDir())
	dir := repositoryOf(b, 50000)
	once := func(b *testing.B) {
		b.Helper()
		p := playground.OfFolder(dir, nil)
		p.Disclose()
		trace := fire(b, p, push, playground.Conditions{})
		if p.Causes(trace, ""); !trace.Steps[0].Denied {
			b.Fatal("the guard did not run")
		}
	}
	for _, way := range []string{"overlay", "copy"} {
		b.Run(way, func(b *testing.B) {
			if b.Setenv(workspace.IsolationVariable, way); way == "copy" {
				once(b)
			}
			for b.Loop() {
				once(b)
			}
		})
	}
}

// BenchmarkWrites plays sessions that write new files. Ten times the writes should cost ten times as much.
func BenchmarkWrites(b *testing.B) {
	dir := repositoryOf(b, 0)
	for _, way := range []string{"overlay", "copy"} {
		for _, writes := range []int{200, 2000} {
			b.Run(fmt.Sprintf("%s/%d", way, writes), func(b *testing.B) {
				b.Setenv(workspace.IsolationVariable, way)
				var session labs.Session
				for i := range writes {
					write := &hooks.Write{Path: fmt.Sprint("f", i), Content: "x"}
					session.Steps = append(session.Steps, sessions.Step{Action: hooks.Action{Write: write}})
				}
				for b.Loop() {
					trace, err := playground.OfFolder(dir, nil).Play(b.Context(), session, playground.Conditions{})
					st.Must(b, err)
					st.Equal(b, "changes", len(trace.Changes), writes)
				}
			})
		}
	}
}

// BenchmarkRefire reports the time that a warm project adds to the hooks' own, the check of consent included.
func BenchmarkRefire(b *testing.B) {
	b.Setenv("HOOKLAB_HOME", b.TempDir())
	scene, err := labs.FindScene("t2")
	st.Must(b, err)
	full := scene.Configs[len(scene.Configs)-1]
	w, err := scene.Starter(agents.All[0], full).Scratch(b.Context())
	st.Must(b, err)
	defer w.Remove()
	b.Run("built-in", func(b *testing.B) { refire(b, playground.OfScene(scene, full, agents.All[0])) })
	b.Run("workspace", func(b *testing.B) { refire(b, playground.OfWorkspace("lab", w, agents.All[0])) })
	for _, files := range []int{100, 1900, 50000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) { refire(b, playground.OfFolder(repositoryOf(b, files), nil)) })
	}
}

func refire(b *testing.B, p playground.Project) {
	b.Helper()
	p, cool := p.Warm()
	defer cool()
	fire(b, p, push, playground.Conditions{})
	var added float64
	for b.Loop() {
		time.Sleep(50 * time.Millisecond) // a person's pause between two keys
		began := time.Now()
		p.Disclose()
		trace := fire(b, p, push, playground.Conditions{})
		took, slowest := time.Since(began), 0.0
		for _, run := range trace.Steps[0].Runs() {
			slowest = max(slowest, run.Millis)
		}
		if slowest == 0 {
			b.Fatal("no hook ran")
		}
		added += took.Seconds()*1000 - slowest
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(added/float64(b.N), "added-ms/op")
}
