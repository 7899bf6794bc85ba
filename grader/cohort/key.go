package cohort

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/doc"
)

// Key is a lab's answers, for whoever teaches it.
type Key struct {
	Lab       string        `json:"lab"`
	Title     string        `json:"title"`
	Summary   string        `json:"summary"`
	Minutes   int           `json:"minutes"`
	Plan      []KeyPart     `json:"plan"`
	Reference labs.Solution `json:"reference"`
	Others    []string      `json:"other_answers"` // what the other right answers do
	Checks    []KeyCheck    `json:"checks"`
	Questions []KeyQuestion `json:"questions"`
}

// KeyPart is one part of a lesson, with its share of the lab's minutes.
type KeyPart struct {
	Title    string `json:"title"`
	From     int    `json:"from_minute"`
	Minutes  int    `json:"minutes"`
	Question string `json:"question,omitempty"` // the ids of what its step offers
	Check    string `json:"check,omitempty"`
}

// KeyCheck is what a check expects, and the ways in which learners miss it.
type KeyCheck struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Extension bool   `json:"extension"`
	// AtStart is what the check says of the untouched starter, or "" if that passes.
	AtStart    string    `json:"at_start"`
	Tests      []KeyTest `json:"probes"`
	Hints      []string  `json:"hints"`
	WrongTurns []KeyTurn `json:"wrong_turns"`
}

// KeyTest is one test, with its expectations as the lab spells them.
type KeyTest struct {
	ID     string    `json:"id"`
	About  string    `json:"about"`
	Expect *doc.Node `json:"expect"`
	// Tries is About for each of its items, with no placeholder.
	Tries []string `json:"tries"`
	// Outcome is the gist of Expect, in words.
	Outcome string `json:"outcome"`
}

// KeyTurn is how to spot a wrong turn, and what to say.
type KeyTurn struct {
	ID     string   `json:"id"`
	Fails  []string `json:"fails"`
	Passes []string `json:"passes"`
	Shows  string   `json:"shows"`
	// Happens is what goes wrong with the example of it, or "" if there is none that can be tried here.
	Happens string `json:"happens"`
	Say     string `json:"say"`
}

// KeyQuestion is a question and its answer.
type KeyQuestion struct {
	ID      string   `json:"id"`
	Ask     string   `json:"ask"`
	Choices []string `json:"choices"`
	Key     string   `json:"key"`
}

// KeyTo builds the reference, and grades the starter and each wrong turn, so the key says what learners will really see.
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
	key = Key{Lab: lab.ID, Title: lab.Title, Summary: strings.TrimSpace(lab.Summary), Minutes: lab.Minutes, Plan: plan(lab)}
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
			tries := grader.Tries(test)
			for i := range tries {
				tries[i] = plain(tries[i])
			}
			k.Tests = append(k.Tests, KeyTest{test.ID, plain(test.About), test.Node.Get("expect"), tries, grader.Outcome(test)})
		}
		for _, hint := range check.Hints {
			k.Hints = append(k.Hints, plain(hint.Text))
		}
		happens, err := grader.Each(ctx, check.WrongTurns, func(turn labs.WrongTurn) (string, error) { return tryTurn(ctx, lab, check, turn) })
		if err != nil {
			return key, err
		}
		for i, turn := range check.WrongTurns {
			k.WrongTurns = append(k.WrongTurns, KeyTurn{turn.ID, turn.Fails, turn.Passes, string(turn.Shows), happens[i], plain(turn.Say)})
		}
		key.Checks = append(key.Checks, k)
	}
	for _, q := range lab.Questions {
		key.Questions = append(key.Questions, KeyQuestion{q.ID, plain(q.Ask), q.Choices, plain(keyText(q))})
	}
	return key, nil
}

// tryTurn grades the example of a wrong turn, on just the tests that give it away, and says what went wrong.
func tryTurn(ctx context.Context, lab *labs.Lab, check labs.Check, turn labs.WrongTurn) (string, error) {
	if turn.Examples == nil || len(labs.Missing(turn.Examples[0].Needs)) > 0 {
		return "", nil
	}
	w, err := lab.Solved(turn.Examples[0]).Scratch(ctx)
	if err != nil {
		return "", err
	}
	defer w.Remove()
	if check.WrongTurns = []labs.WrongTurn{turn}; turn.Fails != nil {
		check.Tests = slices.DeleteFunc(slices.Clone(check.Tests), func(t labs.Test) bool { return !slices.Contains(turn.Fails, t.ID) })
	}
	narrowed := *lab
	narrowed.Checks = []labs.Check{check}
	report, err := grader.Grade(ctx, &narrowed, w, grader.Options{Seed: 1})
	if err != nil || report.Checks[0].Passed {
		return "", err
	}
	first := report.Checks[0].Evidence[0]
	return strings.ReplaceAll(strings.TrimSpace(first.About+" "+first.Happened), w.Dir, anywhere(lab).Dir), nil
}

// plan shares out a lab's minutes. A step in which the learner must make a check pass counts as three others.
func plan(lab *labs.Lab) (parts []KeyPart) {
	const reading, discussing, mending = 1, 2, 3
	var weights []int
	total := 0
	add := func(part KeyPart, weight int) {
		parts, weights, total = append(parts, part), append(weights, weight), total+weight
	}
	add(KeyPart{Title: "Briefing"}, reading)
	for _, step := range lab.Steps {
		weight := reading
		if step.Check != "" {
			weight = mending
		}
		add(KeyPart{Title: step.Title, Question: step.Question, Check: step.Check}, weight)
	}
	for _, check := range lab.Checks {
		if !check.Extension && !slices.ContainsFunc(lab.Steps, func(s labs.Step) bool { return s.Check == check.ID }) {
			add(KeyPart{Title: check.Title, Check: check.ID}, mending)
		}
	}
	add(KeyPart{Title: "Debrief and questions"}, discussing)
	minute := func(weight int) int { return (lab.Minutes*weight + total/2) / total }
	for i, before := 0, 0; i < len(parts); i, before = i+1, before+weights[i] {
		parts[i].From, parts[i].Minutes = minute(before), minute(before+weights[i])-minute(before)
	}
	return parts
}
