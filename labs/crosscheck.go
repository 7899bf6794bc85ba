package labs

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// references collects the mistakes in how a lab's parts name each other.
type references struct {
	*Lab
	errs []error
}

func (l *Lab) crossCheck(dir string) error {
	r := references{Lab: l}
	r.links(path.Join(dir, "briefing.md"), 1, l.Briefing)
	for _, section := range l.Journal.Sections {
		r.links(path.Join(dir, "journal.md"), section.Line+2, section.Text)
	}
	for _, step := range l.Steps {
		r.links(l.File, step.Line(), step.Text)
		r.named(step.Line(), step.Check, second(l.Check))
		r.named(step.Line(), step.Question, second(l.Question))
		r.named(step.Line(), step.Session, second(l.Session))
	}
	r.named(l.lineOf("compare"), l.Compare, second(FindScene))
	var ids []string
	for _, check := range l.Checks {
		ids = r.unique(check.Line(), ids, check.ID)
		r.check(check)
	}
	ids = nil
	for _, question := range l.Questions {
		ids = r.unique(question.Line(), ids, question.ID)
	}
	ids = nil
	for _, answer := range l.Answers {
		// Only an earlier answer will do, which rules out a loop.
		r.named(answer.Line(), answer.From, among("earlier answer", ids))
		r.note(answer.Line(), required("an answer", "id", answer.ID))
		ids = r.unique(answer.Line(), ids, answer.ID)
	}
	return errors.Join(r.errs...)
}

func (r *references) check(check Check) {
	commits := []string{StartCommit}
	for _, commit := range r.History {
		if commit.Name != "" {
			commits = append(commits, commit.Name)
		}
	}
	var tests []string
	for _, test := range check.Tests {
		r.note(test.Line(), required("a probe", "id", test.ID))
		tests = r.unique(test.Line(), tests, test.ID)
		r.named(test.Line(), test.Session, second(r.Session))
		r.named(test.Line(), test.From, among("commit", append([]string{string(InWork), string(AtHead)}, commits...)))
		for _, agent := range test.Agents {
			r.named(test.Line(), agent, second(agents.Find))
		}
		for _, expect := range test.Expect {
			r.named(expect.Line(), expect.OriginKeeps, among("commit", commits))
			for _, file := range expect.Files {
				r.named(expect.Line(), file.SameAs, among("commit", commits))
			}
		}
	}
	for _, hint := range check.Hints {
		r.note(hint.Line(), required("a hint", "text", hint.Text, "journal", hint.Journal))
		r.named(hint.Line(), hint.Journal, second(r.Journal.Section))
	}
	for _, turn := range check.WrongTurns {
		for _, id := range slices.Concat(turn.Fails, turn.Passes) {
			r.named(turn.Line(), id, among("probe", tests))
		}
		for _, example := range turn.Examples {
			r.named(example.Line(), example.From, second(r.Answer))
		}
	}
}

func (r *references) note(line int, err error) {
	if err != nil {
		r.errs = append(r.errs, &doc.Error{File: r.File, Line: line, Reason: err.Error()})
	}
}

// named checks a name, if one is given.
func (r *references) named(line int, name string, find func(string) error) {
	if name != "" {
		r.note(line, find(name))
	}
}

func (r *references) unique(line int, seen []string, id string) []string {
	if id != "" && slices.Contains(seen, id) {
		r.note(line, fmt.Errorf("the id %q is used twice; rename one", id))
	}
	return append(seen, id)
}

func (r *references) links(file string, firstLine int, text string) {
	for _, at := range Link.FindAllStringSubmatchIndex(text, -1) {
		if _, err := r.Journal.Section(text[at[4]:at[5]]); err != nil {
			r.errs = append(r.errs, &doc.Error{File: file, Line: firstLine + strings.Count(text[:at[0]], "\n"), Reason: err.Error()})
		}
	}
}

func among(what string, known []string) func(string) error {
	return func(name string) error { return hooks.OneOf(what, name, known...) }
}

// second keeps only the error of a look-up.
func second[T any](find func(string) (T, error)) func(string) error {
	return func(name string) error {
		_, err := find(name)
		return err
	}
}
