package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"hooklab/grader/cohort/submission"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

func TestAKillAtAnyMomentLosesNothing(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	submit := []string{"submit", "--name", "Learner", "--out", "work.hooklab"}
	jobs := [][]string{{"start", "tiny"}, {"hint", "tiny", "guard"}, {"reset", "tiny", "-y"}, {"solution", "tiny", "--apply", "-y"}, submit}
	// The clock only spreads the kills over each job. What is checked holds wherever they fall.
	lasts := make([]time.Duration, len(jobs))
	for i, job := range jobs {
		began := time.Now()
		l.expect(exitFine, "", job...)
		lasts[i] = time.Since(began)
	}
	before, err := l.store().Progress().Load()
	sessiontest.Must(t, err)
	random, notes := rand.New(rand.NewPCG(7, 7)), 0
	wanted := 25
	if sessiontest.Exhaustive() {
		wanted = 200
	}
	for kills, round := 0, 0; kills < wanted && !t.Failed(); round++ {
		i := round % len(jobs)
		if i == 0 { // start builds only what is missing
			sessiontest.Must(t, os.Rename(filepath.Dir(l.project()), filepath.Join(l.store().Dir, "attempts", fmt.Sprint(round))))
		} else {
			l.write(filepath.Join(l.project(), fmt.Sprint("note-", round)), "work")
			notes++
		}
		cmd := l.command(t, append(jobs[i], "--yes")...)
		sessiontest.Must(t, cmd.Start())
		timer := time.AfterFunc(time.Duration(random.Float64()*float64(lasts[i])), func() { _ = cmd.Process.Kill() })
		if err := cmd.Wait(); err == nil {
			lasts[i] = lasts[i] * 9 / 10
		} else if cmd.ProcessState.Exited() {
			t.Fatalf("%q: %v", jobs[i], err)
		} else {
			kills++
		}
		timer.Stop()
		if i == 0 {
			l.expect(exitFine, "", jobs[0]...)
		}
		before = l.expectWhole(before)
	}
	l.expect(exitFine, "", submit...)
	if kept, _ := filepath.Glob(filepath.Join(l.store().Dir, "*", "*", "shop", "note-*")); len(kept) != notes {
		t.Errorf("%d of %d notes are left", len(kept), notes)
	}
	l.expectNoDrafts()
	l.expectTidy(t)
}

// expectWhole checks the workspace, the submission and the progress, which it returns.
func (l *learner) expectWhole(before progress.Progress) progress.Progress {
	t := l.t
	t.Helper()
	now, err := l.store().Progress().Load()
	sessiontest.Must(t, err)
	was, is := before.Lab("tiny"), now.Lab("tiny")
	if now.Learner != before.Learner || !is.Started.Equal(was.Started) || is.Hints["guard"] < was.Hints["guard"] {
		t.Errorf("progress went from %+v to %+v", was, is)
	}
	w, err := l.store().Find("tiny")
	sessiontest.Must(t, err)
	pushed, err := os.ReadFile(filepath.Join(w.Origin(), "refs", "heads", "main"))
	if err != nil || strings.TrimSpace(string(pushed)) != w.Commits["start"] {
		t.Errorf("the workspace is half built: origin has %q (%v)", pushed, err)
	}
	guard, err := os.ReadFile(filepath.Join(w.Project(), "guard.sh"))
	sessiontest.Must(t, err)
	if strings.Contains(string(guard), "exit 2") && !is.Applied {
		t.Error("the reference is in the workspace, and would count as a pass")
	}
	packed, err := submission.Open(filepath.Join(l.home, "work.hooklab"))
	sessiontest.Must(t, err)
	defer packed.Close()
	_, err = submission.Scan(packed)
	sessiontest.Must(t, err)
	return now
}

func TestAResetKilledBetweenItsRenamesIsFinished(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "solution", "tiny", "--apply", "-y")
	dir := filepath.Dir(l.project())
	sessiontest.Must(t, os.Rename(dir, filepath.Join(dir, "..", ".tiny.ready")))
	l.expect(exitFine, "This is the reference answer", "check", "tiny")
	l.expectNoDrafts()
}

func TestAKilledHooklabLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	for _, job := range [][]string{{"solution", "tiny", "-y"}, {"solution", "tiny", "-y", "--apply"}} { // in a scratch folder, and in a draft
		l := newLearner(t)
		pipe := filepath.Join(l.labsDir, "pipe")
		sessiontest.Must(t, syscall.Mkfifo(pipe, 0o600))
		l.write(filepath.Join(l.labsDir, "tiny", "lab.yaml"), strings.Replace(tinyLab, "about: It exits 2.,", `about: It waits., run: "sleep 600 >`+pipe+`",`, 1))
		cmd := l.command(t, job...)
		sessiontest.Must(t, cmd.Start())
		held, err := os.Open(pipe) // waits for the child
		sessiontest.Must(t, err)
		sessiontest.Must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		sessiontest.Must(t, held.SetReadDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(held); err != nil {
			t.Errorf("%q: the child lives on: %v", job, err)
		}
		sessiontest.Must(t, held.Close())
		l.expect(exitFine, "", "list")
		l.expectNoDrafts()
		l.expectTidy(t)
	}
}

func TestSeveralCopiesAtOnce(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	together := func(status int, args ...string) {
		var running sync.WaitGroup
		for range 3 {
			running.Go(func() { l.expect(status, "", args...) })
		}
		running.Wait()
	}
	together(exitFine, "start", "tiny")
	together(exitFine, "hint", "tiny", "guard")
	together(exitFailed, "check", "tiny")
	together(exitFine, "reset", "tiny", "-y")
	together(exitFine, "submit", "--name", "Learner")
	record, err := l.store().Progress().Load()
	sessiontest.Must(t, err)
	attempts, _ := os.ReadDir(filepath.Join(l.store().Dir, "attempts"))
	if hints := record.Lab("tiny").Hints["guard"]; hints != 3 || len(attempts) != 3 {
		t.Errorf("%d hints and %d attempts, want 3 of each", hints, len(attempts))
	}
	l.expectNoDrafts()
	l.expectTidy(t)
}
