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

// fault is modelled on a public bug report, and comes with the files that mend it. With no Fault, it is sound.
type fault struct {
	Agent        string
	Files, Fixed faultFiles
	Fault        *struct{ File string }
}

// eachFault tries every one that a pattern names, in a project of its own.
func eachFault(t *testing.T, pattern string, try func(*testing.T, fault, workspace.Site)) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("there are no faults to try")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var c fault
			data, err := os.ReadFile(path)
			sessiontest.Must(t, err)
			sessiontest.Must(t, json.Unmarshal(data, &c))
			site := project(t, nil)
			c.Files.write(t, site.Project)
			sessiontest.Sh(t, site.Project, "git init -q")
			try(t, c, site)
		})
	}
}

func TestFaultsThatNeedARun(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	sample := "[cj]*"
	if sessiontest.Exhaustive() {
		sample = "*"
	}
	eachFault(t, "testdata/faults/run/"+sample, func(t *testing.T, c fault, site workspace.Site) {
		t.Helper()
		found := diagnose(t, site, agent(t, c.Agent))
		if c.Fault == nil {
			wantRules(t, found)
			return
		}
		if !slices.ContainsFunc(failures(found), func(f doctor.Finding) bool { return f.File == c.Fault.File }) {
			t.Fatalf("want a finding in %s, got:%s", c.Fault.File, describe(found))
		}
		c.Fixed.write(t, site.Project)
		wantRules(t, failures(diagnose(t, site, agent(t, c.Agent))))
	})
}

func TestFaultsThatAreRead(t *testing.T) {
	t.Parallel()
	eachFault(t, "testdata/faults/*.json", func(t *testing.T, c fault, site workspace.Site) {
		t.Helper()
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
