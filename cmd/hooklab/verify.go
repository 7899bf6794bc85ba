package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/tui/view"
)

type verified struct {
	Passed bool                  `json:"passed"`
	Labs   []grader.Verification `json:"labs"`

	Mutants *grader.Mutants `json:"mutants,omitempty"` // of all the labs
}

func verifyCommand(a *app) *cobra.Command {
	var (
		options grader.Options
		live    liveFlag
		mutate  bool
		only    []string
	)
	cmd := &cobra.Command{
		Use: "verify [DIR]", Args: takes(0, 1),
		Short: "Prove labs sound (default: the built-in ones)",
		Long: `Prove labs sound: the starter fails, each right answer passes, each wrong turn fails
its check and is named, and every hint and link leads to a journal section.
With --mutate, the reference is also broken in many small ways, and each must fail a check.
DIR is a lab, a folder of labs, or a lab's id. Its commands run with your rights.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			all, broken, err := a.labsToVerify(append(args, "")[0])
			if err != nil {
				return err
			}
			result := verified{Labs: broken}
			if mutate || only != nil {
				result.Mutants = grader.NoMutants()
			}
			options.Player = live.player()
			for _, lab := range all {
				if bool(live) && !lab.PlaysOnly(live.agentID(lab.Agent)) {
					tell("Leaving out %s, which is not for one agent that live mode can drive.", lab.ID)
					continue
				}
				if len(args) == 0 {
					if _, err := a.runnableLab(cmd.Context(), lab.ID); err != nil {
						return err
					}
				}
				tell("Verifying %s…", lab.ID)
				v, err := grader.Verify(cmd.Context(), lab, options)
				if err == nil && result.Mutants != nil {
					tell("Trying the mutants of %s…", lab.ID)
					err = v.Mutate(cmd.Context(), lab, options, only)
				}
				if err != nil {
					return doc.InFile(lab.File, err)
				}
				if v.Mutants != nil {
					result.Mutants.Add(v.Mutants)
				}
				result.Labs = append(result.Labs, v)
			}
			result.Passed = !slices.ContainsFunc(result.Labs, func(v grader.Verification) bool { return !v.Passed })
			return a.verdict(result.Passed, result, result.text)
		},
	}
	live.bind(cmd)
	cmd.Flags().Uint32Var(&options.Seed, "seed", 0, "draw the probes' names from this `number`, to repeat a run")
	cmd.Flags().BoolVar(&mutate, "mutate", false, "also prove that small faults in the reference fail a check")
	cmd.Flags().StringArrayVar(&only, "mutant", nil, "like --mutate, for the mutants whose id holds this `text`")
	return cmd
}

// labsToVerify returns the labs that load, and a failed verification for each that does not.
func (a *app) labsToVerify(arg string) (all []*labs.Lab, broken []grader.Verification, err error) {
	mistakes := a.library.Broken
	switch _, statErr := os.Stat(arg); {
	case arg == "":
		all, err = a.library.All()
	case statErr != nil && slices.Contains(a.library.IDs(), arg):
		lab, findErr := a.library.Find(arg)
		all, mistakes, err = []*labs.Lab{lab}, nil, findErr
	default:
		var dirs []string
		dirs, err = labs.Dirs(arg)
		mistakes = nil
		for _, dir := range dirs {
			if lab, mistake := labs.LoadDir(dir); mistake != nil {
				mistakes = append(mistakes, mistake)
			} else {
				all = append(all, lab)
			}
		}
	}
	for _, mistake := range mistakes {
		broken = append(broken, unloaded(mistake))
	}
	return all, broken, err
}

func unloaded(mistake error) grader.Verification {
	v := grader.Verification{ID: doc.Locate(mistake).File, File: doc.Locate(mistake).File}
	each := []error{mistake}
	if joined, ok := errors.AsType[interface {
		error
		Unwrap() []error
	}](mistake); ok {
		each = joined.Unwrap()
	}
	for _, err := range each {
		at := doc.Locate(err)
		v.Proofs = append(v.Proofs, grader.Proof{Case: "load", File: at.File, Line: at.Line, Problem: at.Reason})
	}
	return v
}

func (r verified) text(width int) string {
	var lines []string
	for _, v := range r.Labs {
		head := view.Mark(v.Passed) + " " + view.Bold.Render(view.Line(v.ID, width))
		if v.Seed != 0 {
			head += fmt.Sprintf("  %s, seed %d", view.Plural(len(v.Proofs), "case"), v.Seed)
		}
		lines = append(lines, head)
		for _, proof := range v.Proofs {
			if proof.Skipped != "" {
				lines = append(lines, view.Indent(view.Warn.Render(view.Line("Not tried: "+proof.Case+", since "+proof.Skipped, width)), 4))
			} else if !proof.Passed {
				lines = append(lines, view.Indent(view.Safe(fmt.Sprintf("%s:%d: %s: %s", proof.File, max(proof.Line, 1), proof.Case, proof.Problem)), 4))
			}
		}
		if v.Mutants != nil {
			lines = append(lines, view.Indent(view.Mutants(v.Mutants), 4))
		}
	}
	if r.Mutants != nil && len(r.Mutants.Missed) > 0 {
		lines = append(lines, "", `Add a probe that fails each missed mutant, or list its id under "equivalent" with a reason.`)
	}
	return view.Lines(lines...)
}
