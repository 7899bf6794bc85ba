package labs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/doc"
)

// TestFile is a file of a project's own tests.
type TestFile struct {
	Path  string
	Tests []OwnTest `doc:"tests"`
}

// Validate implements doc.Validator.
func (f *TestFile) Validate() error {
	if len(f.Tests) == 0 {
		return errors.New(`it needs a list of "tests", or it could not fail`)
	}
	return nil
}

// LoadTests reads a file of tests, and the sessions that they name.
func LoadTests(path string) (*TestFile, error) {
	f := &TestFile{Path: path}
	if err := doc.DecodeFile(path, f); err != nil {
		return nil, err
	}
	if err := f.Validate(); err != nil {
		return nil, doc.InFile(path, err)
	}
	for _, given := range f.Tests {
		test := given.Test
		if _, err := f.Script(test); err != nil {
			return nil, f.At(test, err)
		}
		if err := cmp.Or(test.CheckPlaceholders(), checkCall(test)); err != nil {
			return nil, f.At(test, err)
		}
	}
	return f, nil
}

// checkCall refuses a test about a call that has none, as when its command was left empty. It could pass, having tried nothing.
func checkCall(test Test) error {
	aboutCall := func(e Expect) bool {
		return cmp.Or(e.Blocked, e.Failed, e.Asked, e.Reason, e.Crashed) != nil || e.BlockedBy != ""
	}
	if !test.Plays() && slices.ContainsFunc(test.Expect, aboutCall) {
		return errors.New(`it expects something of a call, and makes none; give it "shell", "read", "write", "steps" or "fire"`)
	}
	return nil
}

// At places an error at a test, unless it has a place of its own.
func (f *TestFile) At(test Test, err error) error {
	if doc.Locate(err).Line == 0 {
		err = doc.Errorf(test.Line(), "%v", err)
	}
	return doc.InFile(f.Path, err)
}

// Session finds a script file beside the tests, or else a built-in session.
func (f *TestFile) Session(name string) (session Session, err error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(filepath.Dir(f.Path), name)
	}
	if _, err := os.Stat(path); err == nil {
		err = doc.DecodeFile(path, &session)
		return session, err
	}
	scene, err := FindScene(name)
	if err != nil {
		return session, fmt.Errorf("%q is neither a script beside this file nor a built-in session", name)
	}
	return Session{Script: scene.Script}, nil
}

// Script is what one of the tests plays.
func (f *TestFile) Script(test Test) (Session, error) {
	if test.Session != "" {
		return f.Session(test.Session)
	}
	script := sessions.Script{Steps: test.Steps, Options: test.Options}
	if test.Forms() > 0 {
		script.Steps = []sessions.Step{{Action: test.Action}}
	}
	return Session{Script: script}, nil
}

// OwnTest is a lab's kind of test, with the keys that only a project's tests have.
type OwnTest struct {
	Test
	Skip         Excuse `doc:"skip"`
	KnownFailure Excuse `doc:"known_failure"`
}

// Validate implements doc.Validator. It hides those keys from the grader, which reads the test again.
func (t *OwnTest) Validate() error { return t.Revise(t.Node.Without("skip").Without("known_failure")) }

// Revise reads the test again from a changed node, which keeps the test's line.
func (t *OwnTest) Revise(node *doc.Node) error {
	node.Line, t.Test = t.Line(), Test{}
	return doc.Bind(node, &t.Test)
}

// Excuse is true, false, or a reason.
type Excuse string

// Given reports whether it excuses the test.
func (e Excuse) Given() bool { return e != "" && e != "false" && e != "no" }

// Text is the reason, or another text if none was written.
func (e Excuse) Text(otherwise string) string {
	if e == "true" || e == "yes" {
		return otherwise
	}
	return string(e)
}

// Name is what a report calls the test.
func (t OwnTest) Name() string {
	return cmp.Or(t.About, t.ID, t.Shell, t.Path(), fmt.Sprint("the test on line ", t.Line()))
}
