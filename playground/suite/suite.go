// Package suite runs a project's own hook tests, which are written in the language of lab checks.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Names are those that a project's test file may have. The first is the one that Save makes.
var Names = []string{"hooklab.test.yaml", "hooklab.test.yml", "hooklab.test.json"}

// File is one file of tests.
type File struct {
	Path  string
	Tests []Test `doc:"tests"`
}

// Validate implements doc.Validator.
func (f *File) Validate() error {
	if len(f.Tests) == 0 {
		return errors.New(`it needs a list of "tests", or it could not fail`)
	}
	return nil
}

// Find gives the path of a project's test file, and whether it is there yet.
func Find(project string) (path string, exists bool) {
	for _, name := range Names {
		if _, err := os.Stat(filepath.Join(project, name)); err == nil {
			return filepath.Join(project, name), true
		}
	}
	return filepath.Join(project, Names[0]), false
}

// Load reads a file of tests, and the sessions that they name.
func Load(path string) (*File, error) {
	f := &File{Path: path}
	if err := doc.DecodeFile(path, f); err != nil {
		return nil, err
	}
	if err := f.Validate(); err != nil {
		return nil, doc.InFile(path, err)
	}
	for _, given := range f.Tests {
		test := given.Test
		if _, err := f.script(test); err != nil {
			return nil, f.at(test, err)
		}
		if err := cmp.Or(test.CheckPlaceholders(), checkCall(test)); err != nil {
			return nil, f.at(test, err)
		}
	}
	return f, nil
}

// checkCall refuses a test about a call that has none, as when its command was left empty. It could pass, having tried nothing.
func checkCall(test labs.Test) error {
	aboutCall := func(e labs.Expect) bool {
		return cmp.Or(e.Blocked, e.Failed, e.Asked, e.Reason, e.Crashed) != nil || e.BlockedBy != ""
	}
	if !test.Plays() && slices.ContainsFunc(test.Expect, aboutCall) {
		return errors.New(`it expects something of a call, and makes none; give it "shell", "read", "write", "steps" or "fire"`)
	}
	return nil
}

// at places an error at a test, unless it has a place of its own.
func (f *File) at(test labs.Test, err error) error {
	if doc.Locate(err).Line == 0 {
		err = doc.Errorf(test.Line(), "%v", err)
	}
	return doc.InFile(f.Path, err)
}

// session finds a script file beside the tests, or else a built-in session.
func (f *File) session(name string) (session labs.Session, err error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(filepath.Dir(f.Path), name)
	}
	if _, err := os.Stat(path); err == nil {
		err = doc.DecodeFile(path, &session)
		return session, err
	}
	scene, err := labs.FindScene(name)
	if err != nil {
		return session, fmt.Errorf("%q is neither a script beside this file nor a built-in session", name)
	}
	return labs.Session{Script: scene.Script}, nil
}

func (f *File) script(test labs.Test) (labs.Session, error) {
	if test.Session != "" {
		return f.session(test.Session)
	}
	script := sessions.Script{Steps: test.Steps, Options: test.Options}
	if test.Forms() > 0 {
		script.Steps = []sessions.Step{{Action: test.Action}}
	}
	return labs.Session{Script: script}, nil
}

// Intents are what the tests would run, for Project.Disclose.
func Intents(options Options, files ...*File) (all []playground.Intent) {
	for _, f := range files {
		for _, test := range f.Tests {
			if !test.Skip.given() {
				all = append(all, f.intents(test.Test)...)
			}
		}
	}
	if options.Script != "" {
		all = append(all, playground.Intent{Script: options.Script})
	}
	if options.Mutate {
		const mutants = "# then the same with each hook broken in many small ways, such as a condition dropped or a path unquoted"
		all = append(all, playground.Intent{Commands: []string{mutants}})
	}
	if options.AllAgents {
		return playground.OnAllAgents(all...)
	}
	return all
}

func (f *File) intents(test labs.Test) (all []playground.Intent) {
	session, _ := f.script(test) // Load has read it
	intent := playground.Intent{Session: session.Script}
	if intent.Setting = test.Setting; test.From == "" {
		intent.From = session.From
	}
	if test.Fire != nil {
		intent.Shots = shots(test)
	}
	// A set-up can put any hook in place, so all of it is shown.
	if before := test.Node.Get("before"); before != nil {
		intent.Commands = append(intent.Commands, "# first, in the copy: "+before.JSON())
	}
	for _, expect := range test.Expect {
		if expect.Run != "" {
			intent.Commands = append(intent.Commands, expect.Run)
		}
	}
	if test.Each != nil && test.Fire == nil {
		intent.Commands = append(intent.Commands, "# with {{item}} as each of "+test.Node.Get("each").JSON())
	}
	players := map[string]hooks.Agent{"": nil}
	for _, id := range test.Agents {
		players[id], _ = agents.Find(id) // the run reports an unknown one
	}
	for _, id := range slices.Sorted(maps.Keys(players)) {
		intent.Agent = players[id]
		all = append(all, intent)
	}
	return all
}

// shots are what a test fires, for each of its items.
func shots(test labs.Test) []sessions.Shot {
	all := []sessions.Shot{test.Fire.Shot()}
	for _, item := range test.Each {
		if filled, err := test.Fill(labs.ItemFiller(item)); err == nil { // the run reports the error
			all = append(all, filled.Fire.Shot())
		}
	}
	return all
}
