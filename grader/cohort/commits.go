package cohort

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hooklab/labs"
)

// namedCommits come from the facilitator's own starter, since a submission could name any commit as the one to match.
func namedCommits(ctx context.Context, lab *labs.Lab) (map[string]string, error) {
	build := func() (map[string]string, error) {
		starter, err := lab.Starter().Scratch(ctx)
		if err != nil {
			return nil, err
		}
		defer starter.Remove()
		return starter.Commits, nil
	}
	commits, err := build()
	if err != nil || !slices.ContainsFunc(lab.Checks, func(c labs.Check) bool { return namesCommit(lab, c) }) {
		return commits, err
	}
	// If two builds differ, so does the learner's, and right answers would fail.
	again, err := build()
	if err == nil && !maps.Equal(commits, again) {
		err = fmt.Errorf(`%s: its checks name commits whose ids differ in every workspace; move whatever holds a path or a time from "history" to "uncommitted"`, lab.File)
	}
	return commits, err
}

func namesCommit(lab *labs.Lab, check labs.Check) bool {
	for _, test := range check.Tests {
		names := []string{test.From, lab.Sessions[test.Session].From}
		for _, expect := range test.Expect {
			names = append(names, expect.OriginKeeps)
			for _, file := range expect.Files {
				names = append(names, file.SameAs)
			}
		}
		isCommit := func(name string) bool {
			return name != "" && name != string(labs.InWork) && name != string(labs.AtHead)
		}
		if slices.ContainsFunc(names, isCommit) || strings.Contains(test.Node.JSON(), "{{commit.") {
			return true
		}
	}
	return false
}
