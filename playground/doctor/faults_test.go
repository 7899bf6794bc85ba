package doctor_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"hooklab/playground/doctor"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

type faultFiles map[string]*struct{ Text, Mode string }

func (files faultFiles) write(t *testing.T, dir string) {
	t.Helper()
	for name, file := range files {
		if file == nil {
			sessiontest.Must(t, os.Remove(filepath.Join(dir, name)))
			continue
		}
		mode, err := strconv.ParseUint(file.Mode, 8, 32)
		sessiontest.Must(t, err)
		sessiontest.Must(t, workspace.WriteFile(filepath.Join(dir, name), []byte(file.Text), fs.FileMode(mode)))
	}
}

// Each fault is modelled on a public bug report, and comes with the files that mend it.
func TestReportedFaults(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/faults/*.json")
	if len(paths) == 0 {
		t.Fatal("there are no faults to try")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var c struct {
				Agent        string
				Files, Fixed faultFiles
				Fault        struct{ File string }
			}
			data, err := os.ReadFile(path)
			sessiontest.Must(t, err)
			sessiontest.Must(t, json.Unmarshal(data, &c))
			site := project(t, nil)
			c.Files.write(t, site.Project)
			found := failures(doctor.Examine(site, agent(t, c.Agent)))
			t.Log(describe(found))
			if len(found) == 0 || slices.ContainsFunc(found, func(f doctor.Finding) bool { return f.File != c.Fault.File }) {
				t.Fatalf("want findings in %s alone", c.Fault.File)
			}
			for _, change := range mend(t, site, found).Changes {
				if want := c.Fixed[change.File]; change.After != want.Text || strconv.FormatUint(uint64(change.NewMode), 8) != want.Mode {
					t.Errorf("the repair differs from a person's: mode %o\n%s", change.NewMode, change.After)
				}
			}
			c.Fixed.write(t, site.Project)
			if left := failures(doctor.Examine(site, agent(t, c.Agent))); len(left) > 0 {
				t.Errorf("once fixed:%s", describe(left))
			}
		})
	}
}
