package grader

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
)

// Mutate breaks a lab's reference in each small way, and adds to the verdict: each mutant must fail a
// check, or be listed in the lab as equivalent. If only is given, just the ids that hold one of its texts are tried.
func (v *Verification) Mutate(ctx context.Context, lab *labs.Lab, options Options, only []string) error {
	reference := lab.Reference()
	if slices.ContainsFunc(v.Proofs, func(p Proof) bool { return p.Case == reference.ID && (!p.Passed || p.Skipped != "") }) {
		v.fail(Proof{Case: "mutants", Line: reference.Line(), Problem: "none was tried, since the reference has not passed"})
		return nil
	}
	w, err := lab.Solved(reference).Scratch(ctx)
	if err != nil {
		return err
	}
	defer w.Remove()
	var tests []labs.Test
	for _, check := range lab.Checks {
		tests = append(tests, check.Tests...)
	}
	all, skipped := mutate.Find(w.Sealed(), loadedHooks(lab, w, tests)...)
	mutants := slices.DeleteFunc(slices.Clone(all), func(m mutate.Mutant) bool {
		return only != nil && !slices.ContainsFunc(only, func(text string) bool { return strings.Contains(m.ID, text) })
	})
	frozen, err := w.Freeze(ctx)
	if err != nil {
		return err
	}
	defer frozen.Remove()
	options.Seed = v.Seed
	against, err := labRunner(lab, frozen, options).TryMutants(ctx, tests, mutants, plantIn(w))
	if err != nil {
		return err
	}
	v.Mutants = NoMutants()
	v.Mutants.NotExamined = append(v.Mutants.NotExamined, skipped...)
	for i, mutant := range mutants {
		v.count(lab, mutant, against[i])
	}
	v.checkListed(lab, all)
	return nil
}

// loadedHooks are the hooks of each agent that the lab's tests play, with those of the plugins that they install.
func loadedHooks(lab *labs.Lab, w labs.Workspace, tests []labs.Test) (loaded []mutate.Loaded) {
	site := w.Sealed()
	for _, test := range tests {
		if install := lab.SurroundingsOf(test).Install; install != nil {
			site.Plugins = append(site.Plugins, string(install.Plugin))
		}
	}
	for _, agent := range agents.All {
		id := agent.Profile().ID
		plays := func(t labs.Test) bool { return slices.Contains(t.Agents, id) }
		if id == lab.Agent.Profile().ID || slices.ContainsFunc(tests, plays) {
			config := agent.Load(site, w.Project(), hooks.Options{})
			loaded = append(loaded, mutate.Loaded{Profile: agent.Profile(), Hooks: config.Hooks})
		}
	}
	return loaded
}

// plantIn commits a mutant wherever the reference is committed, so that it is judged by what it does.
func plantIn(w labs.Workspace) Planter {
	return func(ctx context.Context, mutant mutate.Mutant) (labs.Copier, func(), error) {
		mutated, err := w.Freeze(ctx)
		if err != nil {
			return nil, nil, err
		}
		// This fails, rightly, for a file outside the project.
		status, outside := mutated.Repo().Git(ctx, "status", "--porcelain", "--ignored", "--", mutant.File)
		committed := outside == nil && status == "" && !strings.HasPrefix(mutant.File, "~/")
		if err = mutant.Apply(mutated.Root); err == nil && committed {
			_, err = mutated.Repo().Git(ctx, "commit", "--no-verify", "--message", "Change a hook", "--", mutant.File)
		}
		if err != nil {
			mutated.Remove()
			return nil, nil, fmt.Errorf("cannot make the mutant %s: %w", mutant.ID, err)
		}
		return mutated.Open, mutated.Remove, nil
	}
}

func (v *Verification) count(lab *labs.Lab, mutant mutate.Mutant, against *Evidence) {
	i := slices.IndexFunc(lab.Equivalent, func(e labs.Equivalent) bool { return slices.Contains(e.Mutants, mutant.ID) })
	switch {
	case against != nil && i >= 0:
		problem := fmt.Sprintf("it is listed as equivalent, but the probe %s catches it; take it off the list", against.Test)
		v.fail(Proof{Case: mutant.ID, Line: lab.Equivalent[i].Line(), Problem: problem})
		fallthrough
	case against != nil:
		v.Mutants.Caught++
	case i >= 0:
		v.Mutants.Equivalent++
	default:
		v.Passed, v.Mutants.Missed = false, append(v.Mutants.Missed, Missed{mutant, lab.ID})
	}
}

// checkListed finds equivalents that name no mutant.
func (v *Verification) checkListed(lab *labs.Lab, all []mutate.Mutant) {
	var ids []string
	for _, mutant := range all {
		ids = append(ids, mutant.ID)
	}
	for _, listed := range lab.Equivalent {
		for _, id := range listed.Mutants {
			if slices.Contains(ids, id) {
				continue
			}
			problem := "it is listed as equivalent, but the reference has no such mutant; take it off the list"
			if closest := doc.Closest(id, ids); closest != "" {
				problem += ", or did you mean " + closest + "?"
			}
			v.fail(Proof{Case: id, Line: listed.Line(), Problem: problem})
		}
	}
}

func (v *Verification) fail(proof Proof) {
	proof.File = v.File
	v.Passed, v.Proofs = false, append(v.Proofs, proof)
}
