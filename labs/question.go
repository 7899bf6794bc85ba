package labs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hooklab/labs/progress"
	"hooklab/sessions/doc"
)

// Question is a prediction, which has choices and is marked at once, or an open question.
type Question struct {
	doc.Source
	ID      string   `doc:"id"`
	Ask     string   `doc:"ask"`
	Choices []string `doc:"choices"`
	Answer  int      `doc:"answer"` // the right choice, counted from 1
	Key     string   `doc:"key"`    // the explanation, or an open question's model answer
}

// Open reports whether the learner answers in their own words.
func (q Question) Open() bool { return q.Choices == nil }

// Right reports whether a prediction was the right one.
func (q Question) Right(answer string) bool { return !q.Open() && answer == q.Choices[q.Answer-1] }

// Validate implements doc.Validator.
func (q *Question) Validate() error {
	if !q.Open() && (q.Answer < 1 || q.Answer > len(q.Choices)) {
		return fmt.Errorf(`"answer" should be the number of the right choice, from 1 to %d`, len(q.Choices))
	}
	return required("a question", "id", q.ID, "ask", q.Ask, "key", q.Key)
}

// Reply is a question as a learner may see it now, with what they have answered.
type Reply struct {
	ID      string   `json:"id"`
	Ask     string   `json:"ask"`
	Choices []string `json:"choices"` // none for an open question
	Answer  string   `json:"answer"`  // as it was before they saw Key
	// Revision is what they wrote for an open question after reading its model answer.
	Revision string `json:"revision,omitempty"`
	// RightChoice is set once a prediction is made.
	RightChoice string `json:"right_choice,omitempty"`
	// Key is a prediction's explanation once it is made, or an open question's model answer once it is asked for.
	Key string `json:"key,omitempty"`
}

// Reply is where a learner stands on the question.
func (q Question) Reply(record progress.Lab) Reply {
	r := Reply{ID: q.ID, Ask: strings.TrimSpace(q.Ask), Choices: q.Choices, Answer: record.Answers[q.ID]}
	revision, sawModel := record.Revisions[q.ID]
	switch {
	case q.Open() && sawModel:
		r.Revision, r.Key = revision, strings.TrimSpace(q.Key)
	case !q.Open() && r.Answer != "":
		r.RightChoice, r.Key = q.Choices[q.Answer-1], strings.TrimSpace(q.Key)
	}
	return r
}

// Give records an answer. A prediction, which is a choice or its number, is made once. A written answer can
// be changed, but once the model answer is read the change is kept beside it as a revision.
func (q Question) Give(record *progress.Lab, answer string) error {
	answer = strings.TrimSpace(answer)
	if !q.Open() {
		return q.predict(record, answer)
	}
	if _, sawModel := record.Revisions[q.ID]; sawModel {
		record.Revisions[q.ID] = answer
	} else if record.Answers[q.ID] = answer; answer == "" {
		delete(record.Answers, q.ID)
	}
	return nil
}

func (q Question) predict(record *progress.Lab, answer string) error {
	if made := record.Answers[q.ID]; made != "" {
		return fmt.Errorf("a prediction is made once, and yours was %q", made)
	}
	// A choice may itself be a number, such as an exit status, so its words come first.
	at := slices.IndexFunc(q.Choices, func(choice string) bool { return strings.EqualFold(choice, answer) })
	if number, err := strconv.Atoi(answer); at < 0 && err == nil {
		at = number - 1
	}
	if at < 0 || at >= len(q.Choices) {
		return fmt.Errorf("%q is not one of the choices; give its words, or its number from 1 to %d", answer, len(q.Choices))
	}
	record.Answers[q.ID] = q.Choices[at]
	return nil
}

// SeeModelAnswer opens the model answer to a learner who has written their own.
func (q Question) SeeModelAnswer(record *progress.Lab) error {
	if record.Answers[q.ID] == "" {
		return errors.New("give your own answer first")
	}
	if _, sawModel := record.Revisions[q.ID]; q.Open() && !sawModel {
		record.Revisions[q.ID] = ""
	}
	return nil
}
