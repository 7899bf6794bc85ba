package cohort

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/labs/store"
	"hooklab/sessions/hooks"
)

const marksFormat = 1

// Credit is what a written answer earns. The zero value is not yet marked.
type Credit string

// The credits.
const (
	Unmarked Credit = ""
	Right    Credit = "right"
	Partly   Credit = "partly"
	Wrong    Credit = "wrong"
)

// Points is the credit as a number, from 0 to 1.
func (c Credit) Points() float64 { return map[Credit]float64{Right: 1, Partly: 0.5}[c] }

// Mark is the facilitator's view of one answer.
type Mark struct {
	Credit  Credit `json:"mark"`
	Comment string `json:"comment"`
}

// Answer is a learner's answer to a question, beside its key. A prediction is marked by its key.
type Answer struct {
	Question string `json:"question"` // its id
	Ask      string `json:"ask"`
	Open     bool   `json:"open"`
	Text     string `json:"answer"`
	Key      string `json:"key"`
	// Revision is what the learner wrote after reading the key. It is not what is marked.
	Revision string `json:"revision,omitempty"`
	Mark
	// Stale says that the mark was given to an earlier answer, and so counts for nothing.
	Stale bool `json:"stale"`
}

// AwaitsMark reports whether the facilitator has still to mark the answer.
func (a Answer) AwaitsMark() bool { return a.Open && (a.Stale || a.Credit == Unmarked && a.Text != "") }

// Written is one learner's answer to an open question.
type Written struct {
	Work *Work
	Answer
}

// Written lists the class's written answers in the order for marking: by lab, then question, then learner.
func (c *Class) Written(marks Marks) (all []Written) {
	for _, lab := range c.Labs {
		byQuestion := make([][]Written, len(lab.Questions))
		for _, w := range c.WorkOn(lab) {
			for i, a := range w.Answers(marks) {
				if a.Open && a.Text != "" {
					byQuestion[i] = append(byQuestion[i], Written{w, a})
				}
			}
		}
		all = append(all, slices.Concat(byQuestion...)...)
	}
	return all
}

// Marks are all the marks that the facilitator has given.
type Marks struct {
	store.Header
	Given map[string]givenMark `json:"marks"` // by learner/lab/question
}

type givenMark struct {
	Mark
	Answer string `json:"answer"` // as it was when marked
}

func (c *Class) marksFile() string { return filepath.Join(c.home.Dir, "reviews", "marks.json") }

func (w *Work) markKey(question string) string { return w.Learner.ID + "/" + w.ID + "/" + question }

// Marks reads the saved marks.
func (c *Class) Marks() (Marks, error) { return store.Load[Marks](c.marksFile(), marksFormat) }

// SetMark saves the mark for a written answer, and returns all the marks.
func (c *Class) SetMark(w *Work, question string, mark Mark) (Marks, error) {
	var open []string
	for _, answer := range w.Answers(Marks{}) {
		if answer.Open {
			open = append(open, answer.Question)
		}
	}
	if err := hooks.OneOf("open question", question, open...); err != nil {
		return Marks{}, err
	}
	if err := hooks.OneOf("mark", string(cmp.Or(mark.Credit, Right)), string(Right), string(Partly), string(Wrong)); err != nil {
		return Marks{}, err
	}
	return store.Update(c.marksFile(), marksFormat, func(m *Marks) {
		if m.Given == nil {
			m.Given = map[string]givenMark{}
		}
		m.Given[w.markKey(question)] = givenMark{mark, w.Record.Answers[question]}
		if mark == (Mark{}) {
			delete(m.Given, w.markKey(question))
		}
	})
}

// Answers has an entry for each of the lab's questions, answered or not.
func (w *Work) Answers(marks Marks) (answers []Answer) {
	if w.Lab == nil {
		return nil
	}
	for _, q := range w.Lab.Questions {
		a := Answer{Question: q.ID, Ask: strings.TrimSpace(q.Ask), Open: q.Open(), Text: w.Record.Answers[q.ID], Key: keyText(q)}
		a.Revision = w.Record.Revisions[q.ID]
		switch given, marked := marks.Given[w.markKey(q.ID)]; {
		case q.Open():
			a.Mark, a.Stale = given.Mark, marked && given.Answer != a.Text
		case q.Right(a.Text):
			a.Credit = Right
		case a.Text != "":
			a.Credit = Wrong
		}
		answers = append(answers, a)
	}
	return answers
}

func keyText(q labs.Question) string {
	if q.Open() {
		return strings.TrimSpace(q.Key)
	}
	return strings.TrimSuffix(q.Choices[q.Answer-1], ".") + ". " + strings.TrimSpace(q.Key)
}
