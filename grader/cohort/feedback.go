package cohort

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hooklab/grader/cohort/submission"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/labs/store"
	"hooklab/sessions/doc"
)

const (
	feedbackFormat = 1
	feedbackKind   = "hooklab-feedback"
	feedbackEnding = ".feedback.json"
)

// Feedback is what a facilitator sends one learner. It holds nothing of anyone else's, and no key.
type Feedback struct {
	store.Header
	Kind    string        `json:"kind"`
	Learner string        `json:"learner"` // the id in their submission
	Name    string        `json:"name"`
	Labs    []LabFeedback `json:"labs"`
}

// LabFeedback is the facilitator's verdict on one lab.
type LabFeedback struct {
	ID      string          `json:"id"`
	Drill   progress.Drill  `json:"drill,omitzero"`
	Written time.Time       `json:"written"`
	Status  Status          `json:"status"`
	Checks  []CheckFeedback `json:"checks"`
	Answers []MarkedAnswer  `json:"answers"`
}

// CheckFeedback is how a check came out when it was graded again.
type CheckFeedback struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Extension bool   `json:"extension"`
	Passed    bool   `json:"passed"`
	Message   string `json:"message"`
}

// MarkedAnswer is an answer as it was handed in, with its mark.
type MarkedAnswer struct {
	Question string `json:"question"` // its id
	Ask      string `json:"ask"`
	Text     string `json:"answer"`
	Mark
}

// On is the feedback on a lab, which is empty if there is none. That on one drill is not on the next.
func (f Feedback) On(lab *labs.Lab) LabFeedback {
	if i := slices.IndexFunc(f.Labs, func(l LabFeedback) bool { return l.ID == lab.ID && l.Drill == lab.Drill }); i >= 0 {
		return f.Labs[i]
	}
	return LabFeedback{}
}

// Answer is the answer to a question, if it has a mark or a comment.
func (l LabFeedback) Answer(question string) (MarkedAnswer, bool) {
	if i := slices.IndexFunc(l.Answers, func(a MarkedAnswer) bool { return a.Question == question }); i >= 0 {
		return l.Answers[i], l.Answers[i].Mark != Mark{}
	}
	return MarkedAnswer{}, false
}

// WriteFeedback writes a file for each learner in a folder, and returns how many it wrote.
func (c *Class) WriteFeedback(dir string) (written int, err error) {
	marks, err := c.Marks()
	if err != nil {
		return 0, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, fmt.Errorf("cannot make the folder %s: %w; choose another place for the feedback", dir, errors.Unwrap(err))
	}
	var errs []error
	for _, l := range c.Learners {
		f := Feedback{Header: store.Header{Format: feedbackFormat}, Kind: feedbackKind, Learner: l.ID, Name: l.Name}
		for _, w := range l.Work {
			f.Labs = append(f.Labs, w.feedback(marks))
		}
		// The id keeps namesakes apart, even one who hands in later.
		file := filepath.Join(dir, fmt.Sprintf("%s-%.6s%s", submission.Slug(l.Name), l.ID, feedbackEnding))
		if err := f.write(file); err != nil {
			errs = append(errs, err)
		}
	}
	return len(c.Learners) - len(errs), errors.Join(errs...)
}

func (f Feedback) write(file string) error {
	if old, err := readFeedback(file); !errors.Is(err, os.ErrNotExist) && old.Learner != f.Learner {
		return fmt.Errorf("%s exists and is not feedback for %s, so it is left as it is; move it aside", file, f.Name)
	}
	return JSON.Write(file, func(w io.Writer) error { return doc.Encode(w, f) })
}

func (w *Work) feedback(marks Marks) LabFeedback {
	f := LabFeedback{ID: w.ID, Drill: w.Record.Drill, Written: time.Now().UTC(), Status: w.Status()}
	if w.Report != nil {
		for _, check := range w.Report.Checks {
			f.Checks = append(f.Checks, CheckFeedback{check.ID, check.Title, check.Extension, check.Passed, check.Message})
		}
	}
	for _, a := range w.Answers(marks) {
		if a.Stale {
			a.Mark = Mark{}
		}
		if a.Text != "" || a.Mark != (Mark{}) {
			f.Answers = append(f.Answers, MarkedAnswer{a.Question, a.Ask, a.Text, a.Mark})
		}
	}
	return f
}

func readFeedback(file string) (f Feedback, err error) {
	data, err := doc.ReadFile(file)
	if err != nil {
		return f, fmt.Errorf("cannot read the feedback: %w", err)
	}
	err = json.Unmarshal([]byte(doc.Text(data)), &f)
	switch {
	case f.Kind == feedbackKind && f.Format > feedbackFormat:
		return f, fmt.Errorf("%s is in format %d, from a newer hooklab, and this one reads up to %d; upgrade hooklab", file, f.Format, feedbackFormat)
	case err != nil || f.Kind != feedbackKind || f.Learner == "":
		return f, fmt.Errorf("%s is not feedback, or is damaged; ask your facilitator for the file whose name ends in %s", file, feedbackEnding)
	}
	return f, nil
}

func feedbackFile(home labs.Home) string { return filepath.Join(home.Dir, "feedback.json") }

// KeptFeedback is all the feedback that a learner has taken in.
func KeptFeedback(home labs.Home) (Feedback, error) {
	return store.Load[Feedback](feedbackFile(home), feedbackFormat)
}

// TakeFeedback keeps a facilitator's file in the home of the learner whom it is for, and returns what it holds.
// Of two verdicts on a lab the later is kept, in whichever order the files are taken.
func TakeFeedback(home labs.Home, file string) (Feedback, error) {
	f, err := readFeedback(file)
	if err != nil {
		return f, err
	}
	record, err := home.Progress().Load()
	if err != nil {
		return f, err
	} else if record.Learner != f.Learner {
		return f, fmt.Errorf("%s is for someone else: %s did not hand in from %s. Ask for your own file, "+
			"or set HOOKLAB_HOME to the folder that you submitted from", file, f.Name, home.Dir)
	}
	_, err = store.Update(feedbackFile(home), feedbackFormat, func(kept *Feedback) {
		kept.Kind, kept.Learner, kept.Name = f.Kind, f.Learner, f.Name
		for _, lab := range f.Labs {
			switch i := slices.IndexFunc(kept.Labs, func(old LabFeedback) bool { return old.ID == lab.ID }); {
			case i < 0:
				kept.Labs = append(kept.Labs, lab)
			case lab.Status == NotGraded && len(lab.Answers) == 0: // this facilitator may lack the lab
			case !lab.Written.Before(kept.Labs[i].Written):
				kept.Labs[i] = lab
			}
		}
	})
	return f, err
}
