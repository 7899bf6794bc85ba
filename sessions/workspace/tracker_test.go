package workspace_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func listed(changes []workspace.Change) string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.Status+" "+c.Path)
	}
	return strings.Join(lines, ", ")
}

func TestTracker(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"in place", "in a copy", "under an overlay"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			sizes(t, func(t *testing.T, project, cache string) {
				t.Helper()
				site := workspace.InPlace(project)
				if st.Sh(t, project, "echo old > same; echo set > up; mkdir -p d/e gone; touch d/e/f d/g gone/h"); where == "in a copy" {
					site = take(t, mirror(t, project, cache))
				} else if where == "under an overlay" {
					site = take(t, overlay(t, project, cache))
				}
				st.ShAt(t, site, "echo before > up; rm -r gone")
				tracker := workspace.Track(site)
				for _, step := range [][2]string{
					{"touch same; mkdir empty; git init -q", ""},
					{"echo new > same", "M same"},
					{"echo now > same", "M same"},
					{"mkdir -p x/y; echo 1 > x/y/z; ln -s same link", "A link, A x/y/z"},
					{"mv x w; echo 2 > w/y/z; chmod 755 play/a", "M play/a, A w/y/z, D x/y/z"},
					{"rm -r w link; echo after > up", "D link, M up, D w/y/z"},
					{"rm -r d; mkdir d gone; touch d/g", "D d/e/f"},
					{"rm -r d; touch d", "A d, D d/g"},
					{"rm d; mkdir -p d/e; touch d/e/f d/g", "D d, A d/e/f, A d/g"},
					{"mkdir many; cd many; seq 150 | xargs mkdir", ""}, // from here on it is watched
					{"echo 1 > many/7/a", "A many/7/a"},
					{"echo 2 >> many/7/a; echo old >> same", "M many/7/a, M same"},
					{"rm -r many; echo now > same", "D many/7/a, M same"},
				} {
					st.ShAt(t, site, step[0])
					st.Same(t, step[0], listed(tracker.Changes()), step[1])
				}
				total, files := tracker.Total()
				st.Same(t, "the total", listed(total), "M play/a, M same, M up")
				st.Same(t, "a content", *files["same"], "now\n")
				for i, want := range []string{"old mode 644\nnew mode 755\n", "-old\n+now\n", "-before\n+after\n"} {
					if !strings.HasSuffix(total[i].Diff, want) {
						t.Errorf("got the diff %q, want %q", total[i].Diff, want)
					}
				}
			})
		})
	}
}

func TestChangesAreNamedFromASubfolder(t *testing.T) {
	t.Parallel()
	_, project := world(t, "")
	site := take(t, mirror(t, project+"/src", ""))
	tracker := workspace.Track(site)
	st.ShAt(t, site, "rm a.txt ../run.sh")
	st.Same(t, "the changes", listed(tracker.Changes()), "D ../run.sh, D a.txt")
}

func TestStamp(t *testing.T) {
	t.Parallel()
	root := st.Project(t, st.Files{"a": "a"})
	for _, step := range []struct {
		run           string
		moves, locked bool
	}{
		{run: "git log; touch .a.swp"},
		{run: "echo more >> a", moves: true},
		{run: "chmod +x a", moves: true},
		{run: "git commit -qam Two", moves: true},
		{run: "git push -q", moves: true},
		{run: "touch yarn.lock", moves: true},
		{run: "touch .git/index.lock", moves: true, locked: true},
	} {
		before := root.Stamp()
		st.ShAt(t, root.Sealed(), step.run)
		if after := root.Stamp(); (after != before) != step.moves || after.Locked != step.locked {
			t.Errorf("%s: from %v to %v", step.run, before, after)
		}
	}
}

func TestASnapshotHasItsOwnOriginAndHome(t *testing.T) {
	t.Parallel()
	root := st.Project(t, st.Files{"a": "a", "~/note": "n"})
	before := st.Fingerprint(t, root.Dir)
	copied, err := root.Snapshot(t.Context())
	st.Must(t, err)
	defer copied.Remove()
	st.ShAt(t, copied.Sealed(), "rm ~/note; echo b > a; git commit -qam Two; git push -q")
	st.Same(t, "the original", st.Fingerprint(t, root.Dir), before)
	st.Same(t, "the differences", listed(workspace.Compare(t.Context(), root, copied)), "M a, D ~/note")
}

func TestPathsStayInTheRoot(t *testing.T) {
	t.Parallel()
	root := workspace.Root{Dir: "/r", Name: "home"}
	for path, want := range map[string]string{"a": "/r/home/a", "~/a": "/r/home_/a", "/etc/a": "/r/system/etc/a", "../a": "", "~/../a": ""} {
		got, err := root.Resolve(path)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
	dir := st.Dir(t, st.Files{"in/a": ""})
	st.Sh(t, dir, "ln -s .. in/up")
	if !workspace.Contains(dir+"/in", dir+"/in/up/in/new") || workspace.Contains(dir+"/in", dir+"/in/up/new") {
		t.Error("links are not followed")
	}
}

func TestSweepRemovesOnlyWhatTheDeadLeft(t *testing.T) {
	dir := st.Dir(t, nil)
	t.Setenv("TMPDIR", dir)
	alive, err := workspace.TempDir()
	st.Must(t, err)
	dead, _ := strconv.Atoi(st.Sh(t, dir, "echo $$"))
	left := workspace.ScratchName(dead, 1)
	kept := []string{filepath.Base(alive), left + "-notes", left + "0", fmt.Sprintf("hooklab-%d-1", dead), fmt.Sprintf("hooklab-%d-20260101120000", dead)}
	st.Sh(t, dir, "mkdir -p "+left+" "+strings.Join(kept, " "))
	workspace.Sweep()
	slices.Sort(kept)
	st.Same(t, "what is left", st.Sh(t, dir, "LC_ALL=C ls"), strings.Join(kept, "\n"))
}

// A step should cost the same however many files there are.
func BenchmarkTrackerStep(b *testing.B) {
	for _, files := range []int{5000, 50000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			dir := st.Dir(b, nil)
			st.Many(b, dir, files)
			tracker := workspace.Track(workspace.InPlace(dir))
			defer tracker.Total()
			for step := 0; b.Loop(); step++ {
				st.Must(b, workspace.WriteFile(dir+"/d0/f0", fmt.Append(nil, "step ", step), 0o644))
				if len(tracker.Changes()) != 1 {
					b.Fatal("the change was missed")
				}
			}
		})
	}
}
