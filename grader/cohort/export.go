package cohort

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"hooklab/grader"
	"hooklab/labs/progress"
	"hooklab/labs/store"
	"hooklab/sessions/doc"
)

// The files that a class's Write methods make.
var (
	CSV  = store.Export{Name: "a gradebook", Endings: []string{".csv"}, Opening: "learner,name,"}
	HTML = store.Export{Name: "a web page", Endings: []string{".html", ".htm"}, Opening: "<!doctype html>"}
	JSON = store.Export{Name: "a JSON file", Endings: []string{".json"}, Opening: "{"}
)

// detail is all that is known of one piece of work.
type detail struct {
	ID string `json:"id"`
	grader.Report
	Status         Status         `json:"status"`
	Problem        string         `json:"problem,omitempty"`
	Hints          map[string]int `json:"hints"`
	Seconds        int            `json:"seconds"`
	SawWalkThrough bool           `json:"saw_walk_through"`
	SawReference   bool           `json:"saw_reference"`
	Answers        []Answer       `json:"answers"`
	Drill          progress.Drill `json:"drill,omitzero"`
}

// dossier loads a learner's evidence only as it is written, so an export holds one learner's at a time.
type dossier struct {
	*Learner
	marks Marks
}

// Details is for the page's template too.
func (d dossier) Details() (details []detail, err error) {
	for _, w := range d.Work {
		report := &grader.Report{Lab: w.ID}
		if w.Report != nil {
			if report, err = w.Evidence(); err != nil {
				return nil, err
			}
		}
		r := w.Record
		details = append(details, detail{
			w.ID, *report, w.Status(), w.Problem, r.Hints, r.Seconds, r.SawWalkThrough, r.SawReference, w.Answers(d.marks), r.Drill,
		})
	}
	return details, nil
}

// MarshalJSONTo implements json.MarshalerTo.
func (d dossier) MarshalJSONTo(encoder *jsontext.Encoder) error {
	details, err := d.Details()
	if err != nil {
		return err
	}
	return json.MarshalEncode(encoder, struct {
		*Learner
		Labs []detail `json:"labs"`
	}{d.Learner, details})
}

func (c *Class) dossiers() (all []dossier, err error) {
	marks, err := c.Marks()
	for _, l := range c.Learners {
		all = append(all, dossier{l, marks})
	}
	return all, err
}

// WriteJSON writes everything, evidence and marks included.
func (c *Class) WriteJSON(w io.Writer) error {
	learners, err := c.dossiers()
	if err != nil {
		return err
	}
	return doc.Encode(w, struct {
		Passed     bool        `json:"passed"`
		Unconfined string      `json:"unconfined,omitempty"`
		Learners   []dossier   `json:"learners"`
		Rejected   []Rejection `json:"rejected"`
		Missing    []string    `json:"missing,omitzero"`
		Unlisted   []string    `json:"unlisted,omitzero"`
		Statistics Statistics  `json:"statistics"`
	}{c.Passed(), c.Unconfined, learners, c.Rejected, c.Missing, c.Unlisted, c.Statistics(c.Labs...)})
}
