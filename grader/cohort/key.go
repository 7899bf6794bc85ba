package cohort

import (
	"cmp"
	"context"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/doc"
)

// Key is a lab's answers, for whoever teaches it.
type Key struct {
	Lab       string        `json:"lab"`
	Title     string        `json:"title"`
	Reference labs.Solution `json:"reference"`
	Others    []string      `json:"other_answers"` // what the other right answers do
	Checks    []KeyCheck    `json:"checks"`
	Questions []KeyQuestion `json:"questions"`
}

// KeyCheck is what a check expects, and the ways in which learners miss it.
type KeyCheck struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Extension bool   `json:"extension"`
	// AtStart is what the check says of the untouched starter, or "" if that passes.
	AtStart    string    `json:"at_start"`
	Tests      []KeyTest `json:"probes"`
	WrongTurns []KeyTurn `json:"wrong_turns"`
}

// KeyTest is one test, with its expectations as the lab spells them.
type KeyTest struct {
	ID     string    `json:"id"`
	About  string    `json:"about"`
	Expect *doc.Node `json:"expect"`
}

// KeyTurn is how to spot a wrong turn, and what to say.
type KeyTurn struct {
	ID     string   `json:"id"`
	Fails  []string `json:"fails"`
	Passes []string `json:"passes"`
	Shows  string   `json:"shows"`
	Say    string   `json:"say"`
}

// KeyQuestion is a question and its answer.
type KeyQuestion struct {
	ID      string   `json:"id"`
	Ask     string   `json:"ask"`
	Choices []string `json:"choices"`
	Key     string   `json:"key"`
}

// KeyTo builds the reference and grades the starter, so the key says what learners will really see.
func KeyTo(ctx context.Context, lab *labs.Lab) (key Key, err error) {
	starter, err := lab.Starter().Scratch(ctx)
	if err != nil {
		return key, err
	}
	defer starter.Remove()
	report, err := grader.Grade(ctx, lab, starter, grader.Options{Seed: 1})
	if err != nil {
		return key, err
	}
	key = Key{Lab: lab.ID, Title: lab.Title}
	if key.Reference, err = lab.Solution(ctx, &starter); err != nil {
		return key, err
	}
	plain := func(text string) string {
		return strings.ReplaceAll(starter.Fill(strings.TrimSpace(text)), starter.Dir, anywhere(lab).Dir)
	}
	key.Reference.Commands = plain(key.Reference.Commands)
	for i, change := range key.Reference.Changes {
		key.Reference.Changes[i].Diff = strings.ReplaceAll(change.Diff, starter.Dir, anywhere(lab).Dir)
	}
	for _, answer := range lab.Answers[1:] {
		key.Others = append(key.Others, plain(cmp.Or(answer.About, answer.ID)))
	}
	for i, check := range lab.Checks {
		k := KeyCheck{ID: check.ID, Title: check.Title, Extension: check.Extension}
		if result := report.Checks[i]; !result.Passed {
			k.AtStart = plain(result.Message)
		}
		for _, test := range check.Tests {
			k.Tests = append(k.Tests, KeyTest{test.ID, plain(test.About), test.Node.Get("expect")})
		}
		for _, turn := range check.WrongTurns {
			k.WrongTurns = append(k.WrongTurns, KeyTurn{turn.ID, turn.Fails, turn.Passes, string(turn.Shows), plain(turn.Say)})
		}
		key.Checks = append(key.Checks, k)
	}
	for _, q := range lab.Questions {
		key.Questions = append(key.Questions, KeyQuestion{q.ID, plain(q.Ask), q.Choices, plain(keyText(q))})
	}
	return key, nil
}
