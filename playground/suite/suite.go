// Package suite runs a project's own hook tests, which are written in the language of lab checks.
package suite

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

// Names are those that a project's test file may have. The first is the one that Save makes.
var Names = []string{"hooklab.test.yaml", "hooklab.test.yml", "hooklab.test.json"}

// Find gives the path of a project's test file, and whether it is there yet.
func Find(project string) (path string, exists bool) {
	for _, name := range Names {
		if _, err := os.Stat(filepath.Join(project, name)); err == nil {
			return filepath.Join(project, name), true
		}
	}
	return filepath.Join(project, Names[0]), false
}

// Intents are what the tests would run, for Project.Disclose.
func Intents(options Options, files ...*labs.TestFile) (all []playground.Intent) {
	for _, f := range files {
		for _, test := range f.Tests {
			if !test.Skip.Given() {
				all = append(all, intents(f, test.Test)...)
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

func intents(f *labs.TestFile, test labs.Test) (all []playground.Intent) {
	session, _ := f.Script(test) // LoadTests has read it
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
