package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// scribble makes a few changes of any kind among a few names, so that they collide. Many fail, which does no harm.
func scribble(t *rapid.T, dir string) {
	name := func() string {
		return filepath.Join(dir, rapid.SampledFrom([]string{"a", "b", "a/a", "a/b", "b/a", "a/a/a"}).Draw(t, "name"))
	}
	for range rapid.IntRange(0, 5).Draw(t, "changes") {
		switch at := name(); rapid.IntRange(0, 6).Draw(t, "kind") {
		case 0, 1:
			_ = os.WriteFile(at, []byte(rapid.SampledFrom([]string{"x", "y", "zz"}).Draw(t, "text")), 0o644)
		case 2:
			_ = os.MkdirAll(at, 0o755)
		case 3:
			_ = os.RemoveAll(at)
		case 4:
			_ = os.Rename(at, name())
		case 5:
			_ = os.Chmod(at, rapid.SampledFrom([]os.FileMode{0o700, 0o755}).Draw(t, "mode"))
		case 6:
			_ = os.Symlink("b", at)
		}
	}
}

// sizes runs a test on a project that is walked, and on one that is large enough to be watched and cached.
func sizes(t *testing.T, test func(t *testing.T, project, cache string)) {
	t.Helper()
	for name, size := range map[string]int64{"small": 1, "large": 2 << 20} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := st.Dir(t, st.Files{"p/ballast": "", "p/play/a": "a"})
			st.Must(t, os.Truncate(dir+"/p/ballast", size))
			test(t, dir+"/p", dir+"/cache")
		})
	}
}

func TestASyncMakesTheCopyEqual(t *testing.T) {
	t.Parallel()
	sizes(t, func(t *testing.T, project, cache string) {
		t.Helper()
		m := mirror(t, project, cache)
		site := take(t, m)
		rapid.Check(t, func(rt *rapid.T) {
			scribble(rt, project+"/play")
			scribble(rt, site.Project+"/play")
			want := st.Fingerprint(t, project+"/play")
			site = take(t, m)
			if got, after := st.Fingerprint(t, site.Project+"/play"), st.Fingerprint(t, project+"/play"); got != want || after != want {
				rt.Fatalf("the copy has\n%s\nthe original had\n%s\nand has\n%s", got, want, after)
			}
		})
	})
}

func TestUndoingARunDoesNotFollowItsLinks(t *testing.T) {
	t.Parallel()
	sizes(t, func(t *testing.T, project, cache string) {
		t.Helper()
		m := mirror(t, project, cache)
		want := st.Fingerprint(t, project, "ballast")
		for _, run := range []string{`rm -r play; ln -s "%s/play" play`, `cd ..; mv p gone; ln -s "%s" p`, `touch ../stray; chmod 0 play; : "%s"`} {
			st.ShAt(t, take(t, m), fmt.Sprintf(run, project))
			site := take(t, m)
			st.Same(t, "the original", st.Fingerprint(t, project, "ballast"), want)
			st.Same(t, "the copy", st.Fingerprint(t, site.Project, "ballast"), want)
			st.Same(t, "its root", st.ShAt(t, site, "ls .."), "objects\norigin.git\np\nproject")
		}
	})
}

func large(t *testing.T) (project, cache string) {
	t.Helper()
	dir := st.Dir(t, st.Files{"p/note": "one"})
	st.Many(t, dir+"/p", 250)
	time.Sleep(25 * time.Millisecond)          // a file newer than this is copied again, in case it was still being written
	return dir + "/p", dir + "/p/home/mirrors" // inside the project, as when HOOKLAB_HOME is
}

func TestALargeProjectKeepsOneMirror(t *testing.T) {
	t.Parallel()
	project, cache := large(t)
	first := mirror(t, project, cache)
	site := take(t, first)
	kept, err := os.Open(site.Project + "/d0/f0")
	st.Must(t, err)
	defer kept.Close()
	// The edits keep size and time, as a restored backup might.
	st.Sh(t, site.Project, "cp -p d1/f1 was; echo 999 > d1/f1; touch -r was d1/f1; rm -r d2")
	st.Sh(t, project, "cp -p note was; printf two > note; touch -r was note; rm was")
	first.Close()

	second := mirror(t, project, cache)
	st.Must(t, second.Take(t.Context(), "my project"))
	st.Same(t, "the copy", st.Fingerprint(t, second.Site().Project, "mirrors"), st.Fingerprint(t, project, "mirrors"))
	st.ShAt(t, second.Site(), `test "${PWD##*/}" = "my project"; test ! -e home/mirrors`)
	was, _ := kept.Stat()
	if now, err := os.Stat(second.Site().Project + "/d0/f0"); err != nil || !os.SameFile(was, now) {
		t.Error("a file that nobody touched was copied again")
	}

	waiting, stop := context.WithCancel(t.Context())
	stop()
	if err := mirror(t, project, cache).Take(waiting, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("a second taker got %v", err)
	}
	st.Same(t, "removed and busy", fmt.Sprint(workspace.RemoveMirrors(cache)), "0 1")
	second.Release()
	st.Same(t, "removed and busy", fmt.Sprint(workspace.RemoveMirrors(cache)), "1 0")
	st.Same(t, "a copy made again", st.Fingerprint(t, take(t, second).Project, "mirrors"), st.Fingerprint(t, project, "mirrors"))
}

func TestTakersOfOneMirrorTakeTurns(t *testing.T) {
	t.Parallel()
	project, cache := large(t)
	var running sync.WaitGroup
	for range 3 {
		m := mirror(t, project, cache)
		running.Go(func() {
			for range 3 {
				if err := m.Take(t.Context(), ""); err != nil {
					t.Error(err)
					return
				}
				if err := errors.Join(os.Mkdir(m.Site().Project+"/mine", 0o755), os.Remove(m.Site().Project+"/note")); err != nil {
					t.Errorf("another's run shows: %v", err)
				}
				m.Release()
			}
		})
	}
	running.Wait()
}
